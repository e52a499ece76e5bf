#pragma once

namespace camber {

template <class T>
struct Linkage {
    T max_angle_rad;  ///< Of a wheel at the middle of the axle; negative steers against the front.
    T ackermann;      ///< The approximation's factor, or 0.
    T pivot_skew;     ///< For exact geometry: half the track over the distance to the car's pivot, or 0.
};

}  // namespace camber
