// A step.

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/message.h"
#include "world/world_impl.h"

namespace camber {
namespace {

/// A time that is a hair over a whole number of parts, through rounding, takes no extra one.
int parts_in(float whole_s, float longest_part_s) {
    return std::max(static_cast<int>(std::ceil(whole_s / longest_part_s - 1e-3f)), 1);
}

bool has_drowsy(const StepJob& job) {
    bool found = false;
    for (std::size_t lane = 0; lane < job.vehicles; ++lane) {
        found |= Column(job.block, lane).at<Common<Lane>>(0).body.still_s >= still_long_enough_s;
    }
    return found;
}

/// One slice of a step, for every vehicle that is awake.
struct Slice {
    LinkedWorld& world;
    Journal& journal;
    Neighbors& neighbors;
    std::atomic<bool>& any_drowsy;
    SimdTarget simd;
    float dt_s;
    bool is_last;

    [[nodiscard]] std::size_t blocks() const {
        std::size_t count = 0;
        for (const Fleet& fleet : world.roster.fleets()) count += fleet.awake_blocks();
        return count;
    }

    /// Steps the blocks from `begin` up to `end`, counted through all fleets.
    void run(std::size_t begin, std::size_t end) const {
        const StandardFloatMode float_mode;
        std::size_t first = 0;
        for (Fleet& fleet : world.roster.fleets()) {
            const std::size_t last = first + fleet.awake_blocks();
            if (last > begin && first < end)
                run(fleet, std::max(begin, first) - first, std::min(end, last) - first);
            first = last;
        }
    }

    void run(Fleet& fleet, std::size_t begin, std::size_t end) const {
        const Rules& rules = rules_of(fleet.model());
        const StepKernel kernel = rules.traits.kernel(simd);
        StepJob job{};
        job.substeps = parts_in(dt_s, rules.traits.max_substep_s);
        job.h_s = dt_s / static_cast<float>(job.substeps);
        job.keeps_forces = !is_last;
        job.journal = &journal;
        job.terrain = &world.scenery.terrain();
        job.obstacles = &world.scenery;
        job.pointers = world.grabs.empty() ? nullptr : &world.grabs;
        job.given = world.feelers.given();
        job.watcher = world.hosting ? world.feelers.watcher() : nullptr;
        for (std::size_t block = begin; block < end; ++block) {
            fleet.aim(job, block);
            neighbors.prefetch(job);
            kernel(job);
            neighbors.look_ahead(job);
            if (!world.hosting && has_drowsy(job)) any_drowsy = true;
        }
    }
};

/// A sleeper would not notice that the game's ground had started to move.
void wake_on_movable_ground(LinkedWorld& world) {
    world.roster.for_each([&](VehicleId id) {
        if (is_on_movable_ground(world.ground_memory.recall(id))) world.roster.wake(id);
    });
}

}  // namespace

Status World::step(float dt_s) {
    if (Status status = check_ranges({{"the step's dt_s", dt_s, 0, max_step_s}}); !status) return status;
    const StandardFloatMode float_mode;
    Impl& world = *impl_;
    if (world.hosting) {
        if (Status status = set_gravity(world.hosting.gravity_mps2(world.gravity_mps2)); !status)
            return status;
    }
    world.time_s += dt_s;
    world.events.begin(world.roster);
    // Nothing moves measurably in a nanosecond, and dividing by less could overflow.
    if (dt_s < 1e-9f) return {};

    world.events.make_room_for(world.roster.size());
    world.scenery.announce_changes(world.roster);
    if (world.hosting) world.hosting.begin_step(world, world.events);
    std::atomic<bool> any_drowsy = false;
    const int slices = parts_in(dt_s, max_slice_s);
    for (int i = 1; i <= slices; ++i) {
        const Slice slice{world,      world.events, world.crashes.neighbors(),
                          any_drowsy, world.simd,   dt_s / static_cast<float>(slices),
                          i == slices};
        world.hulls.forget();  // The game's ground source may cast rays within the step.
        world.scenery.wake_near_platforms(world.roster);
        if (!world.hosting)
            world.crashes.resolve(world.roster, world.scenery, world.encounters, slice.dt_s, world.events);
        world.grabs.find_vehicles(world.roster);
        if (world.feelers.has_source())
            world.feelers.ask(world.roster, world.ground_memory, world.scenery.terrain(), slice.dt_s);
        if (const std::size_t blocks = slice.blocks(); world.parallel_for && blocks > 1) {
            world.parallel_for(blocks,
                               [&slice](std::size_t begin, std::size_t end) { slice.run(begin, end); });
        } else {
            slice.run(0, blocks);
        }
        if (world.hosting) world.feelers.add_reactions(world.hosting.reactions(), dt_s);
        world.scenery.move_platforms(slice.dt_s);
        world.roster.note_stepped();
        if (!slice.is_last) world.crashes.withdraw_forces(world.roster);
        world.sensors.update(world.roster, slice.dt_s, world.events);
    }
    world.events.finish();
    world.hulls.forget();
    if (world.hosting) {
        world.hosting.end_step(world, world.feelers.given(), dt_s, world.sleep);
    } else if (world.sleep && any_drowsy) {
        if (world.feelers.has_source()) wake_on_movable_ground(world);
        world.roster.lull();
    }
    return {};
}

Events World::events() const { return impl_->events.events(); }

}  // namespace camber
