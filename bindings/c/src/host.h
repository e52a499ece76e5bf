#pragma once

#include <memory>
#include <utility>

#include "camber.h"
#include "camber/host.h"
#include "camber/world.h"

namespace camber::c {

/// What keeps a game's callbacks alive.
struct Callbacks {
    std::shared_ptr<void> adapter;
};

/// Points a world's options at a game's callbacks for ground and bodies. The host may be null.
Result<Callbacks> adapt(const camber_host* host, camber_find_ground find_ground, void* user,
                        WorldOptions& options);

/// A world, and the callbacks that must outlive it.
class OwningWorld : private Callbacks, public World {
public:
    OwningWorld(Callbacks callbacks, World world)
        : Callbacks(std::move(callbacks)), World(std::move(world)) {}
};

}  // namespace camber::c
