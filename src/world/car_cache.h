#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "camber/car.h"

namespace camber {

/// The cars that a world has met lately, so that one car is checked and stored once for all its vehicles.
class CarCache {
public:
    Result<std::shared_ptr<const Car>> completed(const Car& car);

private:
    struct Entry {
        Car as_given;
        std::shared_ptr<const Car> complete;
    };

    std::vector<Entry> entries_;
    std::size_t oldest_ = 0;
};

}  // namespace camber
