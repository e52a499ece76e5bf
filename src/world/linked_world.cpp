// What a call by hand must do in a world that has a ground source or a host.

#include "world/world_impl.h"

namespace camber {

const Terrain& LinkedWorld::terrain_for(VehicleId id, Point2 at_m, std::optional<double> z_m) {
    if (!feelers.has_source()) return scenery.terrain();
    // Over a void a 2D vehicle keeps its height, and a 3D one starts in the air.
    const double gap_m = roster.rules(id).traits.flat ? float{roster.common(id).rigid.ride_height_m} : 1000;
    return feelers.terrain_below(id, at_m, z_m, z_m ? *z_m - gap_m : 0);
}

Edit::Edit(LinkedWorld& world, VehicleId id) : world_(world), id_(id) {
    world.roster.wake(id);
    world.hulls.forget();
    if (world.hosting) fetched_ = world.hosting.fetch(world, id);
}

Edit::~Edit() {
    if (world_.hosting && fetched_) world_.hosting.deliver(world_, id_, *fetched_, normal_);
}

const Terrain& Edit::terrain_at(Point2 at_m, std::optional<double> z_m) {
    world_.ground_memory.forget(id_);
    const Terrain& terrain = world_.terrain_for(id_, at_m, z_m);
    normal_ = terrain.normal();
    return terrain;
}

const Terrain& Edit::terrain() {
    const Point3 at_m = position_of(world_.roster.common(id_).body);
    return terrain_at({at_m.x, at_m.y}, at_m.z);
}

void World::follow_host() {
    const StandardFloatMode float_mode;
    impl_->hulls.forget();
    if (impl_->hosting) impl_->hosting.fetch_all(*impl_);
}

}  // namespace camber
