#pragma once

#include <mutex>
#include <vector>

#include "camber/events.h"
#include "models/step_job.h"
#include "world/roster.h"

namespace camber {

/// Collects a step's events. Kernels add to it from any thread, and it is put in order afterward.
class EventLog final : public Journal {
public:
    /// Forgets the last step's events. The roster must last until `finish`.
    void begin(const Roster& roster);
    void finish();

    /// So that a step in which every vehicle shifts, and a few crash or land, allocates nothing.
    void make_room_for(std::size_t vehicles);

    void shifted(std::uint32_t vehicle, int from_gear, int to_gear) override;
    void landed(std::uint32_t vehicle, float air_time_s, float speed_mps) override;
    void struck(std::uint32_t vehicle, ContactEvent event) override;
    void add(const SensorEvent& event) { sensors_.push_back(event); }
    void add(const LossEvent& event) { losses_.push_back(event); }

    [[nodiscard]] Events events() const { return {contacts_, landings_, shifts_, sensors_, losses_}; }

private:
    template <class Event>
    void add_for(std::uint32_t vehicle, Event event, std::vector<Event>& list);

    std::mutex mutex_;
    const Roster* roster_ = nullptr;
    std::vector<ContactEvent> contacts_;
    std::vector<LandingEvent> landings_;
    std::vector<ShiftEvent> shifts_;
    std::vector<SensorEvent> sensors_;
    std::vector<LossEvent> losses_;
};

}  // namespace camber
