#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gl/objects.hpp"
#include "gui/panels/documents/catalogue.hpp"
#include "gui/panels/documents/typing.hpp"

namespace wavetank {

/// The dialog that shows the built-in scenes.
class GalleryBrowser {
public:
    void show();
    void cancel() { open_ = false; }
    [[nodiscard]] bool shown() const { return open_; }

    /// Call it in every frame. `current` is the name of the scene that is open. Returns the name of one that is chosen.
    std::optional<std::string_view> draw(Gui& gui, std::string_view current);

private:
    void filter();
    /// Null if there is no picture.
    const gl::Texture* thumbnail(const Exhibit& exhibit);
    void take_arrows(Gui& gui, std::size_t columns);

    void draw_header(Gui& gui);
    void draw_topics(Gui& gui, ImVec2 size);
    void draw_card(Gui& gui, const Exhibit& exhibit, float width, bool current);
    void draw_cards(Gui& gui, ImVec2 size, std::string_view current);
    void draw_caption(const Gui& gui) const;

    TypedLine search_;
    std::string topic_;  ///< empty for all
    std::vector<const Exhibit*> found_;
    const Exhibit* pointed_ = nullptr;  ///< the card under the pointer, or chosen by the arrow keys
    const Exhibit* chosen_ = nullptr;
    std::map<std::string_view, gl::Texture> thumbnails_;
    bool follow_pointed_ = false;
    bool to_top_ = false;
    bool open_ = false;
};

}  // namespace wavetank
