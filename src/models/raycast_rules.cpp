
#include "car/raycast_settings.h"
#include "math/scalar.h"
#include "models/raycast.h"
#include "models/traction_tuning.h"
#include "parts/steering-inl.h"

namespace camber {
namespace {

using AxleTuning = RaycastRecords::AxleTuning<Lane>;

/// How many times stiffer the springs are than the car's own.
float strength_factor(const Car& car) {
    return *car.raycast.strength_n_per_m / mean_over_axles(car, &Suspension::stiffness_n_per_m);
}

void tune_springs(AxleTuning& tuning, const Vehicle& vehicle, std::size_t a) {
    const Car& car = vehicle.car;
    const Suspension& own = car.axles[a].suspension;
    const float load_n = static_wheel_load_n(car, a);
    const float carried_kg = load_n / standard_gravity_mps2;
    // Softer springs would need rays without end, and firmer ones would only lose precision.
    constexpr float slowest_radps = 2 * pi * 0.25f;
    constexpr float fastest_radps = 2 * pi * 100;
    tuning.strength_n_per_m = clamp(*own.stiffness_n_per_m * strength_factor(car),
                                    carried_kg * square(slowest_radps), carried_kg * square(fastest_radps));
    const float mean_ns_per_m = mean_over_axles(car, &Suspension::damping_ns_per_m);
    const float proportion = mean_ns_per_m > 0 ? *own.damping_ns_per_m / mean_ns_per_m : 1;
    tuning.damping_ns_per_m =
        min(*car.raycast.damping_ns_per_m * proportion, 10 * carried_kg * fastest_radps);
    // The spring rests as far down as makes the unladen car stand at its own height.
    tuning.rest_z_m =
        -load_n / tuning.strength_n_per_m - *car.center_of_mass_height_m - vehicle.mass.center_m.z;
}

void tune_tires(AxleTuning& tuning, const Vehicle& vehicle, const Axle& axle) {
    // A front that lets go first keeps the car from spinning.
    constexpr float rear_margin = 1.2f;
    const RaycastTuning& settings = vehicle.car.raycast;
    const bool front = *axle.position_m > 0;
    tuning.is_front = front ? 1 : 0;
    tuning.drive_share = *axle.drive_share / 2;
    tuning.handbrake_n = *settings.handbrake_force_n * *axle.handbrake_share / 2;
    tuning.grip = front ? vehicle.multipliers.front_grip : vehicle.multipliers.rear_grip;
    tuning.handbrake_grip = front ? 1 : *settings.handbrake_grip;
    tuning.friction = *settings.tire_friction * (front ? 1 : rear_margin);
    tuning.cornering_stiffness_per_rad = *axle.tires.cornering_stiffness_per_rad;
}

/// With its loads. A wheel that they would lift keeps a little, and so still grips.
void tune_weight_shares(const Vehicle& vehicle) {
    const Car& car = vehicle.car;
    const auto view = vehicle.view<RaycastRecords>();
    Burden added = burden_of(car, vehicle.mass, {0, 0, -standard_gravity_mps2});
    added = {added.weight_n - car.mass_kg * standard_gravity_mps2, added.pitch_nm, 0};
    const Stance stance = deflection(car, added);
    const auto load_n = [&](std::size_t a) {
        const float unladen_n = static_wheel_load_n(car, a);
        return max(unladen_n + added_load_n(car.axles[a], 1, stance), unladen_n / 10);
    };
    float total_n = 0;
    for (std::size_t a = 0; a < view.axles(); ++a) total_n += 2 * load_n(a);
    for (std::size_t a = 0; a < view.axles(); ++a) view.tuning(a).weight_share = load_n(a) / total_n;
}

/// Firmer dampers would drown the body's own mass in rounding errors. These let a car that is held on a
/// steep slope move by less than 0.1 mm a minute.
float firmest_kg(const Vehicle& vehicle) {
    constexpr float most_over_mass = 5e5f;
    const auto view = vehicle.view<RaycastRecords>();
    const Vec3 inertia_kgm2 = vehicle.mass.inertia_kgm2;
    float inverse_mass = 0;
    for (std::size_t a = 0; a < view.axles(); ++a) {
        const AxleTuning& axle = view.tuning(a);
        const float across_m = max(abs(axle.left_m[0]), abs(axle.left_m[1]));
        inverse_mass = max(inverse_mass, square(axle.rest_z_m) / min(inertia_kgm2.x, inertia_kgm2.y) +
                                             (square(axle.ahead_m) + square(across_m)) / inertia_kgm2.z);
    }
    return most_over_mass / (inverse_mass + 1 / vehicle.mass.mass_kg);
}

/// Adds what the tire itself does to what is imagined from the body and the pedals.
void measure_slide(Wheel& wheel, const BodyState<Lane>& body, Vec2 heading) {
    const Vec3 point_mps = axes_of(body.orientation).to_local(body.velocity_mps) +
                           cross(body.spin_radps, wheel.hub_m - Vec3{0, 0, wheel.radius_m});
    const Vec2 tire_mps = along(Vec2{point_mps.x, point_mps.y}, heading);
    wheel.slip_angle_rad = angle_of({max(abs(tire_mps.x), 0.1f), tire_mps.y});
    constexpr float first_squeal = 0.1f;  // Of sideways speed over rolling speed.
    constexpr float outright_slide = 0.35f;
    const float slide = abs(tire_mps.y) / max(abs(tire_mps.x), 10 * wheel.radius_m);
    wheel.skid = clamp((slide - first_squeal) / (outright_slide - first_squeal), wheel.skid, 1.0f);
}

class RaycastRules final : public ImaginedRules {
public:
    using ImaginedRules::ImaginedRules;

    void tune(const Vehicle& vehicle) const override {
        const Car& car = vehicle.car;
        const auto view = vehicle.view<RaycastRecords>();
        for (std::size_t a = 0; a < view.axles(); ++a) {
            const Axle& axle = car.axles[a];
            AxleTuning& tuning = view.tuning(a);
            tuning.ahead_m = *axle.position_m - vehicle.mass.center_m.x;
            for (const std::size_t side : {0U, 1U}) {
                tuning.left_m[side] = side_sign(side) * *axle.track_m / 2 - vehicle.mass.center_m.y;
            }
            tune_linkage(tuning.linkage, car, axle);
            tune_springs(tuning, vehicle, a);
            tune_tires(tuning, vehicle, axle);
        }
        tune_weight_shares(vehicle);

        const RaycastTuning& settings = car.raycast;
        auto& tuning = view.tuning();
        tuning.reach_m = *settings.reach_m;
        tuning.pull = *settings.pull;
        tuning.engine_n = *settings.engine_force_n * vehicle.multipliers.power;
        tuning.top_speed_mps = *settings.top_speed_mps * vehicle.multipliers.top_speed;
        tuning.reverse_speed_mps = *settings.reverse_speed_mps * vehicle.multipliers.top_speed;
        tuning.brake_n = *settings.brake_force_n;
        tuning.rolling_friction_n = *settings.rolling_friction_n;
        tuning.downforce_kg_per_m = air_density_kg_per_m3 / 2 * car.body.downforce_area_m2;
        tuning.tire_limits = *settings.tire_limits ? 1 : 0;
        tuning.firmest_kg = firmest_kg(vehicle);
        tune_assists(tuning.assists, car.assists);
    }

    /// That of the car's own suspension, under a burden that bends it as far as this one bends these springs.
    [[nodiscard]] Stance stance(const Vehicle& vehicle, const Burden& burden) const override {
        const Car& car = vehicle.car;
        float with_bars = 0;
        float without_bars = 0;
        for (const Axle& axle : car.axles) {
            without_bars += *axle.suspension.stiffness_n_per_m * square(*axle.track_m);
            with_bars += added_load_n(axle, -1, {.roll_rad = 1}) * 2 * *axle.track_m;
        }
        const float softness = 1 / strength_factor(car);
        return stance_under(
            car, {lerp(car.mass_kg * standard_gravity_mps2, burden.weight_n, softness),
                  burden.pitch_nm * softness, burden.roll_nm * softness * with_bars / without_bars});
    }

    void start(const Vehicle& vehicle, const Start& start) const override {
        const auto view = vehicle.view<RaycastRecords>();
        reset(view.state().assists);
        for (std::size_t a = 0; a < view.axles(); ++a) {
            auto& state = view.state(a);
            for (const std::size_t side : {0U, 1U}) {
                const float offset_m = sag_m(vehicle, a) + added_compression_m(vehicle.car.axles[a],
                                                                               side_sign(side), start.stance);
                state.offset_m[side] = max(offset_m, -view.tuning().reach_m);
                state.spring_n[side] = max(offset_m, 0.0f) * view.tuning(a).strength_n_per_m;
                state.grip_n[side] = state.drive_n[side] = 0;
            }
        }
    }

    [[nodiscard]] AssistLights assist_lights(const Vehicle& vehicle) const override {
        return lights_of(vehicle.view<RaycastRecords>().state().assists);
    }

    [[nodiscard]] Wheel wheel(const Vehicle& vehicle, std::size_t index) const override {
        const auto view = vehicle.view<RaycastRecords>();
        const std::size_t side = index % 2;
        const AxleTuning& tuning = view.tuning(index / 2);
        const auto& state = view.state(index / 2);
        Wheel wheel = ImaginedRules::wheel(vehicle, index);
        wheel.hub_m.z = tuning.rest_z_m + state.offset_m[side] + wheel.radius_m;
        const Vec2 heading = wheel_heading(
            tuning.linkage, assisted_steer(view.pedals().steer, view.state().assists), side_sign(side));
        wheel.steer_rad = angle_of(heading);
        wheel.compression_m = max(state.offset_m[side] + view.tuning().reach_m, 0.0f);
        wheel.on_ground = wheel.compression_m > 0;
        wheel.load_n = state.spring_n[side];
        wheel.forward_force_n = state.drive_n[side];
        wheel.side_force_n = state.grip_n[side];
        if (wheel.on_ground) {
            measure_slide(wheel, view.body(), heading);
        } else {
            wheel.slip_ratio = wheel.slip_angle_rad = wheel.skid = 0;
        }
        return wheel;
    }

    [[nodiscard]] Feeler feeler(const Vehicle& vehicle, std::size_t axle) const override {
        const auto view = vehicle.view<RaycastRecords>();
        return {.reach_m = view.tuning().reach_m - view.tuning(axle).rest_z_m};
    }

protected:
    [[nodiscard]] float top_speed_mps(const Car& car) const override { return *car.raycast.top_speed_mps; }

private:
    [[nodiscard]] static float sag_m(const Vehicle& vehicle, std::size_t a) {
        return static_wheel_load_n(vehicle.car, a) /
               vehicle.view<RaycastRecords>().tuning(a).strength_n_per_m;
    }
};

}  // namespace

template <>
const Rules& rules<Model::raycast>() {
    static constexpr RaycastRules raycast(
        {.layout = layout_of<RaycastRecords>, .kernel = raycast_kernel, .flat = false});
    return raycast;
}

}  // namespace camber
