#include "call.h"

using namespace camber;
using namespace camber::c;

camber_status camber_snapshot_create(camber_snapshot** snapshot) {
    return produce(snapshot, [] { return Snapshot{}; });
}

camber_status camber_world_save(const camber_world* world, camber_snapshot* snapshot) {
    return call(&World::save, world, snapshot);
}

camber_status camber_world_restore(camber_world* world, const camber_snapshot* snapshot) {
    return call([](World& object, const Snapshot& saved) { return object.restore(saved); }, world, snapshot);
}

camber_status camber_world_hash(const camber_world* world, uint64_t* hash) {
    return produce(hash, [](const World& object) { return object.hash(); }, world);
}

camber_status camber_world_hash_vehicles(const camber_world* world, const camber_vehicle_id* ids,
                                         size_t count, uint64_t* hash) {
    return produce(
        hash, [](const World& object, World::Ids some) { return object.hash(some); }, world,
        Many{ids, count});
}
