// The classic model: four tires as dampers, after Pat Kerr's 1996 prototype.

#include "models/flat_parts.h"
#include "models/imagined.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/classic.cpp"
#include <hwy/foreach_target.h>

#include "models/flat_parts-inl.h"
#include "models/imagined-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {
namespace {

/// A pair of tires. Forces are divided by the mass.
template <class T>
struct TirePair {
    T ahead_m;  ///< Of the center of mass.
    Sides<T> left_m;
    T drive_mps2;                 ///< Each tire's.
    T rolling_per_s, side_per_s;  ///< Likewise.
};

struct ClassicRecords : NoRecords {
    template <class T>
    struct State {
        ImaginedState<T> imagined;
    };
    template <class T>
    struct Tuning {
        TirePair<T> front, rear;
        T gyration_m2;  ///< Yaw inertia over mass.
        T max_angle_rad;
        T lock_rad_m2ps2;  ///< The lock at speed, times the square of that speed.
        T max_forward_mps, max_reverse_mps;
        T handbrake_rolling, handbrake_side;
        Brakework<T> brakes;
    };
};

/// Of the front pair at full steer.
template <class Tuning, class T>
HWY_INLINE auto lock_rad(const Tuning& tuning, const Vector3<T>& velocity_mps) {
    return min(tuning.max_angle_rad,
               tuning.lock_rad_m2ps2 / (square(velocity_mps.x) + square(velocity_mps.y) + tiny));
}

/// Dampers on a flat body, whose motion is its forward speed, side speed and yaw rate. They resist the
/// motion at the end of the sub-step, so however stiff they are, they only ever take energy away.
class Dampers {
public:
    HWY_INLINE explicit Dampers(Lanes gyration_m2) : gyration_m2_(gyration_m2), zz_(gyration_m2) {}

    /// `row` gives the speeds of two dampers from the body's motion; `strength` is damping × time / mass.
    HWY_INLINE void add(const Vector3<Pair>& row, const Pair& strength) {
        constexpr float rigid = 1000;  // More would change nothing but the rounding error.
        const Vector3<Pair> pull = row * min(strength, rigid);
        xx_ = xx_ + sum(pull.x * row.x);
        xy_ = xy_ + sum(pull.x * row.y);
        xz_ = xz_ + sum(pull.x * row.z);
        yy_ = yy_ + sum(pull.y * row.y);
        yz_ = yz_ + sum(pull.y * row.z);
        zz_ = zz_ + sum(pull.z * row.z);
    }

    /// By elimination. No pivot can be less than the body's own inertia, whatever the rounding says.
    [[nodiscard]] HWY_INLINE Vector3<Lanes> damped(const Vector3<Lanes>& motion) const {
        const Lanes per_xx = 1.0f / xx_;
        const Lanes y_per_x = xy_ * per_xx;
        const Lanes z_per_x = xz_ * per_xx;
        const Lanes per_yy = 1.0f / max(yy_ - y_per_x * xy_, 1.0f);
        const Lanes yz = yz_ - y_per_x * xz_;
        const Lanes z_per_y = yz * per_yy;
        const Lanes side = motion.y - y_per_x * motion.x;

        const Lanes z = (gyration_m2_ * motion.z - z_per_x * motion.x - z_per_y * side) /
                        max(zz_ - z_per_x * xz_ - z_per_y * yz, gyration_m2_);
        const Lanes y = side * per_yy - z_per_y * z;
        return {motion.x * per_xx - y_per_x * y - z_per_x * z, y, z};
    }

private:
    Lanes gyration_m2_;
    Lanes xx_ = 1.0f, xy_ = 0.0f, xz_ = 0.0f, yy_ = 1.0f, yz_ = 0.0f, zz_;
};

/// How the speed of each tire in a direction follows from the body's motion.
HWY_INLINE Vector3<Pair> row_of(const TirePair<Cell>& tires, const FlatVector& direction) {
    return {direction.x, direction.y, tires.ahead_m * direction.y - Pair(tires.left_m) * direction.x};
}

class Classic : public Kernel<ClassicRecords, true> {
public:
    HWY_INLINE explicit Classic(const Batch<Records>& vehicles) : Kernel(vehicles) {}

    HWY_INLINE void sense(const GroundProbe& ground, const Axes<Lanes>& axes) {
        const auto& tuning = batch_.tuning();
        const Lanes handbrake = batch_.pedals().handbrake;
        front_ = strengths(0, tuning.front, ground, axes, 1.0f, 1.0f);
        rear_ = strengths(max_axles - 1, tuning.rear, ground, axes,
                          lerp(Lanes(1.0f), tuning.handbrake_rolling, handbrake),
                          lerp(Lanes(1.0f), tuning.handbrake_side, handbrake));
    }

    HWY_INLINE void act(const Substep& substep) {
        BodyState<Cell>& body = batch_.body();
        const auto& tuning = batch_.tuning();
        const Pedals<Cell>& pedals = batch_.pedals();
        const FlatVector heading = heading_of(substep.axes);
        const FlatVector before_mps = along(velocity_of(body), heading);
        const FlatVector wheel = cos_sin(pedals.steer * lock_rad(tuning, body.velocity_mps));
        const Vector3<Pair> front_rolling = row_of(tuning.front, wheel);
        const Vector3<Pair> rear_rolling = row_of(tuning.rear, {1.0f, 0.0f});

        Dampers dampers(tuning.gyration_m2);
        dampers.add(front_rolling, front_.rolling);
        dampers.add(row_of(tuning.front, {-wheel.y, wheel.x}), front_.side);
        dampers.add(rear_rolling, rear_.rolling);
        dampers.add(row_of(tuning.rear, {0.0f, 1.0f}), rear_.side);

        const Lanes throttle =
            clamp(pedals.throttle, select(before_mps.x > -tuning.max_reverse_mps, -1.0f, Lanes(0.0f)),
                  select(before_mps.x < tuning.max_forward_mps, 1.0f, Lanes(0.0f)));
        const Vector3<Lanes> drive =
            (sum(front_rolling) * tuning.front.drive_mps2 + sum(rear_rolling) * tuning.rear.drive_mps2) *
            (throttle * batch_.h_s);
        const Lanes rolling_mps =
            slowed(before_mps.x + drive.x, stopping_mps2(tuning.brakes, pedals) * batch_.h_s);
        // Brakes that hold the car hold the steered tires' push too.
        const Lanes rolls = select(equal(rolling_mps, 0.0f), 0.0f, Lanes(1.0f));
        const Vector3<Lanes> motion =
            dampers.damped({rolling_mps, before_mps.y + drive.y * rolls,
                            body.spin_radps.z + drive.z * rolls / tuning.gyration_m2});

        set_velocity(body, turned(FlatVector{motion.x, motion.y}, heading));
        body.spin_radps.z = motion.z;
        imagine(batch_.state().imagined, pedals, motion.x, batch_.h_s);
    }

private:
    struct Strengths {
        Pair rolling, side;
    };

    [[nodiscard]] HWY_INLINE Strengths strengths(std::size_t axle, const TirePair<Cell>& tires,
                                                 const GroundProbe& ground, const Axes<Lanes>& axes,
                                                 Lanes rolling_factor, Lanes side_factor) const {
        const Footing<Pair> footing =
            ground.under(axle, turned(Vector2<Pair>{tires.ahead_m, tires.left_m}, heading_of(axes)));
        const Pair drag_per_s = footing.drag_per_s * 0.25f;
        return {(tires.rolling_per_s * rolling_factor + drag_per_s) * batch_.h_s,
                (tires.side_per_s * side_factor * footing.friction + drag_per_s) * batch_.h_s};
    }

    Strengths front_, rear_;
};

void step_classic(const StepJob& job) { step_block<Classic>(job); }

}  // namespace
}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "math/scalar.h"

namespace camber {
namespace {

HWY_EXPORT(step_classic);

class ClassicRules final : public ImaginedRules {
public:
    using ImaginedRules::ImaginedRules;

    void tune(const Vehicle& vehicle) const override {
        const ClassicTuning& table = vehicle.car.classic;
        const float mass_kg = vehicle.mass.mass_kg;
        auto& tuning = vehicle.view<ClassicRecords>().tuning();
        tune_tires(tuning.front, vehicle, true);
        tune_tires(tuning.rear, vehicle, false);
        tuning.gyration_m2 = vehicle.mass.inertia_kgm2.z / mass_kg;
        tuning.max_angle_rad = *table.max_angle_rad;
        tuning.lock_rad_m2ps2 =
            table.max_cornering_mps2.value_or(no_limit) * (*table.front_tires_m + *table.rear_tires_m);
        tuning.max_forward_mps =
            table.max_forward_speed_mps.value_or(no_limit) * vehicle.multipliers.top_speed;
        tuning.max_reverse_mps = *table.max_reverse_speed_mps * vehicle.multipliers.top_speed;
        tuning.handbrake_rolling = table.handbrake_rolling_factor;
        tuning.handbrake_side = table.handbrake_side_factor;
        tuning.brakes.coast_mps2 = *table.coast_force_n / mass_kg;
        tuning.brakes.brake_mps2 = *table.brake_force_n / mass_kg;
        tuning.brakes.handbrake_mps2 = *table.handbrake_force_n / mass_kg;
    }

protected:
    static void tune_tires(TirePair<Lane>& tires, const Vehicle& vehicle, bool is_front) {
        const Car& car = vehicle.car;
        const ClassicTuning& table = car.classic;
        const Multipliers& factors = vehicle.multipliers;
        const float mass_kg = vehicle.mass.mass_kg;
        const float half_track_m = *(is_front ? car.axles.front() : car.axles.back()).track_m / 2;
        tires.ahead_m = (is_front ? *table.front_tires_m : -*table.rear_tires_m) - vehicle.mass.center_m.x;
        tires.left_m[0] = half_track_m - vehicle.mass.center_m.y;
        tires.left_m[1] = -half_track_m - vehicle.mass.center_m.y;

        float drive_share = 0;
        for (const Axle& axle : car.axles)
            drive_share += (*axle.position_m > 0) == is_front ? *axle.drive_share : 0;
        tires.drive_mps2 = *table.drive_force_n * factors.power * drive_share / 2 / mass_kg;
        tires.rolling_per_s = *table.rolling_damping_ns_per_m / factors.top_speed / mass_kg;

        // Damping in proportion to weight steers neutrally, wherever the center of mass is.
        const float span_m = *table.front_tires_m + *table.rear_tires_m;
        const float weight_share = clamp(1 - abs(tires.ahead_m) / span_m, 0.05f, 0.95f);
        const float grip = is_front ? factors.front_grip : factors.rear_grip;
        tires.side_per_s = *table.side_damping_ns_per_m * 2 * weight_share * grip / mass_kg;
    }

    [[nodiscard]] float top_speed_mps(const Car& car) const override {
        return min(*car.classic.drive_force_n / (4 * *car.classic.rolling_damping_ns_per_m + tiny),
                   car.classic.max_forward_speed_mps.value_or(max_speed_mps));
    }

    [[nodiscard]] float steer_rad(const Vehicle& vehicle) const override {
        const Common<Lane>& common = vehicle.common();
        return common.pedals.steer *
               lock_rad(vehicle.view<ClassicRecords>().tuning(), common.body.velocity_mps);
    }
};

}  // namespace

template <>
const Rules& rules<Model::classic>() {
    static constexpr ClassicRules classic(
        {.layout = layout_of<ClassicRecords>, .kernel = kernel_in<HWY_DISPATCH_TABLE(step_classic)>});
    return classic;
}

}  // namespace camber
#endif
