#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "camber/geometry.h"
#include "camber/result.h"

namespace camber {

class Track;
struct Heightfield;
struct Mesh;
struct Relief;

struct Surface {
    float friction = 1;     ///< Multiplies the grip of whatever stands on it; 0 to 10.
    float drag_per_s = 0;   ///< The rate at which the speed of what stands on it decays; 0 to 100.
    std::uint64_t tag = 0;  ///< Yours; wheels report it.
    bool operator==(const Surface&) const = default;
};

inline constexpr Surface default_road{};
inline constexpr Surface default_grass{.friction = 0.55f, .drag_per_s = 0.06f, .tag = 1};

/// An endless plane through (0, 0, height).
struct Plane {
    float slope_rad = 0;  ///< It rises toward +x; within ±80°.
    double height_m = 0;
    Surface surface{};
    bool operator==(const Plane&) const = default;
};

struct GroundSample {
    double height_m = 0;
    Vec3 normal{0, 0, 1};
    Surface surface{};
    bool found = true;  ///< False beyond the edge of a heightfield or a mesh, or under all its layers.
};

/// What vehicles stand on. It never changes, and is cheap to copy and to share between worlds.
class Ground {
public:
    /// Level, endless road at z = 0.
    Ground() = default;

    static Result<Ground> plane(const Plane& plane);

    /// A level circuit at z = 0, in an endless field.
    static Result<Ground> track(const Track& track, Surface road = default_road,
                                Surface grass = default_grass);

    /// Uneven ground, which ends at its edge. The arrays (level.h) are copied.
    static Result<Ground> heightfield(const Heightfield& field);
    static Result<Ground> mesh(const Mesh& mesh);

    /// The top layer at a place, or the top one of a mesh's that is not above `below_m`.
    [[nodiscard]] GroundSample sample(Point2 at_m, std::optional<double> below_m = {}) const;

    /// A plane or a track, whole. Of any other ground it is only a digest, which `from_bytes` refuses.
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    static Result<Ground> from_bytes(std::span<const std::byte> bytes);

    /// True for ground that was made from the same figures. It is quick at any size.
    bool operator==(const Ground& other) const;

private:
    friend class Terrain;

    Plane plane_{};
    Vec3 normal_{0, 0, 1};
    std::shared_ptr<const Track> track_;
    Surface road_{};
    std::shared_ptr<const Relief> relief_;  ///< In place of all the above.
};

}  // namespace camber
