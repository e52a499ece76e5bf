#pragma once

#include <optional>

#include "ground/terrain.h"
#include "models/step_job.h"
#include "world/wall_line.h"

namespace camber {

class Roster;

/// All in a world that is not a vehicle. Its calls take only values that have been checked.
class Scenery final : public Obstacles {
public:
    explicit Scenery(Ground ground) : terrain_(std::move(ground)) {}

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Walls& walls() const { return walls_; }

    WallId add(const Wall& wall);
    ZoneId add(const Zone& zone);
    void remove(WallId id);
    void remove(ZoneId id);
    PlatformId add(const Platform& platform);
    void set(PlatformId id, const Platform& platform);
    void remove(PlatformId id);
    void set_playfield(const std::optional<Playfield>& playfield);

    /// Before a step: wakes the vehicles near what has changed since the last, and voids all clearances.
    /// So many changes cost one pass over the vehicles.
    void announce_changes(Roster& roster);

    // Before each slice of a step, and after it.
    void wake_near_platforms(Roster& roster) const;
    void move_platforms(float dt_s) { terrain_.platforms().advance(dt_s); }

    std::optional<ContactEvent> resist(Common<Lane>& vehicle, bool flat, float h_s,
                                       float elapsed_s) const override;
    std::optional<ContactEvent> confine(Common<Lane>& vehicle, bool flat, float h_s) const override;
    void set_down(Common<Lane>& vehicle, const Point3& from_m, float elapsed_s) const override;

private:
    friend class StateBytes;

    struct Change {
        Area where;
        [[nodiscard]] Area area() const { return where; }
    };

    void note_change(PlatformId id);

    Terrain terrain_;
    Walls walls_;
    std::optional<Playfield> playfield_;
    Atlas<Change, Id<Change>> changes_;
};

}  // namespace camber
