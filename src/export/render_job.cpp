#include "export/render_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "export/checks.hpp"
#include "export/frames.hpp"
#include "export/loop.hpp"
#include "export/screenshot.hpp"
#include "io/numbered_files.hpp"
#include "io/text.hpp"
#include "scene/files.hpp"
#include "scene/wave_kind.hpp"
#include "session/take.hpp"
#include "sim/faintness.hpp"
#include "sim/music/song.hpp"
#include "sim/warnings.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::int64_t least_loop_frames = 4;
constexpr double longest_fade = 1.5;  // seconds

bool is_still(const Shot& shot) {
    return lower_extension(shot.output) == ".png" && !is_frame_pattern(shot.output);
}

void check_shot(const Shot& shot) {
    const std::string extension = lower_extension(shot.output);
    if (extension != ".png" && extension != ".mp4" && extension != ".webm" && extension != ".mov" &&
        extension != ".gif") {
        throw InputError(
            fmt::format("-o \"{}\" must end in .png for a picture, or .mov, .mp4, .webm or .gif for a video, or number "
                        "its frames as in frames/%05d.png",
                        shot.output.string()));
    }
    if (shot.loop && is_still(shot)) {
        throw InputError(
            fmt::format("{} is one picture, which cannot loop; write a .mp4, .webm, .gif or frames/%05d.png",
                        shot.output.string()));
    }
}

Reel::Cut cut_of(const Scene& scene, const Shot& shot) {
    if (is_still(shot)) return {.time = shot.time.value_or(scene.view.poster_time), .fps = shot.fps};
    const double time = shot.time.value_or(0);
    const double duration = shot.duration.value_or(
        take_seconds(scene, time).value_or(song_seconds(scene, time).value_or(Shot::usual_duration)));
    const std::int64_t frames = std::llround(std::min(duration * shot.fps, 1e15));
    if (frames == 0 && !shot.duration && (take_seconds(scene, time) || song_seconds(scene, time))) {
        throw InputError(
            fmt::format("the video would be as long as {}, {:.3g} s, which at --fps {:.5g} is less than one frame; "
                        "choose a length with --duration",
                        take_seconds(scene, time) ? "the take" : "the music", duration, shot.fps));
    }
    if (frames == 0) {
        throw InputError(
            fmt::format("--duration {:g} at --fps {:.5g} is less than one frame; make it longer", duration, shot.fps));
    }
    if (shot.loop && frames < least_loop_frames) {
        throw InputError(
            fmt::format("a loop needs at least {} frames, and {:g} s at {:.5g} a second is {}; make it longer",
                        least_loop_frames, duration, shot.fps, frames));
    }
    return {time, shot.fps, frames};
}

/// The next number of two digits, with a little room for rounding.
double round_range_above(double peak) {
    if (peak < 1e-36) return 1;
    const double unit = std::pow(10, std::floor(std::log10(peak)) - 1);
    return parse_number(fmt::format("{:.3g}", std::ceil(1.01 * peak / unit) * unit)).value_or(peak);
}

}  // namespace

std::string time_left(double seconds, double fraction) {
    if (seconds < 1 || fraction <= 0) return "";
    const long left = std::lround(std::min(seconds / fraction - seconds, 1e9));
    if (left >= 3600) return fmt::format("{} h {} min left", left / 3600, left / 60 % 60);
    return left >= 60 ? fmt::format("{} min {} s left", left / 60, left % 60) : fmt::format("{} s left", left);
}

RenderJob::RenderJob(Scene scene, Shot shot, const gl::Device& device, SolverFactory factory)
    : scene_(std::move(scene)),
      shot_(std::move(shot)),
      factory_(std::move(factory)),
      size_(shot_.size.value_or(shot_.heights ? PixelSize{scene_.tank.resolution, scene_.tank.rows()}
                                              : Shot::usual_size)),
      channels_(shot_.transparent ? Channels::rgba : Channels::rgb) {
    if (shot_.heights) channels_ = Channels::gray;
    check_shot(shot_);
    spare_inputs(scene_, shot_.output);
    if (const auto time = quicker_poster_time(scene_); time && is_still(shot_) && !shot_.time) {
        shot_.time = time;
        notes_.push_back(
            fmt::format("the picture is taken at t = {:.3g} s, when waves have crossed the tank, as the default of "
                        "{:g} s is out of reach; --time or view.poster_time chooses another",
                        *time, scene_.view.poster_time));
    }
    cut_ = cut_of(scene_, shot_);
    open_output();
    photographer_.emplace(device, shot_, size_);

    Simulation& simulation = reel_.emplace(scene_, factory_, cut_).simulation();
    if (sink_) require_reachable(simulation, static_cast<double>(cut_.frames) / cut_.fps * scene_.view.time_scale);
    for (const std::string& warning : scene_warnings(scene_, simulation.problem()))
        notes_.push_back("warning: " + warning);
    if (lower_extension(shot_.output) == ".gif" && shot_.fps > Shot::fastest_gif) {
        notes_.push_back(fmt::format("warning: browsers slow down a GIF of more than {} frames a second; try 25 or 50",
                                     Shot::fastest_gif));
    }
    if (shot_.loop) fit_to_loop();
    if (!settler_) begin_after_settling();
}

void RenderJob::open_output() {
    if (is_still(shot_)) {
        picture_.emplace(shot_.output);
    } else {
        sink_ = open_frames(shot_.output, {size_.width, size_.height, shot_.fps, false, channels_});
    }
}

void RenderJob::fit_to_loop() {
    reel_.reset();
    const double seconds = static_cast<double>(cut_.frames) / cut_.fps;
    LoopPlan plan = plan_loop(scene_, cut_.time, seconds);
    scene_ = std::move(plan.scene);
    cut_.time = plan.time;
    cut_.camera = std::move(plan.camera);
    notes_.insert(notes_.end(), plan.notes.begin(), plan.notes.end());
    if (!plan.obstacle.empty()) return cross_fade(plan.obstacle);
    const double pace = scene_.view.time_scale;
    settler_.emplace(scene_, factory_, plan.time, seconds * pace, pace / cut_.fps);
}

void RenderJob::cross_fade(std::string_view reason) {
    reel_.reset();
    cut_.fade = std::min<std::int64_t>(cut_.frames / 3, std::llround(longest_fade * cut_.fps));
    notes_.push_back(fmt::format("the scene is not periodic ({}), so {:.2g} s of the loop are a cross-fade", reason,
                                 static_cast<double>(cut_.fade) / cut_.fps));
}

void RenderJob::begin(Activity activity, std::int64_t first, std::int64_t count) {
    if (!reel_) reel_.emplace(scene_, factory_, cut_);
    activity_ = activity;
    first_ = first;
    count_ = count;
    done_ = 0;
    gauge_ = {};
}

void RenderJob::begin_after_settling() {
    if (shot_.heights && !shot_.height_range) return begin(Activity::measuring, 0, cut_.frames);
    begin_after_measuring();
}

void RenderJob::begin_after_measuring() {
    if (shot_.heights) notes_.push_back(height_scale());
    if (shot_.loop) return begin(Activity::rehearsing, 0, cut_.frames + 1);
    begin(Activity::rendering, 0, cut_.frames);
}

bool RenderJob::work() {
    switch (activity_) {
        case Activity::settling: settle(); break;
        case Activity::measuring: measure(); break;
        case Activity::rehearsing: rehearse(); break;
        case Activity::rendering: render(); break;
        case Activity::encoding: encode(); break;
        case Activity::done: break;
    }
    if (auto note = sink_ ? sink_->take_note() : std::nullopt) notes_.push_back(std::move(*note));
    return activity_ == Activity::done;
}

void RenderJob::settle() {
    if (!settler_->work()) return;
    cut_.time = settler_->time();
    // A gain that follows the waves would not come back to where it began.
    if (scene_.view.range == 0) scene_.view.range = settler_->range();
    settler_.reset();
    begin_after_settling();
}

void RenderJob::measure() {
    if (!reel_->seek(done_)) return;
    reel_->frame([this](Playhead& playhead) {
        for (const float value : field_at(playhead.simulation(), playhead.time()).values)
            peak_ = std::max<double>(peak_, std::abs(value));
        return Image{};
    });
    if (++done_ < count_) return;
    shot_.height_range = round_range_above(peak_);
    if (count_ > 1) reel_.reset();
    begin_after_measuring();
}

/// Goes round once in small, to see whether the picture repeats and to find an ordinary step to put the seam on.
void RenderJob::rehearse() {
    if (!reel_->seek(done_)) return;
    gauge_.add(reel_->frame(
        [this](Playhead& playhead) { return shot_.heights ? develop(playhead) : photographer_->sketch(playhead); }));
    if (++done_ < count_) return;
    if (cut_.fade == 0 && !gauge_.repeats()) {
        cross_fade("its waves do not settle into repeating");
        return begin(Activity::rehearsing, 0, count_);
    }
    std::int64_t first = gauge_.best_start(cut_.frames - std::max<std::int64_t>(cut_.fade, 1));
    if (cut_.fade == 0) {
        first += cut_.frames;  // the next round is as good, and needs no new run
    } else {
        reel_.reset();
    }
    begin(Activity::rendering, first, cut_.frames);
}

Image RenderJob::develop(Playhead& playhead) {
    if (!shot_.heights) return photographer_->picture(playhead);
    return height_map(field_at(playhead.simulation(), playhead.time()), size_, *shot_.height_range);
}

void RenderJob::render() {
    if (!reel_->seek(first_ + done_) || (sink_ && !sink_->wait_for_room(slice_seconds))) return;
    Image frame = reel_->frame([this](Playhead& playhead) {
        if (shot_.loop && done_ == 0) notes_.push_back(fmt::format("the loop starts at t = {:.6g} s", playhead.time()));
        if (sink_) soundtrack_.show(playhead.simulation(), playhead.time());
        return develop(playhead);
    });
    if (shot_.loop) gauge_.add(frame);
    if (sink_) {
        soundtrack_.write(*sink_, reel_->share(first_ + done_ + 1));
        sink_->add(std::move(frame));
    } else {
        write_png(*picture_, frame, channels_,
                  shot_.heights ? PngText{"Comment", height_scale()} : scene_chunk(scene_));
    }
    if (++done_ < count_) return;
    require_strong_enough(reel_->simulation(), shot_.heights ? Output::field : reel_->simulation().shown());
    ghost_ = reel_->ghost();
    reel_.reset();
    activity_ = Activity::encoding;
}

void RenderJob::encode() {
    if (sink_ && !sink_->wait_for_end(slice_seconds)) return;
    sink_ ? sink_->finish() : picture_->commit();
    activity_ = Activity::done;
    if (shot_.loop) notes_.push_back(gauge_.report(cut_.fade > 0 ? std::optional(ghost_) : std::nullopt));
}

std::string RenderJob::height_scale() const {
    const Vec2 tank = scene_.tank.true_size();
    return fmt::format(
        "the height range is {0} {3}: a level v is {0} × (v − 32768) / 32767 {3}, over a tank of {1:g} × {2:g} m",
        *shot_.height_range, tank.x, tank.y, quantity_of(scene_.tank.wave).unit);
}

bool RenderJob::winding() const {
    return reel_ && done_ == 0 && reel_->progress(first_) < 1;
}

std::string_view RenderJob::activity() const {
    if (winding()) return "simulating";
    switch (activity_) {
        case Activity::settling: return "settling";
        case Activity::measuring: return "measuring";
        case Activity::rehearsing: return "finding the seam";
        case Activity::rendering: return "rendering";
        default: return "encoding";
    }
}

double RenderJob::progress() const {
    if (settler_) return settler_->progress();
    if (winding()) return reel_->progress(first_);
    // A single frame may take hours to reach.
    return std::max(static_cast<double>(done_) - (reel_ ? reel_->frames_behind() : 0), 0.0) /
           static_cast<double>(count_);
}

}  // namespace wavetank
