#include "camber/levels/car_model.h"

#include <fmt/format.h>

#include <algorithm>

#include "car_parts.h"

namespace camber {
namespace io {
namespace {

float narrow(double value) { return static_cast<float>(value); }

std::array<double, 16> to_array(const Matrix& m) {
    return {m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2, m.c3, m.c4, m.d1, m.d2, m.d3, m.d4};
}

Matrix to_matrix(const std::array<double, 16>& m) {
    return {m[0], m[1], m[2],  m[3],  m[4],  m[5],  m[6],  m[7],
            m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]};
}

Matrix to_matrix(const Pose& pose) {
    const auto [x, y, z, w] = pose.orientation;
    return {Vector(1),
            aiQuaterniont<double>(w, x, y, z).Normalize(),
            {pose.position_m.x, pose.position_m.y, pose.position_m.z}};
}

NodePose to_node_pose(const Matrix& matrix) {
    Vector scale;
    aiQuaterniont<double> turn;
    Vector at;
    matrix.Decompose(scale, turn, at);
    return {{at.x, at.y, at.z},
            {narrow(turn.x), narrow(turn.y), narrow(turn.z), narrow(turn.w)},
            {narrow(scale.x), narrow(scale.y), narrow(scale.z)}};
}

Car completed(const Car& car, const std::filesystem::path& file, std::string_view advice) {
    Result<Car> whole = complete(car);
    if (!whole) {
        throw Refusal{{whole.error().code,
                       fmt::format("{}: {}{}", file.string(), whole.error().message, advice),
                       whole.error().field}};
    }
    return *std::move(whole);
}

/// Returns the center of mass, as a point on the ground.
Vector fit_axles(Car& car, const std::vector<WheelPart>& wheels, float front_weight_fraction) {
    const auto middle_m = [&](std::size_t axle) {
        return (wheels[2 * axle].bounds_m.center() + wheels[2 * axle + 1].bounds_m.center()) * 0.5;
    };
    const Vector rear_m = middle_m(car.axles.size() - 1);
    Vector center_m = rear_m + (middle_m(0) - rear_m) * double{front_weight_fraction};
    center_m.z = std::ranges::min(wheels, {}, [](const WheelPart& wheel) {
                     return wheel.bounds_m.min.z;
                 }).bounds_m.min.z;
    for (std::size_t a = 0; a < car.axles.size(); ++a) {
        const WheelPart& left = wheels[2 * a];
        const WheelPart& right = wheels[2 * a + 1];
        car.axles[a].position_m = narrow(middle_m(a).x - center_m.x);
        car.axles[a].track_m = narrow(left.bounds_m.center().y - right.bounds_m.center().y);
        car.axles[a].wheels.radius_m = narrow((left.radius_m() + right.radius_m()) / 2);
    }
    car.wheelbase_m = {};
    car.track_m = {};
    return center_m;
}

void fit_hull(Body& body, const Bounds& hull_m, double ground_m) {
    if (hull_m.empty()) return;
    body.length_m = narrow(hull_m.size().x);
    body.width_m = narrow(hull_m.size().y);
    body.height_m = narrow(hull_m.max.z - ground_m);
    // A shadow or a skirt that reaches the ground would drag, so such a model gets the derived clearance.
    const double clearance_m = hull_m.min.z - ground_m;
    if (clearance_m > 0.02 * hull_m.size().z) body.ground_clearance_m = narrow(clearance_m);
}

CarModel read_car_model(const std::filesystem::path& file, const CarModelOptions& options) {
    check_scale(file, options.scale);
    const ModelFile model(file);
    const CarParts parts = find_car_parts(model, file, options);
    CarModel result{.car = options.car, .axes = parts.axes};
    Car& car = result.car;
    const std::size_t axles = parts.wheels.size() / 2;
    if (!car.axles.empty() && car.axles.size() != axles)
        refuse_file(
            file, fmt::format("it has {} axles, and the car that it is for has {}", axles, car.axles.size()));
    car.axles.resize(axles);

    Vector center_m = fit_axles(car, parts.wheels, *completed(options.car, file, "").front_weight_fraction);
    fit_hull(car.body, parts.hull_m, center_m.z);
    center_m.z +=
        *completed(car, file, " (the sizes are the model's; check its scale)").center_of_mass_height_m;
    car.body.origin_m = {narrow(-center_m.x), narrow(-center_m.y), narrow(-center_m.z)};
    completed(car, file, " (move the model to its origin)");

    const Matrix to_file = to_engine_matrix(parts.axes);
    for (const WheelPart& wheel : parts.wheels) {
        Matrix from_hub;
        Matrix::Translation(wheel.bounds_m.center(), from_hub);
        result.wheels.push_back({wheel.name(), to_array(inverse(to_file * from_hub) * wheel.placed->to_file),
                                 to_array(inverse(model.nodes()[wheel.placed->parent].to_file) * to_file)});
    }
    return result;
}

}  // namespace
}  // namespace io

Result<CarModel> load_car_model(const std::filesystem::path& file, const CarModelOptions& options) {
    return io::catch_refusal([&] { return io::read_car_model(file, options); });
}

NodePose body_pose(const CarModel& model, const Pose& pose, const std::optional<EngineAxes>& scene) {
    return io::to_node_pose(io::to_engine_matrix(scene.value_or(model.axes)) * io::to_matrix(pose) *
                            io::inverse(io::to_engine_matrix(model.axes)));
}

NodePose wheel_pose(const WheelNode& node, const Wheel& wheel) {
    const Pose hub{{wheel.hub_m.x, wheel.hub_m.y, wheel.hub_m.z},
                   to_quat({.pitch_rad = wheel.rolled_rad, .yaw_rad = wheel.steer_rad})};
    return io::to_node_pose(io::to_matrix(node.body_to_parent) * io::to_matrix(hub) *
                            io::to_matrix(node.node_to_hub));
}

}  // namespace camber
