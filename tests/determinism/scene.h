#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "camber/world.h"

// A scene that reaches as much of the simulation as it can, and is chaotic enough that one wrong bit
// grows. Its own arithmetic is exact, so any difference between two runs comes from the library.

namespace camber::test {

enum class Course { slope, track };

/// The track's first straight runs across the lanes, so that vehicles go from road to grass.
Ground make_ground(Course course);

/// The vehicles to the right of the x axis meet a wall here.
inline constexpr double wall_x_m = 8;

struct Actor {
    Car car{};
    Spawn spawn{};
    Model later_model = Model::full;  ///< It switches to this halfway.
    std::uint32_t seed = 0;           ///< Of its controls. With 0 it holds full throttle.
};

/// For every model: each kind of car under random controls, one that pushes the wall, and one that
/// switches model. No two come near each other.
std::vector<Actor> cast();

struct Outcome {
    std::uint64_t world_hash = 0;
    std::vector<std::uint64_t> actor_hashes{};
    std::vector<Telemetry> telemetries{};
};

Outcome play(std::span<const Actor> actors, const WorldOptions& options);

}  // namespace camber::test
