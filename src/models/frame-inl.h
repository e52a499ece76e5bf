// The step that every model runs in. A model's kernel is a class with these members, and needs only
// `act` if it derives from `Kernel`:
//
//     Records                    its records (layout.h)
//     flat                       whether it is 2D
//     Kernel(const Batch&)       work that depends only on the controls and the sub-step's length
//     sense(ground, axes)        asks for the ground, once
//     act(substep)               changes the body's velocities, after gravity and the game's forces
//     moved()                    after the pose has advanced, and walls have had their say
//     finish() -> Mask           tidies up, and tells which vehicles have nothing moving but the body

#if defined(CAMBER_MODELS_FRAME_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_FRAME_INL_H
#undef CAMBER_MODELS_FRAME_INL_H
#else
#define CAMBER_MODELS_FRAME_INL_H
#endif

#include <hwy/cache_control.h>

#include <algorithm>

#include "ground/terrain-inl.h"
#include "models/integrator-inl.h"
#include "models/step_job.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// As many vehicles of a block as one vector holds.
template <class Records>
struct Batch : View<Records, Cell> {
    Mask live;               ///< The lanes that hold a vehicle.
    const Car* const* cars;  ///< By lane; only for live ones.
    const std::uint32_t* owners;
    Journal* journal;
    float h_s;
};

struct Substep {
    Axes<Lanes> axes;        ///< At its start.
    Vector3<Lanes> moved_m;  ///< Since the ground was asked for.
    float elapsed_s;         ///< Likewise.
    bool ground_may_move;

    /// Of the center of mass from the ground under a wheel.
    [[nodiscard]] HWY_INLINE Pair distance_m(const Foothold<Pair>& foothold) const {
        const Pair still_m = foothold.distance_m + dot(foothold.normal, moved_m);
        return ground_may_move ? still_m - dot(foothold.normal, foothold.velocity_mps) * elapsed_s : still_m;
    }
};

template <class ModelRecords, bool is_flat>
class Kernel {
public:
    using Records = ModelRecords;
    static constexpr bool flat = is_flat;

    HWY_INLINE explicit Kernel(const Batch<Records>& vehicles) : batch_(vehicles) {}
    HWY_INLINE void sense(const GroundProbe& /*ground*/, const Axes<Lanes>& /*axes*/) {}
    HWY_INLINE void moved() {}
    [[nodiscard]] HWY_INLINE Mask finish() { return equal(batch_.pedals().throttle, 0.0f); }

protected:
    const Batch<Records>& batch_;
};

/// Below these speeds a vehicle counts as still, and may fall asleep.
inline constexpr float still_mps = 1e-3f;
inline constexpr float still_radps = 1e-3f;

/// Whether the hull could touch the ground by the end of the sub-step.
HWY_INLINE Mask hull_near_ground(const Rigid<Cell>& rigid, const BodyState<Cell>& body,
                                 const GroundProbe& ground, const Substep& substep, Lanes h_s) {
    const Vector3<Lanes> normal = substep.axes.to_local(ground.normal());
    const Vector3<Lanes> next_normal = normal + cross(normal, body.spin_radps) * h_s;
    const Lanes next_distance_m =
        ground.distance_m() + dot(ground.normal(), substep.moved_m + body.velocity_mps * h_s);
    const Lanes lowest_m = next_distance_m + dot(next_normal, rigid.hull_center_m) -
                           dot(abs(next_normal), rigid.hull_half_size_m);
    return lowest_m < 0.01f * rigid.hull_half_size_m.z;
}

/// Takes the sub-step's motion off the clearances, and tells which hulls could touch a wall or a triangle.
template <bool flat>
HWY_INLINE Mask spend_clearance(Rigid<Cell>& rigid, const BodyState<Cell>& body, const GroundProbe& ground,
                                const Substep& substep, Lanes h_s) {
    const Vector3<Cell>& velocity = body.velocity_mps;
    if (ground.is_plane()) {
        rigid.clearance_m = rigid.clearance_m - (abs(velocity.x) + abs(velocity.y)) * h_s;
        return rigid.clearance_m <= 0.0f;
    }
    const Vector3<Lanes> corner_m = abs(rigid.hull_center_m) + rigid.hull_half_size_m;
    const Lanes swing_m = sqrt(dot(body.spin_radps, body.spin_radps) * dot(corner_m, corner_m)) * h_s;
    rigid.clearance_m = rigid.clearance_m - (length(velocity) * h_s + swing_m);
    if constexpr (flat) return rigid.clearance_m <= 0.0f;

    const Vector3<Lanes> normal = substep.axes.to_local(rigid.floor_normal);
    const Lanes rise_m = dot(rigid.floor_normal, velocity) * h_s;
    const Lanes lowest_m = rigid.above_floor_m + min(rise_m, 0.0f) + dot(normal, rigid.hull_center_m) -
                           dot(abs(normal), rigid.hull_half_size_m);
    rigid.above_floor_m = rigid.above_floor_m + rise_m;
    return rigid.clearance_m <= 0.0f || lowest_m <= swing_m;
}

/// Moves the bodies through one sub-step, around whatever is in their way.
template <bool flat, class Records>
CAMBER_STAGE void move(const Batch<Records>& batch, const StepJob& job, std::size_t first_lane,
                       const GroundProbe& ground, Substep& substep) {
    Rigid<Cell>& rigid = batch.rigid();
    BodyState<Cell>& body = batch.body();
    Vector3<Cell>& velocity = body.velocity_mps;
    const Lanes h_s = job.h_s;

    limit_speeds(body);
    Mask near = spend_clearance<flat>(rigid, body, ground, substep, h_s);
    if constexpr (!flat) near = near || hull_near_ground(rigid, body, ground, substep, h_s);
    near = near && batch.live;
    // An obstacle may move a body directly, which changes its distance from the ground too.
    const auto for_each_near = [&](auto call) HWY_ATTR {
        if (!any(near)) [[likely]]
            return;
        const Vector3<Lanes> was_m = as<Lanes>(body.position_m);
        const Vector3<Lanes> was_remainder_m = as<Lanes>(body.position_remainder_m);
        for_each_lane(near, [&](std::size_t lane) {
            const std::optional blow = call(Column(job.block, first_lane + lane).at<Common<Lane>>(0));
            if (blow) job.journal->struck(batch.owners[lane], *blow);
        });
        substep.moved_m =
            substep.moved_m + ((body.position_m - was_m) + (body.position_remainder_m - was_remainder_m));
    };
    for_each_near([&](Common<Lane>& vehicle) {
        return job.obstacles->resist(vehicle, flat, job.h_s, substep.elapsed_s);
    });

    if constexpr (flat) {
        const Vector3<Lanes>& normal = ground.normal();
        velocity.z =
            (dot(normal, ground.velocity_mps()) - (normal.x * velocity.x + normal.y * velocity.y)) / normal.z;
    }
    advance_pose<flat>(body, h_s);
    for_each_near([&](Common<Lane>& vehicle) { return job.obstacles->confine(vehicle, flat, job.h_s); });
    substep.moved_m = substep.moved_m + velocity * h_s;
    substep.elapsed_s += job.h_s;
    substep.axes = axes_of(body.orientation);
}

/// While one lives, a 2D body's motion is relative to the ground, which may be a platform.
template <bool flat>
class RelativeToGround {
public:
    HWY_INLINE RelativeToGround(const GroundProbe& ground, BodyState<Cell>& body)
        : ground_(ground), body_(body) {
        add_ground(-1);
    }
    HWY_INLINE ~RelativeToGround() { add_ground(1); }

private:
    HWY_INLINE void add_ground(float sign) const {
        if (!flat || !ground_.may_move()) return;
        store(body_.velocity_mps, body_.velocity_mps + ground_.velocity_mps() * sign);
        body_.spin_radps.z = body_.spin_radps.z + ground_.yaw_radps() * sign;
    }

    const GroundProbe& ground_;
    BodyState<Cell>& body_;
};

/// Sets a 2D body at its height over the ground. That gives it no speed, however sudden the rise.
CAMBER_STAGE void keep_to_ground(const Rigid<Cell>& rigid, BodyState<Cell>& body, const GroundProbe& ground,
                                 const Substep& substep) {
    constexpr float rounding_m = 1e-5f;
    const Vector3<Lanes>& normal = ground.normal();
    const Lanes distance_m =
        ground.distance_m() + dot(normal, substep.moved_m - ground.velocity_mps() * substep.elapsed_s);
    const Lanes short_m = rigid.ride_height_m * min(normal.z * (1 / least_ride_cosine), 1.0f) - distance_m;
    const Mask off = abs(short_m) > rounding_m;
    if (!any(off)) return;
    Lanes z_m = body.position_m.z;
    Lanes remainder_m = body.position_remainder_m.z;
    accumulate(z_m, remainder_m, short_m / normal.z);
    body.position_m.z = select(off, z_m, body.position_m.z);
    body.position_remainder_m.z = select(off, remainder_m, body.position_remainder_m.z);
}

CAMBER_STAGE void end_step(BodyState<Cell>& body, Mask only_body_moves, const StepJob& job) {
    const auto snap = [](Vector3<Cell>& v) HWY_ATTR {
        store(v, vector3(snap_to_zero(v.x), snap_to_zero(v.y), snap_to_zero(v.z)));
    };
    snap(body.velocity_mps);
    snap(body.spin_radps);
    const Mask still = only_body_moves && dot(body.velocity_mps, body.velocity_mps) < square(still_mps) &&
                       dot(body.spin_radps, body.spin_radps) < square(still_radps);
    body.still_s = select(still, body.still_s + job.h_s * static_cast<float>(job.substeps), 0.0f);
    if (job.keeps_forces) return;
    store(body.force_n, Vec3{});
    store(body.torque_nm, Vec3{});
}

/// Fetches the next block a little at a time. A kernel reads its rows in no order that a processor could
/// foresee, and a large fleet lies far outside the cache.
class Prefetcher {
public:
    HWY_INLINE explicit Prefetcher(const StepJob& job)
        : next_(job.next_block),
          left_(job.next_block ? job.layout.rows : 0),
          portion_(left_ / (2 * block_width / lane_count * static_cast<std::size_t>(job.substeps)) + 1) {}

    /// To be called twice a sub-step.
    HWY_INLINE void advance() {
        for (std::size_t count = std::min(portion_, left_); count > 0; --count, --left_)
            hwy::Prefetch(next_++);
    }

private:
    const Row* next_;
    std::size_t left_;
    std::size_t portion_;
};

/// A `StepKernel`. All sub-steps of a batch run together, while its rows are in the nearest cache.
template <class Model>
HWY_INLINE void step_block(const StepJob& job) {
    Prefetcher prefetcher(job);
    for (std::size_t first = 0; first < job.vehicles; first += lane_count) {
        const std::size_t vehicles = std::min(job.vehicles - first, lane_count);
        const Batch<typename Model::Records> batch{{Column(job.block, first), job.layout},
                                                   first_lanes(vehicles),
                                                   job.cars + first,
                                                   job.owners + first,
                                                   job.journal,
                                                   job.h_s};
        BodyState<Cell>& body = batch.body();
        Model model(batch);
        const GroundProbe ground(*job.terrain,
                                 {vehicles, body.position_m, body.position_remainder_m, body.velocity_mps,
                                  body.spin_radps, batch.rigid().ride_height_m,
                                  job.h_s * static_cast<float>(job.substeps), job.given, batch.owners},
                                 Model::flat);
        Substep substep{axes_of(body.orientation), {0.0f, 0.0f, 0.0f}, 0, ground.may_move()};
        model.sense(ground, substep.axes);
        const Lanes air_time_s = body.airborne_s;
        const Lanes falling_mps = -dot(body.velocity_mps, ground.normal());

        for (int i = 0; i < job.substeps; ++i) {
            prefetcher.advance();
            apply_outside_forces<Model::flat>(batch.rigid(), body, substep.axes, job.h_s);
            if (job.pointers) [[unlikely]] {
                job.pointers->pull(Column(job.block, first).at<Common<Lane>>(0), vehicles, Model::flat,
                                   job.h_s);
            }
            {
                const RelativeToGround<Model::flat> relative(ground, body);
                model.act(substep);
            }
            if (job.watcher) [[unlikely]]
                job.watcher->acted({batch.owners, vehicles}, job.h_s);
            prefetcher.advance();
            move<Model::flat>(batch, job, first, ground, substep);
            const RelativeToGround<Model::flat> relative(ground, body);
            model.moved();
        }
        if constexpr (Model::flat) {
            keep_to_ground(batch.rigid(), body, ground, substep);
            for_each_lane(ground.breaks(), [&](std::size_t lane) HWY_ATTR {
                job.obstacles->set_down(Column(job.block, first + lane).at<Common<Lane>>(0),
                                        ground.center_m(lane), substep.elapsed_s);
            });
        }
        end_step(body, model.finish(), job);
        for_each_lane(batch.live && air_time_s >= shortest_jump_s && body.airborne_s < air_time_s,
                      [&](std::size_t lane) HWY_ATTR {
                          job.journal->landed(batch.owners[lane], to_array(air_time_s)[lane],
                                              to_array(falling_mps)[lane]);
                      });
    }
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
