#pragma once

#include "math/segment.h"
#include "models/imagined.h"
#include "parts/assists.h"
#include "parts/steering.h"

namespace camber {

struct RaycastRecords {
    template <class T>
    struct State {
        ImaginedState<T> imagined;
        AssistState<T> assists;
    };
    /// As the last sub-step left them.
    template <class T>
    struct AxleState {
        /// Of the spring from its rest, toward the body; `-reach_m` where the ray misses.
        Sides<T> offset_m;
        Sides<T> spring_n, grip_n, drive_n;
    };
    template <class T>
    struct Tuning {
        T reach_m, pull;
        T engine_n, top_speed_mps, reverse_speed_mps;
        T brake_n, rolling_friction_n;
        T downforce_kg_per_m;
        T tire_limits;  ///< 1 or 0.
        T firmest_kg;   ///< The firmest that all tires together may be, as dampers.
        Segment<T> drive_curve;
        AssistTuning<T> assists;
    };
    template <class T>
    struct AxleTuning {
        T ahead_m;  ///< Of the center of mass.
        Sides<T> left_m;
        T rest_z_m;  ///< The bottom of the tire with its spring at rest, above the center of mass.
        T strength_n_per_m, damping_ns_per_m;
        Linkage<T> linkage;
        T is_front;                                ///< 1 or 0.
        T weight_share, drive_share, handbrake_n;  ///< Each wheel's.
        T grip, handbrake_grip;
        T friction, cornering_stiffness_per_rad;
        Sides<Segment<T>> grip_curve;
    };
};

[[nodiscard]] StepKernel raycast_kernel(SimdTarget target);

}  // namespace camber
