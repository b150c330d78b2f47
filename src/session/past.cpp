#include "session/past.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "base/stopwatch.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// In seconds of computing. Rather than make a seek take longer, a large tank goes less far back.
constexpr double longest_replay = 2;
/// Too little of a frame to be worth a copy.
constexpr double shortest_replay = 0.006;
/// A device's steps are not timed, so its copies also go by the viewer's clock.
constexpr double device_interval = 1;
constexpr std::size_t most_spares = 12;

/// The least computing between two copies, in seconds. They add 2.5 % to it, or 4 % where a seek would be slow.
double least_gap_for(double copy_seconds) {
    constexpr double unfelt_seek = 0.05;
    constexpr double slow_seek = 0.13;
    return std::max(25 * copy_seconds, std::clamp(40 * copy_seconds, unfelt_seek, slow_seek));
}

/// A copy holds the scene as it runs, as it is posed, and as the document has it.
std::size_t copy_bytes(const ShownSimulation& simulation) {
    return simulation.snapshot_bytes() + 3 * scene_bytes(simulation.scene());
}

bool comes_before(const Past::Copy& one, const Past::Copy& other) {
    return std::pair(one.at.step, one.inputs) < std::pair(other.at.step, other.inputs);
}

}  // namespace

double Past::read(double Knot::*wanted, double Knot::*known, double value) const {
    const auto after = std::ranges::upper_bound(knots_, value, {}, known);
    if (after == knots_.end()) return knots_.back().*wanted;
    if (after == knots_.begin()) return knots_.front().*wanted;
    const Knot& low = *std::prev(after);
    const Knot& high = *after;
    return std::lerp(low.*wanted, high.*wanted, (value - low.*known) / (high.*known - low.*known));
}

double Past::viewed_at(double time) const {
    return read(&Knot::viewed, &Knot::time, time);
}

double Past::time_at(double viewed) const {
    return read(&Knot::time, &Knot::viewed, viewed);
}

double Past::begin() const {
    if (empty()) return end_.time;
    return std::max(copies_.front()->at.time, time_at(knots_.back().viewed - reach_));
}

double Past::nearest_copy(double time) const {
    double nearest = end_.time;
    for (const Copies* copies : {&copies_, &spares_}) {
        for (const auto& copy : *copies) {
            if (std::abs(copy->at.time - time) < std::abs(nearest - time)) nearest = copy->at.time;
        }
    }
    return nearest;
}

std::size_t Past::kept_bytes() const {
    return own_bytes_ + ledger_.bytes() + (knots_.size() - 1) * sizeof(Knot);
}

void Past::restart(Moment now) {
    *this = Past(budget_);
    head_ = end_ = now;
    knots_.front().time = now.time;
}

void Past::set_budget(std::size_t bytes) {
    budget_ = bytes;
    reach_ = longest_reach;
    refused_bytes_.reset();
    drop_spares();
    fit();
}

void Past::extend(Moment now, double viewed, double work) {
    const Knot last = knots_.back();
    knots_.push_back({now.time, last.viewed + viewed, last.work + work});
    head_ = end_ = now;
    fit();
}

void Past::add(Input input, double work) {
    knots_.back().work += work;
    if (empty()) return;
    input.step = end_.step;
    input.viewed = knots_.back().viewed;
    input.bytes += sizeof(Input) + (input.edit ? 2 * scene_bytes(input.edit->running) : 0);
    own_bytes_ += input.bytes;
    inputs_.push_back(std::move(input));
    ++next_input_;
    fit();
}

bool Past::wants_copy(const ShownSimulation& simulation) const {
    if (empty()) return refused_bytes_ != simulation.snapshot_bytes();
    const Copy& last = *copies_.back();
    const Knot& now = knots_.back();
    // As many as there is room for are spread over the wanted reach, at the rate at which the work has been coming.
    const auto free = static_cast<double>(room() - std::min(ledger_.bytes(), room()));
    const double gaps = std::max(free / static_cast<double>(last.bytes) - 2, 1.0);
    const double rate = (now.work - knots_.front().work) / std::max(now.viewed - knots_.front().viewed, 3.0);
    const double spread = std::min(rate * wanted_reach / gaps, longest_replay);
    const double least = least_gap_for(copy_seconds_);
    if (now.work - last.work >= std::max(spread, least)) return true;
    const double viewed = now.viewed - viewed_at(last.at.time);
    return simulation.backend() == "gl" && viewed >= std::max({device_interval, least, wanted_reach / gaps});
}

/// Null if the machine has no memory for it.
std::unique_ptr<const Past::Copy> Past::copy_of(ShownSimulation& simulation, Draft draft) {
    try {
        simulation.finish();
        const Stopwatch watch;
        auto copy = std::make_unique<Copy>(Copy{simulation.snapshot(), std::move(draft), head_, next_input_,
                                                knots_.back().work, copy_bytes(simulation)});
        copy->bytes -= copy->snapshot.pml.bytes_saved();
        // One that was held up by another program must not put off the next.
        copy_seconds_ = copy_seconds_ > 0 ? std::min(watch.seconds(), 1.5 * copy_seconds_) : watch.seconds();
        return copy;
    } catch (const InputError&) {
        return nullptr;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void Past::keep_copy(ShownSimulation& simulation, Draft draft) {
    drop_spares();
    const std::size_t size = copy_bytes(simulation);
    std::unique_ptr<const Copy> copy;
    if (2 * size <= room()) {
        // Nothing between two copies of one step can be shown.
        if (!empty() && copies_.back()->at.step == end_.step) drop(copies_, copies_.size() - 1);
        ledger_.hold(simulation.problem());
        while (kept_bytes() + size > room() && give_way()) trim();
        if (kept_bytes() + size <= room()) copy = copy_of(simulation, std::move(draft));
    }
    if (!copy) {
        restart(end_);
        refused_bytes_ = simulation.snapshot_bytes();
        return;
    }
    own_bytes_ += copy->bytes;
    copies_.push_back(std::move(copy));
    trim();
}

void Past::drop(Copies& copies, std::size_t number) {
    const Copy& copy = *copies[number];
    (&copies == &spares_ ? spare_bytes_ : own_bytes_) -= copy.bytes;
    ledger_.release(*copy.snapshot.state.host.problem);
    copies.erase(copies.begin() + static_cast<std::ptrdiff_t>(number));
}

void Past::drop_spares() {
    while (!spares_.empty()) drop(spares_, spares_.size() - 1);
}

/// Drops the copy that will be missed least, and returns whether there was one.
bool Past::give_way() {
    if (empty()) return false;
    const Knot& now = knots_.back();
    const double left = copies_.size() > 1 ? now.viewed - viewed_at(copies_[1]->at.time) : 0;
    std::size_t chosen = 0;
    double least_gap = longest_replay;
    for (std::size_t n = 1; n < copies_.size() && left < wanted_reach; ++n) {
        const double gap = (n + 1 < copies_.size() ? copies_[n + 1]->work : now.work) - copies_[n - 1]->work;
        if (gap >= least_gap) continue;
        least_gap = gap;
        chosen = n;
    }
    // The time bar keeps its length, instead of twitching each time that a copy goes.
    if (left >= wanted_reach) reach_ = std::min(reach_, left);
    drop(copies_, chosen);
    return true;
}

void Past::fit() {
    trim();
    if (bytes() > budget_ || kept_bytes() > room()) drop_spares();
    while (kept_bytes() > room() && give_way()) trim();
}

/// Forgets what is out of reach.
void Past::trim() {
    const double oldest = knots_.back().viewed - longest_reach;
    while (copies_.size() > 1 && viewed_at(copies_[1]->at.time) < oldest) drop(copies_, 0);
    const std::size_t first = empty() ? next_input_ : copies_.front()->inputs;
    for (; first_input_ < first; ++first_input_) {
        own_bytes_ -= inputs_.front().bytes;
        inputs_.pop_front();
    }
    for (std::size_t n = spares_.size(); n-- > 0;) {
        if (empty() || comes_before(*spares_[n], *copies_.front())) drop(spares_, n);
    }
    const double from = empty() ? end_.time : copies_.front()->at.time;
    while (knots_.size() > 1 && (knots_[1].time <= from || knots_[1].viewed < oldest)) knots_.pop_front();
}

void Past::cut() {
    while (first_input_ + inputs_.size() > next_input_) {
        own_bytes_ -= inputs_.back().bytes;
        inputs_.pop_back();
    }
    for (Copies* copies : {&copies_, &spares_}) {
        for (std::size_t n = copies->size(); n-- > 0;) {
            if (is_ahead(*(*copies)[n])) drop(*copies, n);
        }
    }
    const double work = std::max(read(&Knot::work, &Knot::time, head_.time), empty() ? 0 : copies_.back()->work);
    const Knot last{head_.time, viewed_at(head_.time), work};
    std::erase_if(knots_, [&](const Knot& knot) { return knot.time >= last.time; });
    knots_.push_back(last);
    end_ = head_;
}

const Past::Copy& Past::copy_before(Moment limit) const {
    const Copy* latest = copies_.front().get();
    for (const Copies* copies : {&copies_, &spares_}) {
        for (const auto& copy : *copies) {
            if (copy->at.step <= limit.step && copy->at.time <= limit.time && comes_before(*latest, *copy))
                latest = copy.get();
        }
    }
    return *latest;
}

bool Past::is_ahead(const Copy& copy) const {
    return std::pair(head_.step, next_input_) < std::pair(copy.at.step, copy.inputs);
}

void Past::return_to(const Copy& copy) {
    head_ = copy.at;
    next_input_ = copy.inputs;
}

std::int64_t Past::next_stop() const {
    const std::size_t next = next_input_ - first_input_;
    return next < inputs_.size() ? inputs_[next].step : end_.step;
}

const Past::Input* Past::take_input() {
    const std::size_t next = next_input_ - first_input_;
    if (next == inputs_.size() || inputs_[next].step > head_.step) return nullptr;
    ++next_input_;
    return &inputs_[next];
}

bool Past::is_far(double from, double to) const {
    const double work = read(&Knot::work, &Knot::time, to) - read(&Knot::work, &Knot::time, from);
    return work > std::max(shortest_replay, 4 * copy_seconds_);
}

void Past::keep_spare(ShownSimulation& simulation, Draft draft) {
    const Copy& nearest = copy_before(head_);
    if (nearest.at.step == head_.step && nearest.inputs == next_input_) return;
    const std::size_t size = copy_bytes(simulation);
    ledger_.hold(simulation.problem());
    while (!spares_.empty() && (bytes() + size > budget_ || spares_.size() >= most_spares)) {
        const auto farthest = std::ranges::max_element(
            spares_, {}, [&](const auto& copy) { return std::abs(copy->at.step - head_.step); });
        drop(spares_, static_cast<std::size_t>(farthest - spares_.begin()));
    }
    std::unique_ptr<const Copy> copy = bytes() + size <= budget_ ? copy_of(simulation, std::move(draft)) : nullptr;
    if (!copy) return ledger_.release(simulation.problem());
    spare_bytes_ += copy->bytes;
    spares_.push_back(std::move(copy));
}

}  // namespace wavetank
