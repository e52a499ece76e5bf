#include "map_shape.h"

#include <algorithm>
#include <cmath>

namespace camber::io {
namespace {

/// Exact at right angles, where most objects stand.
Point2 direction_at(double angle_deg) {
    const double within_turn_deg = std::fmod(angle_deg, 360);
    const Vec2 direction = direction_of(static_cast<float>(within_turn_deg / 180) * pi);
    if (std::fmod(within_turn_deg, 90) == 0) return {std::round(direction.x), std::round(direction.y)};
    return {direction.x, direction.y};
}

/// A box whose corners are quarters of an ellipse. With radii of half its size it is that ellipse.
Shape rounded(Point2 size, Point2 radii) {
    constexpr int sides_per_quarter = 8;
    Shape shape;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point2 center{quarter % 3 == 0 ? size.x - radii.x : radii.x,
                            quarter < 2 ? size.y - radii.y : radii.y};
        for (int side = 0; side <= sides_per_quarter; ++side) {
            const Point2 out = direction_at(90 * quarter + 90.0 * side / sides_per_quarter);
            shape.points.push_back({center.x + radii.x * out.x, center.y + radii.y * out.y});
        }
    }
    return shape;
}

}  // namespace

const ObjectNode& ObjectNode::owner_of(const char* attribute) const {
    return pattern != nullptr && node.attribute(attribute).empty() ? *pattern : *this;
}

double ObjectNode::number(const char* attribute, double fallback) const {
    const ObjectNode& owner = owner_of(attribute);
    return owner.file->number(owner.node, attribute, fallback);
}

std::string ObjectNode::text(const char* attribute) const {
    return owner_of(attribute).node.attribute(attribute).value();
}

// Tiled 1.9 alone wrote "class".
std::string ObjectNode::type() const { return text("type").empty() ? text("class") : text("type"); }

Shape ObjectNode::own_shape() const {
    const Point2 size{number("width"), number("height")};
    for (const ObjectNode* object = this; object != nullptr; object = object->pattern) {
        for (const pugi::xml_node child : object->node.children()) {
            const std::string_view kind = child.name();
            const double radius = std::min(size.x, size.y) / 2;
            if (kind == "ellipse") return rounded(size, {size.x / 2, size.y / 2});
            if (kind == "capsule") return rounded(size, {radius, radius});
            if (kind == "point" || kind == "text") return {{{0, 0}}, false};
            if (kind != "polygon" && kind != "polyline") continue;
            Shape shape{.closed = kind == "polygon"};
            for (std::string_view list = child.attribute("points").value(); !list.empty();)
                shape.points.push_back(
                    {object->file->take<double>(child, list), object->file->take<double>(child, list)});
            return shape;
        }
    }
    return rectangle({}, size);
}

Shape ObjectNode::place(Shape shape) const {
    const auto [cosine, sine] = direction_at(number("rotation"));
    for (Point2& point : shape.points)
        point = {cosine * point.x - sine * point.y, sine * point.x + cosine * point.y};
    return moved(std::move(shape), {number("x"), number("y")});
}

Shape rectangle(Point2 corner, Point2 size) {
    return moved({{{0, 0}, {size.x, 0}, size, {0, size.y}}}, corner);
}

Shape moved(Shape shape, Point2 by) {
    for (Point2& point : shape.points) point = {point.x + by.x, point.y + by.y};
    return shape;
}

double signed_area(const std::vector<Point2>& outline) {
    double area = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        area += (outline[i - 1].x - outline[0].x) * (outline[i].y - outline[0].y) -
                (outline[i - 1].y - outline[0].y) * (outline[i].x - outline[0].x);
    }
    return area;
}

std::optional<Surface> surface_of(pugi::xml_node node, const MapOptions& options) {
    const std::string wanted = lowercase(options.surface_property);
    for (const pugi::xml_node property : node.child("properties").children("property")) {
        const std::string key = lowercase(property.attribute("name").value());
        const std::string_view name = property.attribute("value").value();
        if (name.empty() || (wanted.empty() ? key != "surface" && key != "material" : key != wanted))
            continue;
        return find_surface(options.surfaces, name).value_or(options.surfaces.other);
    }
    return std::nullopt;
}

}  // namespace camber::io
