#include "camber/levels/car_model.h"

#include "camber/world.h"
#include "level_files.h"

namespace camber::test {
namespace {

/// A body of 1.6 x 1 x 4 over wheels of radius 0.4, at x = ±0.8 and z = 1.5 and -1. The wheels hang from a
/// node that is moved and scaled.
std::string car_nodes(const std::vector<std::string>& wheels) {
    std::string nodes = R"({"children": [1, 2]},
        {"name": "body", "mesh": 0, "translation": [0, 0.7, 0.25], "scale": [0.8, 0.5, 2]},
        {"name": "Wheels", "translation": [0, 0.4, 0], "scale": [0.1, 0.1, 0.1], "children": [3, 4, 5, 6]})";
    const std::vector<std::string> places{"-8, 0, -10", "8, 0, 15", "8, 0, -10", "-8, 0, 15"};
    for (std::size_t i = 0; i < 4; ++i)
        nodes += R"(, {"mesh": 0, "scale": [1, 4, 4], "name": ")" + wheels[i] + R"(", "translation": [)" +
                 places[i] + "]}";
    return nodes;
}

std::vector<std::string> wheel_names(const CarModel& model) {
    std::vector<std::string> names;
    for (const WheelNode& wheel : model.wheels) names.push_back(wheel.name);
    return names;
}

Point3 place(const NodePose& node, Point3 local) {
    const Vec3 scaled{static_cast<float>(local.x) * node.scale.x, static_cast<float>(local.y) * node.scale.y,
                      static_cast<float>(local.z) * node.scale.z};
    return point_on({node.translation, node.rotation}, scaled);
}

class CarModelFile : public LevelFiles {
public:
    Result<CarModel> load(const std::vector<std::string>& wheels, const CarModelOptions& options = {}) const {
        return load_car_model(write("car.glb", glb(car_nodes(wheels))), options);
    }

    std::vector<std::string> usual{"Wheel.RR", "WHEEL_FL", "tyre-rl", "WheelFR"};
};

TEST_F(CarModelFile, MeasuresAxlesHullAndOrigin) {
    const CarModel model =
        *load(usual, {.car = {.front_weight_fraction = 0.6f, .center_of_mass_height_m = 0.9f}, .scale = 2});
    EXPECT_THAT(wheel_names(model), testing::ElementsAre("WHEEL_FL", "WheelFR", "tyre-rl", "Wheel.RR"));
    const Car car = *complete(model.car);
    EXPECT_NEAR(*car.wheelbase_m, 5, 1e-5);
    EXPECT_NEAR(*car.axles[1].track_m, 3.2, 1e-5);
    EXPECT_NEAR(*car.axles[0].wheels.radius_m, 0.8, 1e-5);
    EXPECT_THAT((Point3{*car.body.length_m, *car.body.width_m, *car.body.height_m}), is_near({8, 3.2, 2.4}));
    EXPECT_NEAR(*car.body.ground_clearance_m, 0.4, 1e-5);
    EXPECT_THAT(point_on({}, car.body.origin_m), is_near({-1, 0, -0.9}));
}

TEST_F(CarModelFile, FacesTheWayOfTheWheelsThatAreNamedFront) {
    const CarModel model = *load({"wheel front a", "wheel b", "wheel front c", "wheel d"});
    EXPECT_EQ(model.axes.forward, godot_axes.forward);
    EXPECT_THAT(wheel_names(model),
                testing::ElementsAre("wheel front a", "wheel front c", "wheel d", "wheel b"));
}

TEST_F(CarModelFile, WheelsWithOtherNamesAreListed) {
    const std::vector<std::string> names{"a", "b", "c", "d"};
    EXPECT_THAT(message_of(load(names)), mentions("car.glb", "0 wheels", "wheel_nodes", R"("c" "d")"));
    EXPECT_THAT(wheel_names(*load(names, {.wheel_nodes = {"A", "B", "C", "D"}})),
                testing::ElementsAre("b", "d", "c", "a"));
    EXPECT_THAT(message_of(load(names, {.wheel_nodes = {"a", "b", "c", "e"}})), mentions("no node \"e\""));
    EXPECT_THAT(message_of(load(usual, {.scale = 100})), mentions("car.glb", "scale"));
}

TEST_F(CarModelFile, PosedNodesLandOnTheSimulatedWheels) {
    const CarModel model = *load(usual, {.scale = 0.8});
    World world;
    const VehicleId id = *world.spawn(model.car, {.position_m = {30, 7}, .heading_rad = 1});
    world.set_controls(id, {.throttle = 0.4f, .steer = 0.6f});
    for (int step = 0; step < 100; ++step) world.step(1.0f / 60);

    const NodePose parent{.translation = {0, 0.4, 0}, .scale = {0.1f, 0.1f, 0.1f}};
    const std::vector<Wheel> wheels = *world.wheels(id);
    for (const EngineAxes& scene : {model.axes, godot_axes, unity_axes}) {
        const NodePose body = body_pose(model, *world.pose(id), scene);
        for (std::size_t i = 0; i < 4; ++i) {
            // A corner of the wheel's mesh: at its left, top and front.
            const Point3 drawn =
                place(body, place(parent, place(wheel_pose(model.wheels[i], wheels[i]), {1, 1, 1})));
            EXPECT_THAT(from_engine(scene, drawn),
                        is_near(point_on(wheels[i].pose, {0.32f, 0.08f, 0.32f}), 1e-3));
        }
    }
}

TEST_F(RealLevels, TheKenneyTruckSitsOnItsWheels) {
    const CarModel model = *load_car_model(levels / "kenney_racing/vehicle-truck-red.glb");
    EXPECT_THAT(wheel_names(model), testing::ElementsAre("wheel-front-left", "wheel-front-right",
                                                         "wheel-back-left", "wheel-back-right"));
    World world;
    const VehicleId id = *world.spawn(model.car, {});
    for (int step = 0; step < 120; ++step) world.step(1.0f / 60);

    EXPECT_NEAR(body_pose(model, *world.pose(id)).translation.y, 0, 0.005);
    const std::vector<Wheel> wheels = *world.wheels(id);
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_TRUE(wheels[i].on_ground);
        EXPECT_NEAR(wheels[i].radius_m, 0.3, 0.005);
        EXPECT_NEAR(wheels[i].pose.position_m.z, 0.3, 0.005);
        const Point3 hub = wheel_pose(model.wheels[i], wheels[i]).translation;
        EXPECT_THAT(hub, is_near({i % 2 == 0 ? 0.55 : -0.55, 0.3, i < 2 ? 0.857 : -0.657}, 0.005));
    }
}

}  // namespace
}  // namespace camber::test
