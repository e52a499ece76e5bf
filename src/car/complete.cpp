#include <algorithm>
#include <cmath>

#include "base/message.h"
#include "car/derive.h"
#include "car/field_table.h"
#include "math/float_mode.h"

namespace camber {

Result<Car> complete(const Car& car) {
    const StandardFloatMode float_mode;
    if (const Status status = check_settings(car); !status) return status.error();
    Car whole = car;
    for (const auto stage : {derive_chassis, derive_running_gear, derive_body, derive_brakes,
                             derive_drivetrain, derive_assists, derive_flat_models, derive_raycast}) {
        if (const Status status = stage(whole); !status) return status.error();
    }
    // A complete car is checked again when it comes back in a snapshot or a file.
    if (const Status status = check_settings(whole); !status) {
        Error error = status.error();
        error.message =
            error.message.substr(0, error.message.find(';')) +
            " as derived, which is out of its range; check the car's other figures, or give it too";
        return error;
    }
    return whole;
}

bool has_motor(const Car& car) { return car.motor != Motor{}; }

float drive_radius_m(const Car& car) {
    float radius_m = 0;
    for (const Axle& axle : car.axles) radius_m += *axle.drive_share * *axle.wheels.radius_m;
    return radius_m;
}

Error given_twice(const std::string& key, const std::string& other_key) {
    return car_error(key, "and " + other_key + " are two ways to say one thing; give only one of them");
}

Status derive_shares(Car& car, Figure Axle::* share, const std::string& name,
                     std::span<const float> weights) {
    float given = 0;
    float open_weight = 0;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const Figure& figure = car.axles[a].*share;
        given += figure.value_or(0);
        open_weight += figure ? 0 : weights[a];
    }
    constexpr float rounded_up = 1.025f;  // As in three times 0.34.
    if (given > rounded_up) {
        std::size_t last = car.axles.size() - 1;
        while ((car.axles[last].*share).value_or(0) == 0) --last;
        return car_error(axle_prefix(last) + name,
                         "is " + text(*(car.axles[last].*share)) + ", which brings the axles' shares to " +
                             text(given) + "; they must sum to at most 1, so two equal axles have 0.5 each");
    }
    float total = 0;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        total += fill(car.axles[a].*share,
                      open_weight > 0 ? std::max(1 - given, 0.0f) * (weights[a] / open_weight) : 0);
    }
    if (total < 1e-3f) {
        const auto zero =
            std::ranges::find_if(weights, [](float weight) { return weight > 0; }) - weights.begin();
        return car_error(axle_prefix(static_cast<std::size_t>(zero)) + name,
                         "is 0, and no other axle has a share; give at least one axle a share above 0");
    }
    if (std::abs(total - 1) > 1e-5f) {
        for (Axle& axle : car.axles) *(axle.*share) /= total;
    }
    return {};
}

}  // namespace camber
