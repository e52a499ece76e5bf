#include "knobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "camber/fields.h"

namespace camber::proving {
namespace {

/// To four digits, as a person would type it.
double rounded(double value) {
    if (!(value > 0)) return value;
    double up = 1;
    double down = 1;
    while (value * up < 1000) up *= 10;
    while (value / down >= 10000) down *= 10;
    return std::round(value * up / down) * down / up;
}

}  // namespace

/// Scales a car's settings by their keys. It writes no more of them than it must.
class Tuner {
public:
    explicit Tuner(const Subject& subject)
        : car_(subject.car), whole_(*complete(subject.car)), model_(subject.model) {}

    [[nodiscard]] const Car& car() const { return car_; }
    [[nodiscard]] const Car& whole() const { return whole_; }

    /// A key in the model's own table.
    [[nodiscard]] std::string own(std::string_view name) const {
        return fmt::format("{}.{}", model_name(model_), name);
    }

    void set(const std::string& key, double value) { put(key, rounded(value)); }

    /// For a setting that follows the others while it is derived. Tells whether it was given.
    bool scale_if_given(const std::string& key, float factor) {
        FieldValue value = *get_field(car_, key);
        if (auto* number = std::get_if<double>(&value)) {
            *number = rounded(*number * factor);
        } else if (auto* points = std::get_if<std::vector<Point2>>(&value)) {
            for (Point2& point : *points) point.y = rounded(point.y * factor);
        } else {
            return false;
        }
        put(key, value);
        return true;
    }

    /// Zero cannot be scaled, so it starts again from what would be derived.
    void scale(const std::string& key, float factor) {
        if (*get_field(car_, key) == FieldValue(0.0)) {
            put(key, {});
            if (Result<Car> whole = complete(car_)) whole_ = *std::move(whole);
        }
        if (key.starts_with("axle")) car_.axles.resize(whole_.axles.size());
        if (scale_if_given(key, factor)) return;
        const FieldValue derived = *get_field(whole_, key);
        if (const auto* number = std::get_if<double>(&derived)) set(key, *number * factor);
    }

    std::optional<Car> result() && {
        if (!in_range_ || !complete(car_)) return std::nullopt;
        return std::move(car_);
    }

private:
    void put(const std::string& key, const FieldValue& value) {
        if (!set_field(car_, key, value)) in_range_ = false;
    }

    Car car_;
    Car whole_;
    Model model_;
    bool in_range_ = true;
};

namespace {

std::string axle_key(std::size_t axle, std::string_view key) { return fmt::format("axle[{}].{}", axle, key); }

// ---- full and planar

void power(Tuner& tuner, float factor) {
    tuner.scale_if_given("gearbox.clutch_torque_nm", factor);
    bool given = false;
    for (const char* key : {"motor.torque_nm", "motor.power_kw", "engine.power_kw", "engine.torque_nm",
                            "engine.torque_curve_nm"})
        given = tuner.scale_if_given(key, factor) || given;
    if (given) return;
    float power_w = 0;
    for (const Vec2 point : tuner.whole().engine.torque_curve_nm)
        power_w = std::max(power_w, point.x * pi / 30 * point.y);
    tuner.set("engine.power_kw", factor * power_w / 1000);
}

void grip(Tuner& tuner, float factor) {
    const std::vector<Axle> given = tuner.car().axles;
    std::optional<std::size_t> heir;
    for (std::size_t a = 0; a < tuner.whole().axles.size(); ++a) {
        const Tires own = a < given.size() ? given[a].tires : Tires{};
        if (own.preset || own.friction || own.sliding_friction) {
            tuner.scale(axle_key(a, "tires.friction"), factor);
            tuner.scale_if_given(axle_key(a, "tires.sliding_friction"), factor);
        } else {
            heir = a;
        }
    }
    if (!heir) return;
    tuner.set("tires.friction", *tuner.whole().axles[*heir].tires.friction * factor);
    tuner.scale_if_given("tires.sliding_friction", factor);
}

void brakes(Tuner& tuner, float factor) { tuner.scale("brakes.torque_nm", factor); }
void drag(Tuner& tuner, float factor) { tuner.scale("body.drag_area_m2", factor); }

void gearing(Tuner& tuner, float factor) { tuner.scale("gearbox.final_drive", 1 / factor); }

/// The same power at the same engine speed, at `factor` times the road speed.
void drag_and_gearing(Tuner& tuner, float factor) {
    drag(tuner, 1 / (factor * factor * factor));
    tuner.scale_if_given("gearbox.final_drive", 1 / factor);
}

void power_and_grip(Tuner& tuner, float factor) {
    power(tuner, factor);
    grip(tuner, factor);
}

void grip_and_brakes(Tuner& tuner, float factor) {
    grip(tuner, factor);
    tuner.scale_if_given("brakes.torque_nm", factor);
}

/// For a car that would tip over on more grip.
void grip_and_stance(Tuner& tuner, float factor) {
    grip(tuner, factor);
    tuner.scale("center_of_mass_height_m", 1 / factor);
}

void front_stiffness(Tuner& tuner, float factor) {
    tuner.scale(axle_key(0, "tires.cornering_stiffness_per_rad"), factor);
}

void both_stiffnesses(Tuner& tuner, float factor) {
    for (std::size_t a = 0; a < tuner.whole().axles.size(); ++a) {
        const bool is_front = *tuner.whole().axles[a].position_m > 0;
        tuner.scale(axle_key(a, "tires.cornering_stiffness_per_rad"), is_front ? factor : 1 / factor);
    }
}

// ---- The simpler models

void drive_force(Tuner& tuner, float factor) { tuner.scale(tuner.own("drive_force_n"), factor); }

void acceleration(Tuner& tuner, float factor) {
    if (!tuner.scale_if_given(tuner.own("acceleration_mps2"), factor)) drive_force(tuner, factor);
}

void speed_limit(Tuner& tuner, float factor) { tuner.scale(tuner.own("max_forward_speed_mps"), factor); }

void speed_limit_and_drag(Tuner& tuner, float factor) {
    speed_limit(tuner, factor);
    tuner.scale_if_given(tuner.own("rolling_drag_per_s"), 1 / factor);
}

void speed_limit_and_damping(Tuner& tuner, float factor) {
    speed_limit(tuner, factor);
    tuner.scale_if_given("classic.rolling_damping_ns_per_m", 1 / factor);
}

void deceleration(Tuner& tuner, float factor) { tuner.scale(tuner.own("brake_deceleration_mps2"), factor); }
void brake_force(Tuner& tuner, float factor) { tuner.scale(tuner.own("brake_force_n"), factor); }

void cornering(Tuner& tuner, float factor) {
    const std::string key = tuner.own("max_cornering_mps2");
    // A tune may have no such limit yet.
    const bool has_limit = !std::holds_alternative<std::monostate>(*get_field(tuner.whole(), key));
    if (has_limit) {
        tuner.scale(key, factor);
    } else {
        tuner.set(key, standard_gravity_mps2 * factor);
    }
}

void raycast_engine(Tuner& tuner, float factor) { tuner.scale("raycast.engine_force_n", factor); }
void raycast_speed(Tuner& tuner, float factor) { tuner.scale("raycast.top_speed_mps", factor); }
void raycast_friction(Tuner& tuner, float factor) { tuner.scale("raycast.tire_friction", factor); }

void raycast_curves(Tuner& tuner, float factor) {
    tuner.scale_if_given("raycast.front_grip_curve", factor);
    tuner.scale_if_given("raycast.rear_grip_curve", factor);
}

struct Row {
    Target target;
    std::vector<Model> models;
    Knob knob;
};

}  // namespace

std::vector<Knob> knobs_for(Target target, Model model) {
    using enum Model;
    constexpr Target sprint = &Targets::zero_to_100_s;
    constexpr Target top_speed = &Targets::top_speed_kmh;
    constexpr Target braking = &Targets::braking_100_to_0_m;
    constexpr Target skid_pad = &Targets::skidpad_g;
    constexpr Target balance = &Targets::understeer_deg_per_g;
    const std::vector<Row> rows{
        {sprint, {full, planar}, {power, 0.05f, 10}},
        {sprint, {full, planar}, {power_and_grip, 1, 2.5f, skid_pad}},
        {sprint, {bicycle, arcade}, {acceleration, 0.05f, 20}},
        {sprint, {classic}, {drive_force, 0.05f, 20}},
        {sprint, {raycast}, {raycast_engine, 0.05f, 20}},
        {top_speed, {full, planar}, {drag, 0.5f, 2}},
        {top_speed, {full, planar}, {gearing, 0.5f, 2}},
        {top_speed, {full, planar}, {drag_and_gearing, 0.3f, 3}},
        {top_speed, {full, planar}, {power, 0.05f, 10, sprint}},
        {top_speed, {kinematic}, {speed_limit, 0.05f, 20}},
        {top_speed, {bicycle, arcade}, {speed_limit_and_drag, 0.05f, 20}},
        {top_speed, {classic}, {speed_limit_and_damping, 0.05f, 20}},
        {top_speed, {raycast}, {raycast_speed, 0.05f, 20}},
        {braking, {full, planar}, {brakes, 0.05f, 10}},
        {braking, {full, planar}, {grip_and_brakes, 0.2f, 4, skid_pad}},
        {braking, {bicycle, arcade}, {deceleration, 0.05f, 20}},
        {braking, {classic, raycast}, {brake_force, 0.05f, 20}},
        {braking, {raycast}, {raycast_friction, 0.2f, 4, skid_pad}},
        {skid_pad, {full, planar}, {grip, 0.1f, 4}},
        {skid_pad, {full, planar}, {grip_and_stance, 1, 4}},
        {skid_pad, {kinematic, arcade, classic}, {cornering, 0.05f, 20}},
        {skid_pad, {raycast}, {raycast_friction, 0.1f, 4}},
        {skid_pad, {raycast}, {raycast_curves, 0.05f, 20}},
        {balance, {full, planar, raycast}, {front_stiffness, 0.2f, 3}},
        {balance, {full, planar, raycast}, {both_stiffnesses, 0.2f, 3}},
    };
    std::vector<Knob> knobs;
    for (const Row& row : rows) {
        if (row.target == target && std::ranges::count(row.models, model) > 0) knobs.push_back(row.knob);
    }
    return knobs;
}

std::optional<Car> turned(const Subject& subject, const Knob& knob, float factor) {
    Tuner tuner(subject);
    knob.turn(tuner, factor);
    return std::move(tuner).result();
}

}  // namespace camber::proving
