// Range rays, a few to a vector. Neighboring rays go about as far, so they share a walk along the road.

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "course.h"

namespace camber::python {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, Course::ray_padding>;
using Lanes = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr Tag tag;

/// A point of the road's edge, from where the rays start.
struct Post {
    Vec2 at_m;
    Lanes left_m;  ///< Of each ray.
};

/// A ray leaves a convex section by the side that, taken counter-clockwise, runs from its right to its left.
Mask leaves_by(const Post& from, const Post& to) {
    return hn::And(hn::Le(from.left_m, hn::Zero(tag)), hn::Gt(to.left_m, hn::Zero(tag)));
}

struct Bundle {
    Lanes x, y;  ///< Unit vectors, in world axes.
    Point2 from_m;
    /// Each range is the first over the second, which leaves one division for the end.
    Lanes area_m2 = hn::Zero(tag);
    Lanes across_m = hn::Set(tag, 1);

    [[nodiscard]] Post post(Point2 point_m) const {
        const Vec2 at_m{static_cast<float>(point_m.x - from_m.x), static_cast<float>(point_m.y - from_m.y)};
        return {at_m, x * hn::Set(tag, at_m.y) - y * hn::Set(tag, at_m.x)};
    }

    void stop(Mask rays, float its_area_m2, Lanes its_across_m) {
        area_m2 = hn::IfThenElse(rays, hn::Set(tag, its_area_m2), area_m2);
        across_m = hn::IfThenElse(rays, its_across_m, across_m);
    }

    void stop_at_edge(Mask going, const Post& from, const Post& to) {
        stop(hn::And(going, leaves_by(from, to)), from.at_m.x * to.at_m.y - from.at_m.y * to.at_m.x,
             to.left_m - from.left_m);
    }

    /// Takes the rays that are `going` from one cut through those that `next_cut` gives.
    HWY_INLINE void walk(Mask going, Post right, Post left, float horizon_m, std::size_t cuts,
                         auto next_cut) {
        for (; cuts > 0 && !hn::AllFalse(tag, going); --cuts) {
            const Course::Cut cut = next_cut();
            const Post far_right = post(cut.right_m);
            const Post far_left = post(cut.left_m);
            stop_at_edge(going, right, far_right);
            stop_at_edge(going, far_left, left);
            going = hn::And(going, leaves_by(far_right, far_left));
            right = far_right;
            left = far_left;
            if (right.at_m.x * right.at_m.x + right.at_m.y * right.at_m.y > horizon_m * horizon_m) break;
        }
        stop(going, horizon_m, hn::Set(tag, 1));
    }
};

}  // namespace

void Course::cast(const Fan& fan, std::span<float> ranges_m) const {
    const Lanes cosine = hn::Set(tag, static_cast<float>(fan.heading.x));
    const Lanes sine = hn::Set(tag, static_cast<float>(fan.heading.y));
    // Once one end of a cut is this far off, all of it is out of reach.
    const float horizon_m = fan.reach_m + longest_cut_m_;
    for (std::size_t first = 0; first < ranges_m.size(); first += hn::Lanes(tag)) {
        const Lanes ahead = hn::LoadU(tag, &fan.ahead[first]);
        const Lanes leftward = hn::LoadU(tag, &fan.left[first]);
        Bundle bundle{ahead * cosine - leftward * sine, ahead * sine + leftward * cosine, fan.from_m};
        const Post right = bundle.post(cuts_[fan.section].right_m);
        const Post left = bundle.post(cuts_[fan.section].left_m);

        bundle.walk(hn::Eq(cosine, cosine), right, left, horizon_m, cuts_.size(),
                    [&, cut = fan.section]() mutable { return cuts_[cut = after(cut)]; });
        // Seen from the other way, the edges change places.
        // NOLINTNEXTLINE(readability-suspicious-call-argument)
        bundle.walk(leaves_by(left, right), left, right, horizon_m, cuts_.size(),
                    [&, cut = fan.section]() mutable {
                        cut = before(cut);
                        return Cut{cuts_[cut].left_m, cuts_[cut].right_m};
                    });

        const Lanes range_m =
            hn::Min(hn::Max(bundle.area_m2 / bundle.across_m, hn::Zero(tag)), hn::Set(tag, fan.reach_m));
        if (first + hn::Lanes(tag) <= ranges_m.size()) {
            hn::StoreU(range_m, tag, &ranges_m[first]);
        } else {
            std::array<float, ray_padding> rest{};
            hn::StoreU(range_m, tag, rest.data());
            std::copy_n(rest.begin(), ranges_m.size() - first, &ranges_m[first]);
        }
    }
}

}  // namespace camber::python
