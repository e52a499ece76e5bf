#include "models/planar.h"

namespace camber {
namespace {

class PlanarRules final : public TractionRules {
public:
    using TractionRules::TractionRules;

    void tune(const Vehicle& vehicle) const override {
        TractionRules::tune(vehicle);
        const Car& car = vehicle.car;
        const Vec3 center_m = vehicle.mass.center_m;
        const auto view = vehicle.view<PlanarRecords>();
        view.tuning().mass_kg = vehicle.mass.mass_kg;
        view.tuning().height_m = *car.center_of_mass_height_m + center_m.z;

        const Stance per_unladen_weight = deflection(car, {.weight_n = 1});
        const Stance per_weight = deflection(car, {1, center_m.x, center_m.y});
        const Stance per_pitch = deflection(car, {.pitch_nm = 1});
        const Stance per_roll = deflection(car, {.roll_nm = 1});
        for (std::size_t a = 0; a < view.axles(); ++a) {
            const Axle& axle = car.axles[a];
            auto& tuning = view.tuning(a);
            tuning.base_load_n = static_wheel_load_n(car, a) - added_load_n(axle, 1, per_unladen_weight) *
                                                                   car.mass_kg * standard_gravity_mps2;
            tuning.load_per_weight[0] = added_load_n(axle, 1, per_weight);
            tuning.load_per_weight[1] = added_load_n(axle, -1, per_weight);
            tuning.load_per_pitch = added_load_n(axle, 1, per_pitch);
            tuning.left_load_per_roll = added_load_n(axle, 1, per_roll);
        }
    }

    void start(const Vehicle& vehicle, const Start& start) const override {
        Start as_if_sprung = start;
        as_if_sprung.stance = stance_under(vehicle.car, start.burden);
        TractionRules::start(vehicle, as_if_sprung);
        auto& state = vehicle.view<PlanarRecords>().state();
        state.pitch_nm = start.burden.pitch_nm - start.burden.weight_n * vehicle.mass.center_m.x;
        state.roll_nm = start.burden.roll_nm - start.burden.weight_n * vehicle.mass.center_m.y;
    }

    [[nodiscard]] Wheel wheel(const Vehicle& vehicle, std::size_t index) const override {
        Wheel wheel = TractionRules::wheel(vehicle, index);
        wheel.compression_m = rest_compression_m(vehicle.car, index / 2);
        wheel.hub_m.z = wheel.radius_m - vehicle.view<PlanarRecords>().tuning().height_m;
        return wheel;
    }

    [[nodiscard]] WheelState<Lane>* spinning_wheels(const Vehicle& vehicle, std::size_t axle) const override {
        return &vehicle.view<PlanarRecords>().state(axle).wheels;
    }

protected:
    [[nodiscard]] WheelTuning<Lane>& wheel_tuning(const Vehicle& vehicle, std::size_t axle) const override {
        return vehicle.view<PlanarRecords>().tuning(axle).wheels;
    }
};

}  // namespace

template <>
const Rules& rules<Model::planar>() {
    static constexpr PlanarRules planar(
        {.layout = layout_of<PlanarRecords>, .kernel = planar_kernel, .max_substep_s = 1.0f / 120});
    return planar;
}

}  // namespace camber
