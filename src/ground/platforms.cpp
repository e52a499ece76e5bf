#include "ground/platforms.h"

#include "math/scalar.h"

namespace camber {

void Deck::outline() {
    constexpr double foreseen_s = 1.0 / 20;
    const Axes<double> axes = axes_of(as<double>(platform.pose.orientation));
    const Point3 half_m = as<double>(platform.size_m) * 0.5;
    const double speed_mps =
        length(platform.velocity_mps) + length(platform.angular_velocity_radps) * length(as<float>(half_m));
    const Point3 margin_m = Point3{1, 1, 1} * (speed_mps * foreseen_s + tie_m);

    reach = Box::around(platform.pose.position_m);
    for (unsigned i = 0; i < corners_m.size(); ++i) {
        const auto sign = [&](unsigned bit) { return (i & bit) != 0 ? 1.0 : -1.0; };
        corners_m[i] =
            platform.pose.position_m + axes.to_world(product(half_m, Point3{sign(1), sign(2), sign(4)}));
        reach = reach.joined(Box::around(corners_m[i], margin_m));
    }
}

Vec3 Deck::velocity_at(const Point3& at_m) const {
    return platform.velocity_mps +
           cross(platform.angular_velocity_radps, as<float>(at_m - platform.pose.position_m));
}

Vec3 Deck::mean_velocity_at(const Point3& at_m, float over_s) const {
    return velocity_at(at_m + (velocity_at(at_m) - platform.velocity_mps) * (over_s / 2));
}

bool Deck::holds(const Point3& at_m) const {
    const Axes<double> axes = axes_of(as<double>(platform.pose.orientation));
    return Box::around({}, as<double>(platform.size_m) * 0.5)
        .overlaps(Box::around(axes.to_local(at_m - platform.pose.position_m)));
}

void Platforms::reindex() {
    stripes_.reset(decks_.size());
    for (std::size_t i = 0; i < decks_.size(); ++i) stripes_.toggle(i, decks_[i].reach);
}

void Platforms::place(std::size_t i, const Platform& platform) {
    Deck& deck = decks_[i];
    stripes_.toggle(i, deck.reach);
    deck.platform = platform;
    deck.platform.pose.orientation = unit(platform.pose.orientation);
    deck.outline();
    stripes_.toggle(i, deck.reach);
}

PlatformId Platforms::add(const Platform& platform) {
    const PlatformId id = places_.insert(static_cast<std::uint32_t>(decks_.size()));
    decks_.push_back({id, platform});
    reindex();
    set(id, platform);
    return id;
}

void Platforms::set(PlatformId id, const Platform& platform) { place(places_[id.index], platform); }

void Platforms::remove(PlatformId id) {
    for (auto later = decks_.erase(decks_.begin() + places_[id.index]); later != decks_.end(); ++later) {
        --places_[later->id.index];
    }
    places_.erase(id);
    reindex();
}

void Platforms::advance(float dt_s) {
    for (std::size_t i = 0; i < decks_.size(); ++i) {
        if (!decks_[i].moves()) continue;
        Platform platform = decks_[i].platform;
        platform.pose.position_m = platform.pose.position_m + as<double>(platform.velocity_mps) * dt_s;
        if (const float rate_radps = length(platform.angular_velocity_radps); rate_radps > 0) {
            const Vec2 half_turn = direction_of(wrap_angle(rate_radps * dt_s / 2));
            const Vec3 axis = platform.angular_velocity_radps * (half_turn.y / rate_radps);
            platform.pose.orientation = Quat{axis.x, axis.y, axis.z, half_turn.x} * platform.pose.orientation;
        }
        place(i, platform);
    }
}

}  // namespace camber
