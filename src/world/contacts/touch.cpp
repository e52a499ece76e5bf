#include "world/contacts/touch.h"

#include <algorithm>
#include <span>

namespace camber {
namespace {

/// A slower meeting is a touch, which does not bounce and raises no event.
constexpr float softest_blow_mps = 0.3f;
/// What bodies that are pressed together gain on each other within a step is no blow either, up to this.
constexpr float hardest_push_mps2 = 30;

float least_speed_mps(float gap_m, float slop_m, float dt_s) {
    constexpr float ease_out_per_s = 5;
    constexpr float fastest_ease_out_mps = 1;
    return clamp((-gap_m - slop_m) * ease_out_per_s, 0.0f, fastest_ease_out_mps) - max(gap_m, 0.0f) / dt_s;
}

/// Only bodies at rest need an exact answer, lest they creep. For the rest, the next step mends what is left.
float negligible_mps(const Mover& first, const Mover& second) {
    constexpr float share = 0.01f;
    constexpr float most_mps = 0.02f;
    const Vec3 both_mps = abs(first.speeds.linear()) + abs(second.speeds.linear());
    return min(share * (both_mps.x + both_mps.y), most_mps);
}

}  // namespace

HWY_INLINE void Touch::Row::aim(const Mover& first, const Mover& second, Vec3 along, Vec3 first_lever,
                                Vec3 second_lever) {
    const auto share = [](const Mover& mover, Vec3 push, Vec3 moment, Screw& taken, Screw& yield) {
        const Vec3 gained = product(push, mover.inverse_mass);
        const Vec3 turned = mover.inverse_inertia.to_world(moment);
        taken.set(push, moment);
        yield.set(gained, turned);
        return dot(push, gained) + dot(moment, turned);
    };
    inverse_mass = share(first, along * -1.0f, first_lever * -1.0f, on_first, first_yield) +
                   share(second, along, second_lever, on_second, second_yield);
    mass_kg = 1 / (inverse_mass + 1e-12f);
    total_ns = lasted_ns = 0;
}

HWY_INLINE float Touch::Row::speed_mps(const Mover& first, const Mover& second) const {
    return sum_of_dots(on_first, first.speeds, on_second, second.speeds);
}

HWY_INLINE float Touch::Row::set_total(Mover& first, Mover& second, float impulse_ns) {
    const float added_ns = impulse_ns - total_ns;
    total_ns = impulse_ns;
    first.speeds.add(first_yield, added_ns);
    second.speeds.add(second_yield, added_ns);
    return abs(added_ns) * inverse_mass;
}

Touch::Touch(const Mover& first, const Mover& second, const Manifold& manifold, const Materials& materials,
             const TouchMemory& memory, float dt_s)
    : size_(manifold.size),
      normal_(manifold.normal),
      materials_(materials),
      dt_s_(dt_s),
      negligible_mps_(negligible_mps(first, second)),
      blow_ns_(memory.blow_ns),
      blow_j_(memory.blow_j),
      touching_(manifold.gap_m <= materials.slop_m),
      was_pressed_(memory.pressed) {
    const Vec3 second_m = as<float>(second.position_m - first.position_m) + manifold.moved_m;
    const auto aim_at = [&](Row& row, Vec3 at_m, Vec3 along) {
        row.aim(first, second, along, cross(at_m, along), cross(at_m - second_m, along));
    };
    Vec3 middle_m{};
    for (std::size_t i = 0; i < size_; ++i) {
        const Manifold::Point& point = manifold.points[i];
        aim_at(points_[i].row, point.at_m, normal_);
        points_[i].at_m = point.at_m;
        points_[i].least_mps = least_speed_mps(point.gap_m, materials.slop_m, dt_s);

        middle_m = middle_m + point.at_m * (1 / static_cast<float>(size_));
    }

    // Friction acts once, at the middle of the points. Only what lies on another needs it against twisting.
    const bool lying = abs(normal_.z) > 0.7f;
    const Vec3 across = cross(normal_, lying ? Vec3{1, 0, 0} : Vec3{0, 0, 1});
    const bool can_rise = first.inverse_mass.z + second.inverse_mass.z > 0;
    const Vec3 tangent = normal_.z == 0 ? across : unit(across);
    friction_size_ = 0;
    if (materials.friction > 0) {
        aim_at(friction_[friction_size_++], middle_m, tangent);
        if (can_rise) aim_at(friction_[friction_size_++], middle_m, cross(normal_, tangent));
        if (can_rise && lying) {
            friction_[friction_size_++].aim(first, second, {}, normal_, normal_);
            spread_m_ = length(points_[0].at_m - middle_m);
        }
    }
    if (was_pressed_ && dot(memory.normal, normal_) > 0.9f) recall(memory);
    for (Point& point : std::span(points_).first(size_)) point.first_mps = point.row.speed_mps(first, second);
}

/// The lasting force was applied all through the last step, so it is counted here and not applied again.
void Touch::recall(const TouchMemory& memory) {
    const std::span points = std::span(points_).first(size_);
    for (const TouchMemory::Press& press : memory.presses) {
        if (press.force_n == 0) continue;
        Row& row = std::ranges::min_element(points, {}, [&](const Point& point) {
                       return dot(point.at_m - press.at_m, point.at_m - press.at_m);
                   })->row;
        row.total_ns = row.lasted_ns += press.force_n * dt_s_;
    }
    for (std::size_t i = 0; i < friction_size_; ++i) {
        Row& row = friction_[i];
        row.total_ns = row.lasted_ns =
            (i < 2 ? dot(memory.friction_n, row.on_second.linear()) : memory.twist_nm) * dt_s_;
    }
    acted_ = true;
}

HWY_INLINE float Touch::pressing_ns() const {
    float total_ns = 0;
    for (std::size_t i = 0; i < size_; ++i) total_ns += points_[i].row.total_ns;
    return total_ns;
}

HWY_INLINE float Touch::correct_friction(Mover& first, Mover& second) {
    const float limit_ns = materials_.friction * pressing_ns();
    const auto sticking_ns = [&](const Row& row) {
        return row.total_ns - row.speed_mps(first, second) * row.mass_kg;
    };
    if (friction_size_ == 1)
        return friction_[0].set_total(first, second, within(sticking_ns(friction_[0]), limit_ns));

    // With one mass for both directions, sliding friction ends up exactly against the slide.
    const float mass_kg = min(friction_[0].mass_kg, friction_[1].mass_kg);
    const Vec2 wanted_ns{friction_[0].total_ns - friction_[0].speed_mps(first, second) * mass_kg,
                         friction_[1].total_ns - friction_[1].speed_mps(first, second) * mass_kg};
    const float kept = min(limit_ns / (sqrt(square(wanted_ns.x) + square(wanted_ns.y)) + tiny), 1.0f);
    float change_mps = friction_[0].set_total(first, second, wanted_ns.x * kept);
    change_mps += friction_[1].set_total(first, second, wanted_ns.y * kept);
    if (friction_size_ == 3) {
        change_mps +=
            friction_[2].set_total(first, second, within(sticking_ns(friction_[2]), limit_ns * spread_m_));
    }
    return change_mps;
}

float Touch::correct(Mover& first, Mover& second) {
    float change_mps = acted_ && friction_size_ > 0 ? correct_friction(first, second) : 0;
    for (Point& point : std::span(points_).first(size_)) {
        Row& row = point.row;
        const float needed_ns = row.total_ns + (point.least_mps - row.speed_mps(first, second)) * row.mass_kg;
        change_mps = max(change_mps, row.set_total(first, second, max(needed_ns, 0.0f)));
    }
    acted_ = acted_ || change_mps > 0;
    return change_mps - negligible_mps_;
}

/// At the center of the pressure, which it returns.
Vec3 Touch::aim_between_points(Row& row, const Mover& first, const Mover& second) const {
    const float total_ns = pressing_ns();
    Vec3 first_lever_m{};
    Vec3 second_lever_m{};
    Vec3 at_m{};
    for (const Point& point : std::span(points_).first(size_)) {
        const float share = total_ns > 0 ? point.row.total_ns / total_ns : 1 / static_cast<float>(size_);
        at_m = at_m + point.at_m * share;
        first_lever_m = first_lever_m - point.row.on_first.angular() * share;
        second_lever_m = second_lever_m + point.row.on_second.angular() * share;
    }
    row.aim(first, second, normal_, first_lever_m, second_lever_m);
    return at_m;
}

Blow Touch::rebound(Mover& first, Mover& second) {
    const std::span points = std::span(points_).first(size_);
    float gained_ns = 0;
    for (const Point& point : points) gained_ns += point.row.total_ns - point.row.lasted_ns;

    const bool leaning = was_pressed_ && -points[0].first_mps < softest_blow_mps + hardest_push_mps2 * dt_s_;
    const float push_ns =
        leaning ? hardest_push_mps2 * dt_s_ / min(first.inverse_mass.x, second.inverse_mass.x) : 0;
    if (blow_ns_ == 0 && gained_ns <= push_ns) return {};
    Row row;
    Blow blow{aim_between_points(row, first, second)};
    struck_ = blow_ns_ > 0 || gained_ns > softest_blow_mps * row.mass_kg + push_ns;
    if (!struck_) return {};
    if (!touching_ && gained_ns <= 0) {  // They missed after all.
        blow_ns_ = blow_j_ = 0;
        return {};
    }
    blow_ns_ += max(gained_ns, 0.0f);
    for (const Point& point : points) {
        blow_j_ -= (point.row.total_ns - point.row.lasted_ns) *
                   (point.first_mps + point.row.speed_mps(first, second)) / 2;
    }
    if (!touching_) return {};

    // Restitution as a share of the energy that went into the blow. Unlike a share of its speed or its
    // impulse, that can never be more than there was.
    const float parting_mps = max(row.speed_mps(first, second), 0.0f);
    const float returned_j = square(materials_.restitution) * max(blow_j_, 0.0f);
    row.set_total(first, second,
                  row.mass_kg * (sqrt(square(parting_mps) + 2 * returned_j / row.mass_kg) - parting_mps));
    blow.impulse_ns = blow_ns_ + row.total_ns;

    // Later passes may add to these impulses, and must not take them back.
    for (Point& point : points) point.row.total_ns = point.row.lasted_ns = 0;
    friction_size_ = 0;
    blow_ns_ = blow_j_ = 0;
    acted_ = true;
    return blow;
}

TouchMemory Touch::conclude(Mover& first, Mover& second) const {
    TouchMemory memory{.normal = normal_,
                       .blow_ns = blow_ns_,
                       .blow_j = blow_j_,
                       .pressed = touching_ && (struck_ || pressing_ns() > 0)};
    // What it took to stop a blow, or a first touch, will not be needed again.
    if (struck_ || !was_pressed_ || !memory.pressed) return memory;
    // Nor does anything last between bodies that rush past each other. Taking back too strong a force, once
    // they have turned, would speed them up.
    constexpr float fastest_lasting_mps = 3;
    const Vec3 passing_mps = second.speeds.linear() - first.speeds.linear();
    if (dot(passing_mps, passing_mps) > square(fastest_lasting_mps)) return memory;

    // Between wedged bodies it would grow with every step, and shoot out the first that came free.
    constexpr float most_lasting_mps2 = 60;
    const float most_ns = most_lasting_mps2 * dt_s_ / min(first.inverse_mass.x, second.inverse_mass.x);
    const float n_per_ns = min(most_ns / (pressing_ns() + tiny), 1.0f) / dt_s_;
    const auto last = [&](const Row& row) {
        const float force_n = row.total_ns * n_per_ns;
        first.lasting.add(row.on_first, force_n);
        second.lasting.add(row.on_second, force_n);
        return force_n;
    };
    for (std::size_t i = 0; i < size_; ++i) memory.presses[i] = {points_[i].at_m, last(points_[i].row)};
    for (std::size_t i = 0; i < friction_size_; ++i) {
        const float force_n = last(friction_[i]);
        memory.friction_n = memory.friction_n + friction_[i].on_second.linear() * force_n;
        if (i == 2) memory.twist_nm = force_n;
    }
    return memory;
}

}  // namespace camber
