#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "camber/capability.h"
#include "camber/result.h"
#include "camber/telemetry.h"

namespace camber {

class World;

/// Anything that a driver must not hit, as a rectangle on the ground: a car, a crate, a person.
struct Footprint {
    Point2 position_m{};  ///< Of its middle.
    float heading_rad = 0;
    Vec2 velocity_mps{};
    Vec2 size_m{4.5f, 1.8f};  ///< Its length along the heading, and its width.
};

/// `footprint_size_m` gives the size from the car.
[[nodiscard]] Footprint footprint_of(const Telemetry& vehicle, Vec2 size_m);

/// The few footprints that matter most to one driver. It converts to a span.
class Nearby {
public:
    static constexpr std::size_t capacity = 14;

    /// Does nothing when it is full.
    void add(const Footprint& footprint) {
        if (count_ < capacity) footprints_[count_++] = footprint;
    }
    [[nodiscard]] const Footprint* begin() const { return footprints_.data(); }
    [[nodiscard]] const Footprint* end() const { return footprints_.data() + count_; }

private:
    std::array<Footprint, capacity> footprints_{};
    std::size_t count_ = 0;
};

/// Finds what is near each of many vehicles, in O(N log N) for them all. It reuses its memory.
class Traffic {
public:
    /// Takes the vehicles as they are now. It reads each one's size when it first meets it.
    Status update(const World& world, std::span<const VehicleId> ids);
    /// The same, from another engine. One whose position is not finite is seen by nobody.
    void update(std::span<const Footprint> footprints);

    /// The nearest others to the entry at `index` of the last update, the nearest first. Those in front of it
    /// count as four times nearer. It allocates nothing, and may run on many threads at once.
    [[nodiscard]] Nearby near(std::size_t index) const;

private:
    struct Search;
    struct KnownSize {
        VehicleId id{};
        Vec2 size_m{};
    };
    struct Node {
        Point2 position_m;
        std::size_t index;
        bool splits_x;
    };

    void build_tree();
    static void split(std::span<Node> nodes);

    std::vector<Footprint> footprints_;
    std::vector<Node> tree_;        ///< Each range's middle entry splits it in two.
    std::vector<KnownSize> sizes_;  ///< By the index of an id.
    std::vector<Telemetry> telemetries_;
};

}  // namespace camber
