#pragma once

#include <string>

#include "camber/car.h"
#include "car/field_table.h"

// The stages of `complete`, in order. Each fills in what is empty from what the stages before it settled,
// and refuses figures that contradict each other. Every setting is in range already.

namespace camber {

Status derive_chassis(Car& car);
Status derive_running_gear(Car& car);
Status derive_body(Car& car);
Status derive_brakes(Car& car);
Status derive_drivetrain(Car& car);
Status derive_assists(Car& car);
Status derive_flat_models(Car& car);
Status derive_raycast(Car& car);

/// Gives the figure a value if it has none, and returns it.
inline float fill(Figure& figure, float otherwise) {
    if (!figure) figure = otherwise;
    return *figure;
}

/// As `fill`, but an extreme car gets the nearest value in range.
inline float fill_within(Figure& figure, float otherwise, const Range& range) {
    const auto in_si = [&](double bound) { return static_cast<float>(bound * range.unit.in_si); };
    const float capped = otherwise < in_si(range.max) ? otherwise : in_si(range.max);
    return fill(figure, capped > in_si(range.min) ? capped : in_si(range.min));
}

/// The error for two settings that say the same thing.
[[nodiscard]] Error given_twice(const std::string& key, const std::string& other_key);

/// Completes one kind of share over the axles. Those without one split what the others leave, in proportion
/// to `weights`.
Status derive_shares(Car& car, Figure Axle::* share, const std::string& name, std::span<const float> weights);

}  // namespace camber
