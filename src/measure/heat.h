#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "camber/measure.h"
#include "camber/world.h"

namespace camber::proving {

inline constexpr float game_step_s = 1.0f / 60;

/// What a pilot has to go by, before each step.
struct Cockpit {
    World& world;
    VehicleId id;
    const Telemetry& now;
    float time_s;
    float dt_s;

    /// Over the ground, whichever way the car points.
    [[nodiscard]] float speed_mps() const;
    [[nodiscard]] bool has_tipped() const;
    [[nodiscard]] std::vector<Wheel> wheels() const { return *world.wheels(id); }
};

/// Drives one run and writes down its results. It ends the run, as it must some time, by giving no controls.
using Pilot = std::function<std::optional<Controls>(const Cockpit&)>;

/// Runs that are driven at once, as ghosts in one world. None has any effect on another.
class Heat {
public:
    explicit Heat(float step_s = game_step_s);

    /// The car and the model are those of `test`.
    void enter(const Measurement& test, Spawn spawn, Pilot pilot);

    /// The middle of a field of snow.
    Point2 snowfield();
    /// The middle of a wall that runs along x.
    Point2 wall();

    /// Drives every run to its end.
    Status run();

private:
    void note(const auto& outcome);
    void drop_run(std::size_t index);

    float step_s_;
    World world_;
    Status status_;
    std::vector<VehicleId> ids_;
    std::vector<Pilot> pilots_;
    bool has_snowfield_ = false;
    bool has_wall_ = false;
};

}  // namespace camber::proving
