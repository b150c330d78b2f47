#include "gui/panels/jukebox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "gui/panels/setting_rows.hpp"
#include "gui/sound/microphone.hpp"
#include "gui/sound/needle.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/audio.hpp"
#include "io/files.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "session/visualiser.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// What something follows, under its own name, and in which band.
void follower_rows(Sheet& sheet, const std::string& table, const std::string& label, Follow follow) {
    const std::string key = table + ".follow";
    const Setting setting = get_setting(sheet.model.session->scene(), key);
    ParamInfo info = *setting.info;
    info.label = label;
    if (auto value = sheet.properties.row(key, info, setting.value, setting.value))
        sheet.commands.emplace_back(SetSetting{key, std::move(*value)});
    if (follow != Follow::none) setting_row(sheet, table + ".band");
}

void rows_of_followers(Sheet& sheet, const Scene& scene) {
    constexpr std::size_t most_followers_listed = 6;
    heading(sheet.gui, "What follows it");
    std::size_t listed = 0;
    for (const Source& source : scene.sources) {
        if (!source.is_hull() && ++listed <= most_followers_listed)
            follower_rows(sheet, "source." + source.name, capitalized(source.name), source.follow);
    }
    if (scene.rain.rate > 0) follower_rows(sheet, "rain", "Rain", scene.rain.follow);
}

}  // namespace

bool is_song_name(const std::filesystem::path& file) {
    const std::string extension = lower_extension(file);
    return std::ranges::count(audio_extensions, extension) > 0 || extension == ".m4a" || extension == ".aac" ||
           extension == ".wma";
}

Jukebox::Jukebox(Host& host) : host_(&host) {}

Jukebox::~Jukebox() = default;

void Jukebox::play(const std::filesystem::path& file) {
    Session& session = host_->session();
    Scene scene = session.document();
    scene.music = {.file = file};
    if (scene.folder.outdated(file)) scene.folder = scene.folder.reread();
    session.end_gesture();
    session.edit_document(file.empty() ? std::move(scene) : following_music(std::move(scene)));
    session.end_gesture();
    if (file.empty()) return;
    microphone_.reset();
    host_->restart();
    session.set_paused(false);
}

void Jukebox::toggle_microphone() {
    if (microphone_) return microphone_.reset();
    auto microphone = std::make_unique<Microphone>();
    Session& session = host_->session();
    if (followed_bands(session.scene()).empty()) session.edit(following_music(session.scene()));
    microphone_ = std::move(microphone);
}

void Jukebox::started(bool another_scene) {
    heard_at_ = -1;
    if (another_scene && followed_bands(host_->session().scene()).empty()) microphone_.reset();
}

bool Jukebox::act(Action action) {
    if (action == Action::microphone) {
        toggle_microphone();
    } else if (action == Action::song) {
        host_->choose_file({.title = "Choose a song",
                            .extensions = {audio_extensions.begin(), audio_extensions.end()},
                            .chosen = [this](const std::filesystem::path& file) { play(absolute(file)); }});
    }
    return action == Action::microphone || action == Action::song;
}

/// What is heard goes in as an input of the session's, so that a replay hears it again.
void Jukebox::pass_on_microphone() {
    Session& session = host_->session();
    const Simulation& simulation = session.simulation();
    if (session.rewound() || (!microphone_ && !simulation.music().live())) return;
    if (microphone_ && std::exchange(heard_at_, simulation.steps()) == simulation.steps()) return;
    const double next_step = simulation.music().played(simulation.time() + simulation.problem().dt / 2);
    const auto heard = microphone_ ? microphone_->take(followed_bands(session.scene()), next_step) : nullptr;
    session.alter([heard](Simulation& altered) { altered.music().listen(heard); });
}

void Jukebox::play_along(double seconds) {
    const Session& session = host_->session();
    const Accompaniment& music = session.simulation().music();
    const std::shared_ptr<const Song> song = microphone_ ? nullptr : music.song();
    if (needle_ && !needle_->reader().plays(song, session.scene().music)) {
        speakers_.reset();
        needle_.reset();
        silence_.clear();
    }
    if (song && !needle_) {
        needle_ = std::make_unique<Needle>(song, session.scene().music);
        try {
            speakers_ = std::make_unique<SoundDevice>(
                SoundDevice::Kind::speakers, song->rate(), 2, [this](std::span<float> sound) { needle_->fill(sound); },
                "there is no sound device, so the song is silent here, but not in videos");
        } catch (const Error& error) {
            silence_ = capitalized(error.what()) + ".";
        }
    }
    if (!speakers_) return;
    const std::scoped_lock lock(*speakers_);
    needle_->follow(music.played(session.time()), seconds, session.paused());
}

void Jukebox::update(double seconds) {
    pass_on_microphone();
    play_along(seconds);
}

void Jukebox::draw_song(Sheet& sheet) {
    const Scene& scene = sheet.model.session->scene();
    const Value file = Value::of(scene.music.file.filename().string());
    if (const auto value = sheet.properties.row("music.file", schema<Music>().find("file")->info, file, file))
        sheet.commands.emplace_back([this, name = value->text] { play(name); });
    const std::shared_ptr<const Song>& song = sheet.model.session->simulation().music().song();
    if (!song) return remark(sheet, "Drop a song on the window, or turn on the microphone.");
    if (scene.music.file.empty()) remark(sheet, "This tune is a formula. Drop a song of your own on the window.");
    ParamInfo skip = schema<Music>().find("skip")->info;
    skip.slider.high = std::ceil(song->duration());
    if (auto value = sheet.properties.row("music.skip", skip, Value::of(scene.music.skip), Value::of(0.0)))
        sheet.commands.emplace_back(SetSetting{"music.skip", std::move(*value)});
    setting_row(sheet, "music.repeat");
    if (!silence_.empty()) caution(sheet, silence_);
    if (needle_ && needle_->held_back()) caution(sheet, "The song is silent while the picture runs slowly.");
}

void Jukebox::draw(Slot slot, Sheet& sheet) {
    const Scene& scene = sheet.model.session->scene();
    if (slot != Slot::music || (!microphone_ && !scene.music.plays() && followed_bands(scene).empty())) return;
    heading(sheet.gui, "Music");
    if (!microphone_) draw_song(sheet);
    static const ParamInfo info{.label = "Microphone",
                                .help = "The waves follow what it hears, in the song's place. Nothing is recorded.",
                                .kind = ParamKind::flag};
    const Value listening = Value::of(microphone_ != nullptr);
    if (sheet.properties.row("music.microphone", info, listening, listening))
        sheet.commands.emplace_back(Action::microphone);
    rows_of_followers(sheet, scene);
}

}  // namespace wavetank
