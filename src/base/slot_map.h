#pragma once

#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include "base/make_room.h"

namespace camber {

/// Values behind ids that carry a generation. A slot's generation is odd while it is in use.
template <class Key, class Value>
class SlotMap {
public:
    explicit SlotMap(std::pmr::memory_resource* memory = std::pmr::new_delete_resource())
        : slots_(memory), free_(memory) {}

    Key insert(Value value) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            make_room(slots_, slots_.size() + 1);
            slots_.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        slots_[index].value = std::move(value);
        return {index, ++slots_[index].generation};
    }

    /// The key must be one that the map contains.
    void erase(Key key) {
        slots_[key.index] = {Value{}, key.generation + 1};
        free_.push_back(key.index);
    }

    [[nodiscard]] bool contains(Key key) const {
        return key.index < slots_.size() && slots_[key.index].generation == key.generation &&
               key.generation % 2 == 1;
    }

    [[nodiscard]] Value& operator[](std::uint32_t index) { return slots_[index].value; }
    [[nodiscard]] const Value& operator[](std::uint32_t index) const { return slots_[index].value; }
    [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }

    /// Above the index of every key.
    [[nodiscard]] std::size_t index_limit() const { return slots_.size(); }
    [[nodiscard]] Key key_at(std::uint32_t index) const { return {index, slots_[index].generation}; }

    /// Calls `visit(key)` for each key in use, in the order of their indices.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].generation % 2 == 1) visit(Key{index, slots_[index].generation});
        }
    }

private:
    friend class StateBytes;

    struct Slot {
        Value value{};
        std::uint32_t generation = 0;
    };

    std::pmr::vector<Slot> slots_;
    std::pmr::vector<std::uint32_t> free_;
};

}  // namespace camber
