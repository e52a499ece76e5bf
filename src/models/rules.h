#pragma once

#include <cstddef>

#include "camber/telemetry.h"
#include "car/mass.h"
#include "car/statics.h"
#include "math/simd.h"
#include "models/layout.h"
#include "models/step_job.h"

namespace camber {

/// One vehicle, as its model's rules see it.
struct Vehicle {
    Column column;
    const Layout& layout;
    const Car& car;  ///< Complete.
    MassProperties mass;
    Multipliers multipliers;

    [[nodiscard]] Common<Lane>& common() const { return column.at<Common<Lane>>(0); }

    template <class Records>
    [[nodiscard]] View<Records, Lane> view() const {
        return {column, layout};
    }
};

struct EngineReport {
    int gear = 0;
    float rpm = 0;
    float load = 0;
};

/// How a vehicle was running when it was placed, or given another model.
struct Start {
    Stance stance{};            ///< The one that the body has been put in.
    Burden burden{};            ///< What its wheels carry; nothing, if it is in the air.
    int gear = automatic_gear;  ///< The one to stay in, if it suits the speed.
};

/// How an axle's wheels feel for ground that the game keeps.
struct Feeler {
    float from_z_m = 0;  ///< Above the center of mass.
    float reach_m = 0;
    float radius_m = 0;  ///< Zero for a ray.
};

template <class T>
struct WheelState;

/// For `Traits::kernel`, from the table that `HWY_EXPORT` makes.
template <const auto& table>
[[nodiscard]] StepKernel kernel_in(SimdTarget target) {
    return table[target.table_index];
}

struct Traits {
    Layout (*layout)(std::size_t car_axles);
    StepKernel (*kernel)(SimdTarget target);
    bool flat = true;
    bool car = true;
    float max_substep_s = 1.0f / 60;
};

/// All that the world knows of a model: its kernel, and the work that is done a vehicle at a time.
class Rules {
public:
    explicit constexpr Rules(Traits model_traits) : traits(model_traits) {}

    /// Writes the model's tuning, which is all zeros, from the car, its mass and its multipliers.
    virtual void tune(const Vehicle& /*vehicle*/) const {}

    /// Makes a state that may come from another car fit this one. A state of its own stays as it is.
    virtual void adopt(const Vehicle& /*vehicle*/) const {}

    /// How the body sits under a burden.
    [[nodiscard]] virtual Stance stance(const Vehicle& /*vehicle*/, const Burden& /*burden*/) const {
        return {};
    }

    /// Sets the model's state to go with the body's motion, so that nothing jolts.
    virtual void start(const Vehicle& /*vehicle*/, const Start& /*start*/) const {}

    [[nodiscard]] virtual EngineReport engine(const Vehicle& /*vehicle*/) const { return {}; }

    [[nodiscard]] virtual AssistLights assist_lights(const Vehicle& /*vehicle*/) const { return {}; }

    /// For a car: all of a `Wheel` but its pose, contact point, normal and surface, with `hub_m` measured
    /// from the center of mass.
    [[nodiscard]] virtual Wheel wheel(const Vehicle& /*vehicle*/, std::size_t /*index*/) const { return {}; }

    /// The radius with which a 3D model's wheels feel for the ground; zero for a ray.
    [[nodiscard]] virtual float cast_radius_m(const Wheels& /*wheels*/) const { return 0; }

    [[nodiscard]] virtual Feeler feeler(const Vehicle& vehicle, std::size_t /*axle*/) const {
        return {.reach_m = 8 * vehicle.common().rigid.ride_height_m};
    }

    /// For when a host's wall, which no kernel sees, is touching the body.
    virtual void touch_wall(const Vehicle& /*vehicle*/) const {}

    /// Null unless the model's wheels have a spin of their own.
    [[nodiscard]] virtual WheelState<Lane>* spinning_wheels(const Vehicle& /*vehicle*/,
                                                            std::size_t /*axle*/) const {
        return nullptr;
    }

    Traits traits;
};

[[nodiscard]] const Rules& rules_of(Model model);

/// Each model's source defines its own. One that `model_names` leaves out does not compile.
template <Model model>
    requires(static_cast<std::size_t>(model) < model_count)
[[nodiscard]] const Rules& rules();

}  // namespace camber
