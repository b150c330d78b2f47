#pragma once

#include <optional>
#include <vector>

#include "gl/objects.hpp"
#include "gui/panels/measuring/background.hpp"
#include "gui/panels/measuring/chord_player.hpp"
#include "gui/panels/modes/sand_picture.hpp"
#include "gui/panels/part.hpp"
#include "modes/modes.hpp"
#include "modes/sand.hpp"

namespace wavetank {

/// Of the source that drives a mode.
inline constexpr std::string_view driver_name = "driver";

/// The list of modes in the Measure tab. modes_panel.cpp has what it does, and modes_view.cpp what it draws.
class ModesPanel : public Part {
public:
    explicit ModesPanel(Host& host) : host_(&host) {}

    void started(bool another_scene) override;
    void update(double seconds) override;
    [[nodiscard]] bool busy() const override { return searching() || (player_ && note_age_ < note_seconds); }
    void draw(Slot slot, Sheet& sheet) override;
    void draw_in_picture(const Gui& gui, const Scene& scene) override;

    /// Draws the list. Added before the other parts, it has the top of the tab, where nothing moves it about.
    [[nodiscard]] Part& list_part() { return list_part_; }

    /// Null until some have been found.
    [[nodiscard]] const Modes* modes() const { return listing_ ? &listing_->modes : nullptr; }
    /// Whether the tank has been edited since.
    [[nodiscard]] bool stale() const { return stale_; }
    [[nodiscard]] bool searching() const { return job_.running() || check_.running(); }
    /// As changes_on_finer_grid() gives them, or none until that has been asked for.
    [[nodiscard]] std::span<const double> changes() const {
        return listing_ ? std::span(listing_->changes) : std::span<const double>();
    }
    [[nodiscard]] const std::optional<Sand>& sand() const { return sand_; }

private:
    static constexpr int batch = 12;
    static constexpr double note_seconds = 2.5;

    enum class Showing { nothing, swing, drive };

    struct ListPart : Part {
        explicit ListPart(ModesPanel& owner) : panel(&owner) {}
        void draw(Slot slot, Sheet& sheet) override {
            if (slot == Slot::measure_tab && panel->listing_) panel->draw_tab(sheet);
        }

        ModesPanel* panel;
    };

    struct Listing {
        Scene scene;
        ModeRequest request;
        Modes modes;
        std::vector<double> changes;
        std::vector<gl::Texture> pictures;
        int octaves = 0;  ///< by which all are shifted to be heard, which keeps their intervals
    };

    void search(ModeRequest request);
    void search_inside();
    void cancel();
    void close();
    void check();
    void collect();
    [[nodiscard]] const Mode* chosen() const;
    void swing(std::size_t number);
    void drive();
    void demonstrate(Scene scene, Showing what);
    void toggle_sound();
    void toggle_sand();
    void sprinkle();
    [[nodiscard]] double pitch_of(const Mode& mode) const;

    void draw_tab(Sheet& sheet);
    void draw_check(Sheet& sheet);
    void draw_choices(Sheet& sheet);
    void draw_buttons(Sheet& sheet);
    void draw_tiles(Sheet& sheet);
    void draw_remarks(const Sheet& sheet) const;

    Host* host_;
    ListPart list_part_{*this};
    ModeRequest request_{.count = batch};  ///< of the list on show, which outlives a search that is cancelled or fails
    Background<Listing> job_;
    Background<std::vector<double>> check_;
    std::optional<Listing> listing_;
    bool stale_ = false;
    bool just_listed_ = false;
    std::optional<std::size_t> chosen_;
    Showing showing_ = Showing::nothing;
    Showing starting_ = Showing::nothing;  ///< what the next start is for
    std::optional<ChordPlayer> player_;
    double note_age_ = note_seconds;
    std::optional<Sand> sand_;
    SandPicture sand_picture_;
};

}  // namespace wavetank
