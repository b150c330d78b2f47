#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "measure/shown_simulation.hpp"
#include "session/history.hpp"
#include "session/ledger.hpp"

namespace wavetank {

/// What a Session keeps in order to go back: a copy of the simulation now and then, and every input since the oldest.
/// Any moment in between is made again by stepping from the copy before it.
class Past {
public:
    /// In seconds of viewing: how far back it goes if memory allows, and what it gives up quick seeks to keep.
    static constexpr double longest_reach = 90;
    static constexpr double wanted_reach = 60;

    struct Moment {
        std::int64_t step = 0;
        double time = 0;
    };

    /// The document at some moment.
    struct Draft {
        Revision revision;
        double clock_lead = 0;
    };

    struct Edit {
        Scene running;
        Draft draft;
        Accompaniment music;  ///< afterwards. Its clock has followed changes of pace, which are not kept.
    };

    /// Something that was done to the wave. The edit comes first.
    struct Input {
        std::unique_ptr<const Edit> edit;
        std::function<void(Simulation&)> deed;
        std::size_t bytes = 0;  ///< of what the deed holds; add() fills in the rest, and what follows
        std::int64_t step = 0;
        double viewed = 0;
    };

    struct Copy {
        ShownSimulation::Snapshot snapshot;
        Draft draft;
        Moment at;
        std::size_t inputs = 0;  ///< the number of the first that it has not had
        double work = 0;
        std::size_t bytes = 0;
    };

    explicit Past(std::size_t budget) : budget_(budget) {}

    [[nodiscard]] std::size_t budget() const { return budget_; }
    /// The play head must be at the end.
    void set_budget(std::size_t bytes);
    [[nodiscard]] std::size_t bytes() const { return kept_bytes() + spare_bytes_; }
    /// Whether the budget has no room for this tank, so that there is no going back.
    [[nodiscard]] bool empty() const { return copies_.empty(); }

    /// The earliest time that can be shown.
    [[nodiscard]] double begin() const;
    [[nodiscard]] Moment end() const { return end_; }
    [[nodiscard]] Moment play_head() const { return head_; }
    [[nodiscard]] bool rewound() const { return head_.step < end_.step; }
    /// The viewer's clock when a time was first played. It stands still in a pause or a replay.
    [[nodiscard]] double viewed_at(double time) const;
    [[nodiscard]] double time_at(double viewed) const;
    [[nodiscard]] const std::deque<Input>& inputs() const { return inputs_; }
    /// The nearest time that takes no stepping to show.
    [[nodiscard]] double nearest_copy(double time) const;

    /// Forgets everything, and begins at that moment.
    void restart(Moment now);
    /// New steps have led to `now`, in `viewed` seconds of viewing and `work` seconds of computing.
    void extend(Moment now, double viewed, double work);
    /// The play head must be at the end.
    void add(Input input, double work);
    [[nodiscard]] bool wants_copy(const ShownSimulation& simulation) const;
    /// The simulation must be at the end. Older copies make room.
    void keep_copy(ShownSimulation& simulation, Draft draft);
    /// Forgets all that comes after the play head.
    void cut();

    /// The latest copy that is neither after that time nor after that step, or else the oldest.
    [[nodiscard]] const Copy& copy_before(Moment limit) const;
    /// Whether a copy lies ahead of the play head.
    [[nodiscard]] bool is_ahead(const Copy& copy) const;
    /// The simulation has been put back to that copy.
    void return_to(const Copy& copy);
    /// Old steps have led to `now`, which must not be beyond next_stop().
    void move_to(Moment now) { head_ = now; }
    /// The step of the next input, or else the last.
    [[nodiscard]] std::int64_t next_stop() const;
    /// The next input at the play head, if there is one. It then counts as done.
    [[nodiscard]] const Input* take_input();
    /// Whether stepping from one time to the other costs much more than making a copy does.
    [[nodiscard]] bool is_far(double from, double to) const;
    /// Keeps a copy at the play head for the next seeks, in room that is set aside for that.
    void keep_spare(ShownSimulation& simulation, Draft draft);

private:
    using Copies = std::vector<std::unique_ptr<const Copy>>;

    /// The three clocks, at the end of a frame.
    struct Knot {
        double time = 0;
        double viewed = 0;
        double work = 0;
    };

    [[nodiscard]] double read(double Knot::*wanted, double Knot::*known, double value) const;
    [[nodiscard]] std::size_t kept_bytes() const;
    [[nodiscard]] std::size_t room() const { return budget_ - budget_ / 12; }
    [[nodiscard]] std::unique_ptr<const Copy> copy_of(ShownSimulation& simulation, Draft draft);
    void drop(Copies& copies, std::size_t number);
    void drop_spares();
    bool give_way();
    void fit();
    void trim();

    std::size_t budget_;
    Copies copies_;  ///< the oldest first
    Copies spares_;
    std::deque<Input> inputs_;
    std::deque<Knot> knots_{Knot{}};
    Ledger ledger_;
    std::size_t own_bytes_ = 0;  ///< of copies_ and inputs_
    std::size_t spare_bytes_ = 0;
    std::size_t first_input_ = 0;  ///< the number of the oldest that is kept
    std::size_t next_input_ = 0;   ///< at the play head
    Moment head_;
    Moment end_;
    double reach_ = longest_reach;
    double copy_seconds_ = 0;
    std::optional<std::size_t> refused_bytes_;  ///< the size of a snapshot that there was no room for
};

}  // namespace wavetank
