// Stability control, counter-steer and drift: the assists that watch the tail slide. All is in body axes.

#if defined(CAMBER_PARTS_SLIDE_ASSISTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_PARTS_SLIDE_ASSISTS_INL_H
#undef CAMBER_PARTS_SLIDE_ASSISTS_INL_H
#else
#define CAMBER_PARTS_SLIDE_ASSISTS_INL_H
#endif

#include "math/trig-inl.h"
#include "math/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// How a car is moving over the ground.
struct Travel {
    Vector2<Lanes> velocity_mps;
    Lanes yaw_radps;
    Vector2<Lanes> tires_mps2;  ///< The acceleration that its tires last gave it.
};

/// The first or the last axle.
struct End {
    Lanes ahead_m;
    Lanes lock_rad;
    Lanes peak_slip_rad;  ///< Where its tires give the most, on this surface.
};

/// Slower than this, a car is parking and not sliding.
inline constexpr float least_sliding_mps = 2;

// ---- Stability control

/// The difference between the loads on the two sides, over their sum.
inline constexpr float tolerated_lean = 0.85f;

HWY_INLINE Lanes tolerated_slide_mps(Lanes forward_mps, Lanes peak_slip_rad) {
    constexpr float least_judged_mps = 8;  // In a tight turn, the last of several axles scrubs.
    return 0.75f * peak_slip_rad * max(forward_mps, least_judged_mps);
}

/// A quick test that is true wherever either correction below is other than zero.
HWY_INLINE Mask may_need_correction(Lanes forward_mps, Lanes rear_mps, Lanes peak_slip_rad,
                                    const Pair& load_n) {
    return 2.01f * abs(rear_mps) > tolerated_slide_mps(forward_mps, peak_slip_rad) ||
           abs(load_n.left - load_n.right) > 0.99f * tolerated_lean * sum(load_n);
}

/// How hard to work against a slide, from -1 to 1. Positive brakes the left side.
///
/// It looks a moment ahead, as a slide is easier to prevent than to catch. `rear_mps` is the speed of the
/// last axle across its wheels.
HWY_INLINE Lanes slide_correction(const Travel& travel, Lanes rear_mps, Lanes peak_slip_rad, Lanes strength) {
    constexpr float foresight_s = 0.25f;
    const Lanes growth_mps2 = travel.tires_mps2.y - travel.yaw_radps * travel.velocity_mps.x;
    const Lanes soon_mps = rear_mps + within(growth_mps2 * foresight_s, abs(rear_mps));
    const Lanes slide =
        soon_mps * strength / (tolerated_slide_mps(travel.velocity_mps.x, peak_slip_rad) + tiny);
    return within(2.0f * (slide - within(slide, 1.0f)), 1.0f);
}

/// The same against tipping over, as cornering takes the last of the load off one side.
HWY_INLINE Lanes tipping_correction(const Pair& load_n, Lanes sideways_mps2, Lanes strength) {
    constexpr float hard_cornering_mps2 = 2;  // A bump unloads a side too.
    const Lanes leaning = (load_n.left - load_n.right) / (sum(load_n) + tiny);
    const Lanes excess = (leaning - within(leaning, tolerated_lean)) * (1 / (1 - tolerated_lean));
    return select(leaning * sideways_mps2 < -hard_cornering_mps2, excess * strength, 0.0f);
}

/// The share of its grip that a front wheel is braked with. That turns the car out of the slide twice over:
/// it pulls on one side, and it takes from the front's cornering force.
HWY_INLINE Pair correcting_share(Lanes correction) { return max(mirrored(0.95f * correction), 0.0f); }

/// It never quite closes, as engine braking would unsettle the rear too.
HWY_INLINE Lanes eased_throttle(Lanes throttle, Lanes correction) {
    return throttle * (1.0f - 0.9f * abs(correction));
}

/// The share of the driver's braking that each side keeps.
HWY_INLINE Pair braking_share(Lanes correction) { return 1.0f + min(mirrored(correction), 0.0f); }

// ---- Counter-steer and drift

/// From the body's heading to the way that one of its axles is going.
HWY_INLINE Lanes course_rad(const Travel& travel, Lanes ahead_m) {
    return arc_tangent(travel.velocity_mps.y + travel.yaw_radps * ahead_m, travel.velocity_mps.x);
}

/// Rises from 0 to 1 as a car gathers forward speed.
HWY_INLINE Lanes under_way(const Travel& travel) {
    return clamp(travel.velocity_mps.x * (1 / least_sliding_mps) - 1.0f, 0.0f, 1.0f);
}

/// The angle to add to the steering: as much as the tail slides, beyond what it does in any bend.
HWY_INLINE Lanes counter_steer_rad(const Travel& travel, const End& rear, Lanes steer) {
    const Lanes slide_rad = course_rad(travel, rear.ahead_m) - steer * rear.lock_rad;
    return (slide_rad - within(slide_rad, 0.4f * rear.peak_slip_rad)) * under_way(travel);
}

/// From 0 to 1. Below the speed at which full lock takes all its grip, a car goes where its wheels point.
HWY_INLINE Lanes fast_enough_to_drift(const Travel& travel, const End& front) {
    const Lanes slowest_mps = sqrt(2 * standard_gravity_mps2 * abs(front.ahead_m)) + tiny;
    return clamp(4.0f * (travel.velocity_mps.x / slowest_mps - 1.0f), 0.0f, under_way(travel));
}

struct DriftRequest {
    Lanes side;       ///< 1 for a drift to the left, -1 to the right, and 0 to end one.
    Lanes angle_rad;  ///< Without a sign.
    Lanes throttle;
    Lanes strength;
    Lanes response_s;  ///< How long the car takes to swing.
};

struct DriftOrders {
    Lanes steer_rad;
    Lanes spin_mps;     ///< How much faster than the road the rear wheels should turn.
    Lanes gearing_mps;  ///< The same, steady enough to choose a gear by.
    Lanes loosen;       ///< From 0 to 1: for a car that cannot spin them, how far to pull the handbrake.
    Mask is_straight;
};

/// The front wheels point along their own course, plus the slip that swings the car toward the angle. The
/// rear wheels spin more while the angle is too small, and with the throttle, which so widens the circle.
HWY_INLINE DriftOrders drift_orders(const Travel& travel, const End& front, const DriftRequest& request) {
    constexpr float effort_per_rad = 12;
    constexpr float largest_error_rad = 0.3f;  // So that a large change is made at a steady pace.
    constexpr float steady_effort = 0.7f;
    constexpr float spin_per_throttle = 1.5f;
    constexpr float straight_rad = 0.05f;
    const Vector2<Lanes>& velocity = travel.velocity_mps;
    const Lanes speed2 = max(square(velocity.x) + square(velocity.y), square(least_sliding_mps));
    const Lanes curving_radps =
        (velocity.x * travel.tires_mps2.y - velocity.y * travel.tires_mps2.x) / speed2;

    // Counted positive with the nose to the left of the course.
    const Lanes angle_rad = -course_rad(travel, 0.0f);
    const Lanes swing_rad = 0.8f * request.response_s * (travel.yaw_radps - curving_radps);
    const Lanes error_rad = within(request.side * request.angle_rad - angle_rad, largest_error_rad);
    const Lanes effort = (error_rad * request.strength - swing_rad) * effort_per_rad;

    const Lanes wider = effort * request.side;
    // Wheelspin is quickly lost and slowly regained, so too large an angle is left to the steering.
    const Lanes spin_share = spin_per_throttle * request.throttle + clamp(wider, -0.3f, 2.0f);
    const Lanes sliding_mps = abs(request.side) * request.angle_rad * sqrt(speed2);
    return {.steer_rad = course_rad(travel, front.ahead_m) +
                         front.peak_slip_rad * within(steady_effort * request.side + effort, 1.0f),
            .spin_mps = spin_share * sliding_mps,
            .gearing_mps = sqrt(speed2) - velocity.x + 0.8f * sliding_mps,
            .loosen = clamp(wider, 0.0f, 1.0f),
            .is_straight = abs(angle_rad) + abs(swing_rad) < straight_rad};
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
