#include "gui/panels/export/export_dialog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/folders.hpp"
#include "io/frame_rate.hpp"
#include "io/text.hpp"
#include "scene/schema/overrule.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/save.hpp"
#include "session/take.hpp"
#include "sim/music/song.hpp"

namespace wavetank {
namespace {

constexpr float export_width = 460;
constexpr float framing_width = 300;
constexpr float framing_gap = 20;
constexpr std::string_view recorded_view = "as recorded";

void dialog_title(const Gui& gui, std::string_view text) {
    paragraph(gui.font(Font::strong), theme::text, text);
    ImGui::Dummy({0, 2 * gui.scale()});
}

/// A button at the dialog's right edge, or `place` buttons left of it.
bool dialog_button(Gui& gui, std::string_view name, std::string_view text, int place, ButtonLook look) {
    const ImVec2 size = ImVec2(104, theme::tool_side) * gui.scale();
    const float inset = static_cast<float>(place) * (size.x + theme::gap * gui.scale()) + size.x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - inset);
    return button(gui, name, text, size, look);
}

/// Beside the form, the framing gets what width the window can spare.
float framing_side(const Gui& gui) {
    const float spare = gui.size().x - (export_width + framing_gap + 2 * theme::gap) * gui.scale();
    return std::floor(std::clamp(spare, 0.0F, framing_width * gui.scale()));
}

bool has_room_for_framing(const Gui& gui) {
    return framing_side(gui) >= 120 * gui.scale();
}

void draw_preview(const Canvas& canvas, ImVec2 room) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy(room);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, low + room, theme::raised);
    const ImVec2 size{static_cast<float>(canvas.size().width), static_cast<float>(canvas.size().height)};
    if (size.x == 0) return;
    const ImVec2 half = size * (std::min(room.x / size.x, room.y / size.y) / 2);
    const ImVec2 middle = low + room * 0.5F;
    list.AddImage(texture_id(canvas.texture().id()), middle - half, middle + half, {0, 1}, {1, 0});
}

void draw_progress_bar(const Gui& gui, double fraction) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 6 * gui.scale()};
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, low + size, theme::hovered, size.y / 2);
    list.AddRectFilled(low, low + ImVec2(std::max(size.x * static_cast<float>(fraction), size.y), size.y),
                       theme::accent, size.y / 2);
}

/// Those of film and television, some of which no slider could hit.
void offer_frame_rates(Sheet& sheet, ExportForm& form) {
    if (form.format == ExportForm::Format::gif) return;
    std::vector<Segment> choices;
    std::vector<double> rates;
    for (const std::string_view rate : {"23.976", "24", "25", "29.97", "30", "59.94", "60"}) {
        choices.push_back({rate, rate});
        rates.push_back(exact_frame_rate(parse_number(rate).value_or(0)).value_or(0));
    }
    const auto chosen = static_cast<std::size_t>(std::ranges::find(rates, form.fps) - rates.begin());
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    if (const auto picked = segments(sheet.gui, "export.rate", choices, chosen, size))
        sheet.commands.emplace_back([&form, rate = rates[*picked]] { form.fps = rate; });
}

}  // namespace

void ExportDialog::show() {
    if (job_) return;
    asking_ = true;
    reporting_ = false;
    if (form_.still()) adopt(form_);
    const std::optional<double> song = song_seconds(host_->session().scene(), 0);
    if (std::exchange(song_seconds_, song) != song && !of_take_) form_.duration = song.value_or(Shot::usual_duration);
}

void ExportDialog::offer(Scene take) {
    take_ = std::move(take);
    of_take_ = false;
    use_take(true);
}

void ExportDialog::use_take(bool wanted) {
    if (std::exchange(of_take_, wanted) == wanted) return;
    form_.duration = Shot::usual_duration;
    adopt(form_);
}

/// Takes a form, with the times that suit what is being exported.
void ExportDialog::adopt(ExportForm form) {
    form_ = form;
    const Session& session = host_->session();
    const double now = of_take_ ? take_->view.poster_time : session.time();
    form_.time = form_.still() ? now : 0;
    if (!form_.loop) form_.duration = song_seconds_.value_or(form_.duration);
    if (of_take_) form_.duration = take_seconds(*take_, 0).value_or(form_.duration);
}

void ExportDialog::save_take_as() {
    asking_ = false;
    host_->choose_file({FileRequest::Purpose::save,
                        "Save the take",
                        {".toml"},
                        "take.toml",
                        [this](const std::filesystem::path& file) {
                            save_scene(*take_, file);
                            host_->announce(file);
                        }});
}

void ExportDialog::choose_output() {
    asking_ = false;
    const std::string extension(form_.extension());
    host_->choose_file({FileRequest::Purpose::save,
                        form_.numbered() ? "Name the folder of frames" : "Export",
                        {extension},
                        unused_name(host_->capture_folder(), extension).filename().string(),
                        [this](const std::filesystem::path& file) { start(file); }});
}

void ExportDialog::start(const std::filesystem::path& file) {
    Session& session = host_->session();
    Scene scene = of_take_ ? *take_ : session.document();
    if (of_take_ && !take_view_.empty()) {
        schema<View>().find("mode")->set(scene.view, Value::of(take_view_));
        overrule_take(scene, "view.mode");
    }
    const Shot shot = form_.shot(file);
    asking_ = true;  // stays so if the shot is refused
    host_->spare_inputs(shot.output);
    job_.emplace(std::move(scene), shot, host_->device(), host_->solvers());
    asking_ = false;
    reporting_ = true;
    output_ = form_.numbered() ? shot.output.parent_path() : shot.output;
    notes_.clear();
    activity_ = {};
    was_paused_ = session.paused();
    session.set_paused(true);
}

void ExportDialog::stop() {
    job_.reset();
    host_->session().set_paused(was_paused_);
}

void ExportDialog::update() {
    if (!asking_) framing_.reset();
    if (asking_ && has_room_for_framing(host_->gui())) {
        if (!framing_) framing_.emplace(host_->device());
        const float pixels = framing_side(host_->gui()) * ImGui::GetIO().DisplayFramebufferScale.x;
        framing_->update(host_->session(), {form_.width, form_.height}, static_cast<int>(pixels));
    }
    if (!job_) return;
    if (!reporting_) {
        stop();
        return host_->toasts().add(Toasts::Kind::success, "The export was cancelled, and no file has changed");
    }
    bool done = false;
    const bool sound = host_->attempt([&] {
        for (const Stopwatch watch; !done && watch.seconds() < slice_seconds;) done = job_->work();
    });
    for (const std::string& note : job_->take_notes()) notes_.push_back(capitalized(note));
    if (std::exchange(activity_, job_->activity()) != job_->activity()) activity_watch_ = {};
    if (sound && !done) return;
    stop();
    reporting_ = done && !notes_.empty();
    if (done) host_->announce(output_);
}

void ExportDialog::draw(Sheet& sheet) {
    const ImVec2 size{export_width * sheet.gui.scale(), 0};
    const float beside =
        has_room_for_framing(sheet.gui) ? framing_side(sheet.gui) + framing_gap * sheet.gui.scale() : 0;
    if (begin_dialog(sheet.gui, "export", asking_, {size.x + beside, 0})) {
        draw_form(sheet);
        ImGui::EndPopup();
    }
    if (begin_dialog(sheet.gui, "exporting", reporting_, size)) {
        draw_progress(sheet);
        ImGui::EndPopup();
    }
}

void ExportDialog::draw_presets(Sheet& sheet) {
    const auto presets = export_presets();
    std::vector<Segment> choices;
    std::size_t chosen = presets.size();
    const auto keep_shape = [&](ExportForm& form) {
        if (form_.aspect() < usual_aspects.size()) form.reshape(usual_aspects.at(form_.aspect()));
    };
    for (const ExportPreset& preset : presets) {
        ExportForm alike = preset.form;
        alike.time = form_.time;
        alike.duration = form_.duration;
        keep_shape(alike);
        if (alike == form_) chosen = choices.size();
        choices.push_back({preset.key, preset.label, preset.summary});
    }
    const ImVec2 size{ImGui::GetContentRegionAvail().x, theme::tool_side * sheet.gui.scale()};
    if (const auto picked = segments(sheet.gui, "export.preset", choices, chosen, size)) {
        ExportForm form = presets[*picked].form;
        keep_shape(form);
        sheet.commands.emplace_back([this, form] { adopt(form); });
    }
    ImGui::Dummy({0, 2 * sheet.gui.scale()});
}

void ExportDialog::draw_take_rows(Sheet& sheet) {
    static const ParamInfo subject{.key = "subject",
                                   .label = "Of",
                                   .help = "The open scene from its start, or the latest take.",
                                   .choices = {"scene", "take"},
                                   .kind = ParamKind::choice};
    const Value chosen = Value::of(std::string(subject.choices[of_take_ ? 1 : 0]));
    if (sheet.properties.row("export.subject", subject, chosen, chosen)) {
        sheet.commands.emplace_back([this] { use_take(!of_take_); });
    }
    if (!of_take_ || form_.heights()) return;
    ParamInfo views = schema<View>().find("mode")->info;
    views.choices.insert(views.choices.begin(), recorded_view);
    const Value view = Value::of(take_view_.empty() ? std::string(recorded_view) : take_view_);
    if (const auto value = sheet.properties.row("export.view", views, view, view)) {
        sheet.commands.emplace_back([this, name = value->text] { take_view_ = name == recorded_view ? "" : name; });
    }
}

/// The picture's shape, and how the tank lies in it.
void ExportDialog::draw_framing(Sheet& sheet) {
    Gui& gui = sheet.gui;
    const float side = framing_side(gui);
    const float width = has_room_for_framing(gui) ? side : ImGui::GetContentRegionAvail().x;
    if (framing_ && has_room_for_framing(gui)) {
        draw_preview(framing_->canvas(), {side, side});
        gui.name_item("export.framing");
    }
    const ImVec2 size{width, ImGui::GetFrameHeight()};
    std::vector<Segment> shapes;
    shapes.reserve(usual_aspects.size());
    for (const Aspect& aspect : usual_aspects) shapes.push_back({aspect.name, aspect.name, aspect.use});
    if (const auto picked = segments(gui, "export.aspect", shapes, form_.aspect(), size))
        sheet.commands.emplace_back([this, aspect = usual_aspects.at(*picked)] { form_.reshape(aspect); });

    constexpr auto fits = std::to_array<Segment>({{"whole", "Whole tank"}, {"fill", "Fill the frame"}});
    const auto now = static_cast<std::size_t>(sheet.model.session->scene().view.fit);
    if (const auto picked = segments(gui, "export.fit", fits, now, size)) {
        sheet.commands.emplace_back(SetSetting{"view.fit", Value::of(std::string(fits.at(*picked).key))});
        if (of_take_) {
            take_->view.fit = static_cast<Fit>(*picked);
            overrule_take(*take_, "view.fit");
        }
    }
}

void ExportDialog::draw_form(Sheet& sheet) {
    Gui& gui = sheet.gui;
    dialog_title(gui, "Export a picture or video");
    draw_presets(sheet);
    if (!form_.heights()) {
        ImGui::BeginGroup();
        draw_framing(sheet);
        ImGui::EndGroup();
    }
    const bool beside = !form_.heights() && has_room_for_framing(gui);
    const float bottom = ImGui::GetCursorPosY();
    const float indent = framing_side(gui) + framing_gap * gui.scale();
    if (beside) {
        ImGui::SetCursorScreenPos(ImGui::GetItemRectMin());
        ImGui::Indent(indent);
    }
    draw_settings(sheet);
    if (beside) ImGui::Unindent(indent);
    ImGui::SetCursorPosY(std::max(bottom, ImGui::GetCursorPosY()));
    ImGui::Dummy({0, 4 * gui.scale()});
    draw_form_buttons(sheet);
}

void ExportDialog::draw_settings(Sheet& sheet) {
    if (take_) draw_take_rows(sheet);
    for (const Param<ExportForm>& param : export_schema().params) {
        if (!param.applies(form_)) continue;
        const Value now = param.get(form_);
        ParamInfo info = param.info;
        if (info.key == "time") info.slider.high *= (of_take_ ? *take_ : host_->session().scene()).view.time_scale;
        const auto value = sheet.properties.row(fmt::format("export.{}", info.key), info, now, now);
        if (info.key == "fps") offer_frame_rates(sheet, form_);
        if (!value) continue;
        sheet.commands.emplace_back([this, &param, wanted = *value] {
            const bool was_still = form_.still();
            param.set(form_, wanted);
            if (form_.still() != was_still) adopt(form_);
        });
    }
    if (form_.format == ExportForm::Format::gif && form_.fps > Shot::fastest_gif) {
        remark(sheet, "Browsers slow down a GIF of more than 50 frames a second.");
    } else if (!of_take_) {
        remark(sheet, "The scene runs again from its start, without your pokes. To keep those, perform a take.");
    }
}

void ExportDialog::draw_form_buttons(Sheet& sheet) {
    Gui& gui = sheet.gui;
    const ImVec2 size = ImVec2(150, theme::tool_side) * gui.scale();
    if (of_take_) {
        if (button(gui, "export.save take", "Save the take as…", size, {.text = theme::muted}))
            sheet.commands.emplace_back([this] { save_take_as(); });
    } else {
        if (button(gui, "export.take", "Perform a take", size, {.fill = theme::raised})) {
            asking_ = false;
            sheet.commands.emplace_back(Action::take);
        }
        tooltip(gui,
                "Starts the scene again, and keeps your pokes, edits and camera moves as a scene file. You can then "
                "export that at any size.",
                info_of(Action::take).shortcut);
    }
    ImGui::SameLine();
    if (dialog_button(gui, "export.close", "Cancel", 1, {.fill = theme::raised})) asking_ = false;
    ImGui::SameLine();
    if (dialog_button(gui, "export.start", "Export…", 0,
                      {.text = theme::accent, .fill = theme::hovered, .font = Font::strong})) {
        sheet.commands.emplace_back([this] { choose_output(); });
    }
}

void ExportDialog::draw_progress(Sheet& sheet) {
    Gui& gui = sheet.gui;
    dialog_title(gui, fmt::format(fmt::runtime(job_ ? "Exporting {}" : "Exported {}"), output_.filename().string()));
    if (job_) {
        const double fraction = job_->progress();
        const std::string left = time_left(activity_watch_.seconds(), fraction);
        draw_preview(job_->canvas(), {ImGui::GetContentRegionAvail().x, std::min(236 * gui.scale(), gui.size().y / 3)});
        draw_progress_bar(gui, fraction);
        paragraph(gui.font(Font::text), theme::text,
                  fmt::format(fmt::runtime(left.empty() ? "{}: {:.0f} %" : "{}: {:.0f} %, {}"), capitalized(activity_),
                              100 * fraction, left));
    }
    for (const std::string& note : notes_) remark(sheet, note + ".");
    ImGui::Dummy({0, 4 * gui.scale()});
    if (dialog_button(gui, job_ ? "export.cancel" : "export.done", job_ ? "Cancel" : "Close", 0,
                      {.fill = theme::raised}))
        reporting_ = false;
}

}  // namespace wavetank
