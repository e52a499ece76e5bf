#include "heat.h"

#include <cmath>
#include <utility>

#include "camber/surface_presets.h"

namespace camber::proving {
namespace {

/// Between the dry ground, the snow and the wall: further than any run strays.
constexpr double site_spacing_m = 1e6;

}  // namespace

float Cockpit::speed_mps() const {
    return std::sqrt(now.velocity_mps.x * now.velocity_mps.x + now.velocity_mps.y * now.velocity_mps.y);
}

bool Cockpit::has_tipped() const {
    constexpr float past_saving_rad = 0.7f;
    return std::abs(now.angles.roll_rad) > past_saving_rad ||
           std::abs(now.angles.pitch_rad) > past_saving_rad;
}

Heat::Heat(float step_s) : step_s_(step_s), world_(*World::create({.sleep = false})) {}

void Heat::note(const auto& outcome) {
    if (status_ && !outcome) status_ = outcome.error();
}

void Heat::enter(const Measurement& test, Spawn spawn, Pilot pilot) {
    spawn.model = test.model;
    spawn.filter = ghost;
    const Result<VehicleId> id = world_.spawn(test.car, spawn);
    note(id);
    if (!id) return;
    ids_.push_back(*id);
    pilots_.push_back(std::move(pilot));
}

Point2 Heat::snowfield() {
    constexpr double y = site_spacing_m;
    constexpr double reach_m = 1e4;
    if (!std::exchange(has_snowfield_, true)) {
        note(world_.add_zone({{{-reach_m, y - reach_m},
                               {reach_m, y - reach_m},
                               {reach_m, y + reach_m},
                               {-reach_m, y + reach_m}},
                              snow_surface}));
    }
    return {0, y};
}

Point2 Heat::wall() {
    constexpr double y = -site_spacing_m;
    constexpr double reach_m = 2000;
    if (!std::exchange(has_wall_, true))
        note(world_.add_wall({{-reach_m, y}, {reach_m, y}, /*friction=*/0.3f, /*restitution=*/0.1f}));
    return {0, y};
}

void Heat::drop_run(std::size_t index) {
    note(world_.remove(ids_[index]));
    std::swap(ids_[index], ids_.back());
    std::swap(pilots_[index], pilots_.back());
    ids_.pop_back();
    pilots_.pop_back();
}

Status Heat::run() {
    for (int step = 0; status_ && !ids_.empty(); ++step) {
        const float time_s = static_cast<float>(step) * step_s_;
        for (std::size_t i = ids_.size(); i-- > 0;) {
            const Telemetry now = *world_.telemetry(ids_[i]);
            if (const std::optional<Controls> controls =
                    pilots_[i]({world_, ids_[i], now, time_s, step_s_})) {
                note(world_.set_controls(ids_[i], *controls));
            } else {
                drop_run(i);
            }
        }
        note(world_.step(step_s_));
    }
    return status_;
}

}  // namespace camber::proving
