#pragma once

namespace camber {

/// Each wheel's suspension on one axle. Compression counts from full droop.
template <class T>
struct Strut {
    T stiffness_n_per_m;
    T preload_n;
    T onset_n_per_m;  ///< The rate at which a preload comes on, as the tire's own spring would bring it.
    T anti_roll_n_per_m;
    T damping_ns_per_m;
    T max_damper_n;  ///< In compression.
    T travel_m;      ///< To the hard stop.
    T bump_stop_m;   ///< The last part of the travel.
    T bump_stop_n_per_m2;
};

}  // namespace camber
