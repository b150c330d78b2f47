#include "session/history.hpp"

#include <utility>

#include "session/revise.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_steps = 500;
/// Scenes of thousands of items keep fewer steps, so that they stay within about 100 MB.
constexpr std::size_t most_items_kept = 200'000;

}  // namespace

Revision::Revision(Scene whole)
    : script(std::make_shared<const Script>(Script{std::exchange(whole.pokes, {}), std::exchange(whole.changes, {})})),
      scene(std::move(whole)) {}

Scene Revision::whole() const {
    Scene result = scene;
    result.pokes = script->pokes;
    result.changes = script->changes;
    return result;
}

bool Revision::differs_from(const Revision& other) const {
    Scene mine = scene;
    mine.view = seen_from(scene.view, other.scene.view);
    return mine != other.scene || (script != other.script && *script != *other.script);
}

void History::note(const Revision& before) {
    if (std::exchange(in_gesture_, true)) return;
    past_.push_back(before);
    const std::size_t items = before.scene.objects.size() + before.scene.sources.size() + before.scene.notes.size() +
                              before.scene.floats.size();
    while (past_.size() > std::min(most_steps, most_items_kept / (items + 1))) past_.pop_front();
}

void History::end_gesture(const Revision& now) {
    if (!std::exchange(in_gesture_, false)) return;
    if (now.differs_from(past_.back())) {
        future_.clear();
    } else {
        past_.pop_back();
    }
}

void History::went_back(Revision from) {
    past_.pop_back();
    future_.push_back(std::move(from));
}

void History::went_forward(Revision from) {
    future_.pop_back();
    past_.push_back(std::move(from));
}

}  // namespace wavetank
