#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "camber/levels/car_model.h"
#include "model_file.h"

namespace camber::io {

using Vector = aiVector3t<double>;

struct Bounds {
    Vector min{HUGE_VAL};
    Vector max{-HUGE_VAL};

    void include(const Vector& point);
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Vector center() const { return (min + max) * 0.5; }
    [[nodiscard]] Vector size() const { return max - min; }
};

struct WheelPart {
    const PlacedNode* placed;
    Bounds bounds_m{};  ///< With all the nodes under it.

    [[nodiscard]] std::string name() const { return placed->node->mName.C_Str(); }
    [[nodiscard]] double radius_m() const { return bounds_m.size().z / 2; }
};

/// A model's wheels and the rest of it, in Camber's axes, from the model's origin.
struct CarParts {
    EngineAxes axes{};
    std::vector<WheelPart> wheels{};  ///< Left and right in turn, from the front.
    Bounds hull_m{};
};

[[nodiscard]] CarParts find_car_parts(const ModelFile& model, const std::filesystem::path& file,
                                      const CarModelOptions& options);

}  // namespace camber::io
