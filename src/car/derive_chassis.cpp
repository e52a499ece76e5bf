// Sizes, balance and inertia. The rules of thumb fit a road car, and scale to toys and trucks.

#include <algorithm>
#include <cmath>

#include "base/message.h"
#include "car/derive.h"
#include "car/field_table.h"
#include "car/statics.h"

namespace camber {
namespace {

constexpr float typical_mass_kg = 1300;
constexpr float typical_wheelbase_m = 2.6f;

/// By Newton's method, since C libraries differ in the last bit.
float cube_root(float value) {
    float root = std::sqrt(std::sqrt(value));
    for (int i = 0; i < 12; ++i) root = (2 * root + value / (root * root)) / 3;
    return root;
}

/// Of the wheelbase, between the axles of a tandem. Fixed axles that are further apart fight every turn.
constexpr float tandem_share = 0.25f;

float usual_front_weight(const Car& car) {
    const auto count = static_cast<float>(car.axles.size());
    if (count > 2) {
        // At the middle of the axles, so that they carry alike.
        const float gap = std::min(tandem_share, 1 / (count - 1));
        return (1 + gap * (count - 1) * (count - 2) / 2) / count;
    }
    if (car.drive == Drive::front) return 0.6f;
    return car.drive == Drive::rear ? 0.52f : 0.56f;
}

/// Places the first and last axle from wheelbase and balance, or the other way around.
Status place_end_axles(Car& car) {
    Figure& front_m = car.axles.front().position_m;
    Figure& rear_m = car.axles.back().position_m;
    const std::string rear_key = axle_prefix(car.axles.size() - 1) + "position_m";
    if (front_m && *front_m <= 0) {
        return car_error(
            "axle[0].position_m",
            "is " + text(*front_m, "m") + "; the first axle must be ahead of the center of mass, above 0");
    }
    if (rear_m && *rear_m >= 0) {
        return car_error(rear_key, "is " + text(*rear_m, "m") +
                                       "; the last axle must be behind the center of mass, below 0");
    }

    const float fraction = car.front_weight_fraction.value_or(usual_front_weight(car));
    float wheelbase_m = typical_wheelbase_m * cube_root(car.mass_kg / typical_mass_kg);
    if (front_m) wheelbase_m = *front_m / (1 - fraction);
    if (rear_m) wheelbase_m = -*rear_m / fraction;
    wheelbase_m = car.wheelbase_m.value_or(wheelbase_m);
    fill(front_m, rear_m ? wheelbase_m + *rear_m : wheelbase_m * (1 - fraction));
    fill(rear_m, *front_m - wheelbase_m);

    const float span_m = *front_m - *rear_m;
    const float balance = -*rear_m / span_m;
    if (std::abs(fill(car.wheelbase_m, span_m) - span_m) > 0.01f * span_m) {
        return car_error("wheelbase_m", "is " + text(*car.wheelbase_m, "m") +
                                            ", but the axles' positions are " + text(span_m, "m") +
                                            " apart; leave one or the other out");
    }
    if (std::abs(fill(car.front_weight_fraction, balance) - balance) > 0.01f) {
        return car_error("front_weight_fraction", "is " + text(*car.front_weight_fraction) +
                                                      ", but the axles' positions make it " + text(balance) +
                                                      "; leave one or the other out");
    }
    if (span_m < 0.04f || balance < 0.04f || balance > 0.96f) {
        return car_error("axle[0].position_m", "is " + text(*front_m, "m") + " and the last axle is at " +
                                                   text(*rear_m, "m") +
                                                   "; the center of mass must lie well between them");
    }
    return {};
}

Status place_middle_axles(Car& car) {
    for (std::size_t a = 1; a < car.axles.size(); ++a) {
        std::size_t next = a;
        while (!car.axles[next].position_m) ++next;
        const float before_m = *car.axles[a - 1].position_m;
        const float gap_m = (before_m - *car.axles[next].position_m) / static_cast<float>(next - a + 1);
        if (gap_m <= 0) {
            return car_error(axle_prefix(next) + "position_m",
                             "is " + text(*car.axles[next].position_m, "m") +
                                 ", not behind the axle before it at " + text(before_m, "m") +
                                 "; list axles from front to rear");
        }
        const float tandem_m = std::min(gap_m, tandem_share * *car.wheelbase_m);
        fill(car.axles[a].position_m, *car.axles[next].position_m + tandem_m * static_cast<float>(next - a));
    }
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        if (static_wheel_load_n(car, a) < 0.005f * car.mass_kg * standard_gravity_mps2) {
            return car_error("front_weight_fraction",
                             "is " + text(*car.front_weight_fraction) + ", which leaves axle[" +
                                 std::to_string(a) +
                                 "] no weight to carry; move the center of mass or the axles");
        }
    }
    return {};
}

Status check_inertia(Vec3 inertia, float least, float most) {
    for (const float moment : {inertia.x, inertia.y, inertia.z}) {
        if (moment < least || moment > most) {
            return car_error("body.inertia_kgm2",
                             "has " + text(moment) + "; for this mass and size each must be from " +
                                 text(least) + " to " + text(most) + ", or leave it out");
        }
        // No real body has one above the sum of the others. Games stiffen an axis on purpose, so allow some.
        if (moment > 5 * (inertia.x + inertia.y + inertia.z - moment)) {
            return car_error("body.inertia_kgm2",
                             "has " + text(moment) + "; none may exceed five times the sum of the other two");
        }
    }
    return {};
}

}  // namespace

Status derive_chassis(Car& car) {
    if (car.axles.empty()) car.axles.resize(2);
    if (Status status = place_end_axles(car); !status) return status;
    if (Status status = place_middle_axles(car); !status) return status;

    if (const float lock_deg = car.steering.max_angle_rad * (180 / pi); lock_deg > 0 && lock_deg < 0.99f) {
        return car_error("steering.max_angle_deg", "is " + text(lock_deg, "°") +
                                                       "; it must be 0, or at least 1 (if that was in "
                                                       "radians, write " +
                                                       text(lock_deg * (180 / pi)) + ")");
    }

    // Past the size of a car, vehicles grow longer and hardly wider.
    const float wheelbase_m = *car.wheelbase_m;
    const float usual_track_m =
        std::min(0.59f * wheelbase_m, 1.53f + 0.14f * (wheelbase_m - typical_wheelbase_m));
    const float by_width_m = car.body.width_m ? 0.85f * *car.body.width_m : usual_track_m;
    const float track_m = fill(car.track_m, car.axles.front().track_m.value_or(std::max(by_width_m, 0.03f)));
    fill(car.center_of_mass_height_m, car.body.height_m ? 0.38f * *car.body.height_m : 0.34f * track_m);
    for (Axle& axle : car.axles) {
        fill(axle.track_m, track_m);
        fill(axle.steer_share, &axle == &car.axles.front() ? 1.0f : 0.0f);
    }
    return {};
}

Status derive_body(Car& car) {
    Body& body = car.body;
    float track_m = 0;
    float bump_room_m = 0;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Axle& axle = car.axles[a];
        track_m = std::max(track_m, *axle.track_m);
        bump_room_m = std::max({bump_room_m, *axle.suspension.travel_m - rest_compression_m(car, a),
                                0.4f * *axle.wheels.radius_m});
    }
    const float center_m = *car.center_of_mass_height_m;
    const float length_m =
        fill(body.length_m, *car.wheelbase_m + std::min(0.62f * *car.wheelbase_m, 1.1f * track_m));
    const float width_m = fill(body.width_m, 1.18f * track_m);
    const float height_m =
        fill(body.height_m, std::max(center_m / 0.38f, 2 * body.ground_clearance_m.value_or(0)));
    if (center_m >= height_m) {
        return car_error("center_of_mass_height_m", "is " + text(center_m, "m") +
                                                        "; it must be under body.height_m, which is " +
                                                        text(height_m, "m"));
    }
    if (fill(body.ground_clearance_m, std::min(1.1f * bump_room_m, 0.5f * height_m)) >= height_m) {
        return car_error("body.ground_clearance_m", "is " + text(*body.ground_clearance_m, "m") +
                                                        "; it must be under body.height_m, which is " +
                                                        text(height_m, "m"));
    }

    constexpr float usual_drag_coefficient = 0.33f;
    constexpr float frontal_share_of_box = 0.84f;
    fill(body.drag_area_m2, usual_drag_coefficient * frontal_share_of_box * width_m * height_m);
    fill(body.downforce_front_fraction, 0.9f * *car.front_weight_fraction);

    const float size_m = std::max({length_m, width_m, height_m, track_m, *car.wheelbase_m});
    const float least_kgm2 = car.mass_kg * size_m * size_m * 1e-4f;
    if (body.inertia_kgm2) return check_inertia(*body.inertia_kgm2, least_kgm2, 1e5f * least_kgm2);

    // A solid box, whose mass lies lower than its height suggests.
    const float length2 = length_m * length_m;
    const float width2 = width_m * width_m;
    const float height2 = 0.7f * height_m * height_m;
    const auto moment = [&](float sides2) { return std::max(car.mass_kg / 12 * sides2, least_kgm2); };
    body.inertia_kgm2 = Vec3{moment(width2 + height2), moment(length2 + height2), moment(length2 + width2)};
    return {};
}

}  // namespace camber
