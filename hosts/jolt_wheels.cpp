// Finds the ground under wheels, among Jolt's bodies.

#include "camber/hosts/jolt.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace camber {
namespace {

/// Of a round wheel, over its radius.
constexpr float wheel_half_width = 0.25f;

/// The nearest ground that a wheel has met so far. Places are from where it starts.
struct Touch {
    JPH::RVec3 from_m;
    JPH::Vec3 down;
    float fraction = 1;
    const JPH::Body* body = nullptr;
    JPH::SubShapeID part{};
    JPH::Vec3 point_m = JPH::Vec3::sZero();
    JPH::Vec3 normal = JPH::Vec3::sZero();

    /// Tells whether it was taken.
    bool offer(const JPH::Body& other, JPH::SubShapeID its_part, float at, JPH::Vec3Arg at_m,
               JPH::Vec3Arg its_normal) {
        if (at >= fraction || -its_normal.Dot(down) <= least_ground_cosine) return false;
        *this = {from_m, down, at, &other, its_part, at_m, its_normal};
        return true;
    }
};

class RayCaster final : public JPH::CastRayCollector {
public:
    RayCaster(Touch& touch, const JPH::Body& body, JPH::Vec3Arg sweep_m)
        : touch_(touch),
          body_(body),
          sweep_m_(sweep_m),
          to_body_(body.GetInverseCenterOfMassTransform()),
          ray_{JPH::Vec3(to_body_ * touch.from_m), to_body_.Multiply3x3(sweep_m)} {}

    void cast() {
        JPH::RayCastSettings settings;
        settings.mTreatConvexAsSolid = false;  // Or a crate that overlaps the wheel would lift the car.
        body_.GetShape()->CastRay(ray_, settings, {}, *this);
    }

    void AddHit(const JPH::RayCastResult& hit) override {
        const JPH::Vec3 normal =
            body_.GetShape()->GetSurfaceNormal(hit.mSubShapeID2, ray_.GetPointOnRay(hit.mFraction));
        if (touch_.offer(body_, hit.mSubShapeID2, hit.mFraction, sweep_m_ * hit.mFraction,
                         to_body_.Multiply3x3Transposed(normal))) {
            UpdateEarlyOutFraction(hit.mFraction);
        }
    }

private:
    Touch& touch_;
    const JPH::Body& body_;
    JPH::Vec3 sweep_m_;
    JPH::RMat44 to_body_;
    JPH::RayCast ray_;
};

class WheelCaster final : public JPH::CastShapeCollector {
public:
    WheelCaster(Touch& touch, const JPH::Body& body) : touch_(touch), body_(body) {}

    void cast(const JPH::ShapeCast& wheel) {
        JPH::ShapeCastSettings settings;
        settings.mReturnDeepestPoint = true;
        settings.mUseShrunkenShapeAndConvexRadius = true;  // Or a normal is now and then nonsense.
        JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
            wheel, settings, body_.GetShape(), JPH::Vec3::sOne(), {},
            body_.GetCenterOfMassTransform().PostTranslated(-touch_.from_m).ToMat44(), {}, {}, *this);
    }

    void AddHit(const JPH::ShapeCastResult& hit) override {
        // A cast's normal is off by a degree or so, which on a flat face would be felt as a rough road.
        constexpr float on_face_cosine = 0.998f;
        const JPH::Vec3 cast = -hit.mPenetrationAxis.NormalizedOr(touch_.down);
        const JPH::Vec3 face =
            body_.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, touch_.from_m + hit.mContactPointOn2);
        if (touch_.offer(body_, hit.mSubShapeID2, hit.mFraction, hit.mContactPointOn2,
                         face.Dot(cast) > on_face_cosine ? face : cast)) {
            UpdateEarlyOutFraction(hit.GetEarlyOutFraction());
        }
    }

private:
    Touch& touch_;
    const JPH::Body& body_;
};

class NeighborSearch final : public JPH::CollideShapeBodyCollector {
public:
    NeighborSearch(const JPH::BodyLockInterface& bodies, const JPH::Body* own,
                   std::vector<const JPH::Body*>& found)
        : bodies_(bodies), own_(own), found_(found) {}

    void AddHit(const JPH::BodyID& id) override {
        const JPH::Body* body = bodies_.TryGetBody(id);
        if (body == nullptr || body == own_ || body->IsSensor() || !body->IsRigidBody()) return;
        if (own_ == nullptr || own_->GetCollisionGroup().CanCollide(body->GetCollisionGroup()))
            found_.push_back(body);
    }

private:
    const JPH::BodyLockInterface& bodies_;
    const JPH::Body* own_;
    std::vector<const JPH::Body*>& found_;
};

float inverse_mass_at(const JPH::Body& body, JPH::RVec3Arg point_m, JPH::Vec3Arg direction) {
    if (!body.IsDynamic()) return 0;
    const JPH::Vec3 lever_m = JPH::Vec3(point_m - body.GetCenterOfMassPosition()).Cross(direction);
    return body.GetMotionProperties()->GetInverseMass() +
           lever_m.Dot(body.GetInverseInertia().Multiply3x3(lever_m));
}

}  // namespace

JPH::RefConst<JPH::Shape> JoltHost::make_unit_wheel() {
    return new JPH::CylinderShape(wheel_half_width, 1, wheel_half_width / 2);
}

void JoltHost::find_neighbors(std::span<const WheelQuery> queries) {
    JPH::AABox box;
    for (const WheelQuery& query : queries) {
        const JPH::Vec3 from_m(axes_.to_jolt(query.from_m));
        const JPH::Vec3 to_m = from_m + axes_.to_jolt(query.down) * (query.reach_m - query.radius_m);
        const JPH::Vec3 margin_m = JPH::Vec3::sReplicate(query.radius_m * (1 + wheel_half_width));
        box.Encapsulate(
            JPH::AABox(JPH::Vec3::sMin(from_m, to_m) - margin_m, JPH::Vec3::sMax(from_m, to_m) + margin_m));
    }
    const JPH::Body* own = look_up(adoptee() ? adoptee()->id : body(queries[0].vehicle));
    const JPH::ObjectLayer layer = own ? own->GetObjectLayer() : layer_;
    neighbors_.clear();
    NeighborSearch search(physics_.GetBodyLockInterfaceNoLock(), own, neighbors_);
    physics_.GetBroadPhaseQuery().CollideAABox(box, search, physics_.GetDefaultBroadPhaseLayerFilter(layer),
                                               physics_.GetDefaultLayerFilter(layer));
    // The search's order depends on the tree's history, and a tie must fall the same way after a rollback.
    std::ranges::sort(neighbors_, {}, [](const JPH::Body* each) { return each->GetID().GetIndex(); });
}

WheelGround JoltHost::ground_under(const WheelQuery& query) const {
    Touch touch{axes_.to_jolt(query.from_m), axes_.to_jolt(query.down)};
    const JPH::Vec3 sweep_m = touch.down * (query.reach_m - query.radius_m);
    if (query.radius_m == 0) {
        for (const JPH::Body* neighbor : neighbors_) RayCaster(touch, *neighbor, sweep_m).cast();
    } else {
        const JPH::Vec3 axle = axes_.to_jolt(query.axle);
        const JPH::Mat44 stance(JPH::Vec4(axle.Cross(touch.down), 0), JPH::Vec4(axle, 0),
                                JPH::Vec4(touch.down, 0), JPH::Vec4(0, 0, 0, 1));
        const JPH::ShapeCast wheel(unit_wheel_, JPH::Vec3::sReplicate(query.radius_m), stance, sweep_m);
        for (const JPH::Body* neighbor : neighbors_) WheelCaster(touch, *neighbor).cast(wheel);
    }
    if (touch.body == nullptr) return {};

    const JPH::Body& ground = *touch.body;
    const JPH::RVec3 point_m = touch.from_m + touch.point_m;
    return {.found = true,
            .movable = !ground.IsStatic(),
            .point_m = axes_.point_from(point_m),
            .normal = axes_.vector_from(touch.normal),
            .velocity_mps = axes_.vector_from(ground.GetPointVelocity(point_m)),
            .inverse_mass = inverse_mass_at(ground, point_m, touch.normal),
            .surface = options_.surface_of
                           ? options_.surface_of(ground, *ground.GetShape()->GetMaterial(touch.part))
                           : default_road,
            .body = ground.GetID().GetIndexAndSequenceNumber()};
}

void JoltHost::find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) {
    for_each_vehicle(queries, answers, [&](auto its_queries, auto its_answers) {
        find_neighbors(its_queries);
        for (std::size_t i = 0; i < its_queries.size(); ++i) its_answers[i] = ground_under(its_queries[i]);
    });
}

}  // namespace camber
