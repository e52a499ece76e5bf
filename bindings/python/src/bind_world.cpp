// The world. Each call on a vehicle takes one id, or an array of them.

#include <nanobind/stl/tuple.h>

#include "camber/io/threads.h"
#include "world_object.h"

namespace camber::python {
namespace {

using namespace nb::literals;
using WorldClass = nb::class_<WorldObject>;
using Ids = Items<const VehicleId>;

World make_world(const Ground& ground, int threads, WorldOptions options = {}) {
    if (threads < 0) throw nb::value_error("threads is negative; give a count, or 0 for one on each core");
    options.ground = ground;
    if (threads != 1) options.parallel_for = thread_pool(threads);
    return require(World::create(options));
}

/// A call without a value for each vehicle, or with the same for all.
template <class... Shared>
void add_action(WorldClass& type, const char* name, Status (World::*act)(World::Ids, Shared...),
                const char* doc, auto... names) {
    type.def(
        name,
        [act](WorldObject& self, VehicleId id, Shared... shared) {
            require((*self.claim().*act)({&id, 1}, shared...));
        },
        "id"_a, names..., doc);
    type.def(
        name,
        [act](WorldObject& self, const Array& ids, Shared... shared) {
            const Ids vehicles(ids, "ids");
            require((*self.claim().*act)(vehicles, shared...));
        },
        "ids"_a, names...);
}

template <class Value>
using Setter = Status (World::*)(World::Ids, std::span<const Value>);

/// `Many` holds the values of a bulk call: an `Array`, or a list of a type that has no dtype.
template <class Many = Array, class Value>
void add_setter(WorldClass& type, const char* name, Setter<Value> set, const char* value_name,
                const char* doc) {
    type.def(
        name,
        [set](WorldObject& self, VehicleId id, const Value& value) {
            require((*self.claim().*set)({&id, 1}, {&value, 1}));
        },
        "id"_a, nb::arg(value_name), doc);
    type.def(
        name,
        [=](WorldObject& self, const Array& ids, const Many& values) {
            const Ids vehicles(ids, "ids");
            if constexpr (std::is_same_v<Many, Array>) {
                const Items<const Value> items(values, value_name);
                require((*self.claim().*set)(vehicles, items));
            } else {
                require((*self.claim().*set)(vehicles, values));
            }
        },
        "ids"_a, nb::arg(value_name));
}

template <class Value>
void add_list_setter(WorldClass& type, const char* name, Setter<Value> set, const char* value_name,
                     const char* doc) {
    add_setter<std::vector<Value>>(type, name, set, value_name, doc);
}

/// A call that answers each question, such as an id or a ray, with a value.
template <class Question, class Value>
void add_query(WorldClass& type, const char* name,
               Status (World::*ask)(std::span<const Question>, std::span<Value>) const, const char* doc,
               const char* one = "id", const char* many = "ids") {
    type.def(
        name,
        [ask](WorldObject& self, const Question& question) {
            Value value;
            require((*self.claim().*ask)({&question, 1}, {&value, 1}));
            return value;
        },
        nb::arg(one), doc);
    type.def(
        name,
        [ask, many](WorldObject& self, const Array& array, const std::optional<Array>& out) {
            const Items<const Question> questions(array, many);
            Array result = output<Value>(out, questions.size());
            const Items<Value> values(result, "out");
            if (values.overlaps(questions)) throw nb::value_error("out shares memory with the input");
            require((*self.claim().*ask)(questions, values));
            return result;
        },
        nb::arg(many), "out"_a = nb::none());
}

/// Passes a call on to the world, and its failure back as an exception.
template <class Return, class... Arguments>
auto call(Return (World::*method)(Arguments...)) {
    return [method](WorldObject& self, Arguments... arguments) {
        return require((*self.claim().*method)(arguments...));
    };
}

template <class Value, class... Arguments>
auto call(Result<Value> (World::*method)(Arguments...) const) {
    return [method](WorldObject& self, Arguments... arguments) {
        return require((*self.claim().*method)(arguments...));
    };
}

void bind_life(WorldClass& type) {
    type.def(
            "__init__",
            [](WorldObject* self, const std::optional<MadeGround>& given, Vec3 gravity_mps2, bool sleep,
               int threads, const std::string& simd) {
                const auto ground =
                    given ? *given : nb::cast<MadeGround>(nb::type<MadeGround>().attr("plane")());
                new (self)
                    WorldObject(make_world(ground.ground, threads,
                                           {.gravity_mps2 = gravity_mps2, .sleep = sleep, .simd = simd}),
                                ground, threads);
            },
            "ground"_a = nb::none(), nb::kw_only(), "gravity_mps2"_a = WorldOptions{}.gravity_mps2,
            "sleep"_a = true, "threads"_a = 1, "simd"_a = "",
            "0 threads takes one for each core. The results are the same on any number.")
        .def(
            "step",
            [](WorldObject& self, float dt_s) {
                const auto world = self.claim();
                require(without_gil([&] { return world->step(dt_s); }));
            },
            "dt_s"_a,
            "Advances by any time up to a minute, in equal sub-steps. Other Python threads run meanwhile.")
        .def_prop_ro("time_s", [](WorldObject& self) { return self.claim()->time_s(); })
        .def_prop_ro("simd", [](WorldObject& self) { return self.claim()->simd(); })
        .def_prop_ro("ground", [](const WorldObject& self) { return self.ground; })
        .def_prop_rw(
            "gravity_mps2", [](WorldObject& self) { return self.claim()->gravity_mps2(); },
            [](WorldObject& self, Vec3 gravity_mps2) { require(self.claim()->set_gravity(gravity_mps2)); });
}

void bind_roster(WorldClass& type) {
    type.def("spawn", call<Result<VehicleId>>(&World::spawn), "car"_a, "spawn"_a = Spawn{},
             "Adds a vehicle and returns its id; for a list of spawns, a uint64 array of ids.")
        .def(
            "spawn",
            [](WorldObject& self, const Car& car, const std::vector<Spawn>& spawns) {
                Array result = new_array<VehicleId>(spawns.size());
                const Items<VehicleId> ids(result, "ids");
                require(self.claim()->spawn(car, spawns, ids));
                return result;
            },
            "car"_a, "spawns"_a)
        .def("clone", call<Result<VehicleId>>(&World::clone), "id"_a,
             "A second vehicle that is the first in every bit.")
        .def(
            "clone",
            [](WorldObject& self, const Array& array) {
                const Ids ids(array, "ids");
                std::vector<VehicleId> clones(ids.size());
                require(self.claim()->clone(ids, clones));
                return to_array<VehicleId>(clones);
            },
            "ids"_a)
        .def(
            "__contains__", [](WorldObject& self, VehicleId id) { return self.claim()->contains(id); },
            "id"_a)
        .def_prop_ro("vehicle_count", [](WorldObject& self) { return self.claim()->vehicle_count(); })
        .def("vehicles", [](WorldObject& self) {
            const std::vector<VehicleId> ids = self.claim()->vehicles();
            return to_array<VehicleId>(ids);
        });
    add_action(type, "remove", &World::remove, "Takes a vehicle out. Its id goes stale.");
}

void bind_changes(WorldClass& type) {
    add_setter(type, "set_controls", &World::set_controls, "controls", "They hold until they are set again.");
    add_setter(type, "set_wheel_controls", &World::set_wheel_controls, "controls", "For one wheel.");
    add_setter(type, "apply_force", &World::apply_force, "force", "Forces add up, and last for one step.");
    add_setter(type, "apply_impulse", &World::apply_impulse, "impulse", "Changes the velocity at once.");
    add_setter(type, "set_motion", &World::set_motion, "motion", "Sets the body alone.");
    add_setter(type, "set_velocity", &World::set_velocity, "velocity_mps", "In world axes.");
    add_setter(type, "set_wheel_spin", &World::set_wheel_spin, "spin", "For one wheel.");
    add_setter(type, "set_multipliers", &World::set_multipliers, "multipliers",
               "On power, top speed and grip.");
    add_setter(type, "set_filter", &World::set_filter, "filter", "Which vehicles it collides with.");
    add_setter(type, "add_load", &World::add_load, "load", "It moves mass, center of mass and inertia.");
    add_list_setter(type, "set_grab", &World::set_grab, "grab", "Starts or moves a drag. None lets go.");
    add_list_setter(type, "set_gravity", &World::set_gravity, "gravity_mps2", "None returns to the world's.");
    add_list_setter(type, "teleport", &World::teleport, "placement", "Puts a vehicle down upright.");
    add_list_setter(type, "set_state", &World::set_state, "state",
                    "It must be of the same model and axle count.");
    add_list_setter(type, "set_model", &World::set_model, "model", "Keeps position, heading and velocity.");
    add_action(type, "retune", &World::retune, "Swaps the car's figures while it drives on.", "car"_a);
    add_action(type, "clear_loads", &World::clear_loads, "Takes out all cargo.");
}

Array wheels_of(WorldObject& self, const Array& array, const std::optional<Array>& out) {
    const Ids ids(array, "ids");
    std::size_t count = 0;
    if (!out) {
        const auto world = self.claim();
        for (const VehicleId id : ids)
            count += static_cast<std::size_t>(require(world->telemetry(id)).wheel_count);
    }
    const Array result = output<Wheel>(out, count);
    const Items<Wheel> wheels(result, "out");
    if (wheels.overlaps(ids)) throw nb::value_error("out shares memory with the input");
    count = require(self.claim()->wheels(ids, wheels));
    return nb::borrow<Array>(result[nb::slice(count)]);
}

template <class Event>
void add_events(WorldClass& type, const char* name, std::span<const Event> Events::* list) {
    type.def(
        name,
        [list](WorldObject& self) {
            const auto world = self.claim();
            return to_array(world->events().*list);
        },
        "Those of the last step, as a structured array.");
}

void bind_readings(WorldClass& type) {
    add_query(type, "pose", &World::pose, "Where to draw the body.");
    add_query(type, "motion", &World::motion, "The rigid body, in world axes.");
    add_query(type, "telemetry", &World::telemetry, "Speeds, angles, gear and engine.");
    add_query(type, "cast_ray", &World::cast_ray, "The first thing along a ray.", "ray", "rays");
    type.def("wheels", call<std::vector<Wheel>>(&World::wheels), "id"_a,
             "For an array of ids, each vehicle's wheels in turn.")
        .def("wheels", wheels_of, "ids"_a, "out"_a = nb::none())
        .def("state", call<VehicleState>(&World::state), "id"_a, "For set_state.")
        .def("car", call(&World::car), "id"_a, "The vehicle's car, complete.");
    add_events(type, "contact_events", &Events::contacts);
    add_events(type, "landing_events", &Events::landings);
    add_events(type, "shift_events", &Events::shifts);
    add_events(type, "sensor_events", &Events::sensors);
}

void bind_scenery(WorldClass& type) {
    type.def("add_wall", call(&World::add_wall), "wall"_a)
        .def("remove_wall", call(&World::remove_wall), "id"_a)
        .def("add_zone", call(&World::add_zone), "zone"_a)
        .def("remove_zone", call(&World::remove_zone), "id"_a)
        .def("add_platform", call(&World::add_platform), "platform"_a)
        .def("remove_platform", call(&World::remove_platform), "id"_a)
        .def("platform", call(&World::platform), "id"_a, "The platform as it is now.")
        .def("set_platform", call(&World::set_platform), "id"_a, "platform"_a)
        .def("add_sensor", call(&World::add_sensor), "sensor"_a)
        .def("remove_sensor", call(&World::remove_sensor), "id"_a)
        .def("set_playfield", call(&World::set_playfield), "playfield"_a.none(),
             "None takes the barriers away.")
        .def(
            "ground_at",
            [](WorldObject& self, Point2 at_m, std::optional<double> below_m) {
                return self.claim()->ground_at(at_m, below_m);
            },
            "at_m"_a, "below_m"_a = nb::none(), "As Ground.sample, with platforms and zones.");
}

nb::bytes bytes_of(WorldObject& self, const Snapshot* since = nullptr) {
    return to_python(since ? self.claim()->to_bytes(*since) : self.claim()->to_bytes());
}

void bind_rollback(WorldClass& type) {
    using State = std::tuple<MadeGround, int, nb::bytes>;
    type.def(
            "save", [](WorldObject& self, Snapshot& snapshot) { self.claim()->save(snapshot); }, "snapshot"_a,
            "Saving into the same snapshot again reuses its memory.")
        .def("restore", call<Status, const Snapshot&>(&World::restore), "snapshot"_a,
             "Puts back vehicles, ids, scenery, gravity and time. The ground must be the same.")
        .def(
            "restore",
            [](WorldObject& self, const nb::bytes& bytes) { require(self.claim()->restore(span_of(bytes))); },
            "snapshot"_a)
        .def("to_bytes", bytes_of, "since"_a = nb::none(),
             "A snapshot for a file or a network, or what has changed since one.")
        .def(
            "hash",
            [](WorldObject& self, const std::optional<Array>& array) {
                if (!array) return self.claim()->hash();
                const Ids ids(*array, "ids");
                return require(self.claim()->hash(ids));
            },
            "ids"_a = nb::none(), "A digest of the vehicles' state, the same on every platform.")
        .def("__getstate__",
             [](WorldObject& self) { return State(self.ground, self.threads, bytes_of(self)); })
        .def("__setstate__", [](WorldObject* self, const State& state) {
            const auto& [ground, threads, bytes] = state;
            World world = make_world(ground.ground, threads);
            require(world.restore(span_of(bytes)));
            new (self) WorldObject(std::move(world), ground, threads);
        });
}

}  // namespace

void bind_world(nb::module_& module) {
    module.def("available_simd", available_simd,
               "The instruction sets that can run here, the fastest first.");
    nb::class_<Snapshot>(module, "Snapshot", "A whole world at one moment: see World.save.")
        .def(nb::init<>());
    WorldClass type(module, "World",
                    "Vehicles, and the ground and walls around them. A call that fails changes nothing.");
    for (const auto bind :
         {bind_life, bind_roster, bind_changes, bind_readings, bind_scenery, bind_rollback}) {
        bind(type);
    }
}

}  // namespace camber::python
