#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <deque>
#include <vector>

#include "peers.h"

// Here x is left, y is up and z is forward.

namespace camber::bench {
namespace {

btVector3 to_bullet(Triple v) {
    return {static_cast<btScalar>(v.left), static_cast<btScalar>(v.up), static_cast<btScalar>(v.forward)};
}
Triple from_bullet(const btVector3& v) { return {v.z(), v.x(), v.y()}; }

btRaycastVehicle::btVehicleTuning bullet_tuning() {
    using namespace reference_car;
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = stiffness_n_per_m / mass_kg;  // Bullet multiplies these by the mass.
    tuning.m_suspensionCompression = tuning.m_suspensionDamping = damping_ns_per_m / mass_kg;
    tuning.m_maxSuspensionTravelCm = 100 * travel_m;
    tuning.m_maxSuspensionForce = 1e9f;
    tuning.m_frictionSlip = 1;
    return tuning;
}

class BulletFleet final : public Fleet {
public:
    explicit BulletFleet(const Land& land) : Fleet(land.kind()) {
        world_.setGravity(to_bullet(land.gravity()));
        world_.setForceUpdateAllAabbs(false);
        add_fixed(ground_of(land), {0, 0, 0});
        if (land.kind() == GroundKind::arena) add_walls(land.arena_half_width_m());
        for (std::size_t i = 0; i < land.car_count(); ++i) add_car(land.start(i), land);
    }

    [[nodiscard]] std::size_t size() const override { return cars_.size(); }
    [[nodiscard]] Triple position_m(std::size_t index) const override {
        return from_bullet(cars_[index].getRigidBody()->getCenterOfMassPosition());
    }
    [[nodiscard]] Triple velocity_mps(std::size_t index) const override {
        return from_bullet(cars_[index].getRigidBody()->getLinearVelocity());
    }

private:
    std::unique_ptr<btCollisionShape> ground_of(const Land& land) {
        if (land.is_level()) return std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0);
        const LandMesh mesh = land.mesh();
        if (land.kind() == GroundKind::heightfield) {
            heights_m_ = mesh.heights_m();
            const auto side = static_cast<int>(land.side());
            auto field = std::make_unique<btHeightfieldTerrainShape>(side, side, heights_m_.data(), -0.2f,
                                                                     0.2f, 1, false);
            field->setLocalScaling({land.cell_m(), 1, land.cell_m()});
            field->buildAccelerator();
            return field;
        }
        const auto vertex = [&](std::uint32_t index) { return to_bullet(mesh.vertices_m[index]); };
        for (const auto& [a, b, c] : mesh.triangles) triangles_.addTriangle(vertex(a), vertex(b), vertex(c));
        return std::make_unique<btBvhTriangleMeshShape>(&triangles_, true);
    }

    btRigidBody& add_body(btCollisionShape& shape, float mass_kg, const btTransform& pose) {
        btVector3 inertia_kgm2(0, 0, 0);
        if (mass_kg > 0) shape.calculateLocalInertia(mass_kg, inertia_kgm2);
        btRigidBody::btRigidBodyConstructionInfo definition(mass_kg, nullptr, &shape, inertia_kgm2);
        definition.m_startWorldTransform = pose;
        world_.addRigidBody(&bodies_.emplace_back(definition));
        return bodies_.back();
    }

    void add_fixed(std::unique_ptr<btCollisionShape> shape, const btVector3& at_m) {
        add_body(*shapes_.emplace_back(std::move(shape)), 0, btTransform(btQuaternion::getIdentity(), at_m));
    }

    void add_walls(float half_width_m) {
        for (const float side_m : {half_width_m + 1, -half_width_m - 1}) {
            add_fixed(std::make_unique<btBoxShape>(btVector3(1, 3, half_width_m)), {side_m, 0, 0});
            add_fixed(std::make_unique<btBoxShape>(btVector3(half_width_m, 3, 1)), {0, 0, side_m});
        }
    }

    void add_car(const GridStart& start, const Land& land) {
        using namespace reference_car;
        const btQuaternion heading({0, 1, 0}, start.heading_rad);
        const btVector3 at_m(start.place.left_m, land.height_m(start.place) + center_of_mass_height_m,
                             start.place.forward_m);
        btRigidBody& body = add_body(chassis_, mass_kg, btTransform(heading, at_m));
        body.setActivationState(DISABLE_DEACTIVATION);
        body.setLinearVelocity(quatRotate(heading, {0, 0, start.speed_mps}));

        btRaycastVehicle& vehicle = cars_.emplace_back(bullet_tuning(), &body, &rays_);
        vehicle.setCoordinateSystem(0, 1, 2);
        for (const WheelPlace place : wheels) {
            vehicle
                .addWheel({place.left_m, mount_up_m, place.forward_m}, {0, -1, 0}, {-1, 0, 0},
                          spring_length_m, wheel_radius_m, bullet_tuning(), place.is_front())
                .m_rollInfluence = 1;
        }
        world_.addAction(&vehicle);
    }

    void step(float dt_s) override {
        using namespace reference_car;
        for (std::size_t i = 0; i < cars_.size(); ++i) {
            const auto [throttle, steer_rad, brake] = input(i);
            for (const int front : {0, 1}) cars_[i].setSteeringValue(steer_rad, front);
            for (const int rear : {2, 3}) cars_[i].applyEngineForce(throttle * drive_force_n / 2, rear);
            const float brake_ns = brake * wheel_brake_torque_nm / wheel_radius_m * dt_s;
            for (const int wheel : {0, 1, 2, 3}) cars_[i].setBrake(brake_ns, wheel);
        }
        world_.stepSimulation(dt_s, 0);
    }

    // The world is declared after all that it uses, and so goes first.
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    std::vector<float> heights_m_;
    btTriangleMesh triangles_;
    btBoxShape chassis_{
        btVector3(reference_car::width_m, reference_car::box_height_m, reference_car::length_m) / 2};
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::deque<btRigidBody> bodies_;
    std::deque<btRaycastVehicle> cars_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
    btDefaultVehicleRaycaster rays_{&world_};
};

}  // namespace

std::unique_ptr<Fleet> make_bullet_fleet(const Land& land) { return std::make_unique<BulletFleet>(land); }

}  // namespace camber::bench
