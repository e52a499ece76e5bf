#include "world/car_cache.h"

#include <utility>

namespace camber {

Result<std::shared_ptr<const Car>> CarCache::completed(const Car& car) {
    for (const Entry& entry : entries_) {
        if (entry.as_given == car) return entry.complete;
    }
    Result<Car> complete_car = complete(car);
    if (!complete_car) return complete_car.error();

    constexpr std::size_t capacity = 64;
    Entry entry{car, std::make_shared<const Car>(*std::move(complete_car))};
    if (entries_.size() < capacity) return entries_.emplace_back(std::move(entry)).complete;
    return (entries_[oldest_++ % capacity] = std::move(entry)).complete;
}

}  // namespace camber
