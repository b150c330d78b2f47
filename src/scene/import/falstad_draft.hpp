#pragma once

#include <map>
#include <string>
#include <string_view>

#include "scene/import/falstad_text.hpp"
#include "scene/import/imported.hpp"
#include "scene/units.hpp"

// The scene that Falstad's records are turned into. His lengths are in cells, from the centre of the top left one
// with y down, and his times are in steps.
namespace wavetank::falstad {

/// Cells that a wave in open water crosses in one step: the root of 0.375.
inline constexpr double cells_per_step = 0.6123724356957945;

struct Header {
    int side = 512;
    int border = 64;
    double damping = 0;
    bool sound = true;
    double range = 0;
    double cell = 25.0 / 512;  ///< metres
};

/// In degrees, from −180 to 180.
double tidy_angle(double radians);

class Draft {
public:
    Draft(const Header& settings, const std::string& source);

    [[nodiscard]] double metres(double cells) const;
    [[nodiscard]] double seconds(double steps) const;
    [[nodiscard]] Vec2 place(Vec2 cells) const;
    [[nodiscard]] Vec2 offset(Vec2 cells) const { return {metres(cells.x), metres(-cells.y)}; }
    [[nodiscard]] Vec2 clamped(Vec2 cells) const;
    /// The nearest place in the tank, with a warning if that is another.
    Vec2 place_inside(Vec2 cells, std::string_view what);

    /// Each names the item after its `kind`, and throws an InputError if it is not valid or there are too many.
    void add(std::string_view kind, Object object);
    void add(std::string_view kind, Source source);
    void add(std::string_view kind, Probe probe);
    void add(std::string_view kind, Note note);

    /// About the line in `where`.
    void warn(std::string_view message);
    [[nodiscard]] Imported finish() &&;

    Header header;
    Scene scene;
    Where where;

private:
    template <class T>
    void append(std::vector<T>& list, std::size_t limit, std::string_view kind, T item);

    std::vector<std::string> warnings_;
    int unlisted_ = 0;
    std::map<std::string, int> counts_;
};

// Each reads what follows a record's flags, and returns whether the type is one of its own.
bool read_shape(Record& record, Draft& draft);
bool read_source(Record& record, int flags, Draft& draft);
bool read_marker(Record& record, Draft& draft);

/// Falstad's still sources turn the cells that they lie on into water.
void clear_walls_under_sources(Draft& draft);

}  // namespace wavetank::falstad
