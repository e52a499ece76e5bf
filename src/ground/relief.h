#pragma once

#include <cstdint>
#include <variant>

#include "ground/height_grid.h"
#include "ground/triangle_mesh.h"

namespace camber {

/// Ground that is made of triangles.
struct Relief {
    std::variant<HeightGrid, TriangleMesh> shape;
    std::uint64_t digest;  ///< Of what it was made from.

    /// Calls `use` with the shape, whichever it is.
    template <class Use>
    decltype(auto) with_shape(Use use) const {
        if (const HeightGrid* grid = std::get_if<HeightGrid>(&shape)) return use(*grid);
        return use(*std::get_if<TriangleMesh>(&shape));
    }
};

}  // namespace camber
