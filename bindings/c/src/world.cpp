#include "call.h"

using namespace camber;
using namespace camber::c;

namespace {

using Ids = World::Ids;

ParallelFor to_cpp(camber_parallel_for parallel_for, void* user) {
    if (!parallel_for) return {};
    return [=](std::size_t count, const RangeJob& job) {
        const auto run = [](const void* range_job, std::size_t begin, std::size_t end) {
            (*static_cast<const RangeJob*>(range_job))(begin, end);
        };
        parallel_for(user, count, run, &job);
    };
}

camber_world_options default_options() {
    const WorldOptions defaults;
    camber_world_options options{};
    *as_cpp(&options.gravity_mps2) = defaults.gravity_mps2;
    options.sleep = defaults.sleep ? 1 : 0;
    return options;
}

camber_status make_world(camber_world*& world, const camber_world_options* options) {
    const camber_world_options given = or_default(options, default_options());
    const auto make = [&](const Ground* ground, const camber_host* host) {
        WorldOptions chosen{.ground = or_default(ground),
                            .gravity_mps2 = *as_cpp(&given.gravity_mps2),
                            .sleep = given.sleep != 0,
                            .parallel_for = to_cpp(given.parallel_for, given.user),
                            .simd = given.simd ? given.simd : ""};
        Result<Callbacks> callbacks = adapt(host, given.find_ground, given.user, chosen);
        if (!callbacks) return report(callbacks.error());
        Result<World> made = World::create(chosen);
        if (!made) return report(made.error());
        return put(world, OwningWorld(*std::move(callbacks), *std::move(made)));
    };
    return call(make, Maybe{given.ground}, Maybe{given.host});
}

template <class T>
std::optional<T> only_if(std::uint8_t flag, T value) {
    return flag != 0 ? std::optional(value) : std::nullopt;
}

Spawn to_spawn(const camber_spawn& spawn) {
    return {static_cast<Model>(spawn.model),
            *as_cpp(&spawn.position_m),
            only_if(spawn.has_z, spawn.z_m),
            spawn.heading_rad,
            spawn.speed_mps,
            spawn.tag,
            *as_cpp(&spawn.filter)};
}

Placement to_placement(const camber_placement& place) {
    return {*as_cpp(&place.position_m), only_if(place.has_z, place.z_m), place.heading_rad,
            only_if(place.has_speed, place.speed_mps)};
}

/// A bulk call whose values pass straight through. Its type picks the bulk form out of the overloads.
template <class C>
camber_status write_bulk(Status (World::*method)(Ids, std::span<const CppOf<C>>), camber_world* world,
                         const camber_vehicle_id* ids, std::size_t count, const C* values) {
    return call(method, world, Many{ids, count}, Many{values, count});
}

template <class C>
camber_status read_bulk(Status (World::*method)(Ids, std::span<CppOf<C>>) const, const camber_world* world,
                        const camber_vehicle_id* ids, std::size_t count, C* values) {
    return call(method, world, Many{ids, count}, Many{values, count});
}

/// Null values are all empty.
template <class C>
camber_status write_or_clear(Status (World::*method)(Ids, std::span<const std::optional<CppOf<C>>>),
                             camber_world* world, const camber_vehicle_id* ids, std::size_t count,
                             const C* values) {
    const auto body = [&](World& object, Ids some, std::span<const CppOf<C>> given) {
        std::vector<std::optional<CppOf<C>>> optionals(given.begin(), given.end());
        optionals.resize(count);
        return (object.*method)(some, optionals);
    };
    return call(body, world, Many{ids, count}, Many{values, values ? count : 0});
}

}  // namespace

camber_status camber_default_world_options(camber_world_options* options) {
    return produce(options, default_options);
}
camber_status camber_default_filter(camber_filter* filter) { return produce_default(filter); }
camber_status camber_default_controls(camber_controls* controls) { return produce_default(controls); }
camber_status camber_default_wheel_controls(camber_wheel_controls* controls) {
    return produce_default(controls);
}
camber_status camber_default_multipliers(camber_multipliers* multipliers) {
    return produce_default(multipliers);
}
camber_status camber_default_grab(camber_grab* grab) { return produce_default(grab); }
camber_status camber_default_motion(camber_motion* motion) { return produce_default(motion); }

camber_status camber_default_spawn(camber_spawn* spawn) {
    return produce(spawn, [] {
        const Spawn defaults;
        camber_spawn out{};
        out.model = static_cast<camber_model>(defaults.model);
        *as_cpp(&out.filter) = defaults.filter;
        return out;
    });
}

camber_status camber_available_simd(const char* const** names, size_t* count) {
    return produce(List{names, count}, [] {
        static const Names all(available_simd());
        return all.list();
    });
}

camber_status camber_world_create(const camber_world_options* options, camber_world** world) {
    return call(make_world, world, Maybe{options});
}

camber_status camber_world_step(camber_world* world, float dt_s) { return call(&World::step, world, dt_s); }

camber_status camber_world_follow_host(camber_world* world) { return call(&World::follow_host, world); }

camber_status camber_world_time(const camber_world* world, double* time_s) {
    return produce(time_s, &World::time_s, world);
}

camber_status camber_world_simd(const camber_world* world, const char** name) {
    const auto get = [](const World& object) {
        thread_local std::string lent;
        lent = object.simd();
        return lent.c_str();
    };
    return produce(name, get, world);
}

// ---- Coming and going

camber_status camber_world_spawn(camber_world* world, const camber_car* car, const camber_spawn* spawns,
                                 size_t count, camber_vehicle_id* ids) {
    const auto spawn = [](World& object, const Car& figures, auto given, auto spawned) {
        return object.spawn(figures, converted(given, to_spawn), spawned);
    };
    return call(spawn, world, car, Many{spawns, count, max_vehicles}, Many{ids, count});
}

camber_status camber_world_clone(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                 camber_vehicle_id* clones) {
    return call([](World& object, Ids some, auto made) { return object.clone(some, made); }, world,
                Many{ids, count}, Many{clones, count});
}

camber_status camber_world_remove(camber_world* world, const camber_vehicle_id* ids, size_t count) {
    return call([](World& object, Ids some) { return object.remove(some); }, world, Many{ids, count});
}

camber_status camber_world_contains(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                    uint8_t* contained) {
    const auto test = [](const World& object, Ids some, auto flags) {
        convert_each(some, flags, [&](VehicleId id) { return object.contains(id); });
    };
    return call(test, world, Many{ids, count}, Many{contained, count});
}

camber_status camber_world_vehicle_count(const camber_world* world, size_t* count) {
    return produce(count, &World::vehicle_count, world);
}

camber_status camber_world_vehicles(const camber_world* world, const camber_vehicle_id** ids, size_t* count) {
    const auto list = [](const World& object) {
        thread_local std::vector<VehicleId> lent;
        lent = object.vehicles();
        return Ids(lent);
    };
    return produce(List{ids, count}, list, world);
}

// ---- Driving, pushing and moving

camber_status camber_world_set_controls(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                        const camber_controls* controls) {
    return write_bulk(&World::set_controls, world, ids, count, controls);
}

camber_status camber_world_set_wheel_controls(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                              const camber_wheel_controls* controls) {
    return write_bulk(&World::set_wheel_controls, world, ids, count, controls);
}

camber_status camber_world_apply_force(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                       const camber_force* forces) {
    return write_bulk(&World::apply_force, world, ids, count, forces);
}

camber_status camber_world_apply_impulse(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                         const camber_impulse* impulses) {
    return write_bulk(&World::apply_impulse, world, ids, count, impulses);
}

camber_status camber_world_set_grab(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                    const camber_grab* grabs) {
    return write_or_clear(&World::set_grab, world, ids, count, grabs);
}

camber_status camber_world_set_vehicle_gravity(camber_world* world, const camber_vehicle_id* ids,
                                               size_t count, const camber_vec3* gravities_mps2) {
    return write_or_clear(&World::set_gravity, world, ids, count, gravities_mps2);
}

camber_status camber_world_teleport(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                    const camber_placement* placements) {
    const auto teleport = [](World& object, Ids some, auto given) {
        return object.teleport(some, converted(given, to_placement));
    };
    return call(teleport, world, Many{ids, count}, Many{placements, count});
}

camber_status camber_world_set_motion(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                      const camber_motion* motions) {
    return write_bulk(&World::set_motion, world, ids, count, motions);
}

camber_status camber_world_set_velocity(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                        const camber_vec3* velocities_mps) {
    return write_bulk(&World::set_velocity, world, ids, count, velocities_mps);
}

camber_status camber_world_set_wheel_spin(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                          const camber_wheel_spin* spins) {
    return write_bulk(&World::set_wheel_spin, world, ids, count, spins);
}

camber_status camber_world_set_state(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                     const camber_vehicle_state* states) {
    return write_bulk(&World::set_state, world, ids, count, states);
}

// ---- Changing live vehicles

camber_status camber_world_retune(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                  const camber_car* car) {
    return call([](World& object, Ids some, const Car& figures) { return object.retune(some, figures); },
                world, Many{ids, count}, car);
}

camber_status camber_world_set_model(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                     const camber_model* models) {
    const auto set = [](World& object, Ids some, auto given) {
        return object.set_model(some, {reinterpret_cast<const Model*>(given.data()), given.size()});
    };
    return call(set, world, Many{ids, count}, Many{models, count});
}

camber_status camber_world_set_multipliers(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                           const camber_multipliers* multipliers) {
    return write_bulk(&World::set_multipliers, world, ids, count, multipliers);
}

camber_status camber_world_set_filter(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                      const camber_filter* filters) {
    return write_bulk(&World::set_filter, world, ids, count, filters);
}

camber_status camber_world_add_load(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                    const camber_load* loads) {
    return write_bulk(&World::add_load, world, ids, count, loads);
}

camber_status camber_world_clear_loads(camber_world* world, const camber_vehicle_id* ids, size_t count) {
    return call([](World& object, Ids some) { return object.clear_loads(some); }, world, Many{ids, count});
}

// ---- Reading

camber_status camber_world_pose(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                const camber_axes* axes, camber_pose* poses) {
    const auto get = [](const World& object, Ids some, const EngineAxes* engine, std::span<Pose> found) {
        Status status = object.pose(some, found);
        if (status && engine)
            convert_each(found, found, [&](const Pose& pose) { return to_engine(*engine, pose); });
        return status;
    };
    return call(get, world, Many{ids, count}, Maybe{axes}, Many{poses, count});
}

camber_status camber_world_pose_2d(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                   camber_pose2* poses) {
    const auto get = [](const World& object, Ids some, std::span<Pose2> found) {
        thread_local std::vector<Pose> whole;
        whole.resize(some.size());
        Status status = object.pose(some, whole);
        if (status) convert_each(std::span(whole), found, [](const Pose& pose) { return to_2d(pose); });
        return status;
    };
    return call(get, world, Many{ids, count}, Many{poses, count});
}

camber_status camber_world_motion(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                  camber_motion* motions) {
    return read_bulk(&World::motion, world, ids, count, motions);
}

camber_status camber_world_telemetry(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                     camber_telemetry* telemetries) {
    return read_bulk(&World::telemetry, world, ids, count, telemetries);
}

camber_status camber_world_state(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                 camber_vehicle_state* states) {
    return read_bulk(&World::state, world, ids, count, states);
}

camber_status camber_world_wheels(const camber_world* world, const camber_vehicle_id* ids, size_t count,
                                  const camber_axes* axes, camber_wheel* wheels, size_t room,
                                  size_t* written) {
    const auto get = [](const World& object, Ids some, const EngineAxes* engine, std::span<Wheel> found) {
        Result<std::size_t> total = object.wheels(some, found);
        if (!total || !engine) return total;
        for (Wheel& wheel : found.first(*total)) {
            const Point3 hub = to_engine(*engine, Point3{wheel.hub_m.x, wheel.hub_m.y, wheel.hub_m.z});
            wheel.hub_m = {static_cast<float>(hub.x), static_cast<float>(hub.y), static_cast<float>(hub.z)};
            wheel.pose = to_engine(*engine, wheel.pose);
            wheel.contact_m = to_engine(*engine, wheel.contact_m);
            wheel.normal = to_engine(*engine, wheel.normal);
        }
        return total;
    };
    return produce(written, get, world, Many{ids, count}, Maybe{axes}, Many{wheels, room});
}

camber_status camber_world_car(const camber_world* world, const camber_vehicle_id* id, camber_car** car) {
    return produce(car, &World::car, world, id);
}
