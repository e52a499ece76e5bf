#include "car_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace camber::io {
namespace {

bool sounds_like_wheel(std::string_view name) {
    return contains_any(name, {"wheel", "tire", "tyre"}) &&
           !contains_any(name, {"wheels", "tires", "tyres", "steering", "spare", "arch", "well", "wheeler"});
}

bool sounds_like_front(std::string name) {
    std::ranges::replace_if(name, [](char c) { return c == '_' || c == '-' || c == '.'; }, ' ');
    return contains_any(" " + name + " ", {"front", "fl ", "fr ", " lf ", " rf "});
}

[[noreturn]] void refuse_wheels(const ModelFile& model, const std::filesystem::path& file,
                                std::string_view fault) {
    std::string names;
    for (const PlacedNode& placed : model.nodes())
        names += fmt::format(" \"{}\"", placed.node->mName.C_Str());
    refuse_file(file, fmt::format("{}. List the wheels in wheel_nodes, from:{:.1000}", fault, names));
}

/// Shares the nodes out among the wheels and the hull. A node under a wheel is part of that wheel.
CarParts measure(const ModelFile& model, const EngineAxes& axes, const std::vector<std::string>& listed) {
    const Matrix from_file = inverse(to_engine_matrix(axes));
    CarParts parts{.axes = axes};
    std::vector<std::optional<std::size_t>> wheel_of(model.nodes().size());
    for (std::size_t i = 0; i < wheel_of.size(); ++i) {
        const PlacedNode& placed = model.nodes()[i];
        const std::string name = lowercase(placed.node->mName.C_Str());
        wheel_of[i] = wheel_of[placed.parent];
        if (i > 0 && !wheel_of[i] &&
            (listed.empty() ? sounds_like_wheel(name) : std::ranges::count(listed, name, lowercase) > 0)) {
            wheel_of[i] = parts.wheels.size();
            parts.wheels.push_back({&placed});
        }
        Bounds& bounds_m = wheel_of[i] ? parts.wheels[*wheel_of[i]].bounds_m : parts.hull_m;
        const Matrix to_body = from_file * placed.to_file;
        model.for_each_mesh(placed, [&](const aiMesh& mesh) {
            for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices))
                bounds_m.include(to_body * Vector(vertex));
        });
    }
    std::erase_if(parts.wheels, [](const WheelPart& wheel) { return wheel.bounds_m.empty(); });
    return parts;
}

/// The axes, turned by right angles until the wheels that are named as the front ones lead.
EngineAxes face_front_wheels(const CarParts& parts) {
    Bounds front_m;
    Bounds others_m;
    for (const WheelPart& wheel : parts.wheels)
        (sounds_like_front(wheel.name()) ? front_m : others_m).include(wheel.bounds_m.center());
    EngineAxes axes = parts.axes;
    if (front_m.empty() || others_m.empty()) return axes;
    const Vector ahead_m = front_m.center() - others_m.center();
    const Vec3 forward = std::abs(ahead_m.x) >= std::abs(ahead_m.y)
                             ? Vec3{ahead_m.x < 0 ? -1.0f : 1.0f, 0, 0}
                             : Vec3{0, ahead_m.y < 0 ? -1.0f : 1.0f, 0};
    axes.forward = to_engine(parts.axes, forward);
    axes.left = to_engine(parts.axes, Vec3{-forward.y, forward.x, 0});
    return axes;
}

}  // namespace

void Bounds::include(const Vector& point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
}

CarParts find_car_parts(const ModelFile& model, const std::filesystem::path& file,
                        const CarModelOptions& options) {
    EngineAxes axes = options.axes.value_or(model.usual_up() == Up::y ? gltf_axes : EngineAxes{});
    axes.units_per_m /= options.scale;
    CarParts parts = measure(model, axes, options.wheel_nodes);
    if (!options.axes) parts = measure(model, face_front_wheels(parts), options.wheel_nodes);

    std::vector<WheelPart>& wheels = parts.wheels;
    for (const std::string& name : options.wheel_nodes) {
        if (std::ranges::none_of(
                wheels, [&](const WheelPart& wheel) { return lowercase(wheel.name()) == lowercase(name); }))
            refuse_wheels(model, file, fmt::format("it has no node \"{}\" with a mesh", name));
    }
    if (wheels.size() < 4 || wheels.size() > max_wheels || wheels.size() % 2 != 0) {
        refuse_wheels(model, file,
                      fmt::format("it has {} wheels, and a car has an even number from 4 to {}",
                                  wheels.size(), max_wheels));
    }

    std::ranges::stable_sort(wheels, std::greater{},
                             [](const WheelPart& wheel) { return wheel.bounds_m.center().x; });
    for (std::size_t left = 0; left < wheels.size(); left += 2) {
        const Vector across_m = wheels[left].bounds_m.center() - wheels[left + 1].bounds_m.center();
        if (across_m.y < 0) std::swap(wheels[left], wheels[left + 1]);
        if (across_m.x < wheels[left].radius_m() && std::abs(across_m.y) > wheels[left].bounds_m.size().y)
            continue;
        refuse_wheels(
            model, file,
            fmt::format(R"("{}" and "{}" are not the two ends of an axle, if the model's axes are right)",
                        wheels[left].name(), wheels[left + 1].name()));
    }
    return parts;
}

}  // namespace camber::io
