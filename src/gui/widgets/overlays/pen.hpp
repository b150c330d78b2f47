#pragma once

#include <span>
#include <string>
#include <vector>

#include "gui/widgets/gui.hpp"
#include "gui/widgets/theme.hpp"
#include "scene/view.hpp"

namespace wavetank {

/// Text on a plate, beside the point that it is about.
struct Tag {
    std::string text;
    ImVec2 at;
    ImVec2 away;    ///< the side that it would rather be on; none to lie over the point
    float gap = 0;  ///< in units of Gui::scale()
    ImU32 color = theme::text;
    Font font = Font::small;
    float height = 0;  ///< of a line; 0 for the font's own. A tag with a height is part of the picture, and stays put.
};

/// Whether any of the straight line lies in the area.
bool crosses(ImVec2 from, ImVec2 to, Area area);

/// Draws over the tank, in inks that suit the look. It remembers where its marks are, so that tags and legends can keep
/// off them.
class OverlayPen {
public:
    OverlayPen(const Gui& gui, Area area, const View& view);

    [[nodiscard]] const Gui& gui() const { return *gui_; }
    [[nodiscard]] Area area() const { return area_; }
    [[nodiscard]] bool on_paper() const { return on_paper_; }
    /// The colour itself, or on paper one that is dark enough to print.
    [[nodiscard]] ImU32 ink(ImU32 color) const;
    /// What goes round a mark, so that it shows on any colour of wave.
    [[nodiscard]] ImU32 edge() const;
    /// What goes behind text.
    [[nodiscard]] ImU32 plate() const;

    // Widths and radii are in units of Gui::scale(). What is not `kept_clear` may be covered, as a moving mark must be.
    void line(std::span<const ImVec2> points, ImU32 color, float width, bool kept_clear = true);
    /// With 0 `corners` it is round.
    void dot(ImVec2 at, float radius, ImU32 color, bool kept_clear = true, int corners = 0);
    /// For a mark that is drawn in another way. It reaches `reach` to each side of the line.
    void keep_clear(ImVec2 from, ImVec2 to, float reach);
    void keep_clear(Area area) { plates_.push_back(area); }
    /// It is drawn by finish().
    void tag(Tag tag);

    /// How many marks lie in the area, or tags would like to.
    [[nodiscard]] int clutter(Area area) const;
    /// Draws each tag as near to its place as it can be without covering a mark or another tag.
    void finish();

private:
    struct Mark {
        ImVec2 from;
        ImVec2 to;
        float reach;
    };
    struct SizedTag {
        Tag tag;
        float zoom;
        ImVec2 size;
    };

    [[nodiscard]] int marks_in(Area area) const;
    [[nodiscard]] int plates_in(Area area) const;
    [[nodiscard]] Area place_of(const SizedTag& sized, ImVec2 away, float further = 0) const;
    [[nodiscard]] Area free_place(const SizedTag& sized) const;
    void paint(const SizedTag& sized, Area place) const;

    const Gui* gui_;
    Area area_;
    bool on_paper_;
    std::vector<Mark> marks_;
    std::vector<Area> plates_;
    std::vector<SizedTag> tags_;
};

}  // namespace wavetank
