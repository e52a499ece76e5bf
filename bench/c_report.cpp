// A game's frame, from C++ and through the C API: set every car's controls, step, and read every pose.

#include <camber.h>
#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include "reports.h"
#include "table.h"
#include "timing.h"

namespace camber::bench {
namespace {

constexpr std::size_t frames_a_run = 20;

Point2 place_of(std::size_t car) {
    const std::size_t row = car / 64;
    return {100.0 * static_cast<double>(car % 64), 100.0 * static_cast<double>(row)};
}

double frame_ns_per_car(std::size_t car_count, int runs, const std::function<void()>& frame) {
    for (std::size_t i = 0; i < warm_up_steps; ++i) frame();
    const double ns = fastest_ns(runs, [&] {
        for (std::size_t i = 0; i < frames_a_run; ++i) frame();
    });
    return ns / static_cast<double>(frames_a_run * car_count);
}

/// Each call takes `batch` cars.
double time_cpp(std::size_t car_count, std::size_t batch, int runs) {
    World world;
    std::vector<VehicleId> ids;
    for (std::size_t i = 0; i < car_count; ++i)
        ids.push_back(world.spawn(Car{}, {.position_m = place_of(i)}).value());
    const std::vector<Controls> controls(car_count, {.throttle = 0.5f, .steer = 0.1f});
    std::vector<Pose> poses(car_count);
    return frame_ns_per_car(car_count, runs, [&] {
        if (batch == 1) {
            for (std::size_t i = 0; i < car_count; ++i) world.set_controls(ids[i], controls[i]).value();
            world.step(step_s).value();
            for (std::size_t i = 0; i < car_count; ++i) poses[i] = world.pose(ids[i]).value();
        } else {
            world.set_controls(ids, controls).value();
            world.step(step_s).value();
            world.pose(ids, poses).value();
        }
    });
}

void expect_ok(camber_status status) {
    if (status != CAMBER_OK) throw std::runtime_error(camber_error_message());
}

double time_c(std::size_t car_count, std::size_t batch, int runs) {
    camber_world* world = nullptr;
    camber_car* car = nullptr;
    expect_ok(camber_world_create(nullptr, &world));
    expect_ok(camber_car_create(&car));
    std::vector<camber_vehicle_id> ids(car_count);
    camber_spawn spawn;
    expect_ok(camber_default_spawn(&spawn));
    for (std::size_t i = 0; i < car_count; ++i) {
        spawn.position_m = {place_of(i).x, place_of(i).y};
        expect_ok(camber_world_spawn(world, car, &spawn, 1, &ids[i]));
    }
    camber_controls gentle;
    expect_ok(camber_default_controls(&gentle));
    gentle.throttle = 0.5f;
    gentle.steer = 0.1f;
    const std::vector<camber_controls> controls(car_count, gentle);
    std::vector<camber_pose> poses(car_count);
    const double ns = frame_ns_per_car(car_count, runs, [&] {
        for (std::size_t i = 0; i < car_count; i += batch)
            expect_ok(camber_world_set_controls(world, &ids[i], batch, &controls[i]));
        expect_ok(camber_world_step(world, step_s));
        for (std::size_t i = 0; i < car_count; i += batch)
            expect_ok(camber_world_pose(world, &ids[i], batch, nullptr, &poses[i]));
    });
    camber_destroy(car);
    camber_destroy(world);
    return ns;
}

}  // namespace

void report_c(const Settings& settings) {
    std::vector<Row> rows{headings_for(settings.car_counts),
                          {"C++, bulk"},
                          {"C++, a call a car"},
                          {"C, bulk"},
                          {"C, a call a car"}};
    for (const std::size_t count : settings.car_counts) {
        const int runs = 2 * settings.runs_for(count);
        auto row = rows.begin();
        for (const double ns : {time_cpp(count, count, runs), time_cpp(count, 1, runs),
                                time_c(count, count, runs), time_c(count, 1, runs)})
            (++row)->push_back(fmt::format("{:.1f}", ns));
    }
    print_table("a frame: full, ns a vehicle", rows);
}

}  // namespace camber::bench
