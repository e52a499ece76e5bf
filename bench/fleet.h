#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "scene.h"

namespace camber {
class Host;
}

namespace camber::bench {

/// A peer's world with no cars of its own, for Camber's.
class Venue {
public:
    virtual ~Venue() = default;
    [[nodiscard]] virtual Host& host() = 0;
    virtual void step(float dt_s) = 0;
};

/// Cars in one library's world.
class Fleet {
public:
    explicit Fleet(GroundKind kind) : inputs_(kind) {}
    Fleet(const Fleet&) = delete;
    Fleet& operator=(const Fleet&) = delete;
    virtual ~Fleet() = default;

    /// Steps of `step_s`, with the scene's own inputs.
    void drive(std::size_t steps) {
        for (const std::size_t end = steps_taken_ + steps; steps_taken_ < end; ++steps_taken_) step(step_s);
    }

    /// One step, with one input for every car.
    void drive(Input input, float dt_s) {
        given_ = input;
        step(dt_s);
        given_.reset();
    }

    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual Triple position_m(std::size_t car) const = 0;
    [[nodiscard]] virtual Triple velocity_mps(std::size_t car) const = 0;

protected:
    [[nodiscard]] Input input(std::size_t car) const {
        return given_ ? *given_ : inputs_.at(steps_taken_, car);
    }

private:
    /// Sets every car's controls and advances the whole world.
    virtual void step(float dt_s) = 0;

    Inputs inputs_;
    std::optional<Input> given_;
    std::size_t steps_taken_ = 0;
};

using FleetMaker = std::function<std::unique_ptr<Fleet>()>;

}  // namespace camber::bench
