#include "car/field_table.h"

#include <array>
#include <numbers>

#include "car/flat_fields.h"
#include "car/raycast_settings.h"

namespace camber {
namespace {

constexpr Unit kg{"kg"};
constexpr Unit m{"m"};
constexpr Unit m2{"m²"};
constexpr Unit kgm2{"kg·m²"};
constexpr Unit nm{"N·m"};
constexpr Unit n_per_m{"N/m"};
constexpr Unit rpm{"rpm"};
constexpr Unit kw{"kW", 1000};
constexpr Unit degrees{"°", std::numbers::pi / 180};

constexpr Range fraction{0, 1};
constexpr Range torque{0, 1e8, nm};
constexpr Range power{1e-5, 1e5, kw};
constexpr Range revs{50, 1e5, rpm};

using Words = std::span<const std::string_view>;

template <class Enum>
Choice choice(std::optional<Enum>& member, Words words) {
    return {&member,
            [](const void* at) {
                const auto& value = *static_cast<const std::optional<Enum>*>(at);
                return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
            },
            [](void* at, std::optional<int> index) {
                *static_cast<std::optional<Enum>*>(at) =
                    index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
            },
            words};
}

template <class Enum>
Choice choice(Enum& member, Words words) {
    return {&member,
            [](const void* at) { return std::optional(static_cast<int>(*static_cast<const Enum*>(at))); },
            [](void* at, std::optional<int> index) {
                *static_cast<Enum*>(at) = static_cast<Enum>(index.value_or(0));
            },
            words};
}

void table(const VisitTable& visit, std::string_view name, std::initializer_list<Setting> settings) {
    visit(name, settings);
}

// A table reads best with a row to a setting.
// clang-format off

void describe_chassis(Car& car, const VisitTable& visit) {
    static constexpr std::array<std::string_view, 3> drives{"front", "rear", "all"};
    table(visit, "", {
        {"name", &car.name, {}, "What to call the car."},
        {"mass_kg", &car.mass_kg, {0.05, 5e5, kg}, "The whole car, with its driver."},
        {"wheelbase_m", &car.wheelbase_m, {0.05, 40, m}, "From the first axle to the last. Derived from the mass."},
        {"track_m", &car.track_m, {0.03, 10, m}, "Between the middles of an axle's tires. Derived from the wheelbase."},
        {"front_weight_fraction", &car.front_weight_fraction, {0.05, 0.95},
         "The front axle's share of the weight; with more axles, how far forward along the wheelbase the center of mass is. Derived from the drive."},
        {"center_of_mass_height_m", &car.center_of_mass_height_m, {0.005, 10, m},
         "Above the ground, at rest. Derived from the body's height, or the track."},
        {"drive", choice(car.drive, drives), {}, "Which wheels are driven; rear means all behind the center of mass."},
    });
}

void describe(Body& body, const VisitTable& visit) {
    table(visit, "body", {
        {"length_m", &body.length_m, {0.05, 60, m}, "Of the box that collides. Derived from the wheelbase."},
        {"width_m", &body.width_m, {0.03, 12, m}, "Of that box. Derived from the track."},
        {"height_m", &body.height_m, {0.01, 30, m}, "From the ground to the roof. Derived from the center of mass."},
        {"ground_clearance_m", &body.ground_clearance_m, {0.001, 10, m},
         "Under that box, at rest. Derived so that the suspension bottoms first."},
        {"inertia_kgm2", &body.inertia_kgm2, {1e-6, 1e9, kgm2}, "In roll, pitch and yaw. Derived from mass and size."},
        {"drag_area_m2", &body.drag_area_m2, {0, 200, m2}, "Drag coefficient times frontal area. Derived from the size."},
        {"downforce_area_m2", &body.downforce_area_m2, {-50, 50, m2}, "Downforce coefficient times area; negative is lift."},
        {"downforce_front_fraction", &body.downforce_front_fraction, fraction,
         "The front axle's share of the downforce. Derived as a little under its share of the weight."},
        {"origin_m", &body.origin_m, {-100, 100, m}, "The origin of your artwork, from the center of mass. Poses are given for it."},
        {"friction", &body.friction, {0, 10}, "Against another vehicle. Of two, the geometric mean counts."},
        {"restitution", &body.restitution, fraction, "How it bounces off another vehicle. Of two, the greater counts."},
    });
}

void describe(Wheels& wheels, const VisitTable& visit) {
    static constexpr std::array<std::string_view, 2> shapes{"round", "ray"};
    table(visit, "wheels", {
        {"radius_m", &wheels.radius_m, {0.005, 3, m}, "Rolling radius. Derived from the tire size, or the wheelbase."},
        {"inertia_kgm2", &wheels.inertia_kgm2, {1e-9, 1e6, kgm2}, "Of one wheel about its axle. Derived from its mass."},
        {"mass_kg", &wheels.mass_kg, {1e-5, 5e4, kg},
         "Another way to give the inertia: one wheel, as a solid disc. Derived from the weight on it."},
        {"shape", choice(wheels.shape, shapes), {},
         "How the full model's wheels feel uneven ground. Round, if not given, climbs a curb and bridges a gap; a ray feels one point."},
    });
}

void describe(Suspension& spring, const VisitTable& visit) {
    table(visit, "suspension", {
        {"stiffness_n_per_m", &spring.stiffness_n_per_m, {0.01, 1e10, n_per_m}, "At each wheel. Derived from the frequency."},
        {"damping_ns_per_m", &spring.damping_ns_per_m, {0, 1e9, {"N·s/m"}}, "At each wheel. Derived from the damping ratio."},
        {"frequency_hz", &spring.frequency_hz, {0.3, 30, {"Hz"}},
         "Another way to give the stiffness: 1 is a limousine, 3 a racing car. Derived from wheel size and downforce."},
        {"damping_ratio", &spring.damping_ratio, {0, 5},
         "Another way to give the damping: 0 bounces forever, 1 settles without overshoot. 0.4 if neither is given."},
        {"travel_m", &spring.travel_m, {0.001, 10, m}, "From full droop to the hard stop. Derived from the sag."},
        {"bump_stop_m", &spring.bump_stop_m, {0, 5, m}, "The last part of the travel, where a rubber stop stiffens. Derived as a fifth."},
        {"anti_roll_n_per_m", &spring.anti_roll_n_per_m, {0, 1e10, n_per_m},
         "Force at each wheel per meter of difference between the two. Derived stiffer in front, for mild understeer."},
        {"max_damper_force_n", &spring.max_damper_force_n, {0, 1e10, {"N"}},
         "The most that a damper resists a bump with. Derived as its force at 0.85 m/s."},
    });
}

void describe(Tires& tires, const VisitTable& visit) {
    static constexpr std::array<std::string_view, 5> presets{"economy", "touring", "sport", "slick", "off-road"};
    table(visit, "tires", {
        {"preset", choice(tires.preset, presets), {}, "Fills in the figures below that are not given. Touring if none is named."},
        {"size", &tires.size, {}, "As on the sidewall, such as \"205/45 R17\": another way to give the wheel's radius."},
        {"friction", &tires.friction, {0.01, 10}, "Peak force over load, at the static load."},
        {"sliding_friction", &tires.sliding_friction, {0.005, 10}, "The same in a full slide; at most the peak."},
        {"load_sensitivity", &tires.load_sensitivity, {0, 0.5}, "The share of friction and stiffness lost at twice the static load."},
        {"cornering_stiffness_per_rad", &tires.cornering_stiffness_per_rad, {0.01, 1e5, {"1/rad"}},
         "Side force over load, per radian of slip angle. A preset's is higher at the rear, for stability."},
        {"slip_stiffness", &tires.slip_stiffness, {0.01, 1e5}, "Forward force over load, per unit of slip ratio."},
        {"rolling_resistance", &tires.rolling_resistance, fraction, "Force over load that opposes rolling."},
        {"forward_curve", CurveMember{&tires.forward_curve, {0, 100}}, fraction,
         "Your own share of the peak friction over slip ratio, from [0, 0]. Give both curves; they replace stiffness and sliding friction."},
        {"side_curve_deg", CurveMember{&tires.side_curve_rad, {0, 90, degrees}}, fraction, "The same over slip angle."},
    });
}

void describe(std::string_view name, Differential& differential, const VisitTable& visit) {
    static constexpr std::array<std::string_view, 3> kinds{"open", "limited-slip", "locked"};
    table(visit, name, {
        {"kind", choice(differential.kind, kinds), {},
         "If not given: limited-slip between driven axles, or where a figure below is given; otherwise open."},
        {"preload_nm", &differential.preload_nm, torque,
         "The difference in torque that a limited-slip holds with no drive. Derived from the weight."},
        {"drive_lock", &differential.drive_lock, {0, 5}, "More, as a share of the driving torque. 0.4 if not given."},
        {"coast_lock", &differential.coast_lock, {0, 5}, "The same under engine braking. 0.2 if not given."},
    });
}

void describe(Steering& steering, const VisitTable& visit) {
    static constexpr std::array<std::string_view, 2> geometries{"exact", "none"};
    static constexpr std::array<float, 2> factors{exact_ackermann, 0};
    table(visit, "steering", {
        {"max_angle_deg", &steering.max_angle_rad, {0, 80, degrees}, "At full lock, of an imagined wheel at the middle of the axle."},
        {"ackermann", NamedNumber{&steering.ackermann, geometries, factors}, {0, 0.6},
         "How much further the inner wheel turns. A number a, typically 0.15, gives max × (s ± a × (1 − cos(s π/2))) at steer s."},
    });
}

void describe(Brakes& brakes, const VisitTable& visit) {
    table(visit, "brakes", {
        {"torque_nm", &brakes.torque_nm, torque, "At full pedal, all wheels together. Derived as a little more than the tires can hold."},
        {"front_fraction", &brakes.front_fraction, fraction, "The first axle's share. Derived so that it locks first."},
        {"handbrake_torque_nm", &brakes.handbrake_torque_nm, torque, "All rear wheels together. Derived as enough to lock them."},
    });
}

void describe(Motor& motor, const VisitTable& visit) {
    table(visit, "motor", {
        {"torque_nm", &motor.torque_nm, torque,
         "Straight to the driven wheels, all together. A car has a motor, or an engine and a gearbox."},
        {"power_kw", &motor.power_w, power, "Limits the torque at speed. Unlimited if not given."},
    });
}

void describe(Engine& engine, const VisitTable& visit) {
    table(visit, "engine", {
        {"power_kw", &engine.power_w, power, "Peak power. Derived from the torque, or the mass."},
        {"power_rpm", &engine.power_rpm, revs, "Where the power peaks. Derived from the redline."},
        {"torque_nm", &engine.torque_nm, {1e-4, 1e7, nm}, "Peak torque. Derived from the power."},
        {"torque_rpm", &engine.torque_rpm, revs, "Where the torque first peaks. Derived from power_rpm."},
        {"redline_rpm", &engine.redline_rpm, revs, "Where the limiter cuts in. Derived from power_rpm, or 6,500."},
        {"idle_rpm", &engine.idle_rpm, {10, 5e4, rpm}, "Derived from the redline. The engine never stalls."},
        {"inertia_kgm2", &engine.inertia_kgm2, {1e-9, 1e6, kgm2}, "With the flywheel. Derived from torque and redline."},
        {"braking_torque_nm", &engine.braking_torque_nm, torque, "At the redline, off the throttle. Derived as a fifth of the peak."},
        {"torque_curve_nm", CurveMember{&engine.torque_curve_nm, {0, 1e5, rpm}}, torque,
         "Full torque over rpm: another way to give power, torque and where they peak."},
    });
}

void describe(Gearbox& gearbox, const VisitTable& visit) {
    table(visit, "gearbox", {
        {"ratios", &gearbox.ratios, {0.05, 200}, "The forward gears, from first. Six if not given."},
        {"reverse", &gearbox.reverse, {0.05, 200}, "The ratio of reverse. As first gear if not given."},
        {"final_drive", &gearbox.final_drive, {1e-3, 1e4}, "Derived so that top gear reaches the top speed at peak power."},
        {"efficiency", &gearbox.efficiency, {0.1, 1}, "The share of the engine's torque that reaches the wheels. 0.9 if not given."},
        {"shift_time_s", &gearbox.shift_time_s, {0, 5, {"s"}}, "How long a shift cuts the drive. Derived from power and mass: 0.25 at 80 W/kg, less in a faster car, and far less in one with over six gears."},
        {"shift_up_rpm", &gearbox.shift_up_rpm, {10, 1e5, rpm}, "Where it shifts up at full throttle. Derived from the torque curve."},
        {"launch_rpm", &gearbox.launch_rpm, {10, 1e5, rpm}, "Where the clutch holds the engine in a standing start. Derived from the redline."},
        {"clutch_torque_nm", &gearbox.clutch_torque_nm, torque, "The most that the clutch carries. Derived as 1.5 times the peak."},
    });
}

void describe(Assists& assists, const VisitTable& visit) {
    table(visit, "assists", {
        {"abs", Strength{&assists.abs}, fraction, "Eases each brake before its wheel locks. On if not given."},
        {"traction_control", Strength{&assists.traction_control}, fraction,
         "Eases the throttle, and brakes a wheel that spins alone. On if not given."},
        {"stability_control", Strength{&assists.stability_control}, fraction,
         "Brakes single wheels and eases the throttle when the tail slides. On if not given, unless the car draws its raycast grip curves."},
        {"counter_steer", Strength{&assists.counter_steer}, fraction, "Steers into a slide. Off if not given."},
        {"drift", Strength{&assists.drift}, fraction,
         "Works steering, throttle and handbrake to hold a slide, while the drift control asks for one. On if not given."},
        {"drift_angle_deg", &assists.drift_angle_rad, {5, 60, degrees},
         "The slide that the drift control asks for when full on, between heading and travel. 30 if not given."},
        {"air_control", Strength{&assists.air_control}, fraction,
         "In the air, levels the car for landing, and lets the steering turn it. Off if not given."},
        {"sticking", Strength{&assists.sticking}, fraction,
         "Turns gravity toward the surface under the wheels, and holds the car down over crests. Off if not given."},
        {"self_righting", Strength{&assists.self_righting}, fraction,
         "Rolls a car that lies on its side or roof back onto its wheels. Off if not given."},
    });
}

void describe_place(Axle& axle, const VisitTable& visit) {
    table(visit, "", {
        {"position_m", &axle.position_m, {-40, 40, m}, "Ahead of the center of mass. Derived from the wheelbase, with further axles in tandem ahead of the last."},
        {"track_m", &axle.track_m, {0.03, 10, m}, "The car's if not given."},
        {"steer_share", &axle.steer_share, {-1, 1}, "Of the full steering angle; negative steers the other way. 1 on the first axle, 0 on the rest."},
        {"drive_share", &axle.drive_share, fraction, "Of the drive force; at most 1 over all axles. Axles without one split what is left, as the car's drive says."},
        {"brake_share", &axle.brake_share, fraction, "Of the brake torque, likewise."},
        {"handbrake_share", &axle.handbrake_share, fraction, "Of the handbrake torque, likewise."},
    });
}

// clang-format on

}  // namespace

void visit_tables(Car& car, const VisitTable& visit) {
    describe_chassis(car, visit);
    describe(car.body, visit);
    describe(car.wheels, visit);
    describe(car.suspension, visit);
    describe(car.tires, visit);
    describe(car.steering, visit);
    describe(car.brakes, visit);
    describe(car.motor, visit);
    describe(car.engine, visit);
    describe(car.gearbox, visit);
    describe("differential", car.differential, visit);
    describe("center_differential", car.center_differential, visit);
    describe(car.assists, visit);
    visit_flat_tables(car, visit);
    describe(car.raycast, visit);
}

void visit_tables(Axle& axle, const VisitTable& visit) {
    describe_place(axle, visit);
    describe(axle.wheels, visit);
    describe(axle.suspension, visit);
    describe(axle.tires, visit);
    describe("differential", axle.differential, visit);
}

}  // namespace camber
