#pragma once

#include <bit>
#include <cstdint>

#include "camber/geometry.h"

namespace camber {

/// Sixty-four bits that stand for a run of numbers.
class Digest {
public:
    void add(std::uint64_t word) {
        value_ = (value_ ^ word) * 0x9e3779b97f4a7c15;
        value_ = (value_ ^ value_ >> 32U) * 0xd6e8feb86659fd93;
        value_ ^= value_ >> 32U;
    }

    /// Adding zero turns -0 into +0.
    void add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }

    void add(const Point3& point) {
        for (const double part : {point.x, point.y, point.z}) add(part);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

}  // namespace camber
