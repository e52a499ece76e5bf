#include "kit/spline.h"

#include <algorithm>

#include "kit/samples.h"
#include "math/plane.h"

namespace camber {
namespace {

/// A cubic from one point to the next. Its parameter runs from 0 to 1.
struct Piece {
    Point2 start_m, linear_m, square_m, cube_m;

    [[nodiscard]] Point2 at(double t) const { return start_m + (linear_m + (square_m + cube_m * t) * t) * t; }
    [[nodiscard]] Point2 direction(double t) const {
        return unit(linear_m + (square_m * 2.0 + cube_m * (3 * t)) * t);
    }
};

Piece piece_between(Point2 start_m, Point2 start_direction, Point2 end_m, Point2 end_direction) {
    const Point2 chord_m = end_m - start_m;
    // Handles of this length make the cubic all but a circular arc, wherever one fits.
    const auto handle_m = [chord_m](Point2 direction) {
        return direction * (2 * length(chord_m) / (1 + std::max(dot(direction, unit(chord_m)), 0.0)));
    };
    const Point2 leaving_m = handle_m(start_direction);
    const Point2 arriving_m = handle_m(end_direction);
    return {start_m, leaving_m, chord_m * 3.0 - leaving_m * 2.0 - arriving_m,
            leaving_m + arriving_m - chord_m * 2.0};
}

/// At each point, the direction of the circle through it and its two neighbors.
std::vector<Point2> directions_at(std::span<const Point2> points_m, bool is_closed) {
    const std::size_t count = points_m.size();
    std::vector<Point2> directions(count, unit(points_m[1] - points_m[0]));
    if (count == 2) return directions;
    for (std::size_t i = 0; i < count; ++i) {
        const Point2 in_m = points_m[i] - points_m[(i + count - 1) % count];
        const Point2 out_m = points_m[(i + 1) % count] - points_m[i];
        directions[i] = unit(unit(in_m) * length(out_m) + unit(out_m) * length(in_m));
    }
    if (!is_closed) {
        const auto mirror = [](Point2 direction, Point2 chord_m) {
            return unit(chord_m) * (2 * dot(direction, unit(chord_m))) - direction;
        };
        directions.front() = mirror(directions[1], points_m[1] - points_m[0]);
        directions.back() = mirror(directions[count - 2], points_m[count - 1] - points_m[count - 2]);
    }
    return directions;
}

std::vector<Piece> pieces_through(std::span<const Point2> points_m, bool is_closed) {
    const std::vector<Point2> directions = directions_at(points_m, is_closed);
    std::vector<Piece> pieces(is_closed ? points_m.size() : points_m.size() - 1);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::size_t next = (i + 1) % points_m.size();
        pieces[i] = piece_between(points_m[i], directions[i], points_m[next], directions[next]);
    }
    return pieces;
}

/// Two steps for each point given, and one for each meter, within bounds.
std::size_t step_count(std::span<const Piece> pieces) {
    double length_m = 0;
    for (const Piece& piece : pieces) length_m += length(piece.at(1) - piece.start_m);
    const double wanted = std::max(2 * static_cast<double>(pieces.size()), length_m);
    return static_cast<std::size_t>(std::clamp(wanted, 256.0, static_cast<double>(max_path_points)));
}

/// Calls `visit(piece, from_t, to_t, length_m)` on short stretches that make up the curve, in order.
void walk(std::span<const Piece> pieces, std::size_t steps, const auto& visit) {
    const std::size_t cuts = 4 * steps / pieces.size();
    for (const Piece& piece : pieces) {
        for (std::size_t cut = 0; cut < cuts; ++cut) {
            const double from = static_cast<double>(cut) / static_cast<double>(cuts);
            const double to = static_cast<double>(cut + 1) / static_cast<double>(cuts);
            visit(piece, from, to, length(piece.at(to) - piece.at(from)));
        }
    }
}

void measure_curvature(std::vector<PathPoint>& points, double spacing_m, bool is_closed) {
    const std::size_t steps = points.size() - 1;
    for (std::size_t i = 0; i <= steps; ++i) {
        const Vec2 before = points[neighbor(i, -1, steps, is_closed)].direction;
        const Vec2 after = points[neighbor(i, 1, steps, is_closed)].direction;
        const bool at_an_end = !is_closed && (i == 0 || i == steps);
        const float turn_rad = angle_between(before, after);
        points[i].curvature_per_m = static_cast<float>(turn_rad / (at_an_end ? spacing_m : 2 * spacing_m));
    }
}

}  // namespace

EvenSamples sample_spline(std::span<const Point2> points_m, bool is_closed) {
    const std::vector<Piece> pieces = pieces_through(points_m, is_closed);
    const std::size_t steps = step_count(pieces);

    EvenSamples samples;
    walk(pieces, steps, [&](const Piece&, double, double, double length_m) { samples.length_m += length_m; });
    const double spacing_m = samples.length_m / static_cast<double>(steps);

    std::vector<PathPoint>& points = samples.points;
    points.reserve(steps + 1);
    const auto next_m = [&] { return static_cast<double>(points.size()) * spacing_m; };
    double walked_m = 0;
    walk(pieces, steps, [&](const Piece& piece, double from, double to, double length_m) {
        while (points.size() < steps && next_m() < walked_m + length_m) {
            const double t = from + (to - from) * (next_m() - walked_m) / length_m;
            points.push_back({piece.at(t), narrow(piece.direction(t))});
        }
        walked_m += length_m;
    });
    points.push_back(is_closed ? points.front()
                               : PathPoint{points_m.back(), narrow(pieces.back().direction(1))});
    measure_curvature(points, spacing_m, is_closed);
    return samples;
}

}  // namespace camber
