#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// A scene as its file would hold it. Copies share the pokes and changes, of which there may be a million.
struct Revision {
    struct Script {
        std::vector<Poke> pokes;
        std::vector<Change> changes;

        bool operator==(const Script&) const = default;
    };

    explicit Revision(Scene whole);

    [[nodiscard]] Scene whole() const;
    /// Whether the two differ in more than how they are looked at.
    [[nodiscard]] bool differs_from(const Revision& other) const;

    std::shared_ptr<const Script> script;
    Scene scene;  ///< without the pokes and changes
};

/// The revisions to go back and forward to, one for each gesture.
class History {
public:
    /// Tells of the revision that an edit is about to replace.
    void note(const Revision& before);
    /// A gesture that came back to where it began leaves no step.
    void end_gesture(const Revision& now);

    [[nodiscard]] bool in_gesture() const { return in_gesture_; }
    [[nodiscard]] const Revision* previous() const { return past_.empty() ? nullptr : &past_.back(); }
    [[nodiscard]] const Revision* next() const { return future_.empty() ? nullptr : &future_.back(); }
    void went_back(Revision from);
    void went_forward(Revision from);

private:
    std::deque<Revision> past_;
    std::vector<Revision> future_;
    bool in_gesture_ = false;
};

}  // namespace wavetank
