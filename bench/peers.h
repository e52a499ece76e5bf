#pragma once

#include <memory>

#include "fleet.h"

namespace camber::bench {

enum class JoltSetup {
    stock,  ///< Ray wheels, the stock solver (10 + 2 iterations) and the stock tire curves capped at 1.
    flat,   ///< Its most accurate: as stock, with a friction of 1 at any slip.
    tuned,  ///< Its fastest: as flat, with 2 + 1 iterations, and rays that see static bodies only.
};

enum class JoltRecorder {
    stock,   ///< Jolt's own, which is a string stream.
    buffer,  ///< The fastest that a game could write: plain memory, used again and again.
};

class RewindableFleet : public Fleet {
public:
    using Fleet::Fleet;
    virtual void save(JoltRecorder recorder) = 0;
    virtual void restore(JoltRecorder recorder) = 0;
};

/// Jolt's wheeled vehicle, with its engine and automatic gearbox.
std::unique_ptr<RewindableFleet> make_jolt_fleet(JoltSetup setup, const Land& land);
std::unique_ptr<Venue> make_jolt_venue(const Land& land);

#ifdef CAMBER_BENCH_BULLET
/// Bullet's raycast vehicle, which has no engine, gearbox or wheel inertia.
std::unique_ptr<Fleet> make_bullet_fleet(const Land& land);
#endif

#ifdef CAMBER_BENCH_BOX2D
/// Box2D has no vehicle, so this is the usual top-down car: one body, four tire points, no drivetrain.
std::unique_ptr<Fleet> make_box2d_fleet(const Land& land);
std::unique_ptr<Venue> make_box2d_venue();
#endif

}  // namespace camber::bench
