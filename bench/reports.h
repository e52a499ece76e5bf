#pragma once

#include <cstddef>
#include <vector>

#include "camber/world.h"

// Each of these measures one kind of scene and prints its tables.

namespace camber::bench {

/// The size of fleet at which most goals are set.
inline constexpr std::size_t standard_car_count = 1024;

struct Settings {
    std::vector<Model> models{};
    std::vector<std::size_t> car_counts{1, 64, standard_car_count, 4096};
    WorldOptions options{};
    int runs = 3;
    bool peers = true;
};

void report_plane(const Settings& settings);
void report_heightfield(const Settings& settings);
void report_mesh(const Settings& settings);
void report_arena(const Settings& settings);
void report_hosts(const Settings& settings);
void report_variety(const Settings& settings);
void report_threads(const Settings& settings);
void report_memory(const Settings& settings);
void report_calls(const Settings& settings);
void report_rollback(const Settings& settings);

}  // namespace camber::bench
