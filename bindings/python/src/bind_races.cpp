// What camber.envs is built on.

#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "module.h"
#include "races.h"
#include "records.h"

namespace camber::python {
namespace {

using namespace nb::literals;
using RacesObject = Exclusive<Races>;
using Indices = Items<const std::int64_t>;

void bind_race_structs(nb::module_& module) {
    {
        using T = RaceOptions;
        add_record(module, "RaceOptions", "The rules of a race: see camber.envs.", MEMBER(car), MEMBER(model),
                   MEMBER(tracks), MEMBER(randomize), MEMBER(rays), MEMBER(ray_reach_m),
                   MEMBER(ray_spread_rad), MEMBER(stretches), MEMBER(stretch_m), MEMBER(dt_s),
                   MEMBER(action_repeat), MEMBER(random_start), MEMBER(start_speed_mps), MEMBER(laps),
                   MEMBER(max_episode_steps), MEMBER(crash_penalty), MEMBER(threads));
    }
    {
        using T = Outcome;
        add_array_record(module, "Outcome", "Where a race stands after a step or a reset.", MEMBER(reward),
                         MEMBER(terminated), MEMBER(truncated), MEMBER(crashed), MEMBER(finished),
                         MEMBER(steps), MEMBER(advance_m), MEMBER(driven_m), MEMBER(time_s),
                         MEMBER(distance_m), MEMBER(x_m), MEMBER(y_m), MEMBER(heading_rad), MEMBER(offset_m),
                         MEMBER(heading_error_rad), MEMBER(forward_speed_mps), MEMBER(lateral_speed_mps),
                         MEMBER(yaw_rate_radps));
    }
}

/// Has `fill` write straight into new arrays of observations and outcomes, without the GIL.
std::pair<Array, Array> report(const Races& races, std::size_t rows, auto fill) {
    std::pair arrays(new_array<float>(rows, races.observation_size()), new_array<Outcome>(rows));
    const Items<float> observations(arrays.first, "observations", 2);
    const Items<Outcome> outcomes(arrays.second, "outcomes");
    require(without_gil([&] { return fill(observations, outcomes); }));
    return arrays;
}

std::pair<Array, Array> step(RacesObject& self, const Array& array, bool autoreset) {
    const Items<const Races::Action> actions(array, "actions");
    const auto races = self.claim();
    return report(*races, races->count(), [&](std::span<float> observations, std::span<Outcome> outcomes) {
        return races->step(actions, autoreset, observations, outcomes);
    });
}

std::pair<Array, Array> observe(RacesObject& self, const Array& array) {
    // A copy, which no other thread can change once it has been checked.
    const std::vector<std::int64_t> indices = Indices(array, "indices").to_vector();
    const auto races = self.claim();
    return report(*races, indices.size(), [&](std::span<float> observations, std::span<Outcome> outcomes) {
        return races->observe(indices, observations, outcomes);
    });
}

Array draw(RacesObject& self, std::int64_t index, std::uint16_t side) {
    Array image = new_array<std::uint8_t>(side, side, 3);
    const Items<std::uint8_t> pixels(image, "image", 3);
    const auto races = self.claim();
    require(without_gil([&] { return races->draw(index, side, pixels); }));
    return image;
}

}  // namespace

void bind_races(nb::module_& module) {
    using State = std::tuple<std::size_t, RaceOptions, nb::bytes>;
    bind_race_structs(module);
    module.attr("OBSERVATION_LIMIT") = Races::observation_limit;
    nb::class_<RacesObject>(module, "Races", "Many independent races of one car each.")
        .def(
            "__init__",
            [](RacesObject* self, std::size_t count, const RaceOptions& options) {
                new (self) RacesObject(require(Races::create(count, options)));
            },
            "count"_a, "options"_a)
        .def_prop_ro("options", [](RacesObject& self) { return self.claim()->options(); })
        .def_prop_ro("observation_names", [](RacesObject& self) { return self.claim()->observation_names(); })
        .def(
            "seed",
            [](RacesObject& self, const Array& array, const std::vector<std::uint64_t>& seeds) {
                const Indices indices(array, "indices");
                require(self.claim()->seed(indices, seeds));
            },
            "indices"_a, "seeds"_a)
        .def(
            "reset",
            [](RacesObject& self, const Array& array) {
                const Indices indices(array, "indices");
                require(self.claim()->reset(indices));
            },
            "indices"_a)
        .def("observe", observe, "indices"_a)
        .def("step", step, "actions"_a, "autoreset"_a)
        .def(
            "car", [](RacesObject& self, std::int64_t index) { return require(self.claim()->car(index)); },
            "index"_a)
        .def("draw", draw, "index"_a, "side"_a)
        .def("__getstate__",
             [](RacesObject& self) {
                 const auto races = self.claim();
                 return State(races->count(), races->options(), to_python(races->to_bytes()));
             })
        .def("__setstate__", [](RacesObject* self, const State& state) {
            const auto& [count, options, bytes] = state;
            Races races = require(Races::create(count, options));
            require(races.restore(span_of(bytes)));
            new (self) RacesObject(std::move(races));
        });
}

}  // namespace camber::python
