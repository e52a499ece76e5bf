#pragma once

#include <cstddef>
#include <span>

#include "camber/car.h"
#include "camber/events.h"
#include "ground/given_ground.h"
#include "ground/terrain.h"
#include "models/layout.h"

namespace camber {

/// A longer step is cut into equal slices. Each asks for the ground, and looks for crashes, once.
inline constexpr float max_slice_s = 1.0f / 30;

/// What hulls run into. A kernel calls it for the few vehicles that are near something, from any thread.
/// Each call returns the blow that it dealt, if any.
class Obstacles {
public:
    /// Before the body moves for `h_s` seconds: takes out the velocity that would carry its hull into a
    /// wall or the ground, and renews `Rigid::clearance_m` and the floor. A contact that stays open changes
    /// no bit of the state. Platforms have moved on by `elapsed_s` since the step began.
    virtual std::optional<ContactEvent> resist(Common<Lane>& vehicle, bool flat, float h_s,
                                               float elapsed_s) const = 0;

    /// After the body has moved: brings it back inside the playfield.
    virtual std::optional<ContactEvent> confine(Common<Lane>& vehicle, bool flat, float h_s) const = 0;

    /// At the end of a step that began at `from_m`: sets a 2D body on the ground, as far as its hull has
    /// room.
    virtual void set_down(Common<Lane>& vehicle, const Point3& from_m, float elapsed_s) const = 0;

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

/// Where a kernel reports events, from any thread. A vehicle is named by the index of its id.
class Journal {
public:
    virtual void shifted(std::uint32_t vehicle, int from_gear, int to_gear) = 0;
    virtual void landed(std::uint32_t vehicle, float air_time_s, float speed_mps) = 0;
    /// The journal fills in the event's own `vehicle` and `tag`.
    virtual void struck(std::uint32_t vehicle, ContactEvent event) = 0;

protected:
    ~Journal() = default;
};

/// A kernel calls it each time that a model has acted, from any thread, with the indices of some ids.
class SubstepWatcher {
public:
    virtual void acted(std::span<const std::uint32_t> vehicles, float h_s) = 0;

protected:
    ~SubstepWatcher() = default;
};

/// One step of one block, of at most `max_slice_s`.
struct StepJob {
    Row* block;
    const Row* next_block;   ///< To fetch into the cache meanwhile; or null.
    std::size_t vehicles;    ///< They fill the first lanes. The other lanes hold rubbish, and may hold NaN.
    const Car* const* cars;  ///< For each vehicle: curves and gear ratios stay with the car.
    const std::uint32_t* owners;  ///< For each vehicle, the index of its id.
    Layout layout;
    int substeps;
    float h_s;          ///< The length of a sub-step.
    bool keeps_forces;  ///< More of the game's step is to come.
    Journal* journal;
    const Terrain* terrain;
    const Obstacles* obstacles;
    const Pointers* pointers;  ///< Null if no vehicle is held.
    const GivenGround* given;  ///< If not null, wheels stand on this and not on the terrain.
    SubstepWatcher* watcher;   ///< Or null.
};

using StepKernel = void (*)(const StepJob&);

}  // namespace camber
