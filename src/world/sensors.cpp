#include "world/sensors.h"

#include <algorithm>
#include <tuple>

#include "base/sort.h"

namespace camber {
namespace {

auto rank_of(const SensorEvent& visit) {
    return std::tuple(visit.vehicle.index, visit.vehicle.generation, visit.sensor.generation,
                      visit.sensor.index);
}

bool crosses(std::span<const Point2> outline_m, Point2 from_m, Point2 to_m) {
    const auto is_left = [](Point2 a, Point2 b, Point2 point) {
        return (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
    };
    Point2 last_m = outline_m.back();
    for (const Point2 corner_m : outline_m) {
        if (is_left(from_m, to_m, last_m) != is_left(from_m, to_m, corner_m) &&
            is_left(last_m, corner_m, from_m) != is_left(last_m, corner_m, to_m)) {
            return true;
        }
        last_m = corner_m;
    }
    return false;
}

}  // namespace

SensorId Sensors::add(const Sensor& sensor) {
    changed_ = true;
    return shapes_.add({Polygon(sensor.outline_m), sensor});
}

void Sensors::remove(SensorId id) {
    changed_ = true;
    shapes_.remove(id);
}

void Sensors::find_visits(const Roster& roster, float dt_s) {
    next_.clear();
    roster.for_each([&](VehicleId id) {
        const auto old = std::ranges::equal_range(
            visits_, std::pair(id.index, id.generation), {}, [](const SensorEvent& visit) {
                return std::pair(visit.vehicle.index, visit.vehicle.generation);
            });
        if (roster.asleep(id) && !changed_) {
            next_.insert(next_.end(), old.begin(), old.end());
            return;
        }
        const BodyState<Lane>& body = roster.common(id).body;
        const Point2 at_m{position_of(body).x, position_of(body).y};
        const Point2 from_m{at_m.x - body.velocity_mps.x * dt_s, at_m.y - body.velocity_mps.y * dt_s};
        const Area swept{{std::min(from_m.x, at_m.x), std::min(from_m.y, at_m.y)},
                         {std::max(from_m.x, at_m.x), std::max(from_m.y, at_m.y)}};
        const auto first = std::ssize(next_);
        shapes_.for_each_in(swept, [&](const Shape& shape, std::uint64_t serial) {
            const SensorId sensor = Shapes::id_of(serial);
            const auto holds = [&](Point2 place_m) {
                return shape.area().overlaps({place_m, place_m}) && shape.outline.contains(place_m);
            };
            // A vehicle that has jumped clean over a thin sensor is in it for one step.
            if (holds(at_m) || (std::ranges::count(old, sensor, &SensorEvent::sensor) == 0 &&
                                !holds(from_m) && crosses(shape.given.outline_m, from_m, at_m))) {
                next_.push_back({id, roster.tag(id), sensor, shape.given.tag, true});
            }
        });
        sort_short(std::ranges::subrange(next_.begin() + first, next_.end()), rank_of);
    });
    changed_ = false;
}

void Sensors::update(const Roster& roster, float dt_s, EventLog& events) {
    if (size() == 0 && visits_.empty()) return;
    find_visits(roster, dt_s);
    auto old = visits_.begin();
    auto now = next_.begin();
    while (old != visits_.end() || now != next_.end()) {
        if (now == next_.end() || (old != visits_.end() && rank_of(*old) < rank_of(*now))) {
            old->entered = false;
            events.add(*old++);
        } else if (old == visits_.end() || rank_of(*now) < rank_of(*old)) {
            events.add(*now++);
        } else {
            ++old;
            ++now;
        }
    }
    visits_.swap(next_);
}

}  // namespace camber
