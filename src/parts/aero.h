#pragma once

namespace camber {

/// Each force is its coefficient times speed squared.
template <class T>
struct Aero {
    T drag_kg_per_m;
    T downforce_kg_per_m;
    T downforce_ahead_m;  ///< Of the center of mass, where drag acts.
};

}  // namespace camber
