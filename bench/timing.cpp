#include "timing.h"

#include <algorithm>
#include <ctime>
#include <limits>
#include <numeric>

namespace camber::bench {
namespace {

constexpr std::size_t block_count = 6;
constexpr std::size_t block_steps = 20;
constexpr double never_ns = std::numeric_limits<double>::infinity();

double elapsed_ns(Clock clock, const auto& work) {
    const clockid_t id = clock == Clock::thread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    timespec start{};
    timespec end{};
    clock_gettime(id, &start);
    work();
    clock_gettime(id, &end);
    return 1e9 * static_cast<double>(end.tv_sec - start.tv_sec) +
           static_cast<double>(end.tv_nsec - start.tv_nsec);
}

double mean_speed_mps(const Fleet& fleet) {
    double sum = 0;
    for (std::size_t i = 0; i < fleet.size(); ++i) sum += length(fleet.velocity_mps(i));
    return sum / static_cast<double>(fleet.size());
}

/// Drives a new fleet, lowers the record of each block that it beats, and returns the total of the records.
Timing run_once(Fleet& fleet, Clock clock, std::span<double> best_block_ns) {
    fleet.drive(warm_up_steps);
    for (double& best_ns : best_block_ns) {
        best_ns = std::min(best_ns, elapsed_ns(clock, [&] { fleet.drive(block_steps); }));
    }
    const double total_ns = std::reduce(best_block_ns.begin(), best_block_ns.end());
    return {.ns_per_vehicle_step = total_ns / static_cast<double>(block_count * block_steps * fleet.size()),
            .mean_speed_mps = mean_speed_mps(fleet)};
}

}  // namespace

std::vector<Timing> time_fleets(std::span<const FleetMaker> makers, int runs, Clock clock) {
    std::vector best_block_ns(makers.size(), std::vector(block_count, never_ns));
    std::vector<Timing> timings(makers.size());
    for (int run = 0; run < runs; ++run) {
        for (std::size_t i = 0; i < makers.size(); ++i) {
            timings[i] = run_once(*makers[i](), clock, best_block_ns[i]);
        }
    }
    return timings;
}

double fastest_ns(int runs, const std::function<void()>& work) {
    double best_ns = never_ns;
    for (int run = 0; run < runs; ++run) best_ns = std::min(best_ns, elapsed_ns(Clock::thread, work));
    return best_ns;
}

}  // namespace camber::bench
