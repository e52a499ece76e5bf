#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "camber/car.h"
#include "camber/drawing.h"
#include "camber/result.h"
#include "camber/telemetry.h"

namespace camber {

struct CarModelOptions {
    Car car{};         ///< Gives all that a model cannot: mass, balance, engine, springs and tires.
    double scale = 1;  ///< Meters in one of the model's units; 10⁻⁶ to 10⁶.
    /// In any order and letter case. Empty takes the nodes with "wheel", "tire" or "tyre" in their names.
    std::vector<std::string> wheel_nodes{};
    /// How the model stands, before `scale`. Empty takes up from the format, and forward from the wheels that
    /// are named "front", "FL" or "FR"; without those, +z for glTF and +x for OBJ.
    std::optional<EngineAxes> axes{};
};

/// A node's transform within its parent, in the form that glTF gives it.
struct NodePose {
    Point3 translation{};
    Quat rotation = no_rotation;
    Vec3 scale{1, 1, 1};
};

struct WheelNode {
    std::string name{};
    // Matrices of 4 × 4, row after row, for `wheel_pose`.
    std::array<double, 16> node_to_hub{};
    std::array<double, 16> body_to_parent{};
};

struct CarModel {
    Car car{};                        ///< Its `body.origin_m` is the model's origin.
    EngineAxes axes{};                ///< The model's own, with its scale.
    std::vector<WheelNode> wheels{};  ///< In the order of `World::wheels`.
};

/// Measures a car from a GLB, glTF or OBJ file: axles and radii from its wheels, and the hull from the rest.
Result<CarModel> load_car_model(const std::filesystem::path& file, const CarModelOptions& options = {});

/// Where the whole model goes, for a `World::pose`, in a scene that has the given axes or else the model's.
[[nodiscard]] NodePose body_pose(const CarModel& model, const Pose& pose,
                                 const std::optional<EngineAxes>& scene = {});

/// Where a wheel's node goes: sprung, steered and rolled about its hub, wherever its own origin is.
[[nodiscard]] NodePose wheel_pose(const WheelNode& node, const Wheel& wheel);

}  // namespace camber
