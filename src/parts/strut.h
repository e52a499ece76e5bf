#pragma once

namespace camber {

/// Each wheel's suspension on one axle. Compression counts from full droop.
template <class T>
struct Strut {
    T stiffness_n_per_m;
    T rest_load_n, rest_m;  ///< Of the unladen car. What the spring lacks there is preload.
    T anti_roll_n_per_m;
    T damping_ns_per_m;
    T max_damper_n;  ///< In compression.
    T travel_m;      ///< To the hard stop.
    T bump_stop_m;   ///< The last part of the travel.
};

}  // namespace camber
