#include <algorithm>

#include "models/full.h"
#include "models/traction_tuning.h"

namespace camber {
namespace {

void tune_strut(Strut<Lane>& strut, const Car& car, std::size_t axle) {
    const Suspension& suspension = car.axles[axle].suspension;
    strut.stiffness_n_per_m = *suspension.stiffness_n_per_m;
    strut.rest_load_n = static_wheel_load_n(car, axle);
    strut.rest_m = rest_compression_m(car, axle);
    strut.anti_roll_n_per_m = *suspension.anti_roll_n_per_m;
    strut.damping_ns_per_m = *suspension.damping_ns_per_m;
    strut.max_damper_n = *suspension.max_damper_force_n;
    strut.travel_m = *suspension.travel_m;
    strut.bump_stop_m = *suspension.bump_stop_m;
}

class FullRules final : public TractionRules {
public:
    using TractionRules::TractionRules;

    void tune(const Vehicle& vehicle) const override {
        TractionRules::tune(vehicle);
        const Car& car = vehicle.car;
        const auto view = vehicle.view<FullRecords>();
        view.tuning().strut_inverse_mass = strut_inverse_mass(vehicle);
        for (std::size_t a = 0; a < view.axles(); ++a) {
            tune_strut(view.tuning(a).strut, car, a);
            view.tuning(a).droop_z_m = *car.axles[a].wheels.radius_m - rest_compression_m(car, a) -
                                       *car.center_of_mass_height_m - vehicle.mass.center_m.z;
        }
    }

    [[nodiscard]] Stance stance(const Vehicle& vehicle, const Burden& burden) const override {
        return stance_under(vehicle.car, burden);
    }

    void start(const Vehicle& vehicle, const Start& start) const override {
        TractionRules::start(vehicle, start);
        const auto view = vehicle.view<FullRecords>();
        for (std::size_t a = 0; a < view.axles(); ++a) {
            for (const std::size_t side : {0U, 1U}) {
                const float compression_m =
                    rest_compression_m(vehicle.car, a) +
                    added_compression_m(vehicle.car.axles[a], side_sign(side), start.stance);
                view.state(a).compression_m[side] = compression_m;
                if (compression_m <= 0) view.state(a).wheels.load_n[side] = 0;
            }
        }
    }

    [[nodiscard]] Wheel wheel(const Vehicle& vehicle, std::size_t index) const override {
        const auto view = vehicle.view<FullRecords>();
        const auto& tuning = view.tuning(index / 2);
        Wheel wheel = TractionRules::wheel(vehicle, index);
        wheel.compression_m =
            std::clamp<float>(view.state(index / 2).compression_m[index % 2], 0, tuning.strut.travel_m);
        wheel.hub_m.z = tuning.droop_z_m + wheel.compression_m;
        return wheel;
    }

    [[nodiscard]] float cast_radius_m(const Wheels& wheels) const override { return round_radius_m(wheels); }

    [[nodiscard]] Feeler feeler(const Vehicle& vehicle, std::size_t axle) const override {
        const auto view = vehicle.view<FullRecords>();
        const auto& tuning = view.tuning(axle);
        return {tuning.droop_z_m + tuning.strut.travel_m, tuning.strut.travel_m + tuning.wheels.radius_m,
                round_radius_m(vehicle.car.axles[axle].wheels)};
    }

    [[nodiscard]] WheelState<Lane>* spinning_wheels(const Vehicle& vehicle, std::size_t axle) const override {
        return &vehicle.view<FullRecords>().state(axle).wheels;
    }

protected:
    [[nodiscard]] WheelTuning<Lane>& wheel_tuning(const Vehicle& vehicle, std::size_t axle) const override {
        return vehicle.view<FullRecords>().tuning(axle).wheels;
    }
};

}  // namespace

template <>
const Rules& rules<Model::full>() {
    static constexpr FullRules full({.layout = layout_of<FullRecords>,
                                     .kernel = full_kernel,
                                     .flat = false,
                                     .max_substep_s = 1.0f / 120});
    return full;
}

}  // namespace camber
