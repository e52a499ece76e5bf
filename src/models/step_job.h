#pragma once

#include <cstddef>

#include "camber/car.h"
#include "ground/terrain.h"
#include "models/layout.h"

namespace camber {

/// What hulls run into. A kernel calls it for the few vehicles that are near something, from any thread.
class Obstacles {
public:
    /// Before the body moves for `h_s` seconds: takes out the velocity that would carry its hull into a
    /// wall or, unless it is `flat`, the ground, and renews `Rigid::clearance_m`. A contact that stays
    /// open changes no bit of the state.
    virtual void resist(Common<Lane>& vehicle, bool flat, float h_s) const = 0;

    /// After the body has moved: brings it back inside the playfield.
    virtual void confine(Common<Lane>& vehicle, bool flat, float h_s) const = 0;

protected:
    ~Obstacles() = default;
};

/// What drags vehicles. A kernel calls it before a model acts, from any thread.
class Pointers {
public:
    /// Tugs for `h_s` seconds at those that are held, among some vehicles that lie side by side.
    virtual void pull(Common<Lane>& first, std::size_t vehicles, bool flat, float h_s) const = 0;

protected:
    ~Pointers() = default;
};

/// One step of one block.
struct StepJob {
    Row* block;
    std::size_t vehicles;    ///< They fill the first lanes. The other lanes hold rubbish, and may hold NaN.
    const Car* const* cars;  ///< For each vehicle: curves and gear ratios stay with the car.
    Layout layout;
    int substeps;
    float h_s;  ///< The length of a sub-step.
    const Terrain* terrain;
    const Obstacles* obstacles;
    const Pointers* pointers;  ///< Null if no vehicle is held.
};

using StepKernel = void (*)(const StepJob&);

}  // namespace camber
