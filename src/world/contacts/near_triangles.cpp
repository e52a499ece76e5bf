#include "world/contacts/near_triangles.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace camber {
namespace {

std::optional<Layer> layer_under(const ContactBody& body, const Terrain& terrain) {
    if (!body.flat()) return {};
    const std::optional<Layer> layer = terrain.layer_at(body.place_m(), body.position_m());
    const bool hangs =
        layer && (body.position_m().z - layer->height_m) * layer->normal.z > 2 * body.ride_height_m();
    return hangs ? std::nullopt : layer;
}

}  // namespace

HullFrame::HullFrame(const ContactBody& body, double elapsed_s, const std::optional<Layer>& layer)
    : body_(body), elapsed_s_(elapsed_s) {
    const Point3 up = layer ? as<double>(layer->normal) : Point3{};
    if (up.z >= least_floor_cosine) slope_ = {-up.x / up.z, -up.y / up.z, 0};
}

Box HullFrame::region_of(const Box& own) const {
    Point3 middle_m = body_.axes().to_world(body_.box_center_m() + (own.min_m + own.max_m) * 0.5);
    Point3 reach_m = body_.extents_m((own.max_m - own.min_m) * 0.5);
    middle_m.z += dot(middle_m, slope_);
    reach_m.z += dot(reach_m, abs(slope_));
    return Box::around(body_.position_m() + middle_m, reach_m);
}

bool HullFrame::bring_in(const Facet& facet, const Box& own, NearTriangle& near) const {
    Corners corners_m;
    for (std::size_t k = 0; k < 3; ++k) {
        Point3 arm_m = facet.corners_m[k] - body_.position_m();
        if (facet.deck) arm_m = arm_m + as<double>(facet.deck->velocity_at(facet.corners_m[k])) * elapsed_s_;
        arm_m.z -= arm_m.x * slope_.x + arm_m.y * slope_.y;
        corners_m[k] = body_.axes().to_local(arm_m) - body_.box_center_m();
    }
    const Box bounds = bounds_of(corners_m);
    const bool moves = facet.deck != nullptr && facet.deck->moves();
    if (!moves && !bounds.overlaps(own)) return false;

    const Point3 front = area_normal(corners_m);
    const double offset = dot(front, corners_m[0] - (own.min_m + own.max_m) * 0.5);
    if (!moves && 2 * std::abs(offset) > dot(abs(front), own.max_m - own.min_m)) return false;
    const bool from_behind = dot(front, corners_m[0] + body_.box_center_m()) > 0;
    // The far faces of a platform are hidden by the near ones.
    if (from_behind && facet.deck) return false;
    if (from_behind) std::swap(corners_m[1], corners_m[2]);
    near = {facet,
            {body_.box_half_m(), body_.skin_m(), corners_m, front * ((from_behind ? -1 : 1) / length(front))},
            bounds,
            from_behind};
    return true;
}

NearTriangles::NearTriangles(const Terrain& terrain, const ContactBody& body, double elapsed_s)
    : terrain_(terrain), body_(body), frame_(body, elapsed_s, layer_under(body, terrain)) {}

bool NearTriangles::covers(const Box& own) const {
    const Box both = covered_.joined(own);
    return both.min_m == covered_.min_m && both.max_m == covered_.max_m;
}

void NearTriangles::gather(const Box& own) {
    // A contact changes the hull's path, but seldom by more than this.
    const Point3 slack_m = Point3{1, 1, 1} * (3 * body_.skin_m());
    covered_ = {own.min_m - slack_m, own.max_m + slack_m};
    count_ = 0;
    terrain_.for_each_obstacle(frame_.region_of(covered_), body_.flat(), [&](const Facet& facet) {
        if (count_ <= kept_.size() &&
            frame_.bring_in(facet, covered_, kept_[std::min(count_, kept_.size() - 1)]))
            ++count_;
    });
}

double room_below_m(const Terrain& terrain, double elapsed_s, const ContactBody& body, const Layer& layer,
                    double drop_m) {
    const HullFrame frame(body, elapsed_s, layer);
    const Point3 move_m{0, 0, -drop_m};
    const Box path = Box::around({}, body.box_half_m()).joined(Box::around(move_m, body.box_half_m()));
    const Box region = frame.region_of(path);
    std::optional<double> first_share;
    const auto meet = [&](const Facet& facet) {
        NearTriangle near;
        const std::optional share =
            frame.bring_in(facet, path, near) ? near.pair.core_hits({}, move_m) : std::nullopt;
        if (share) first_share = std::min(*share, first_share.value_or(1));
    };
    terrain.for_each_obstacle(region, true, meet);
    if (!first_share) return drop_m;
    terrain.for_each_obstacle(region, false, meet);
    return std::max(*first_share * drop_m - body.belly_height_m() - body.skin_m() / 2, 0.0);
}

}  // namespace camber
