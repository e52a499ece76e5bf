#pragma once

#include <optional>
#include <vector>

#include "camber/levels/map_file.h"
#include "xml_file.h"

// The shapes of Tiled's objects. Everything here is in pixels, with y down.

namespace camber::io {

struct Shape {
    std::vector<Point2> points{};
    bool closed = true;
};

/// An <object>, which takes what it leaves out from its template's, if it has one.
struct ObjectNode {
    const XmlFile* file;
    pugi::xml_node node;
    const ObjectNode* pattern = nullptr;

    [[nodiscard]] const ObjectNode& owner_of(const char* attribute) const;
    [[nodiscard]] double number(const char* attribute, double fallback = 0) const;
    [[nodiscard]] std::string text(const char* attribute) const;
    [[nodiscard]] std::string type() const;

    /// Before the object is turned and moved.
    [[nodiscard]] Shape own_shape() const;
    /// Turns a shape clockwise about the object's origin, and puts that where the object is.
    [[nodiscard]] Shape place(Shape shape) const;
};

[[nodiscard]] Shape rectangle(Point2 corner, Point2 size);
[[nodiscard]] Shape moved(Shape shape, Point2 by);

/// Twice the area. Its sign tells the winding.
[[nodiscard]] double signed_area(const std::vector<Point2>& outline);

/// The surface that the properties of a tile, an object or a layer give it, if any.
[[nodiscard]] std::optional<Surface> surface_of(pugi::xml_node node, const MapOptions& options);

}  // namespace camber::io
