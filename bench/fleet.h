#pragma once

#include <cstddef>
#include <functional>
#include <memory>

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
    virtual void step() = 0;
};

/// Cars in one library's world.
class Fleet {
public:
    explicit Fleet(GroundKind kind) : inputs_(kind) {}
    Fleet(const Fleet&) = delete;
    Fleet& operator=(const Fleet&) = delete;
    virtual ~Fleet() = default;

    void drive(std::size_t steps) {
        for (const std::size_t end = steps_taken_ + steps; steps_taken_ < end; ++steps_taken_) step();
    }

    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual float speed_mps(std::size_t car) const = 0;

protected:
    [[nodiscard]] Input input(std::size_t car) const { return inputs_.at(steps_taken_, car); }

private:
    /// Sets every car's controls and advances the whole world by `step_s`.
    virtual void step() = 0;

    Inputs inputs_;
    std::size_t steps_taken_ = 0;
};

using FleetMaker = std::function<std::unique_ptr<Fleet>()>;

}  // namespace camber::bench
