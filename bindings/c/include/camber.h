#pragma once

// Camber from C99, and from any language that can call C. docs/c-api.md is the manual.
//
// - A call returns CAMBER_OK or the code of an error. One that fails has changed nothing.
// - Structs go by address. A pointer may be null only where its comment says so, or with a count of 0.
// - `camber_default_x` fills a `camber_x` with working values. Flags are 0 or 1, and text is UTF-8.
// - What a call *lends* lasts until the same thread calls that function again. Never free it.
// - A call that takes a const handle may run on many threads at once. Any other needs its object to itself.
// - Structs and calls mirror those of the C++ headers, which give each range and the finer points.

#include "camber/c/base.h"
#include "camber/c/car.h"
#include "camber/c/driver.h"
#include "camber/c/game_loop.h"
#include "camber/c/ground.h"
#include "camber/c/host.h"
#include "camber/c/scenery.h"
#include "camber/c/vehicle.h"
#include "camber/c/world.h"
