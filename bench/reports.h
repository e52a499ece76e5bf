#pragma once

#include <cstddef>
#include <vector>

#include "camber/world.h"
#include "chart.h"

// Each of these measures one kind of scene and prints its tables.

namespace camber::bench {

/// The size of fleet at which most goals are set.
inline constexpr std::size_t standard_car_count = 1024;

/// Larger fleets take the peers minutes.
inline constexpr std::size_t most_peer_cars = 16'384;

struct Settings {
    /// Whether the user chose the models. If not, a scene that takes long runs `full` alone.
    bool chose_models = false;
    std::vector<Model> models{};
    std::vector<std::size_t> car_counts{1, 8, standard_car_count, 100'000};
    WorldOptions options{};
    int runs = 3;
    bool peers = true;
    std::vector<BarGroup>* chart = nullptr;  ///< Collects the scenes that peers ran with the standard fleet.

    /// A small fleet's blocks are brief and noisy, and more runs of it cost little. A huge one's are neither.
    [[nodiscard]] int runs_for(std::size_t car_count) const {
        if (car_count > most_peer_cars) return (runs + 2) / 3;
        return car_count < standard_car_count ? 5 * runs : runs;
    }

    [[nodiscard]] std::vector<Model> chosen_models() const {
        return chose_models ? models : std::vector{Model::full};
    }
};

void report_plane(const Settings& settings);
void report_heightfield(const Settings& settings);
void report_mesh(const Settings& settings);
void report_city(const Settings& settings);
void report_arena(const Settings& settings);
void report_hosts(const Settings& settings);
void report_accuracy(const Settings& settings);
void report_variety(const Settings& settings);
void report_threads(const Settings& settings);
void report_memory(const Settings& settings);
void report_calls(const Settings& settings);
void report_c(const Settings& settings);
void report_loading(const Settings& settings);
void report_rollback(const Settings& settings);

}  // namespace camber::bench
