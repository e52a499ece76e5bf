// Lowers a wheel onto triangles, and sums up what it meets as one plane.
//
// The wheel is a thin disc, so it meets each triangle along the line where its own plane cuts it. It is
// lowered twice: where it starts the step, and where it will end it. The plane is the one that carries the
// hub from the first height to the second. On flat ground that is the ground itself. At a curb it is a ramp
// just as steep as the hub must climb, so the spring takes its energy from the car's motion. An edge lends
// the plane no sideways tilt of its own, and so gives no sideways kick.

#if defined(CAMBER_GROUND_WHEEL_CAST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_GROUND_WHEEL_CAST_INL_H
#undef CAMBER_GROUND_WHEEL_CAST_INL_H
#else
#define CAMBER_GROUND_WHEEL_CAST_INL_H
#endif

#include <numbers>

#include "ground/candidates.h"
#include "math/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// A wheel of each vehicle, at the start of a step.
struct WheelPath {
    Axes<Lanes> axes;         ///< Along its heading, its axle and its strut.
    Vector3<Lanes> travel_m;  ///< Of the hub over the step, in world axes.
    Lanes radius_m;           ///< Zero for a ray.
    Lanes reach_m;            ///< From the hub to the bottom of the tire at full droop.
};

class WheelCast final : Candidates::Taker {
public:
    /// The ground as a plane, in world axes.
    struct Support {
        Mask found;
        Vector3<Lanes> normal;
        Lanes height_m;  ///< Of the hub.
    };

    HWY_INLINE explicit WheelCast(const WheelPath& path) : path_(path) {
        // Never less than a tire's patch, or a wheel at rest in a hollow would rock from side to side.
        constexpr float least_half_run = 0.033f;
        const Vector3<Lanes> travel_m = path.axes.to_local(path.travel_m);
        const Lanes middle_m = 0.5f * travel_m.x;
        const Lanes half_m = select(is_round(), max(abs(middle_m), least_half_run * path.radius_m), 0.0f);
        x_m_ = {middle_m - half_m, middle_m + half_m};

        const Lanes climb_m = steepest * (abs(middle_m) + half_m + abs(travel_m.y));
        const Lanes depth_m = 1.05f * path.reach_m + max(-travel_m.z, 0.0f);
        box_center_m_ = path.axes.forward * middle_m - path.axes.up * (0.5f * depth_m);
        box_half_m_ = abs(path.axes.forward) * (half_m + path.radius_m) +
                      abs(path.axes.up) * (0.5f * depth_m + climb_m) + vector3(tie_m, tie_m, tie_m);
    }

    /// `hub_of(lane)` is where that lane's hub is in the world.
    template <class HubOf>
    [[nodiscard]] HWY_INLINE Support lower(const Terrain& terrain, std::size_t vehicles, HubOf hub_of) {
        const Vector3<LaneArray> low_m = to_arrays(box_center_m_ - box_half_m_);
        const Vector3<LaneArray> high_m = to_arrays(box_center_m_ + box_half_m_);
        std::array<Point3, lane_count> hubs_m;
        std::array<Box, lane_count> boxes;
        for (std::size_t i = 0; i < vehicles; ++i) {
            sources_[i] = {};
            hubs_m[i] = hub_of(i);
            boxes[i] = {hubs_m[i] + in_lane(low_m, i), hubs_m[i] + in_lane(high_m, i)};
        }
        Candidates::find(terrain, {boxes.data(), vehicles}, {hubs_m.data(), vehicles}, *this);
        return support();
    }

    /// After `lower`: of the triangle that holds the wheel highest, if any.
    [[nodiscard]] const Candidates::Source& source(std::size_t lane) const { return sources_[lane]; }

private:
    /// The tangent of 60°. Anything steeper is a wall, and is left to the hull.
    static constexpr float steepest = std::numbers::sqrt3_v<float>;
    static constexpr float missed_m = -1e9f;
    static constexpr float tie_m = 1e-4f;

    [[nodiscard]] HWY_INLINE Mask is_round() const { return path_.radius_m > 0.0f; }

    /// Where a triangle crosses the wheel's plane: z = `height_m` + `slope` × x, between two values of x.
    struct Cut {
        Lanes from_m, to_m, height_m, slope;
    };

    /// The same from either end, so that neighbors leave no crack between them.
    static HWY_INLINE Vector2<Lanes> crossing(const Vector3<Lanes>& p, const Vector3<Lanes>& q) {
        const Lanes scale = 1.0f / (q.y - p.y);
        return {(p.x * q.y - q.x * p.y) * scale, (p.z * q.y - q.z * p.y) * scale};
    }

    static HWY_INLINE Cut cut_of(const Vector2<Lanes>& p, const Vector2<Lanes>& q) {
        const Lanes slope = select(equal(p.x, q.x), 0.0f, within((q.y - p.y) / (q.x - p.x), steepest));
        return {min(p.x, q.x), max(p.x, q.x),
                select(abs(p.x) < abs(q.x), p.y - slope * p.x, q.y - slope * q.x), slope};
    }

    /// How high the hub would rest on a cut, at the start and at the end.
    [[nodiscard]] HWY_INLINE Pair rest_on(const Cut& cut, Mask counts) const {
        const Lanes radius_m = path_.radius_m;
        const Lanes secant = sqrt(1.0f + square(cut.slope));
        const Pair tangent_m = x_m_ + radius_m * cut.slope / secant;
        const Pair touch_m = clamp(tangent_m, cut.from_m, cut.to_m);
        const Pair ground_m = cut.height_m + cut.slope * touch_m;
        const Pair rise_m2 = square(radius_m) - square(touch_m - x_m_);
        // What is above the hub is a ceiling or the top of a wall, unless it is a ramp that the wheel is
        // still clear of.
        const Mask clear = -cut.height_m > 0.75f * radius_m * secant;
        const PairMask below = ground_m < 0.0f || (clear && equal(touch_m, tangent_m));
        return select(counts && below && rise_m2 >= 0.0f, ground_m + sqrt(max(rise_m2, 0.0f)), missed_m);
    }

    /// Tells in which lanes the triangle is the new highest.
    HWY_INLINE Mask meet(const Candidates::Round<Cell>& round, Mask present) {
        const Vector3<Lanes> a = path_.axes.to_local(round.corners_m[0]);
        const Vector3<Lanes> b = path_.axes.to_local(round.corners_m[1]);
        const Vector3<Lanes> c = path_.axes.to_local(round.corners_m[2]);
        const Mask cuts_ab = differ(a.y > 0.0f, b.y > 0.0f);
        const Mask cuts_ca = differ(c.y > 0.0f, a.y > 0.0f);
        const Vector3<Lanes> normal = cross(b - a, c - a);
        const Mask upright = square(steepest * normal.z) > square(normal.x) + square(normal.y);
        const Cut cut = cut_of(crossing(b, select(cuts_ab, a, c)), crossing(c, select(cuts_ca, a, b)));
        const Pair rest_m = rest_on(cut, present && upright && (cuts_ab || cuts_ca));

        const Lanes top_m = max(rest_m.left, rest_m.right);
        const Lanes lead_m = top_m - max(rest_m_.left, rest_m_.right);
        const Mask wins = top_m > missed_m && lead_m > select(round.rank > rank_, -tie_m, tie_m);
        rest_m_ = max(rest_m_, rest_m);
        rank_ = select(wins, round.rank, rank_);
        face_ = select(wins, normal, face_);
        return wins;
    }

    HWY_NOINLINE void take(Candidates& candidates) override {
        const Lanes counts(
            hn::ConvertTo(Tag{}, hn::LoadU(hn::RebindToSigned<Tag>{}, candidates.counts().data())));
        Lanes winner = -1.0f;
        for (std::size_t i = 0;; ++i) {
            const Lanes number = static_cast<float>(static_cast<int>(i));
            if (!any(number < counts)) break;
            winner = select(meet(candidates.round<Cell>(i), number < counts), number, winner);
        }
        const LaneArray winners = to_array(winner);
        for_each_lane(winner >= 0.0f, [&](std::size_t lane) {
            sources_[lane] = candidates.source(static_cast<unsigned>(winners[lane]), lane);
        });
    }

    [[nodiscard]] HWY_INLINE Support support() const {
        const Lanes top_m = max(rest_m_.left, rest_m_.right);
        // Over a void the wheel hangs.
        const Pair rest_m = select(rest_m_ > missed_m, rest_m_, min(top_m, path_.radius_m - path_.reach_m));
        const Lanes per_z = -1.0f / face_.z;
        const Lanes tilt = face_.y * per_z;
        const Lanes slope =
            select(is_round(), within((rest_m.right - rest_m.left) / (x_m_.right - x_m_.left), steepest),
                   face_.x * per_z);
        const Lanes top_x_m = select(rest_m.right > rest_m.left, x_m_.right, x_m_.left);
        const Lanes under_hub_m = top_m - slope * top_x_m - path_.radius_m * sqrt(1.0f + square(slope));
        const Lanes cosine = 1.0f / sqrt(1.0f + square(slope) + square(tilt));
        return {top_m > missed_m, path_.axes.to_world(vector3(-slope * cosine, -tilt * cosine, cosine)),
                -under_hub_m * cosine};
    }

    // A pair here is the start of the step and its end. Places are from the hub, in the wheel's axes.
    WheelPath path_;
    Pair x_m_;
    Pair rest_m_ = missed_m;
    Vector3<Lanes> box_center_m_, box_half_m_;  ///< In world axes.
    Lanes rank_ = 0.0f;
    Vector3<Lanes> face_{0.0f, 0.0f, 1.0f};  ///< The normal of the highest triangle, of any length and sign.
    std::array<Candidates::Source, lane_count> sources_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
