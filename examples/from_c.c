// Camber from C: a tuned car laps a circuit under a computer driver, and is read in Unity's axes.

#include <camber.h>
#include <stdio.h>
#include <stdlib.h>

static void check(camber_status status) {
    if (status == CAMBER_OK) return;
    fprintf(stderr, "%s\n", camber_error_message());
    exit(EXIT_FAILURE);
}

static camber_car* make_car(void) {
    camber_car* car = NULL;
    check(camber_car_bundled("roadster", &car));
    check(camber_car_set_number(car, "mass_kg", 980));
    check(camber_car_set_text(car, "drive", "all"));
    return car;
}

static camber_world* make_world(const camber_track* track) {
    camber_ground* ground = NULL;
    check(camber_ground_track(track, NULL, NULL, &ground));

    camber_world_options options;
    check(camber_default_world_options(&options));
    options.ground = ground;
    camber_world* world = NULL;
    check(camber_world_create(&options, &world));
    camber_destroy(ground);  // The world keeps what it needs.
    return world;
}

static camber_vehicle_id spawn_on(camber_world* world, const camber_car* car, const camber_path* line) {
    const double distance_m = 0;
    camber_path_point start;
    check(camber_path_at(line, &distance_m, 1, &start));

    camber_spawn spawn;
    check(camber_default_spawn(&spawn));
    spawn.position_m = start.position_m;
    check(camber_angle_of(&start.direction, &spawn.heading_rad));
    camber_vehicle_id id;
    check(camber_world_spawn(world, car, &spawn, 1, &id));
    return id;
}

static camber_progress drive_a_lap(camber_world* world, camber_vehicle_id id, const camber_plan* plan) {
    const float dt_s = 1.0f / 60;
    camber_driver* driver = NULL;
    check(camber_driver_create(&driver));
    camber_progress progress = {0};
    while (progress.laps == 0 && progress.time_s < 300) {
        check(camber_world_drive(world, &id, 1, &driver, &plan, NULL, dt_s));
        check(camber_world_step(world, dt_s));
        check(camber_driver_progress(driver, &progress));
    }
    camber_destroy(driver);
    return progress;
}

static void draw(const camber_world* world, camber_vehicle_id id) {
    camber_axes unity;
    check(camber_engine_axes(CAMBER_ENGINE_UNITY, &unity));
    camber_pose pose;
    check(camber_world_pose(world, &id, 1, &unity, &pose));
    camber_wheel wheels[CAMBER_MAX_WHEELS];
    size_t wheel_count = 0;
    check(camber_world_wheels(world, &id, 1, &unity, wheels, CAMBER_MAX_WHEELS, &wheel_count));
    printf("%.2f m up, on %zu wheels\n", pose.position_m.y, wheel_count);
}

int main(void) {
    if (camber_abi_version() != CAMBER_ABI_VERSION) return EXIT_FAILURE;
    camber_car* car = make_car();
    camber_track* track = NULL;
    camber_path* line = NULL;
    camber_skill* skill = NULL;
    camber_plan* plan = NULL;
    check(camber_track_bundled("heron-park", &track));
    check(camber_driving_line(track, 0.5f, &line));
    check(camber_skill_create(car, NULL, &skill));
    check(camber_plan_create(line, skill, NULL, 0, &plan));

    camber_world* world = make_world(track);
    const camber_vehicle_id id = spawn_on(world, car, line);
    const camber_progress progress = drive_a_lap(world, id, plan);
    printf("a lap in %.2f s\n", progress.last_lap_s);
    draw(world, id);

    const void* handles[] = {car, track, line, skill, plan, world};
    for (size_t i = 0; i < sizeof handles / sizeof *handles; ++i) check(camber_destroy(handles[i]));
    return progress.laps == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
