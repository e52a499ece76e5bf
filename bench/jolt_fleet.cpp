// Jolt wants this header before its others.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "camber/hosts/jolt.h"
#include "peers.h"

// In Jolt x is left, y is up and z is forward.

namespace camber::bench {
namespace {

namespace car = reference_car;

constexpr JPH::ObjectLayer ground_layer = 0;
constexpr JPH::ObjectLayer car_layer = 1;
constexpr JPH::ObjectLayer ground_only_layer = 2;
constexpr JPH::uint object_layer_count = 3;
constexpr JPH::uint tree_count = 2;

JPH::Vec3 to_jolt(Triple v) {
    return {static_cast<float>(v.left), static_cast<float>(v.up), static_cast<float>(v.forward)};
}
Triple from_jolt(JPH::Vec3 v) { return {v.GetZ(), v.GetX(), v.GetY()}; }

struct Registration {
    Registration() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
};

void register_once() { static const Registration once; }

/// The filter reads the two tables when it is built, so they are filled first.
struct Layers {
    Layers() {
        trees.MapObjectToBroadPhaseLayer(ground_layer, JPH::BroadPhaseLayer(0));
        trees.MapObjectToBroadPhaseLayer(car_layer, JPH::BroadPhaseLayer(1));
        trees.MapObjectToBroadPhaseLayer(ground_only_layer, JPH::BroadPhaseLayer(1));
        pairs.EnableCollision(car_layer, ground_layer);
        pairs.EnableCollision(car_layer, car_layer);
        pairs.EnableCollision(ground_only_layer, ground_layer);
    }

    JPH::BroadPhaseLayerInterfaceTable trees{object_layer_count, tree_count};
    JPH::ObjectLayerPairFilterTable pairs{object_layer_count};
};

JPH::Ref<JPH::WheelSettings> wheel_settings(car::WheelPlace place, JoltSetup setup) {
    auto* wheel = new JPH::WheelSettingsWV;
    wheel->mPosition = JPH::Vec3(place.left_m, car::mount_up_m, place.forward_m);
    wheel->mSuspensionMinLength = car::spring_length_m - car::travel_m;
    wheel->mSuspensionMaxLength = car::spring_length_m;
    wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, car::stiffness_n_per_m,
                                car::damping_ns_per_m};
    wheel->mRadius = car::wheel_radius_m;
    wheel->mWidth = 0.2f;
    wheel->mInertia = car::wheel_inertia_kgm2;
    wheel->mAngularDamping = 0;
    wheel->mMaxSteerAngle = place.is_front() ? 1 : 0;  // So that the steering input is in radians.
    wheel->mMaxBrakeTorque = car::wheel_brake_torque_nm;
    for (JPH::LinearCurve* curve : {&wheel->mLongitudinalFriction, &wheel->mLateralFriction}) {
        for (auto& point : curve->mPoints)
            point.mY = setup == JoltSetup::stock ? std::min(point.mY, 1.0f) : 1;
    }
    return wheel;
}

JPH::VehicleConstraintSettings vehicle_settings(JoltSetup setup) {
    JPH::VehicleConstraintSettings settings;
    for (const car::WheelPlace place : car::wheels) settings.mWheels.push_back(wheel_settings(place, setup));

    auto* controller = new JPH::WheeledVehicleControllerSettings;
    controller->mEngine.mMaxTorque = car::engine_torque_nm;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 2;
    controller->mDifferentials[0].mRightWheel = 3;
    settings.mController = controller;
    return settings;
}

JPH::Ref<JPH::Shape> shape_of(const Land& land) {
    if (land.is_level()) return new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0));
    const LandMesh mesh = land.mesh();
    if (land.kind() == GroundKind::heightfield) {
        const JPH::Vec3 corner_m = to_jolt({mesh.vertices_m[0].forward, mesh.vertices_m[0].left, 0});
        const JPH::Vec3 scale(land.cell_m(), 1, land.cell_m());
        return JPH::HeightFieldShapeSettings(mesh.heights_m().data(), corner_m, scale, land.side())
            .Create()
            .Get();
    }
    JPH::VertexList vertices;
    for (const Triple vertex_m : mesh.vertices_m) to_jolt(vertex_m).StoreFloat3(&vertices.emplace_back());
    JPH::IndexedTriangleList triangles;
    for (const auto& [a, b, c] : mesh.triangles) triangles.emplace_back(a, b, c, 0);
    return JPH::MeshShapeSettings(vertices, triangles).Create().Get();
}

class BufferRecorder final : public JPH::StateRecorder {
public:
    BufferRecorder& rewound() {
        at_ = 0;
        return *this;
    }
    void WriteBytes(const void* data, std::size_t size) override {
        if (at_ + size > bytes_.size()) bytes_.resize(2 * (at_ + size));
        std::memcpy(&bytes_[at_], data, size);
        at_ += size;
    }
    void ReadBytes(void* data, std::size_t size) override {
        std::memcpy(data, &bytes_[at_], size);
        at_ += size;
    }
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }

private:
    std::vector<std::byte> bytes_;
    std::size_t at_ = 0;
};

/// The ground and the walls.
class JoltWorld {
public:
    JoltWorld(JoltSetup setup, const Land& land) {
        const auto cars = static_cast<JPH::uint>(land.car_count());
        system_.Init(cars + 8, 0, 8 * cars + 64, 4 * cars + 64, layers_.trees, filter_, layers_.pairs);
        system_.SetGravity(to_jolt(land.gravity()));
        if (setup == JoltSetup::tuned) {
            JPH::PhysicsSettings solver;
            solver.mNumVelocitySteps = 2;
            solver.mNumPositionSteps = 1;
            system_.SetPhysicsSettings(solver);
        }
        add_fixed(shape_of(land), JPH::RVec3::sZero(), 1);  // The default friction would cut the tires' grip.
        if (land.kind() == GroundKind::arena) add_walls(land.arena_half_width_m());
    }

    [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }

    void step(float dt_s) {
        if (system_.Update(dt_s, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
            throw std::runtime_error("Jolt ran out of room for contacts");
        }
    }

private:
    void add_fixed(const JPH::Shape* shape, JPH::RVec3 position, float friction) {
        JPH::BodyCreationSettings body(shape, position, JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                       ground_layer);
        body.mFriction = friction;
        system_.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }

    void add_walls(float half_width_m) {
        constexpr float friction = 0.2f;
        for (const float side_m : {half_width_m + 1, -half_width_m - 1}) {
            add_fixed(new JPH::BoxShape(JPH::Vec3(1, 3, half_width_m)), JPH::RVec3(side_m, 0, 0), friction);
            add_fixed(new JPH::BoxShape(JPH::Vec3(half_width_m, 3, 1)), JPH::RVec3(0, 0, side_m), friction);
        }
    }

    Layers layers_;
    JPH::ObjectVsBroadPhaseLayerFilterTable filter_{layers_.trees, tree_count, layers_.pairs,
                                                    object_layer_count};
    JPH::TempAllocatorImpl scratch_{64 << 20};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
};

class JoltVenue final : public Venue {
public:
    explicit JoltVenue(const Land& land) : world_(JoltSetup::stock, land) {}

    [[nodiscard]] Host& host() override { return host_; }
    void step(float dt_s) override { world_.step(dt_s); }

private:
    JoltWorld world_;
    JoltHost host_{world_.system(), car_layer};
};

class JoltFleet final : public RewindableFleet {
public:
    JoltFleet(JoltSetup setup, const Land& land)
        : RewindableFleet(land.kind()),
          world_(setup, land),
          settings_(vehicle_settings(setup)),
          tester_(
              new JPH::VehicleCollisionTesterRay(setup == JoltSetup::tuned ? ground_only_layer : car_layer)) {
        for (std::size_t i = 0; i < land.car_count(); ++i) add_car(land.start(i), land);
        system_.OptimizeBroadPhase();
    }

    [[nodiscard]] std::size_t size() const override { return cars_.size(); }
    [[nodiscard]] Triple position_m(std::size_t index) const override {
        return from_jolt(cars_[index]->GetVehicleBody()->GetCenterOfMassPosition());
    }
    [[nodiscard]] Triple velocity_mps(std::size_t index) const override {
        return from_jolt(cars_[index]->GetVehicleBody()->GetLinearVelocity());
    }

    void save(JoltRecorder recorder) override {
        if (recorder == JoltRecorder::buffer) {
            system_.SaveState(buffer_.rewound());
        } else {
            stream_.Clear();
            system_.SaveState(stream_);
        }
    }
    void restore(JoltRecorder recorder) override {
        stream_.Rewind();
        const bool restored = recorder == JoltRecorder::buffer ? system_.RestoreState(buffer_.rewound())
                                                               : system_.RestoreState(stream_);
        if (!restored) throw std::runtime_error("Jolt could not restore its state");
    }

private:
    void add_car(const GridStart& start, const Land& land) {
        const GridPlace place = start.place;
        const JPH::Quat heading = JPH::Quat::sRotation(JPH::Vec3::sAxisY(), start.heading_rad);
        JPH::BodyCreationSettings definition(
            chassis_,
            JPH::RVec3(place.left_m, land.height_m(place) + car::center_of_mass_height_m, place.forward_m),
            heading, JPH::EMotionType::Dynamic, car_layer);
        definition.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        definition.mMassPropertiesOverride.mMass = car::mass_kg;
        definition.mLinearDamping = 0;
        definition.mAngularDamping = 0;
        definition.mAllowSleeping = false;
        definition.mLinearVelocity = heading * JPH::Vec3(0, 0, start.speed_mps);
        JPH::Body* body = system_.GetBodyInterface().CreateBody(definition);
        system_.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);

        JPH::VehicleConstraint* vehicle = cars_.emplace_back(new JPH::VehicleConstraint(*body, settings_));
        vehicle->SetVehicleCollisionTester(tester_);
        for (JPH::Wheel* wheel : vehicle->GetWheels()) {
            wheel->SetAngularVelocity(start.speed_mps / car::wheel_radius_m);
        }
        system_.AddConstraint(vehicle);
        system_.AddStepListener(vehicle);
    }

    void step(float dt_s) override {
        for (std::size_t i = 0; i < cars_.size(); ++i) {
            const auto [throttle, steer_rad, brake] = input(i);
            auto* controller = static_cast<JPH::WheeledVehicleController*>(cars_[i]->GetController());
            controller->SetDriverInput(throttle, -steer_rad, brake, 0);
        }
        world_.step(dt_s);
    }

    JoltWorld world_;
    JPH::PhysicsSystem& system_ = world_.system();
    JPH::RefConst<JPH::Shape> chassis_ =
        new JPH::BoxShape(JPH::Vec3(car::width_m, car::box_height_m, car::length_m) / 2);
    JPH::VehicleConstraintSettings settings_;
    JPH::Ref<JPH::VehicleCollisionTester> tester_;
    std::vector<JPH::Ref<JPH::VehicleConstraint>> cars_;
    JPH::StateRecorderImpl stream_;
    BufferRecorder buffer_;
};

}  // namespace

std::unique_ptr<RewindableFleet> make_jolt_fleet(JoltSetup setup, const Land& land) {
    register_once();
    return std::make_unique<JoltFleet>(setup, land);
}

std::unique_ptr<Venue> make_jolt_venue(const Land& land) {
    register_once();
    return std::make_unique<JoltVenue>(land);
}

}  // namespace camber::bench
