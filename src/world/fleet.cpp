#include "world/fleet.h"

#include <algorithm>

namespace camber {
namespace {

/// Opens a gap of zeros at an index, with no spare capacity.
template <class T>
void open_gap(std::pmr::vector<T>& values, std::size_t index, std::size_t size) {
    std::pmr::vector<T> wider(values.get_allocator());
    wider.reserve(values.size() + size);
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(index);
    wider.insert(wider.end(), values.begin(), middle);
    wider.resize(index + size);
    wider.insert(wider.end(), middle, values.end());
    values.swap(wider);
}

}  // namespace

Fleet::Fleet(Model model, const Layout& layout, const allocator_type& allocator)
    : model_(model), layout_(layout), rows_(allocator), owners_(allocator), cars_(allocator) {}

Fleet::Fleet(const Fleet& other, const allocator_type& allocator)
    : Fleet(other.model_, other.layout_, allocator) {
    *this = other;
}

Seat Fleet::add(std::uint32_t owner, const Car& car) {
    if (awake_ + asleep_ + block_width >= owners_.size()) grow();
    const Seat seat{awake_++, false};
    owners_[place_of(seat)] = owner;
    set_car(seat, car);
    column(seat).clear(0, layout_.rows);
    return seat;
}

void Fleet::remove(Seat seat) {
    std::uint32_t& count = seat.asleep ? asleep_ : awake_;
    const Seat last{--count, seat.asleep};
    if (last.index != seat.index) copy(last, seat);
}

Seat Fleet::wake_or_sleep(Seat seat) {
    const Seat other{seat.asleep ? awake_++ : asleep_++, !seat.asleep};
    copy(seat, other);
    remove(seat);
    return other;
}

void Fleet::aim(StepJob& job, std::size_t block) {
    job.block = &rows_[block * layout_.rows];
    job.vehicles = std::min(awake_ - block * block_width, block_width);
    job.cars = &cars_[block * block_width];
    job.layout = layout_;
}

void Fleet::copy(Seat from, Seat to) {
    column(to).copy_from(column(from), layout_.rows);
    owners_[place_of(to)] = owners_[place_of(from)];
    cars_[place_of(to)] = cars_[place_of(from)];
}

void Fleet::grow() {
    // By an eighth: doubling would waste as much memory as the vehicles use.
    const std::size_t added = std::max<std::size_t>(owners_.size() / block_width / 8, 2);
    open_gap(rows_, awake_blocks() * layout_.rows, added * layout_.rows);
    open_gap(owners_, awake_blocks() * block_width, added * block_width);
    open_gap(cars_, awake_blocks() * block_width, added * block_width);
}

}  // namespace camber
