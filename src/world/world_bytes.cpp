// Snapshots as bytes.

#include "ground/digest.h"
#include "math/scalar.h"
#include "world/fitting.h"
#include "world/state_bytes.h"

namespace camber {
namespace {

constexpr ByteKind snapshot_kind{{'C', 'M', 'B', 'S'}, "snapshot"};

/// Tells one moment of a world from another.
std::uint64_t digest_of(const WorldState& state) {
    Digest digest;
    digest.add(state.time_s);
    state.roster.for_each([&](VehicleId id) {
        const Motion motion = motion_of(state.roster.common(id).body);
        digest.add(std::uint64_t{id.generation} << 32U | id.index);
        digest.add(motion.position_m);
        digest.add(as<double>(motion.velocity_mps));
    });
    return digest.value();
}

/// What bytes must be restored onto: any world on a ground, or one at a certain moment.
struct Basis {
    bool is_whole;
    std::uint64_t digest;
};

std::vector<std::byte> write_state(const Basis& basis, const WorldState& now, const WorldState& before,
                                   bool sleep) {
    ByteWriter out(snapshot_kind);
    out.put(basis);
    out.put(sleep);
    out.put_change(now.time_s, before.time_s);
    out.put(now.gravity_mps2);
    StateBytes::write(out, now.roster, before.roster);
    StateBytes::write(out, now.scenery, before.scenery);
    StateBytes::write(out, now.sensors, before.sensors);
    StateBytes::write(out, now.grabs, before.grabs);
    out.put_change(now.encounters, before.encounters);
    return out.finish();
}

void read_world(ByteReader& in, WorldState& state, CarCache& cars) {
    if (const auto time_s = in.read_change<double>()) state.time_s = *time_s;
    in.get(state.gravity_mps2);
    in.require(check_gravity(state.gravity_mps2));
    StateBytes::read(in, state, cars);
    StateBytes::read(in, state.scenery);
    StateBytes::read(in, state.sensors);
    StateBytes::read(in, state.grabs);
    if (auto encounters = in.read_change<std::vector<Encounter>>()) state.encounters = *std::move(encounters);
}

WorldState empty_on(const Ground& ground) {
    return {Roster(std::pmr::new_delete_resource()), Scenery(ground)};
}

}  // namespace

std::vector<std::byte> World::to_bytes() const {
    const StandardFloatMode float_mode;
    return write_state({true, checksum(ground().to_bytes())}, *impl_, empty_on(ground()), impl_->sleep);
}

std::vector<std::byte> World::to_bytes(const Snapshot& since) const {
    if (!since.state_ || since.state_->scenery.terrain().ground() != ground()) return to_bytes();
    const StandardFloatMode float_mode;
    return write_state({false, digest_of(*since.state_)}, *impl_, *since.state_, impl_->sleep);
}

Status World::restore(std::span<const std::byte> bytes) {
    const StandardFloatMode float_mode;
    ByteReader in(snapshot_kind, bytes);
    const auto basis = in.read<Basis>();
    if (basis.is_whole && basis.digest != checksum(ground().to_bytes())) {
        in.refuse("is of other ground; restore it into a world made with that ground");
    } else if (!basis.is_whole && basis.digest != digest_of(*impl_)) {
        in.refuse("holds only the changes to another world or moment; restore that one first");
    }
    if (!in.ok()) return in.finish();

    Snapshot changed;
    changed.state_ = std::make_unique<WorldState>(basis.is_whole ? empty_on(ground()) : WorldState(*impl_));
    const bool sleep = in.read<bool>();
    read_world(in, *changed.state_, impl_->cars);
    if (Status status = in.finish(); !status) return status;
    impl_->sleep = sleep;
    return restore(changed);
}

}  // namespace camber
