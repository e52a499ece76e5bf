#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ground/terrain.h"
#include "math/block.h"

namespace camber {

/// The triangles that one wheel of each of some vehicles might touch, laid out for a kernel: a round has at
/// most one for each lane.
class Candidates {
public:
    template <class T>
    struct Round {
        std::array<Vector3<T>, 3> corners_m;  ///< From the hub, in world axes.
        T rank;                               ///< Positive, and in the order of the triangles' indices.
    };

    /// What a candidate is part of. The plane has neither.
    struct Source {
        const Surface* surface;
        const Deck* deck;
    };

    /// What takes in the rounds, a few at a time.
    class Taker {
    public:
        virtual void take(Candidates& candidates) = 0;

    protected:
        ~Taker() = default;
    };

    /// Gives the taker those in each lane's box. The plane is among them only beside a platform; on its own
    /// it needs no search.
    static void find(const Terrain& terrain, std::span<const Box> boxes, std::span<const Point3> hubs_m,
                     Taker& taker);

    /// How many rounds each lane takes part in.
    [[nodiscard]] const std::array<std::int32_t, block_width>& counts() const { return counts_; }
    [[nodiscard]] const Source& source(std::size_t round, std::size_t lane) const {
        return sources_[round][lane];
    }

    template <class T>
    [[nodiscard]] Round<T>& round(std::size_t index, std::size_t lane = 0) {
        return Column(rows_.data(), lane).at<Round<T>>(index * rows_of<Round>);
    }

private:
    static constexpr std::size_t max_rounds = 16;

    void add(std::size_t lane, const Facet& facet, const Point3& hub_m, Taker& taker);

    std::array<Row, max_rounds * rows_of<Round> + 1> rows_;  // The last record of a later lane runs on.
    std::array<std::array<Source, block_width>, max_rounds> sources_;
    std::array<std::int32_t, block_width> counts_{};
};

}  // namespace camber
