#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include "models/rules.h"

namespace camber {

/// Where a vehicle is in its fleet: the how-manyth of those awake, or of those asleep.
struct Seat {
    std::uint32_t index : 31 = 0;
    bool asleep : 1 = false;
};

/// The vehicles of one model and axle count, whatever their cars.
///
/// Those awake are packed into blocks from the front, and those asleep from the back, with room between
/// so that they never share a block. A step never touches a sleeper, and falling asleep allocates nothing.
class Fleet {
public:
    using allocator_type = std::pmr::polymorphic_allocator<>;

    Fleet(Model model, const Layout& layout, const allocator_type& allocator);
    Fleet(const Fleet& other, const allocator_type& allocator);
    Fleet(Fleet&& other, const allocator_type& allocator);

    [[nodiscard]] Model model() const { return model_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] std::uint32_t count(bool asleep) const { return asleep ? asleep_ : awake_; }

    [[nodiscard]] Column column(Seat seat) const {
        const std::size_t place = place_of(seat);
        // A column serves reading and writing alike; World's const calls only read.
        return {const_cast<Row*>(blocks_[place / block_width].data()), place % block_width};
    }

    /// Games go through their vehicles in order, and a processor cannot foresee that: the next block's rows
    /// are far off. So the first vehicle of a block fetches a member of `Common` for a later block.
    template <class Member>
    void prefetch_after(Seat seat, Member Common<Lane>::* member) const {
        const std::size_t block = seat.index / block_width + 2;
        if (seat.index % block_width != 0 || seat.asleep || block >= awake_blocks()) return;
        const Column later(const_cast<Row*>(blocks_[block].data()), 0);
        const auto* rows = reinterpret_cast<const Row*>(&(later.at<Common<Lane>>(0).*member));
        for (std::size_t row = 0; row * sizeof(Row) < sizeof(Member); ++row) hwy::Prefetch(rows + row);
    }

    /// The index of the id of the vehicle in a seat.
    [[nodiscard]] std::uint32_t owner(Seat seat) const { return owners_[place_of(seat)]; }

    template <class Visit>
    void for_each_awake(Visit visit) const {
        for (std::uint32_t index = 0; index < awake_; ++index) {
            visit(owners_[index], std::as_const(column({index, false}).template at<Common<Lane>>(0)));
        }
    }

    /// Seats a new vehicle, awake, with every row zero. Columns taken earlier become invalid.
    Seat add(std::uint32_t owner, const Car& car);
    void set_car(Seat seat, const Car& car) { cars_[place_of(seat)] = &car; }

    /// The last vehicle of the same end, if it is another, takes over the seat.
    void remove(Seat seat);
    /// Moves a vehicle to the other end, and fills its old seat as `remove` does.
    Seat wake_or_sleep(Seat seat);

    [[nodiscard]] std::size_t awake_blocks() const { return (awake_ + block_width - 1) / block_width; }
    /// Fills in the job's vehicles: those of one awake block.
    void aim(StepJob& job, std::size_t block);

private:
    [[nodiscard]] std::size_t place_of(Seat seat) const {
        return seat.asleep ? owners_.size() - 1 - seat.index : seat.index;
    }
    void copy(Seat from, Seat to);
    void grow();

    Model model_;
    Layout layout_;
    std::uint32_t awake_ = 0;
    std::uint32_t asleep_ = 0;
    std::pmr::vector<std::pmr::vector<Row>> blocks_;
    std::pmr::vector<std::uint32_t> owners_;
    std::pmr::vector<const Car*> cars_;
};

}  // namespace camber
