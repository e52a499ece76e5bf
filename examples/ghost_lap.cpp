// Records a lap, saves it, and races a faster car against its ghost. Then it proves the lap by a re-run.

#include <cmath>
#include <cstdio>
#include <vector>

#include "camber/driver.h"
#include "camber/io/recorder.h"

namespace {

constexpr float dt_s = 1.0f / 60;

/// A car on the start line of a small oval, with its driver.
struct Outing {
    explicit Outing(float grip_share)
        : plan(camber::Plan::create(line, camber::Car{}, {.grip_share = grip_share}).value()) {}

    static camber::Track oval() {
        std::vector<camber::TrackPoint> points;
        for (int i = 0; i < 60; ++i) {
            const camber::Vec2 around = camber::direction_of(2 * camber::pi * i / 60);
            points.push_back({.position_m{80 * around.x, 40 * around.y}});
        }
        return camber::Track::create(points).value();
    }

    [[nodiscard]] bool finished() const { return driver.progress().laps > 0 || world.time_s() > 100; }
    camber::Controls controls() { return driver.drive(plan, world.telemetry(car).value(), dt_s); }

    camber::Track track = oval();
    camber::Path line = camber::driving_line(track).value();
    camber::Plan plan;
    camber::Driver driver;
    camber::World world = camber::World::create({.ground = camber::Ground::track(track).value()}).value();
    camber::VehicleId car = world
                                .spawn({}, {.position_m = line.at(-1).position_m,
                                            .heading_rad = camber::angle_of(line.at(-1).direction)})
                                .value();
};

void record_a_lap() {
    Outing game(0.6f);
    camber::Recorder recorder = camber::Recorder::create(game.world).value();
    while (!game.finished()) {
        game.world.set_controls(game.car, game.controls());
        recorder.step(game.world, dt_s);  // In place of world.step(dt_s).
    }
    camber::save_recording("lap.camrec", recorder.recording()).value();
}

double lead_over_the_ghost_m() {
    Outing game(0.9f);
    double lead_m = 0;
    const camber::Recording lap = camber::load_recording("lap.camrec").value();
    while (!game.finished()) {
        game.world.set_controls(game.car, game.controls());
        game.world.step(dt_s);
        if (const auto ghost = camber::ghost_at(lap, 0, game.world.time_s())) {
            // A game would draw ghost->pose, and the pose of each of ghost->wheels.
            const camber::Point3 ours_m = game.world.pose(game.car)->position_m;
            lead_m = std::hypot(ours_m.x - ghost->pose.position_m.x, ours_m.y - ghost->pose.position_m.y);
        }
    }
    return lead_m;
}

camber::Status prove_the_lap() {
    auto rerun = camber::Rerun::create(camber::load_recording("lap.camrec").value());
    if (!rerun) return rerun.error();
    while (!rerun->finished()) {
        if (camber::Status same = rerun->step(); !same) return same;
    }
    return {};
}

}  // namespace

int main() {
    record_a_lap();
    const double lead_m = lead_over_the_ghost_m();
    std::printf("finished %.0f m ahead of the ghost\n", lead_m);
    prove_the_lap().value();
    return lead_m > 5 ? 0 : 1;
}
