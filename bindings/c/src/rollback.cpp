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
camber_status camber_world_to_bytes(const camber_world* world, const camber_snapshot* since,
                                    const uint8_t** bytes, size_t* size) {
    const auto write = [](const World& object, const Snapshot* base) {
        thread_local std::vector<std::byte> lent;
        lent = base ? object.to_bytes(*base) : object.to_bytes();
        return as_c_bytes(lent);
    };
    return produce(List{bytes, size}, write, world, Maybe{since});
}

camber_status camber_world_restore_bytes(camber_world* world, const uint8_t* bytes, size_t size) {
    return call([](World& object, auto saved) { return object.restore(std::as_bytes(saved)); }, world,
                Many{bytes, size});
}

camber_status camber_ground_to_bytes(const camber_ground* ground, const uint8_t** bytes, size_t* size) {
    const auto write = [](const Ground& object) {
        thread_local std::vector<std::byte> lent;
        lent = object.to_bytes();
        return as_c_bytes(lent);
    };
    return produce(List{bytes, size}, write, ground);
}

camber_status camber_ground_from_bytes(const uint8_t* bytes, size_t size, camber_ground** ground) {
    return produce(
        ground, [](auto saved) { return Ground::from_bytes(std::as_bytes(saved)); }, Many{bytes, size});
}
