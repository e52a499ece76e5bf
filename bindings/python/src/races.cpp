#include "races.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/message.h"
#include "camber/fields.h"
#include "camber/io/threads.h"
#include "math/plane.h"

namespace camber::python {
namespace {

constexpr std::array state_names{"forward_speed", "lateral_speed", "yaw_rate", "throttle",
                                 "steer",         "progress",      "offset",   "heading_error"};

/// SplitMix64: evenly from 0 up to 1. Neighboring seeds give unrelated streams.
double draw_share(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
}

/// `next_share` says where in its range each setting falls.
Result<Car> randomized_car(const RaceOptions& options, auto next_share) {
    Car car = options.car;
    for (const auto& [key, range] : options.randomize) {
        const double value = std::lerp(range.first, range.second, next_share());
        if (const Status status = set_field(car, key, value); !status) return status.error();
    }
    return car;
}

Status check(std::size_t count, const RaceOptions& options) {
    const auto whole = [](auto number) { return static_cast<double>(number); };
    const Status ranges = check_ranges({
        {"num_envs", whole(count), 1, 1e6},
        {"the number of tracks", whole(options.tracks.size()), 1, whole(count)},
        {"rays", whole(options.rays), 0, 1024},
        {"ray_reach_m", options.ray_reach_m, 0.01f, 1e6},
        {"ray_spread_rad", options.ray_spread_rad, 0, 2 * pi},
        {"stretches", whole(options.stretches), 0, 1024},
        {"stretch_m", options.stretch_m, 0.01f, 1e4},
        {"dt_s", options.dt_s, 1e-5f, 1},
        {"action_repeat", whole(options.action_repeat), 1, 1000},
        {"start_speed_mps", options.start_speed_mps, -max_speed_mps, max_speed_mps},
        {"laps", whole(options.laps.value_or(1)), 1, 1e6},
        {"max_episode_steps", whole(options.max_episode_steps.value_or(1)), 1, 2e9},
        {"crash_penalty", options.crash_penalty, 0, 1e9},
        {"threads", whole(options.threads), 0, 4096},
    });
    if (!ranges) return ranges.error();
    // A range that reaches too far should fail now, and not an hour into training.
    for (const double end : {0.0, 1.0}) {
        const Result<Car> car = randomized_car(options, [end] { return end; });
        if (!car) return car.error();
        if (const Result<Car> whole_car = complete(*car); !whole_car) return whole_car.error();
    }
    return {};
}

Error not_started(std::size_t race) {
    return {.message = fmt::format("environment {} has not started; call reset first", race)};
}

}  // namespace

Races::Races(std::size_t count, RaceOptions options)
    : options_(std::move(options)),
      parallel_for_(thread_pool(options_.threads)),
      world_(World::create({.sleep = false, .parallel_for = parallel_for_}).value()),
      races_(count),
      ids_(count),
      controls_(count),
      bodies_(count) {
    // Each ray has the middle of an equal sector, so a whole circle has none twice.
    for (std::size_t ray = 0; ray < ray_count() || ray % Course::ray_padding != 0; ++ray) {
        const float share =
            (static_cast<float>(std::min(ray, ray_count() - 1)) + 0.5f) / static_cast<float>(ray_count());
        const Vec2 direction = direction_of((share - 0.5f) * options_.ray_spread_rad);
        rays_ahead_.push_back(direction.x);
        rays_left_.push_back(direction.y);
    }
}

Result<Races> Races::create(std::size_t count, const RaceOptions& options) {
    if (const Status status = check(count, options); !status) return status.error();
    Races races(count, options);
    for (const Track& track : options.tracks) {
        Result<Course> course = Course::create(track, options.stretch_m);
        if (!course) return course.error();
        races.courses_.push_back(*std::move(course));
    }
    return races;
}

std::vector<std::string> Races::observation_names() const {
    std::vector<std::string> names;
    for (int ray = 0; ray < options_.rays; ++ray) names.push_back(fmt::format("ray_{}", ray));
    names.insert(names.end(), state_names.begin(), state_names.end());
    for (int stretch = 0; stretch < options_.stretches; ++stretch) {
        names.push_back(fmt::format("turn_{}", stretch));
    }
    return names;
}

std::size_t Races::observation_size() const {
    return ray_count() + state_names.size() + static_cast<std::size_t>(options_.stretches);
}

Status Races::check_known(Indices races) const {
    for (const std::int64_t race : races) {
        if (static_cast<std::size_t>(race) < count()) continue;
        return Error{.message = fmt::format("there is no environment {}; the last is {}", race, count() - 1)};
    }
    return {};
}

Status Races::check_started(Indices races) const {
    if (Status status = check_known(races); !status) return status;
    for (const std::size_t race : races) {
        if (races_[race].vehicle == VehicleId{}) return not_started(race);
    }
    return {};
}

Status Races::seed(Indices races, std::span<const std::uint64_t> seeds) {
    if (races.size() != seeds.size()) return Error{.message = "give one seed for each environment"};
    if (Status status = check_known(races); !status) return status;
    for (std::size_t i = 0; i < races.size(); ++i) races_[races[i]].random = seeds[i];
    return {};
}

Status Races::reset(Indices races) {
    Status status = check_known(races);
    for (std::size_t i = 0; status && i < races.size(); ++i) status = restart(races[i]);
    return status;
}

Status Races::restart(std::size_t index) {
    Race& race = races_[index];
    const Course& course = course_of(index);
    const Path& line = course.center_line();
    const double start_m = options_.random_start ? draw_share(race.random) * line.length_m() : 0;
    const PathPoint start = line.at(start_m);
    const Result<Car> car = randomized_car(options_, [&] { return draw_share(race.random); });
    if (!car) return car.error();
    const Result<VehicleId> vehicle = world_.spawn(*car, {.model = options_.model,
                                                          .position_m = start.position_m,
                                                          .heading_rad = angle_of(start.direction),
                                                          .speed_mps = options_.start_speed_mps,
                                                          .filter = ghost});
    if (!vehicle) return vehicle.error();

    if (race.vehicle != VehicleId{}) world_.remove(race.vehicle);
    race = {.vehicle = *vehicle,
            .random = race.random,
            .section = course.section_at(start_m),
            .now = {.distance_m = start_m}};
    locate(index, *world_.motion(race.vehicle));
    return {};
}

/// Finds the car on the road, near where it last was. Its telemetry would say much the same, but takes
/// several times as long to read when every car differs.
void Races::locate(std::size_t index, const Motion& body) {
    constexpr float least_upright = 0.2f;
    Race& race = races_[index];
    const Course& course = course_of(index);
    const Point2 at_m{body.position_m.x, body.position_m.y};
    const auto [x, y, z, w] = body.orientation;
    const Vec2 forward{1 - 2 * (y * y + z * z), 2 * (x * y + w * z)};
    const float upright = 1 - 2 * (x * x + y * y);
    const Point2 velocity_mps{body.velocity_mps.x, body.velocity_mps.y};
    race.heading = widen(forward) * (1 / std::max(length(widen(forward)), 1e-9));
    race.section = course.follow(at_m, race.section);

    Outcome& now = race.now;
    const PathPlace place = course.center_line().follow(at_m, now.distance_m);
    now.crashed = !course.on_road(at_m, race.section) || upright < least_upright;
    now.distance_m = place.distance_m;
    now.x_m = at_m.x;
    now.y_m = at_m.y;
    now.heading_rad = angle_of(forward);
    now.offset_m = place.offset_m;
    now.heading_error_rad = angle_between(widen(place.point.direction), race.heading);
    now.forward_speed_mps = static_cast<float>(dot(race.heading, velocity_mps));
    now.lateral_speed_mps = static_cast<float>(cross(race.heading, velocity_mps));
    now.yaw_rate_radps = body.angular_velocity_radps.z;
}

Status Races::take_actions(std::span<const Action> actions, bool autoreset) {
    if (actions.size() != count()) {
        return Error{.message =
                         fmt::format("there are {} actions for {} environments", actions.size(), count())};
    }
    for (std::size_t i = 0; i < count(); ++i) {
        if (races_[i].vehicle == VehicleId{}) return not_started(i);
        if (races_[i].is_over() && !autoreset) {
            return Error{.message =
                             fmt::format("the episode of environment {} is over; call reset first", i)};
        }
        ids_[i] = races_[i].vehicle;
        controls_[i] = {.throttle = actions[i].x, .steer = actions[i].y};
    }
    return world_.set_controls(ids_, controls_);
}

Status Races::step(std::span<const Action> actions, bool autoreset, std::span<float> observations,
                   std::span<Outcome> outcomes) {
    if (Status status = take_actions(actions, autoreset); !status) return status;
    for (int repeat = 0; repeat < options_.action_repeat; ++repeat) world_.step(options_.dt_s);
    world_.motion(ids_, bodies_);
    for (std::size_t i = 0; i < count(); ++i) {
        if (!races_[i].is_over()) {
            ++races_[i].now.steps;
            races_[i].action = {std::clamp(controls_[i].throttle, -1.0f, 1.0f),
                                std::clamp(controls_[i].steer, -1.0f, 1.0f)};
        } else if (Status status = restart(i); !status) {
            return status;
        }
    }
    parallel_for_(count(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            Race& race = races_[i];
            if (race.now.steps > 0) {
                const double last_distance_m = race.now.distance_m;
                locate(i, bodies_[i]);
                score(race.now, course_of(i), last_distance_m);
            }
            write_observation(i, &observations[i * observation_size()]);
            outcomes[i] = race.now;
        }
    });
    return {};
}

void Races::score(Outcome& now, const Course& course, double last_distance_m) const {
    const double lap_m = course.center_line().length_m();
    double advance_m = now.distance_m - last_distance_m;
    if (std::abs(advance_m) > lap_m / 2) advance_m -= std::copysign(lap_m, advance_m);
    now.advance_m = static_cast<float>(advance_m);
    now.driven_m += advance_m;
    now.time_s = double{options_.dt_s} * options_.action_repeat * now.steps;
    now.finished = !now.crashed && options_.laps && now.driven_m >= *options_.laps * lap_m;
    now.terminated = now.crashed || now.finished;
    now.truncated = options_.max_episode_steps && now.steps >= *options_.max_episode_steps;
    now.reward = now.advance_m - (now.crashed ? options_.crash_penalty : 0);
}

void Races::cast_rays(std::size_t index, std::span<float> ranges_m) const {
    const Race& race = races_[index];
    if (race.now.crashed) {
        std::ranges::fill(ranges_m, 0.0f);
    } else {
        course_of(index).cast({{race.now.x_m, race.now.y_m},
                               race.heading,
                               race.section,
                               rays_ahead_,
                               rays_left_,
                               options_.ray_reach_m},
                              ranges_m);
    }
}

void Races::write_observation(std::size_t index, float* row) const {
    const Race& race = races_[index];
    const Outcome& now = race.now;
    const Course& course = course_of(index);
    const std::span ranges(row, ray_count());
    cast_rays(index, ranges);
    for (const float reach_m = options_.ray_reach_m; float& range : ranges) range /= reach_m;
    row += ranges.size();

    const auto write = [&](float value) {
        *row++ = std::clamp(value, -observation_limit, observation_limit);
    };
    const std::array<float, state_names.size()> state{
        now.forward_speed_mps / 50,
        now.lateral_speed_mps / 10,
        now.yaw_rate_radps,
        race.action.x,
        race.action.y,
        static_cast<float>(now.distance_m / course.center_line().length_m()),
        now.offset_m / course.mean_half_width_m(),
        now.heading_error_rad,
    };
    std::ranges::for_each(state, write);
    for (int stretch = 0; stretch < options_.stretches; ++stretch) {
        write(course.turn_rad(now.distance_m + double{options_.stretch_m} * stretch));
    }
}

Status Races::observe(Indices races, std::span<float> observations, std::span<Outcome> outcomes) const {
    if (Status status = check_started(races); !status) return status;
    for (std::size_t i = 0; i < races.size(); ++i) {
        write_observation(races[i], &observations[i * observation_size()]);
        outcomes[i] = races_[races[i]].now;
    }
    return {};
}

Result<Car> Races::car(std::int64_t race) const {
    if (const Status status = check_started({&race, 1}); !status) return status.error();
    return world_.car(races_[race].vehicle);
}

std::vector<std::byte> Races::to_bytes() const {
    std::vector<std::byte> bytes = world_.to_bytes();
    const std::span<const std::byte> races = std::as_bytes(std::span(races_));
    bytes.insert(bytes.end(), races.begin(), races.end());
    return bytes;
}

Status Races::restore(std::span<const std::byte> bytes) {
    const std::size_t races_size = std::span(races_).size_bytes();
    if (bytes.size() < races_size) return Error{ErrorCode::incompatible, "the saved races are cut short"};
    if (Status status = world_.restore(bytes.first(bytes.size() - races_size)); !status) return status;
    std::memcpy(races_.data(), bytes.last(races_size).data(), races_size);
    return {};
}

}  // namespace camber::python
