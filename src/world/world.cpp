// The world as a whole: making it, and rolling it back.

#include <bit>

#include "base/message.h"
#include "math/scalar.h"
#include "world/checks.h"
#include "world/world_impl.h"

namespace camber {
namespace {

/// FNV-1a, a word at a time.
void mix_state(std::uint64_t& hash, const Vehicle& vehicle) {
    for (std::size_t row = Layout::first_state_row; row < vehicle.layout.tuning_row; ++row) {
        // Adding zero turns -0 into +0. No result depends on that sign, and skipped work may change it.
        hash = (hash ^ std::bit_cast<std::uint32_t>(vehicle.column.at(row) + 0.0f)) * 0x100000001b3;
        hash ^= hash >> 32U;
    }
}

GroundSource* ground_source(const WorldOptions& options) {
    const bool hosts =
        options.ground_source == nullptr && options.host != nullptr && options.host->traits.finds_ground;
    return hosts ? options.host : options.ground_source;
}

/// Hulls meet a 3D host's ground in the host, so the world's own is put out of their way.
Ground own_ground(const WorldOptions& options) {
    const bool hosts =
        options.host != nullptr && options.host->traits.finds_ground && !options.host->traits.flat;
    return hosts ? *Ground::plane({.height_m = -max_coordinate_m}) : options.ground;
}

}  // namespace

std::vector<std::string_view> available_simd() {
    std::vector<std::string_view> names;
    for (const SimdTarget& target : simd_targets()) names.push_back(target.name);
    return names;
}

Status check_ids(const Roster& roster, World::Ids ids, std::size_t values) {
    if (values != ids.size()) {
        return Error{.message = "there are " + std::to_string(ids.size()) + " ids and " +
                                std::to_string(values) + " values; a bulk call needs one value for each id"};
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!roster.contains(ids[i])) return about_entry(stale(ids[i]), i, ids.size());
    }
    return {};
}

Error stale(VehicleId id) {
    return {ErrorCode::stale_id, "vehicle " + std::to_string(id.index) + " (generation " +
                                     std::to_string(id.generation) +
                                     ") is not in this world; it was removed, or never spawned here"};
}

World::World() : World(create({}).value()) {}
World::World(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldOptions& options) {
    if (options.memory == nullptr)
        return Error{.message = "the memory resource is null; leave it at its default"};
    if (!has_host_interface && (options.host != nullptr || options.ground_source != nullptr))
        return Error{.message =
                         "this build has no host interface; leave the host and the ground source null"};
    for (const SimdTarget& target : simd_targets()) {
        if (!options.simd.empty() && !same_ignoring_case(options.simd, target.name)) continue;
        auto world = std::make_unique<Impl>(
            WorldState{Roster(options.memory), Scenery(own_ground(options)), options.gravity_mps2});
        world->feelers = Feelers(ground_source(options));
        world->hosting = Hosting(options.host);
        if (world->hosting) world->gravity_mps2 = world->hosting.gravity_mps2(options.gravity_mps2);
        if (const Status status = check_gravity(world->gravity_mps2); !status) return status.error();
        world->sleep = options.sleep;
        world->parallel_for = options.parallel_for;
        world->simd = target;
        return World(std::move(world));
    }
    return Error{.message = "the instruction set \"" + options.simd + "\" is not available here; use " +
                            alternatives(available_simd())};
}

double World::time_s() const { return impl_->time_s; }
std::string_view World::simd() const { return impl_->simd.name; }

Vec3 World::gravity_mps2() const { return impl_->gravity_mps2; }

Status World::set_gravity(Vec3 gravity_mps2) {
    if (Status status = check_gravity(gravity_mps2); !status) return status;
    if (gravity_mps2 == impl_->gravity_mps2) return {};
    impl_->gravity_mps2 = gravity_mps2;
    Roster& roster = impl_->roster;
    roster.for_each([&](VehicleId id) {
        if (roster.extras(id).gravity_mps2) return;
        roster.wake(id);
        store(roster.common(id).rigid.gravity_mps2, gravity_mps2);
    });
    return {};
}

const Ground& World::ground() const { return impl_->scenery.terrain().ground(); }

GroundSample World::ground_at(Point2 at_m, std::optional<double> below_m) const {
    const StandardFloatMode float_mode;
    return impl_->scenery.terrain().sample(at_m, below_m);
}

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

void World::save(Snapshot& snapshot) const {
    const WorldState& state = *impl_;
    if (snapshot.state_) {
        *snapshot.state_ = state;
    } else {
        snapshot.state_ = std::make_unique<WorldState>(state);
    }
    if (impl_->hosting) impl_->hosting.save(*snapshot.state_);
}

Status World::restore(const Snapshot& snapshot) {
    if (!snapshot.state_) return Error{ErrorCode::incompatible, "the snapshot is empty; save into it first"};
    if (snapshot.state_->scenery.terrain().ground() != impl_->scenery.terrain().ground()) {
        return Error{ErrorCode::incompatible,
                     "the snapshot is of other ground; restore it into a world made with that ground"};
    }
    static_cast<WorldState&>(*impl_) = *snapshot.state_;
    impl_->crashes.neighbors().forget();
    impl_->hulls.forget();
    impl_->events.begin(impl_->roster);
    return impl_->hosting ? impl_->hosting.restore(*impl_) : Status();
}

Result<std::uint64_t> World::hash(Ids ids) const {
    if (const Status status = check_ids(impl_->roster, ids, ids.size()); !status) return status.error();
    const StandardFloatMode float_mode;
    std::uint64_t digest = 0xcbf29ce484222325;
    for (const VehicleId id : ids) mix_state(digest, impl_->roster.vehicle(id));
    return digest;
}

std::uint64_t World::hash() const { return *hash(vehicles()); }

}  // namespace camber
