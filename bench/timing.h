#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "fleet.h"

namespace camber::bench {

enum class Clock {
    thread,  ///< This thread's processor time, which other programs disturb least.
    wall,
};

inline constexpr std::size_t warm_up_steps = 60;

struct Timing {
    double ns_per_vehicle_step = 0;
    double mean_speed_mps = 0;  ///< At the end: the proof that the cars drove.
};

/// Times 120 steps of each fleet after its warm-up, `runs` times over, and counts each block of 20 steps
/// at its fastest. The fleets take turns, so that a busy spell on the machine falls on all of them.
std::vector<Timing> time_fleets(std::span<const FleetMaker> makers, int runs, Clock clock = Clock::thread);

/// The fastest of `runs` calls, in this thread's processor time.
double fastest_ns(int runs, const std::function<void()>& work);

}  // namespace camber::bench
