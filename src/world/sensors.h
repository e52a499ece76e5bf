#pragma once

#include <vector>

#include "ground/terrain.h"
#include "world/event_log.h"

namespace camber {

/// The sensors of a world, and the vehicles that are in them.
class Sensors {
public:
    SensorId add(const Sensor& sensor);
    void remove(SensorId id);
    [[nodiscard]] bool contains(SensorId id) const { return shapes_.find(id) != nullptr; }
    [[nodiscard]] std::size_t size() const { return shapes_.size(); }

    /// After `dt_s` of motion: tells who has entered or left since the last call.
    void update(const Roster& roster, float dt_s, EventLog& events);

private:
    friend class StateBytes;

    struct Shape {
        Polygon outline;
        Sensor given;

        [[nodiscard]] Area area() const { return outline.area(); }
    };

    using Shapes = Atlas<Shape, SensorId>;

    void find_visits(const Roster& roster, float dt_s);

    Shapes shapes_;
    std::vector<SensorEvent> visits_, next_;  ///< Each as the event of entering, in order.
    bool changed_ = false;
};

}  // namespace camber
