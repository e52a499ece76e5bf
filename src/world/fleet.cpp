#include "world/fleet.h"

#include <algorithm>

#include "base/make_room.h"

namespace camber {

Fleet::Fleet(Model model, const Layout& layout, const allocator_type& allocator)
    : model_(model), layout_(layout), blocks_(allocator), owners_(allocator), cars_(allocator) {}

Fleet::Fleet(const Fleet& other, const allocator_type& allocator)
    : Fleet(other.model_, other.layout_, allocator) {
    *this = other;
}

Fleet::Fleet(Fleet&& other, const allocator_type& allocator) : Fleet(other.model_, other.layout_, allocator) {
    *this = std::move(other);
}

Seat Fleet::add(std::uint32_t owner, const Car& car) {
    while (awake_ + asleep_ + block_width >= owners_.size()) grow();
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
    job.block = blocks_[block].data();
    job.next_block = block + 1 < awake_blocks() ? blocks_[block + 1].data() : nullptr;
    job.owners = &owners_[block * block_width];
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
    const auto middle = static_cast<std::ptrdiff_t>(awake_blocks());
    blocks_.emplace(blocks_.begin() + middle, layout_.rows);
    const auto widen = [&](auto& seats) {
        make_room(seats, seats.size() + block_width);
        seats.insert(seats.begin() + middle * std::ptrdiff_t{block_width}, block_width, {});
    };
    widen(owners_);
    widen(cars_);
}

}  // namespace camber
