// The drop and the tilt table, for which the car stands still.

#include <algorithm>
#include <cmath>

#include "maneuvers.h"

namespace camber::proving {
namespace {

/// How far the body can be lifted with every wheel well on the ground.
float safe_lift_m(const Measurement& test) {
    const Car& car = test.car;
    float sag_m = *car.wheelbase_m;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Suspension& suspension = car.axles[a].suspension;
        const float stiffness_n_per_m =
            test.model == Model::raycast ? *car.raycast.strength_n_per_m : *suspension.stiffness_n_per_m;
        sag_m = std::min({sag_m, static_wheel_load_n(car, a) / stiffness_n_per_m, *suspension.travel_m / 2});
    }
    return sag_m / 4;
}

/// Finds the spring and damper, z'' = -ω² (z - rest) - 2 ζ ω z', that best explain a height over time.
void fit_oscillator(const std::vector<double>& heights, double dt_s, Ride& ride) {
    std::vector<Point3> states;  // z, z' and z''.
    Point3 mean{};
    const auto count = static_cast<double>(heights.size() - 2);
    for (std::size_t i = 1; i + 1 < heights.size(); ++i) {
        const Point3 state{heights[i], (heights[i + 1] - heights[i - 1]) / (2 * dt_s),
                           (heights[i + 1] - 2 * heights[i] + heights[i - 1]) / (dt_s * dt_s)};
        states.push_back(state);
        mean = {mean.x + state.x / count, mean.y + state.y / count, mean.z + state.z / count};
    }
    const auto covariance = [&](double Point3::* a, double Point3::* b) {
        double sum = 0;
        for (const Point3& state : states) sum += (state.*a - mean.*a) * (state.*b - mean.*b);
        return sum;
    };
    const double zz = covariance(&Point3::x, &Point3::x);
    const double zv = covariance(&Point3::x, &Point3::y);
    const double vv = covariance(&Point3::y, &Point3::y);
    const double za = covariance(&Point3::x, &Point3::z);
    const double va = covariance(&Point3::y, &Point3::z);
    const double determinant = zz * vv - zv * zv;
    const double stiffness = (zv * va - vv * za) / determinant;
    if (!(determinant > 0 && stiffness > 0)) return;
    const double radps = std::sqrt(stiffness);
    ride.frequency_hz = static_cast<float>(radps / (2 * pi));
    ride.damping_ratio = static_cast<float>(std::max((zv * za - zz * va) / determinant / (2 * radps), 0.0));
}

}  // namespace

void enter_ride(Heat& heat, Measurement& test) {
    if (is_flat(test.model)) return;
    const double rest_m = *test.car.center_of_mass_height_m;
    const double lift_m = safe_lift_m(test);
    heat.enter(test, {.z_m = rest_m + lift_m},
               [&ride = test.ride, rest_m, lift_m,
                shares = std::vector<double>()](const Cockpit& car) mutable -> std::optional<Controls> {
                   shares.push_back((car.now.position_m.z - rest_m) / lift_m);
                   ride.height_share_over_time.push_back({car.time_s, static_cast<float>(shares.back())});
                   if (car.time_s < 2) return Controls{};
                   fit_oscillator(shares, car.dt_s, ride);
                   ride.height_share_over_time = thinned(ride.height_share_over_time);
                   return std::nullopt;
               });
}

void enter_rollover(Heat& heat, Measurement& test) {
    if (is_flat(test.model)) return;
    heat.enter(test, {}, [&test, pull_g = 0.0f](const Cockpit& car) mutable -> std::optional<Controls> {
        // Tires that cannot slide, so that the car tips in the end.
        if (car.time_s == 0) car.world.set_multipliers(car.id, {.front_grip = 100, .rear_grip = 100}).value();
        const std::vector<Wheel> wheels = car.wheels();
        float left_n = 0;
        for (std::size_t i = 0; i < wheels.size(); i += 2) left_n += std::max(wheels[i].load_n, 0.0f);
        if (pull_g > 0.01f && left_n <= 0) test.rollover_g = pull_g;
        constexpr float most_g = 8;
        if (test.rollover_g || pull_g > most_g || car.speed_mps() > hundred_kmh_mps) return std::nullopt;

        pull_g += 0.03f * (1 + pull_g) * car.dt_s;
        car.world.set_gravity(car.id, Vec3{0, -pull_g * standard_gravity_mps2, -standard_gravity_mps2})
            .value();
        return Controls{.brake = 1};
    });
}

}  // namespace camber::proving
