// The ground, as a kernel asks for it.

#if defined(CAMBER_GROUND_TERRAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_GROUND_TERRAIN_INL_H
#undef CAMBER_GROUND_TERRAIN_INL_H
#else
#define CAMBER_GROUND_TERRAIN_INL_H
#endif

#include "ground/terrain.h"
#include "math/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// The ground under a point of each vehicle: a plane and its surface. It serves for a whole step.
template <class T>
struct Footing {
    Vector3<T> normal;  ///< In world axes.
    T distance_m;       ///< Of the vehicle's center of mass from the plane, when it was asked for.
    T friction;
    T drag_per_s;
};

/// Answers for the ground around some vehicles.
class GroundProbe {
public:
    HWY_INLINE GroundProbe(const Terrain& terrain, std::size_t vehicles, const Vector3<Cell>& position_m,
                           const Vector3<Cell>& remainder_m)
        : terrain_(terrain), vehicles_(vehicles) {
        const auto x_m = joined(position_m.x, remainder_m.x);
        const auto y_m = joined(position_m.y, remainder_m.y);
        const auto z_m = joined(position_m.z, remainder_m.z);
        LaneArray distance_m;
        for (std::size_t i = 0; i < lane_count; ++i) {
            distance_m[i] = static_cast<float>(terrain.distance_m({x_m[i], y_m[i], z_m[i]}));
        }
        x_m_ = x_m;
        y_m_ = y_m;
        normal_ = as<Lanes>(terrain.normal());
        distance_m_ = to_lanes(distance_m);
    }

    /// The plane under the center of mass.
    [[nodiscard]] HWY_INLINE const Vector3<Lanes>& normal() const { return normal_; }
    [[nodiscard]] HWY_INLINE Lanes distance_m() const { return distance_m_; }

    /// `offset_m` is from the center of mass, in world axes.
    [[nodiscard]] HWY_INLINE Footing<Lanes> under(const Vector2<Lanes>& offset_m) const {
        if (const Surface* surface = terrain_.only_surface()) {
            return {normal_, distance_m_, surface->friction, surface->drag_per_s};
        }
        const LaneArray offset_x_m = to_array(offset_m.x);
        const LaneArray offset_y_m = to_array(offset_m.y);
        LaneArray friction{};
        LaneArray drag_per_s{};
        for (std::size_t i = 0; i < vehicles_; ++i) {
            const Surface& surface = terrain_.surface_at({x_m_[i] + offset_x_m[i], y_m_[i] + offset_y_m[i]});
            friction[i] = surface.friction;
            drag_per_s[i] = surface.drag_per_s;
        }
        return {normal_, distance_m_, to_lanes(friction), to_lanes(drag_per_s)};
    }

    [[nodiscard]] HWY_INLINE Footing<Pair> under(const Vector2<Pair>& offset_m) const {
        const Footing<Lanes> left = under(Vector2<Lanes>{offset_m.x.left, offset_m.y.left});
        const Footing<Lanes> right = under(Vector2<Lanes>{offset_m.x.right, offset_m.y.right});
        return {.normal = {{left.normal.x, right.normal.x},
                           {left.normal.y, right.normal.y},
                           {left.normal.z, right.normal.z}},
                .distance_m = {left.distance_m, right.distance_m},
                .friction = {left.friction, right.friction},
                .drag_per_s = {left.drag_per_s, right.drag_per_s}};
    }

private:
    using Doubles = std::array<double, lane_count>;

    static HWY_INLINE Doubles joined(Lanes value, Lanes remainder) {
        const LaneArray values = to_array(value);
        const LaneArray remainders = to_array(remainder);
        Doubles wholes;
        for (std::size_t i = 0; i < lane_count; ++i)
            wholes[i] = static_cast<double>(values[i]) + remainders[i];
        return wholes;
    }

    const Terrain& terrain_;
    std::size_t vehicles_;
    Doubles x_m_, y_m_;
    Vector3<Lanes> normal_;
    Lanes distance_m_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
