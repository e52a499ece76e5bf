#include "call.h"

using namespace camber;
using namespace camber::c;

namespace {

/// A driver at the wheel of the vehicle at `index` of a fleet.
struct Seat {
    std::size_t index;
    Driver* driver;
    const Plan* plan;
};

camber_status drive_fleet(World& world, World::Ids ids, std::span<camber_driver* const> drivers,
                          std::span<const camber_plan* const> plans, Traffic* traffic, float dt_s) {
    // Kept from call to call, so that a steady step allocates nothing.
    thread_local struct {
        std::vector<Seat> seats;
        std::vector<VehicleId> driven;
        std::vector<Telemetry> telemetries;
        std::vector<Controls> controls;
    } kept;
    auto& [seats, driven, telemetries, controls] = kept;

    seats.clear();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!drivers[i]) continue;
        const auto seat = [i](Driver& driver, const Plan& plan) {
            kept.seats.push_back({i, &driver, &plan});
        };
        if (const camber_status status = call(seat, drivers[i], plans[i]); status != CAMBER_OK) return status;
    }
    telemetries.resize(ids.size());
    if (const Status status = world.telemetry(ids, telemetries); !status) return report(status);
    if (traffic) traffic->update(world, ids);

    driven.clear();
    controls.clear();
    for (const auto& [index, driver, plan] : seats) {
        const Nearby others = traffic ? traffic->near(index) : Nearby{};
        driven.push_back(ids[index]);
        controls.push_back(driver->drive(*plan, telemetries[index], dt_s, {.others = others}));
    }
    return report(world.set_controls(driven, controls));
}

}  // namespace

camber_status camber_default_plan_options(camber_plan_options* options) { return produce_default(options); }
camber_status camber_default_speed_limit(camber_speed_limit* limit) { return produce_default(limit); }
camber_status camber_default_footprint(camber_footprint* footprint) { return produce_default(footprint); }

// ---- Paths

camber_status camber_path_open(const camber_point2* points_m, size_t count, camber_path** path) {
    return produce(path, Path::open, Many{points_m, count});
}

camber_status camber_path_closed(const camber_point2* points_m, size_t count, camber_path** path) {
    return produce(path, Path::closed, Many{points_m, count});
}

camber_status camber_driving_line(const camber_track* track, float road_share, camber_path** path) {
    return produce(path, driving_line, track, road_share);
}

camber_status camber_path_with_room(const camber_path* path, float right_m, float left_m,
                                    camber_path** wider) {
    return produce(wider, &Path::with_room, path, right_m, left_m);
}

camber_status camber_path_length(const camber_path* path, double* length_m) {
    return produce(length_m, &Path::length_m, path);
}

camber_status camber_path_samples(const camber_path* path, const camber_path_point** points, size_t* count) {
    return produce(List{points, count}, &Path::samples, path);
}

camber_status camber_path_at(const camber_path* path, const double* distances_m, size_t count,
                             camber_path_point* points) {
    const auto get = [](const Path& object, auto distances, auto found) {
        convert_each(distances, found, [&](double distance_m) { return object.at(distance_m); });
    };
    return call(get, path, Many{distances_m, count}, Many{points, count});
}

camber_status camber_path_find(const camber_path* path, const camber_point2* at_m, float heading_rad,
                               camber_path_place* place) {
    return produce(place, &Path::find, path, at_m, heading_rad);
}

camber_status camber_path_follow(const camber_path* path, const camber_point2* at_m, double from_distance_m,
                                 camber_path_place* place) {
    return produce(place, &Path::follow, path, at_m, from_distance_m);
}

// ---- Plans

camber_status camber_skill_create(const camber_car* car, const camber_plan_options* options,
                                  camber_skill** skill) {
    const auto make = [](const Car& figures, const PlanOptions* given) {
        return Skill::create(figures, or_default(given));
    };
    return produce(skill, make, car, Maybe{options});
}

camber_status camber_plan_create(const camber_path* path, const camber_skill* skill,
                                 const camber_speed_limit* limits, size_t limit_count, camber_plan** plan) {
    const auto make = [](const Path& line, const Skill& known, auto some) {
        return Plan::create(line, known, some);
    };
    return produce(plan, make, path, skill, Many{limits, limit_count});
}

camber_status camber_plan_speed(const camber_plan* plan, double distance_m, float* speed_mps) {
    return produce(speed_mps, &Plan::speed_mps, plan, distance_m);
}

camber_status camber_plan_lap_time(const camber_plan* plan, double* lap_time_s) {
    return produce(lap_time_s, &Plan::lap_time_s, plan);
}

// ---- Drivers

camber_status camber_driver_create(camber_driver** driver) {
    return produce(driver, [] { return Driver{}; });
}

camber_status camber_traffic_create(camber_traffic** traffic) {
    return produce(traffic, [] { return Traffic{}; });
}

camber_status camber_world_drive(camber_world* world, const camber_vehicle_id* ids, size_t count,
                                 camber_driver* const* drivers, const camber_plan* const* plans,
                                 camber_traffic* traffic, float dt_s) {
    return call(drive_fleet, world, Many{ids, count}, Many{drivers, count}, Many{plans, count},
                Maybe{traffic}, dt_s);
}

camber_status camber_driver_drive(camber_driver* driver, const camber_plan* plan, const camber_telemetry* now,
                                  float dt_s, const camber_footprint* others, size_t other_count,
                                  const double* stop_at_m, camber_controls* controls) {
    const auto drive = [&](Driver& object, const Plan& planned, const Telemetry& car, auto nearby,
                           const double* stop_m) {
        return object.drive(planned, car, dt_s, {nearby, to_optional(stop_m)});
    };
    return produce(controls, drive, driver, plan, now, Many{others, other_count}, Maybe{stop_at_m});
}

camber_status camber_driver_pursue(camber_driver* driver, const camber_skill* skill,
                                   const camber_telemetry* now, float dt_s, const camber_footprint* target,
                                   float gap_m, camber_controls* controls) {
    return produce(controls, &Driver::pursue, driver, skill, now, dt_s, target, gap_m);
}

camber_status camber_driver_progress(const camber_driver* driver, camber_progress* progress) {
    return produce(progress, &Driver::progress, driver);
}
