#include "camber/level_of_detail.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "camber/world.h"
#include "math/plane.h"

namespace camber {
namespace {

/// From the most detail to the least.
constexpr std::array levels{Model::full, Model::planar, Model::bicycle};

constexpr std::uint32_t nowhere = std::numeric_limits<std::uint32_t>::max();

double distance_to_nearest_m(Point2 from_m, std::span<const Point2> points_m) {
    double least_m2 = std::numeric_limits<double>::infinity();
    for (const Point2 point_m : points_m)
        least_m2 = std::min(least_m2, dot(point_m - from_m, point_m - from_m));
    return std::sqrt(least_m2);
}

std::size_t level_at(const DetailSettings& settings, double distance_m) {
    if (distance_m <= settings.full_within_m) return 0;
    return distance_m <= settings.planar_within_m ? 1 : 2;
}

/// Whether a simpler model could carry on from here without a visible jump.
bool is_settled(const World& world, VehicleId id, const Angles& angles) {
    constexpr float steepest_rad = 0.5f;
    constexpr float skid_at_peak_grip = 0.15f;
    if (std::abs(angles.roll_rad) > steepest_rad || std::abs(angles.pitch_rad) > steepest_rad) return false;

    std::array<Wheel, max_wheels> wheels;
    const std::size_t count = world.wheels({&id, 1}, wheels).value();
    return std::ranges::all_of(std::span(wheels).first(count), [](const Wheel& wheel) {
        return wheel.on_ground && wheel.skid <= skid_at_peak_grip;
    });
}

void review(World& world, VehicleId id, const DetailSettings& settings, std::span<const Point2> points_m) {
    const Telemetry vehicle = world.telemetry(id).value();
    const auto level = static_cast<std::size_t>(std::ranges::find(levels, vehicle.model) - levels.begin());
    if (level == levels.size()) return;

    const double distance_m = distance_to_nearest_m({vehicle.position_m.x, vehicle.position_m.y}, points_m);
    const std::size_t simplest = level_at(settings, distance_m);
    const std::size_t richest = level_at(settings, distance_m - settings.hysteresis_m);
    if (level > simplest) {
        world.set_model(id, levels[simplest]);
    } else if (level < richest && is_settled(world, id, vehicle.angles)) {
        world.set_model(id, levels[richest]);
    }
}

}  // namespace

Result<LevelOfDetail> LevelOfDetail::create(const DetailSettings& settings) {
    if (!(settings.full_within_m >= 0 && settings.planar_within_m >= settings.full_within_m)) {
        return Error{.message = "full_within_m must be 0 or more, and planar_within_m no less than it"};
    }
    if (!(settings.hysteresis_m >= 0 && std::isfinite(settings.hysteresis_m))) {
        return Error{.message = "hysteresis_m must be finite, and 0 or more"};
    }
    if (settings.vehicles_per_update == 0) return Error{.message = "vehicles_per_update must be 1 or more"};
    LevelOfDetail detail;
    detail.settings_ = settings;
    return detail;
}

Status LevelOfDetail::enroll(const World& world, VehicleId id) {
    if (!world.contains(id)) {
        return Error{ErrorCode::stale_id,
                     "the vehicle was removed or never existed; enroll an id from spawn"};
    }
    if (places_.size() <= id.index) places_.resize(id.index + 1, nowhere);
    std::uint32_t& place = places_[id.index];
    if (place == nowhere) {
        place = static_cast<std::uint32_t>(enrolled_.size());
        enrolled_.push_back(id);
    } else {
        enrolled_[place] = id;  // What was there is this vehicle, or a removed one.
    }
    return {};
}

void LevelOfDetail::release(VehicleId id) {
    const std::uint32_t place = id.index < places_.size() ? places_[id.index] : nowhere;
    if (place != nowhere && enrolled_[place] == id) drop(place);
}

Status LevelOfDetail::update(World& world, std::span<const Point2> points_of_interest_m) {
    const auto is_finite = [](Point2 point_m) {
        return std::isfinite(point_m.x) && std::isfinite(point_m.y);
    };
    if (!std::ranges::all_of(points_of_interest_m, is_finite)) {
        return Error{.message = "a point of interest is not finite; leave it out"};
    }
    for (std::size_t due = std::min(settings_.vehicles_per_update, enrolled_.size()); due > 0; --due) {
        if (next_ >= enrolled_.size()) next_ = 0;
        if (world.contains(enrolled_[next_])) {
            review(world, enrolled_[next_++], settings_, points_of_interest_m);
        } else {
            drop(next_);
        }
    }
    return {};
}

void LevelOfDetail::drop(std::size_t place) {
    const VehicleId dropped = enrolled_[place];
    const auto fill_from = [&](std::size_t from) {
        if (from == place) return;
        enrolled_[place] = enrolled_[from];
        places_[enrolled_[place].index] = static_cast<std::uint32_t>(place);
        place = from;
    };
    // The last vehicle must not land among those that have had their turn, or it would miss its own.
    if (place < next_) fill_from(--next_);
    fill_from(enrolled_.size() - 1);
    enrolled_.pop_back();
    places_[dropped.index] = nowhere;
}

}  // namespace camber
