#pragma once

#include "models/rules.h"

// The engine and wheels of a model that has none, worked out when a game asks for them. They move nothing.

namespace camber {

/// A distance, as a value plus a remainder: see `accumulate`.
template <class T>
struct Odometer {
    T distance_m, remainder_m;
};

/// A kernel keeps it up with `imagine` (imagined-inl.h).
template <class T>
struct ImaginedState {
    Odometer<T> free_wheels, handbraked_wheels;
    T demand;  ///< The throttle, slow to fall, so that lifting for a bend does not shift up.
};

/// The rules of a model whose `State` starts with an `ImaginedState`.
class ImaginedRules : public Rules {
public:
    using Rules::Rules;

    [[nodiscard]] EngineReport engine(const Vehicle& vehicle) const override;

    /// On level ground, at its ride height. Its forces are left at zero.
    [[nodiscard]] Wheel wheel(const Vehicle& vehicle, std::size_t index) const override;

protected:
    /// As the model is tuned, before multipliers. The gears are spread to suit it.
    [[nodiscard]] virtual float top_speed_mps(const Car& car) const = 0;

    /// Of an axle with a steer share of 1.
    [[nodiscard]] virtual float steer_rad(const Vehicle& vehicle) const;
};

}  // namespace camber
