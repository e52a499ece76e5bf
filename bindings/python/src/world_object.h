#pragma once

#include "camber/world.h"
#include "module.h"

namespace camber::python {

/// What Python calls a World: one, and what it takes to make another like it.
struct WorldObject : Exclusive<World> {
    WorldObject(World world, MadeGround its_ground, int its_threads)
        : Exclusive(std::move(world)), ground(std::move(its_ground)), threads(its_threads) {}

    MadeGround ground;
    int threads;
};

}  // namespace camber::python
