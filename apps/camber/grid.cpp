#include "grid.h"

#include <algorithm>

#include "output.h"

namespace camber::cli {

Grid::Grid(const Track& track, Vec2 largest_m)
    : track_(track),
      middle_(require(driving_line(track, 0))),
      pitch_m_(1.75 * largest_m.x),
      aside_m_(0.75 * largest_m.y) {}

std::size_t Grid::capacity() const {
    constexpr double most_of_lap = 0.75;
    return std::max<std::size_t>(static_cast<std::size_t>(most_of_lap * middle_.length_m() / pitch_m_), 1);
}

Spawn Grid::slot(std::size_t index, std::size_t count, bool collisions) const {
    const double squeezed_m = std::min(200.0, middle_.length_m() / 8) / static_cast<double>(count);
    const double gap_m = collisions ? pitch_m_ : std::min(pitch_m_, squeezed_m);
    const PathPoint point = middle_.at(-1 - gap_m * static_cast<double>(index));
    const auto beside = [&](double left_m) {
        return Point2{point.position_m.x - left_m * point.direction.y,
                      point.position_m.y + left_m * point.direction.x};
    };
    const double left_m = index % 2 == 0 ? aside_m_ : -aside_m_;
    return {.position_m = beside(track_.on_road(beside(1.8 * left_m)) ? left_m : 0),
            .heading_rad = angle_of(point.direction)};
}

}  // namespace camber::cli
