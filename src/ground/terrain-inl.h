// The ground, as a kernel asks for it.

#if defined(CAMBER_GROUND_TERRAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_GROUND_TERRAIN_INL_H
#undef CAMBER_GROUND_TERRAIN_INL_H
#else
#define CAMBER_GROUND_TERRAIN_INL_H
#endif

#include "ground/given_ground.h"
#include "ground/terrain.h"
#include "ground/wheel_cast-inl.h"
#include "math/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// What the surface under a point of each vehicle does to a tire.
template <class T>
struct Footing {
    T friction;
    T drag_per_s;
};

/// The ground under a wheel of each vehicle, as a plane. It serves for a whole step.
template <class T>
struct Foothold : Footing<T> {
    Vector3<T> normal;        ///< In world axes.
    T distance_m;             ///< Of the vehicle's center of mass from the plane, when it was asked for.
    Vector3<T> velocity_mps;  ///< In world axes. Set only if `GroundProbe::may_move`.
};

/// The two wheels of an axle, in body axes.
struct WheelPair {
    std::size_t axle;
    Vector3<Pair> hub_m;  ///< Only ground below it counts.
    Vector2<Pair> heading;
    Lanes radius_m;  ///< Zero for a ray.
    Pair reach_m;    ///< From the hub to the bottom of the tire at full droop.
};

/// Some vehicles, as the ground sees them.
struct Travelers {
    std::size_t count;
    const Vector3<Cell>&position_m, &remainder_m;
    const Vector3<Cell>& velocity_mps;  ///< In world axes.
    const Vector3<Cell>& spin_radps;    ///< In body axes.
    const Cell& ride_height_m;
    float ahead_s;                ///< How long the answers must serve.
    const GivenGround* given;     ///< Or null.
    const std::uint32_t* owners;  ///< The indices of their ids.
};

/// Answers for the ground around some vehicles.
class GroundProbe {
public:
    CAMBER_STAGE GroundProbe(const Terrain& terrain, const Travelers& vehicles, bool flat)
        : terrain_(terrain), vehicles_(vehicles), normal_(as<Lanes>(terrain.normal())) {
        const Vector3<LaneArray> values_m = to_arrays(as<Lanes>(vehicles.position_m));
        const Vector3<LaneArray> remainders_m = to_arrays(as<Lanes>(vehicles.remainder_m));
        LaneArray distance_m;
        for (std::size_t i = 0; i < lane_count; ++i) {
            x_m_[i] = static_cast<double>(values_m.x[i]) + remainders_m.x[i];
            y_m_[i] = static_cast<double>(values_m.y[i]) + remainders_m.y[i];
            z_m_[i] = static_cast<double>(values_m.z[i]) + remainders_m.z[i];
            distance_m[i] = static_cast<float>(terrain.distance_m(center_m(i)));
        }
        distance_m_ = to_lanes(distance_m);
        if (is_given()) [[unlikely]] {
            if (flat) take_given_layers();
            return;
        }
        if (may_move()) find_platforms();
        if (flat && terrain.has_triangles()) find_layers();
    }

    // For a 2D vehicle, the plane of its `Course`. For the others, the endless one.
    [[nodiscard]] HWY_INLINE const Vector3<Lanes>& normal() const { return normal_; }
    [[nodiscard]] HWY_INLINE Lanes distance_m() const { return distance_m_; }

    [[nodiscard]] HWY_INLINE bool is_plane() const { return !terrain_.has_triangles(); }

    /// For skipping work on velocities that are all zero.
    [[nodiscard]] HWY_INLINE bool may_move() const {
        return is_given() || !terrain_.platforms().decks().empty();
    }
    // Of a 2D vehicle's layer, at its center of mass.
    [[nodiscard]] HWY_INLINE const Vector3<Lanes>& velocity_mps() const { return velocity_mps_; }
    [[nodiscard]] HWY_INLINE Lanes yaw_radps() const { return yaw_radps_; }

    /// Which 2D vehicles' courses break.
    [[nodiscard]] HWY_INLINE Mask breaks() const { return breaks_ > 0.0f; }

    /// Where a vehicle was when it asked.
    [[nodiscard]] HWY_INLINE Point3 center_m(std::size_t lane) const {
        return {x_m_[lane], y_m_[lane], z_m_[lane]};
    }

    /// For a 2D vehicle.
    [[nodiscard]] HWY_INLINE Footing<Lanes> under_center() const {
        return is_given() || terrain_.has_triangles() ? center_ : under(Vector2<Lanes>{0.0f, 0.0f});
    }

    /// For a 2D vehicle. `offset_m` is from the center of mass, in world axes.
    [[nodiscard]] HWY_INLINE Footing<Pair> under(std::size_t axle, const Vector2<Pair>& offset_m) const {
        if (is_given()) [[unlikely]]
            return given_foothold(axle);
        const Footing<Lanes> left = under(Vector2<Lanes>{offset_m.x.left, offset_m.y.left});
        const Footing<Lanes> right = under(Vector2<Lanes>{offset_m.x.right, offset_m.y.right});
        return {{left.friction, right.friction}, {left.drag_per_s, right.drag_per_s}};
    }

    /// For a 3D vehicle with these axes.
    CAMBER_STAGE void find(Foothold<Pair>& foothold, const WheelPair& wheels, const Axes<Lanes>& axes) const {
        if (is_given()) [[unlikely]] {
            foothold = given_foothold(wheels.axle);
            return;
        }
        if (terrain_.has_triangles()) {
            find_on_triangles(foothold, wheels, axes);
            return;
        }
        const Vector3<Pair> hub_m = axes.to_world(wheels.hub_m);
        static_cast<Footing<Pair>&>(foothold) = under(wheels.axle, Vector2<Pair>{hub_m.x, hub_m.y});
        foothold.normal = as<Pair>(normal_);
        foothold.distance_m = distance_m_;
    }

private:
    /// Surfaces, gathered a lane at a time.
    struct Surfaces {
        LaneArray friction{}, drag_per_s{};

        HWY_INLINE void set(std::size_t lane, const Surface& surface) {
            friction[lane] = surface.friction;
            drag_per_s[lane] = surface.drag_per_s;
        }
        [[nodiscard]] HWY_INLINE Footing<Lanes> footing() const {
            return {to_lanes(friction), to_lanes(drag_per_s)};
        }
    };

    [[nodiscard]] HWY_INLINE bool is_given() const {
        return has_host_interface && vehicles_.given != nullptr;
    }

    /// The bound tells the compiler that loops stay inside arrays of one lane.
    [[nodiscard]] HWY_INLINE std::size_t count() const { return std::min(vehicles_.count, lane_count); }

    /// Over the step, and across the platform that a vehicle is on, which the search finds standing still.
    [[nodiscard]] HWY_INLINE Vector3<Lanes> travel_m() const {
        return (vehicles_.velocity_mps - velocity_mps_) * vehicles_.ahead_s;
    }

    /// `plane_of(vehicle)` is a `GivenPlane`.
    template <class PlaneOf>
    [[nodiscard]] HWY_INLINE Foothold<Lanes> gather(PlaneOf plane_of) const {
        Surfaces surfaces;
        Vector3<LaneArray> normal{};
        LaneArray distance_m{};
        Vector3<LaneArray> velocity_mps{};
        for (std::size_t i = 0; i < count(); ++i) {
            const GivenPlane& plane = plane_of(vehicles_.owners[i]);
            surfaces.set(i, {plane.friction, plane.drag_per_s});
            set_lane(normal, i, plane.normal);
            distance_m[i] = plane.distance_m;
            set_lane(velocity_mps, i, plane.velocity_mps);
        }
        return {surfaces.footing(), to_lanes(normal), to_lanes(distance_m), to_lanes(velocity_mps)};
    }

    HWY_NOINLINE void take_given_layers() {
        const std::vector<GivenLayer>& layers = vehicles_.given->layers;
        const Foothold<Lanes> layer = gather([&](std::uint32_t vehicle) { return layers[vehicle].plane; });
        LaneArray yaw_radps{};
        for (std::size_t i = 0; i < count(); ++i) yaw_radps[i] = layers[vehicles_.owners[i]].yaw_radps;
        normal_ = layer.normal;
        distance_m_ = layer.distance_m;
        velocity_mps_ = layer.velocity_mps;
        yaw_radps_ = to_lanes(yaw_radps);
        center_ = {layer.friction, layer.drag_per_s};
    }

    [[nodiscard]] HWY_NOINLINE Foothold<Pair> given_foothold(std::size_t axle) const {
        const GivenGround& given = *vehicles_.given;
        return both(gather([&](std::uint32_t vehicle) { return given.wheel(vehicle, axle, 0); }),
                    gather([&](std::uint32_t vehicle) { return given.wheel(vehicle, axle, 1); }));
    }

    [[nodiscard]] static HWY_INLINE Foothold<Pair> both(const Foothold<Lanes>& left,
                                                        const Foothold<Lanes>& right) {
        return {{{left.friction, right.friction}, {left.drag_per_s, right.drag_per_s}},
                paired(left.normal, right.normal),
                {left.distance_m, right.distance_m},
                paired(left.velocity_mps, right.velocity_mps)};
    }

    HWY_NOINLINE void find_platforms() {
        const LaneArray ride_height_m = to_array(vehicles_.ride_height_m);
        Vector3<LaneArray> velocity_mps{};
        for (std::size_t i = 0; i < count(); ++i) {
            const Box below{{x_m_[i], y_m_[i], z_m_[i] - 2 * ride_height_m[i]}, center_m(i)};
            terrain_.platforms().for_each_in(below, [&](const Deck& deck) HWY_ATTR {
                set_lane(velocity_mps, i, deck.velocity_at(center_m(i)));
            });
        }
        velocity_mps_ = to_lanes(velocity_mps);
    }

    HWY_NOINLINE void find_layers() {
        const Vector3<LaneArray> travel_m = to_arrays(this->travel_m());
        const LaneArray ride_height_m = to_array(vehicles_.ride_height_m);
        Vector3<LaneArray> normal = to_arrays(normal_);
        LaneArray distance_m = to_array(distance_m_);
        Vector3<LaneArray> velocity_mps{};
        LaneArray yaw_radps{};
        LaneArray breaks{};
        Surfaces surfaces;
        for (std::size_t i = 0; i < count(); ++i) {
            const Point3 from_m = center_m(i);
            const Course course =
                terrain_.course_from(from_m, {travel_m.x[i], travel_m.y[i]}, ride_height_m[i]);
            const Layer& layer = course.layer;
            surfaces.set(i, *layer.surface);
            set_lane(normal, i, layer.normal);
            distance_m[i] = course.distance_m;
            breaks[i] = course.breaks ? 1 : 0;
            if (layer.deck == nullptr) continue;
            set_lane(velocity_mps, i, layer.deck->mean_velocity_at(from_m, vehicles_.ahead_s));
            yaw_radps[i] = layer.deck->platform.angular_velocity_radps.z;
        }
        normal_ = to_lanes(normal);
        distance_m_ = to_lanes(distance_m);
        velocity_mps_ = to_lanes(velocity_mps);
        yaw_radps_ = to_lanes(yaw_radps);
        breaks_ = to_lanes(breaks);
        center_ = surfaces.footing();
    }

    [[nodiscard]] CAMBER_STAGE Footing<Lanes> under(const Vector2<Lanes>& offset_m) const {
        const Surface* surface = terrain_.only_surface();
        if (surface && !may_move()) return {surface->friction, surface->drag_per_s};
        const LaneArray offset_x_m = to_array(offset_m.x);
        const LaneArray offset_y_m = to_array(offset_m.y);
        Surfaces surfaces;
        for (std::size_t i = 0; i < count(); ++i) {
            const Point2 at_m{x_m_[i] + offset_x_m[i], y_m_[i] + offset_y_m[i]};
            surfaces.set(i, terrain_.surface_from(at_m, center_m(i)));
        }
        return surfaces.footing();
    }

    [[nodiscard]] HWY_NOINLINE Foothold<Lanes> cast(const WheelPair& wheels, Lanes Pair::* side,
                                                    const Axes<Lanes>& axes) const {
        const Vector3<Lanes> own_hub_m{wheels.hub_m.x.*side, wheels.hub_m.y.*side, wheels.hub_m.z.*side};
        const Vector2<Lanes> heading{wheels.heading.x.*side, wheels.heading.y.*side};
        const Vector3<Lanes> hub_m = axes.to_world(own_hub_m);
        WheelCast cast({.axes = {axes.forward * heading.x + axes.left * heading.y,
                                 axes.left * heading.x - axes.forward * heading.y, axes.up},
                        .travel_m = travel_m() +
                                    axes.to_world(cross(vehicles_.spin_radps, own_hub_m)) * vehicles_.ahead_s,
                        .radius_m = wheels.radius_m,
                        .reach_m = wheels.reach_m.*side});
        const Vector3<LaneArray> hubs_m = to_arrays(hub_m);
        const auto hub_of = [&](std::size_t lane) HWY_ATTR { return center_m(lane) + in_lane(hubs_m, lane); };
        const WheelCast::Support support = cast.lower(terrain_, count(), hub_of);

        Foothold<Lanes> foothold{
            {},
            select(support.found, support.normal, normal_),
            select(support.found, support.height_m - dot(support.normal, hub_m), min(distance_m_, far_off_m)),
            {}};
        if (const Surface* surface = terrain_.only_surface(); surface && !may_move()) {
            foothold.friction = surface->friction;
            foothold.drag_per_s = surface->drag_per_s;
            return foothold;
        }
        Surfaces surfaces;
        Vector3<LaneArray> velocity_mps{};
        for (std::size_t i = 0; i < count(); ++i) {
            const auto [surface, deck] = cast.source(i);
            const Point3 at_m = hub_of(i);
            surfaces.set(i, terrain_.surface_at({at_m.x, at_m.y}, surface, deck != nullptr));
            if (deck) set_lane(velocity_mps, i, deck->mean_velocity_at(at_m, vehicles_.ahead_s));
        }
        static_cast<Footing<Lanes>&>(foothold) = surfaces.footing();
        foothold.velocity_mps = to_lanes(velocity_mps);
        return foothold;
    }

    HWY_INLINE void find_on_triangles(Foothold<Pair>& foothold, const WheelPair& wheels,
                                      const Axes<Lanes>& axes) const {
        const Foothold<Lanes> left = cast(wheels, &Pair::left, axes);
        const Foothold<Lanes> right = cast(wheels, &Pair::right, axes);
        foothold = both(left, right);
    }

    /// Farther than any wheel falls in a step.
    static constexpr float far_off_m = 1000;

    const Terrain& terrain_;
    const Travelers vehicles_;
    std::array<double, lane_count> x_m_, y_m_, z_m_;
    Vector3<Lanes> normal_;
    Lanes distance_m_;
    Vector3<Lanes> velocity_mps_{0.0f, 0.0f, 0.0f};
    Lanes yaw_radps_ = 0.0f;
    Lanes breaks_ = 0.0f;
    Footing<Lanes> center_{0.0f, 0.0f};
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
