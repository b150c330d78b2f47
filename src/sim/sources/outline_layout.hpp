#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/sources/footprint.hpp"

namespace wavetank {

/// How the outline of a text or a picture lies among the cells. It sends as a line source bent round that outline
/// would. It holds through changes of the signal, which may come at every step.
class OutlineLayout {
public:
    OutlineLayout(std::shared_ptr<const Problem> problem, const Source& source, const Folder& folder);

    /// One of `known` if it fits, or else a new one.
    static std::shared_ptr<const OutlineLayout> of(const std::shared_ptr<const Problem>& problem, const Source& source,
                                                   const Folder& folder,
                                                   std::span<const std::shared_ptr<const OutlineLayout>> known);

    /// The straight line with the same middle, length and signal, which is all that a Voice needs. A stamp's is silent.
    [[nodiscard]] Source as_line(Source source) const;
    /// Appends its taps, in order of cell.
    void add_taps(std::vector<Tap>& taps, const Source& line, std::uint32_t number) const;

private:
    std::shared_ptr<const Problem> problem_;
    Object shape_;
    Folder folder_;
    bool stamp_;
    double length_ = 0;
    std::vector<Tap> taps_;
};

}  // namespace wavetank
