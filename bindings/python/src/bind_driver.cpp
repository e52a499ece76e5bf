// Paths, plans and the driver.

#include <cstring>

#include "camber/driver.h"
#include "records.h"
#include "world_object.h"

namespace camber::python {
namespace {

using namespace nb::literals;

void bind_structs(nb::module_& module) {
    {
        using T = PathPoint;
        add_array_record(module, "PathPoint", "Positive curvature bends left.", MEMBER(position_m),
                         MEMBER(direction), MEMBER(curvature_per_m));
    }
    {
        using T = PathPlace;
        add_record(module, "PathPlace",
                   "The point of a path beside some place. A positive offset is to the left.",
                   MEMBER(distance_m), MEMBER(offset_m), MEMBER(point));
    }
    {
        using T = SpeedLimit;
        add_record(module, "SpeedLimit", "A limit on a stretch of a path.", MEMBER(from_m), MEMBER(to_m),
                   MEMBER(speed_mps));
    }
    {
        using T = Footprint;
        add_record(module, "Footprint", "Anything that a driver must not hit, as a rectangle on the ground.",
                   MEMBER(position_m), MEMBER(heading_rad), MEMBER(velocity_mps), MEMBER(size_m));
    }
    {
        using T = Progress;
        add_array_record(module, "Progress", "How a driver is getting on.", MEMBER(distance_m),
                         MEMBER(offset_m), MEMBER(planned_speed_mps), MEMBER(time_s), MEMBER(race_distance_m),
                         MEMBER(laps), MEMBER(lap_began_s), MEMBER(last_lap_s), MEMBER(best_lap_s));
    }
}

void bind_path(nb::module_& module) {
    nb::class_<Path>(module, "Path", "A smooth curve through points on the ground. It never changes.")
        .def_static(
            "open", [](const std::vector<Point2>& points_m) { return require(Path::open(points_m)); },
            "points_m"_a)
        .def_static(
            "closed", [](const std::vector<Point2>& points_m) { return require(Path::closed(points_m)); },
            "points_m"_a)
        .def(
            "with_room",
            [](const Path& path, float right_m, float left_m) {
                return require(path.with_room(right_m, left_m));
            },
            "right_m"_a, "left_m"_a, "The same curve, with room on each side for a driver to pass in.")
        .def_prop_ro("is_closed", &Path::is_closed)
        .def_prop_ro("length_m", &Path::length_m)
        .def(
            "samples", [](const Path& path) { return to_array(path.samples()); },
            "Evenly spaced PathPoint records.")
        .def("at", &Path::at, "distance_m"_a)
        .def("find", &Path::find, "at_m"_a, "heading_rad"_a, "Searches the whole path.")
        .def("follow", &Path::follow, "at_m"_a, "from_distance_m"_a,
             "Slides along the path from a known distance.");
    module.def(
        "driving_line",
        [](const Track& track, float road_share) { return require(driving_line(track, road_share)); },
        "track"_a, "road_share"_a = 0.5,
        "A line that eases a track's bends, within a share of the way to each edge.");
}

void bind_plan(nb::module_& module) {
    const PlanOptions defaults;
    nb::class_<Skill>(module, "Skill", "What a driver knows of one car as one model, whatever the path.")
        .def(
            "__init__",
            [](Skill* self, const Car& car, Model model, float grip_share, float speed_limit_mps) {
                new (self) Skill(require(Skill::create(car, {model, grip_share, speed_limit_mps})));
            },
            "car"_a, "model"_a = defaults.model, "grip_share"_a = defaults.grip_share,
            "speed_limit_mps"_a = defaults.speed_limit_mps);
    nb::class_<Plan>(module, "Plan", "How fast one car can go at each point of one path.")
        .def(
            "__init__",
            [](Plan* self, const Path& path, const Skill& skill, const std::vector<SpeedLimit>& limits) {
                new (self) Plan(require(Plan::create(path, skill, limits)));
            },
            "path"_a, "skill"_a, "limits"_a = nb::tuple())
        .def_prop_ro("path", &Plan::path)
        .def_prop_ro("lap_time_s", &Plan::lap_time_s)
        .def("speed_mps", &Plan::speed_mps, "distance_m"_a);
}

/// A driver for each of many vehicles, so that Python need not loop over them.
struct Drivers {
    std::vector<VehicleId> ids;
    std::vector<Driver> drivers;
    Traffic traffic;

    void drive(WorldObject& object, const Plan& plan, float dt_s, bool avoid) {
        const auto world = object.claim();
        std::vector<Telemetry> now(ids.size());
        require(world->telemetry(ids, now));
        if (avoid) require(traffic.update(*world, ids));
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const Nearby others = avoid ? traffic.near(i) : Nearby{};
            require(world->set_controls(ids[i], drivers[i].drive(plan, now[i], dt_s, {.others = others})));
        }
    }

    [[nodiscard]] Array progress() const {
        std::vector<Progress> all;
        for (const Driver& driver : drivers) all.push_back(driver.progress());
        return to_array<Progress>(all);
    }
};

void bind_drivers(nb::module_& module) {
    nb::class_<Driver>(module, "Driver", "Drives one car, with the controls that a player has.")
        .def(nb::init<>())
        .def(
            "drive",
            [](Driver& self, const Plan& plan, const Telemetry& now, float dt_s,
               const std::vector<Footprint>& others,
               std::optional<double> stop_at_m) { return self.drive(plan, now, dt_s, {others, stop_at_m}); },
            "plan"_a, "now"_a, "dt_s"_a, "others"_a = nb::tuple(), "stop_at_m"_a = nb::none(),
            "The controls that follow a plan through the next step.")
        .def("pursue", &Driver::pursue, "skill"_a, "now"_a, "dt_s"_a, "target"_a, "gap_m"_a = 2.0,
             "The controls that chase a target across open ground. A negative gap rams it.")
        .def_prop_ro("progress", [](const Driver& self) { return self.progress(); })
        .def("__getstate__", [](const Driver& self) { return nb::bytes(&self, sizeof self); })
        .def("__setstate__", [](Driver* self, const nb::bytes& bytes) {
            if (bytes.size() != sizeof(Driver))
                throw nb::value_error("the driver is from another version of Camber");
            std::memcpy(new (self) Driver, bytes.data(), sizeof(Driver));
        });
    nb::class_<Drivers>(module, "Drivers", "A driver for each of many vehicles.")
        .def(
            "__init__",
            [](Drivers* self, const Array& array) {
                const Items<const VehicleId> ids(array, "ids");
                new (self) Drivers{ids.to_vector(), std::vector<Driver>(ids.size()), {}};
            },
            "ids"_a)
        .def("drive", &Drivers::drive, "world"_a, "plan"_a, "dt_s"_a, "avoid"_a = true,
             "Sets every vehicle's controls for the next step. With avoid, they keep clear of each other and "
             "pass.")
        .def("progress", &Drivers::progress, "A Progress record for each.");
}

}  // namespace

void bind_driver(nb::module_& module) {
    for (const auto bind : {bind_structs, bind_path, bind_plan, bind_drivers}) bind(module);
}

}  // namespace camber::python
