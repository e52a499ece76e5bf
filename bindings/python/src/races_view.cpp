// A picture of one race.

#include <algorithm>
#include <array>
#include <cmath>

#include "math/plane.h"
#include "races.h"

namespace camber::python {
namespace {

using Color = std::array<std::uint8_t, 3>;

constexpr Color road{72, 74, 80};
constexpr Color edge_line{232, 232, 232};
constexpr std::array<Color, 2> grass{{{92, 148, 78}, {102, 160, 86}}};
constexpr Color ray_color{250, 208, 70};
constexpr Color paint{222, 52, 44};
constexpr Color glass{28, 36, 52};

/// Pixels, addressed in the car's axes. The car is low in the picture, to show more of the road ahead.
struct Canvas {
    std::span<std::uint8_t> pixels;
    std::size_t side;
    double pixel_m;

    [[nodiscard]] Point2 place_m(std::size_t pixel) const {
        const std::size_t row = pixel / side;
        return (car_pixel() -
                Point2{static_cast<double>(row) + 0.5, static_cast<double>(pixel % side) + 0.5}) *
               pixel_m;
    }

    [[nodiscard]] Point2 car_pixel() const { return Point2{0.75, 0.5} * static_cast<double>(side); }

    void set(std::size_t pixel, Color color) const { std::ranges::copy(color, &pixels[3 * pixel]); }

    void draw_ray(Point2 direction, double length_m) const {
        for (double along = 0; along * pixel_m < length_m; ++along) {
            const Point2 at = car_pixel() - direction * along;
            if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= static_cast<double>(side)) return;
            set(static_cast<std::size_t>(at.x) * side + static_cast<std::size_t>(at.y), ray_color);
        }
    }
};

Color ground_color(const Course& course, Point2 at_m, double line_m) {
    const Track& track = course.track();
    if (!track.on_road(at_m)) {
        const Point2 square = at_m * double{1 / course.mean_half_width_m()};
        return grass[static_cast<std::int64_t>(std::floor(square.x) + std::floor(square.y)) & 1];
    }
    for (const Point2 way : {Point2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        if (!track.on_road(at_m + way * line_m)) return edge_line;
    }
    return road;
}

}  // namespace

Status Races::draw(std::int64_t race, std::size_t side, std::span<std::uint8_t> pixels) const {
    const Result<Car> its_car = car(race);
    if (!its_car) return its_car.error();
    const Course& course = course_of(race);
    const Outcome& now = races_[race].now;
    const Point2 at_m{now.x_m, now.y_m};
    const Point2 ahead = races_[race].heading;
    const Canvas canvas{pixels, side, 14 * course.mean_half_width_m() / static_cast<double>(side)};

    for (std::size_t pixel = 0; pixel < side * side; ++pixel) {
        const Point2 own_m = canvas.place_m(pixel);
        const Point2 place_m = at_m + ahead * own_m.x + Point2{-ahead.y, ahead.x} * own_m.y;
        canvas.set(pixel, ground_color(course, place_m, 1.5 * canvas.pixel_m));
    }
    std::vector<float> ranges_m(ray_count());
    cast_rays(race, ranges_m);
    for (std::size_t ray = 0; ray < ray_count(); ++ray) {
        canvas.draw_ray({rays_ahead_[ray], rays_left_[ray]}, ranges_m[ray]);
    }

    const Point2 half_size_m{*its_car->body.length_m / 2, *its_car->body.width_m / 2};
    for (std::size_t pixel = 0; pixel < side * side; ++pixel) {
        const Point2 place_m = canvas.place_m(pixel);
        if (std::abs(place_m.x) > half_size_m.x || std::abs(place_m.y) > half_size_m.y) continue;
        canvas.set(pixel,
                   place_m.x > 0.1 * half_size_m.x && place_m.x < 0.45 * half_size_m.x ? glass : paint);
    }
    return {};
}

}  // namespace camber::python
