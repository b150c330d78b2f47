#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/stopwatch.hpp"
#include "export/render_job.hpp"
#include "gui/panels/export/export_form.hpp"
#include "gui/panels/export/framing.hpp"
#include "gui/panels/part.hpp"

namespace wavetank {

/// Asks what to export, and then runs the job between the window's frames.
class ExportDialog {
public:
    explicit ExportDialog(Host& host) : host_(&host) {}

    void show();
    /// Offers a take in place of the open scene.
    void offer(Scene take);
    /// Goes back to the open scene. The take can still be chosen.
    void prefer_scene() {
        use_take(false);
        form_.time = 0;
    }
    /// Asks where to save the take that is on offer.
    void save_take_as();

    /// Exports what the form says to a file.
    void start(const std::filesystem::path& file);
    void update();
    void draw(Sheet& sheet);

    [[nodiscard]] bool working() const { return job_.has_value(); }
    [[nodiscard]] ExportForm& form() { return form_; }
    /// What the latest export had to say.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    void use_take(bool wanted);
    void adopt(ExportForm form);
    void choose_output();
    void stop();
    void draw_form(Sheet& sheet);
    void draw_framing(Sheet& sheet);
    void draw_settings(Sheet& sheet);
    void draw_form_buttons(Sheet& sheet);
    void draw_take_rows(Sheet& sheet);
    void draw_presets(Sheet& sheet);
    void draw_progress(Sheet& sheet);

    Host* host_;
    bool asking_ = false;
    bool reporting_ = false;  ///< the dialog with the progress, and then the notes, is open
    ExportForm form_;
    std::optional<FramingPreview> framing_;  ///< while asking
    std::optional<Scene> take_;
    std::optional<double> song_seconds_;  ///< of the scene, when the dialog last opened
    bool of_take_ = false;
    std::string take_view_;  ///< the view to export a take in; empty for the recorded one

    std::optional<RenderJob> job_;
    std::filesystem::path output_;
    std::vector<std::string> notes_;
    std::string_view activity_;
    Stopwatch activity_watch_;
    bool was_paused_ = false;
};

}  // namespace wavetank
