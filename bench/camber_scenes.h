#pragma once

#include <cstddef>
#include <vector>

#include "camber/level.h"
#include "camber/world.h"
#include "land.h"

namespace camber::bench {

struct CamberScene {
    WorldOptions options{};
    std::vector<Car> cars{};  ///< Taken in turn, as often as there are spawns.
    std::vector<Spawn> spawns{};
    std::vector<Wall> walls{};
    GroundKind kind = GroundKind::plane;
    std::size_t parked = 0;           ///< So many of the last cars are given no controls.
    std::size_t respawns_a_step = 0;  ///< Each is removed, and a new one is spawned in its place.
};

Heightfield heightfield_of(const Land& land);
Mesh mesh_of(const Land& land);

/// The reference car, as the peers have it.
CamberScene land_scene(Model model, const WorldOptions& options, const Land& land);

using SceneMaker = CamberScene (*)(Model model, std::size_t car_count, const WorldOptions& options);

CamberScene plane_scene(Model model, std::size_t car_count, const WorldOptions& options);
CamberScene different_cars_scene(Model model, std::size_t car_count, const WorldOptions& options);
CamberScene assisted_scene(Model model, std::size_t car_count, const WorldOptions& options);
CamberScene respawning_scene(Model model, std::size_t car_count, const WorldOptions& options);
CamberScene parked_scene(Model model, std::size_t car_count, const WorldOptions& options);
CamberScene city_scene(Model model, std::size_t car_count, const WorldOptions& options);
/// Two abreast, all around a winding circuit.
CamberScene track_scene(Model model, std::size_t car_count, const WorldOptions& options);
/// Each car has another model than the last, and another of the bundled cars, of two axles or three.
CamberScene mixed_scene(Model model, std::size_t car_count, const WorldOptions& options);

}  // namespace camber::bench
