#pragma once

#include <filesystem>
#include <optional>

#include "gui/panels/export/camera_rows.hpp"
#include "gui/panels/export/export_dialog.hpp"
#include "gui/panels/part.hpp"
#include "session/take.hpp"

namespace wavetank {

/// Takes, the camera's own motion and the export dialog.
class Exporter : public Part {
public:
    explicit Exporter(Host& host);
    /// Saves a take that is still running.
    ~Exporter() override;

    void started(bool another_scene) override;
    void jumped() override { turned_until_ = host_->session().time(); }
    bool act(Action action) override;
    void update(double seconds) override;
    [[nodiscard]] bool busy() const override { return dialog_.working(); }
    [[nodiscard]] float room(Slot slot) const override;
    void draw(Slot slot, Sheet& sheet) override;

    [[nodiscard]] bool taking() const { return take_.has_value(); }
    [[nodiscard]] ExportDialog& dialog() { return dialog_; }

private:
    void start_take();
    void end_take();
    void move_camera();
    void draw_buttons(Sheet& sheet) const;
    void draw_take_sign(const Gui& gui, Area tank) const;

    Host* host_;
    ExportDialog dialog_;
    CameraRows camera_rows_;
    std::optional<Take> take_;
    std::filesystem::path take_folder_;
    double turned_until_ = 0;
    std::optional<Area> tank_;  ///< in this frame, unless the panels are hidden
};

}  // namespace wavetank
