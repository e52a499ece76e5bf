#pragma once

#include <cmath>
#include <cstddef>
#include <random>

namespace camber::test {

/// Seeded dice that roll alike in every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() >> 8U) * 0x1p-24f;
    }
    /// Evenly over the orders of magnitude.
    float scale(float low, float high) { return low * std::pow(high / low, between(0, 1)); }
    bool chance(float share) { return between(0, 1) < share; }
    int below(std::ptrdiff_t count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

private:
    std::mt19937 random_;
};

}  // namespace camber::test
