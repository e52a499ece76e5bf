#include <camber.h>
#include <gmock/gmock.h>

#include <array>
#include <stdexcept>
#include <thread>

#include "camber/fields.h"
#include "camber/io/car_file.h"
#include "camber/io/scenario_file.h"

#define ASSERT_OK(call) ASSERT_EQ(call, CAMBER_OK) << camber_error_message()

namespace {

using testing::HasSubstr;

constexpr float dt_s = 1.0f / 60;

class CApi : public testing::Test {
protected:
    ~CApi() override {
        for (const void* handle : handles_) camber_destroy(handle);
    }

    /// Calls a function whose last argument receives a value.
    template <class T, class... Params, class... Args>
    T get(camber_status (*function)(Params...), Args... args) {
        T value{};
        EXPECT_EQ(function(args..., &value), CAMBER_OK) << camber_error_message();
        return value;
    }

    template <class Handle, class... Params, class... Args>
    Handle* make(camber_status (*function)(Params...), Args... args) {
        auto* handle = get<Handle*>(function, args...);
        handles_.push_back(handle);
        return handle;
    }

    camber_vehicle_id spawn(camber_point2 at_m, float speed_mps = 0, camber_model model = CAMBER_MODEL_FULL) {
        auto where = get<camber_spawn>(camber_default_spawn);
        where.model = model;
        where.position_m = at_m;
        where.speed_mps = speed_mps;
        return get<camber_vehicle_id>(camber_world_spawn, world, car, &where, 1U);
    }

    void run(int steps) const {
        for (int i = 0; i < steps; ++i) ASSERT_OK(camber_world_step(world, dt_s));
    }

    void use_world(const camber_world_options& given) {
        world = make<camber_world>(camber_world_create, &given);
    }
    std::uint64_t hash() { return get<std::uint64_t>(camber_world_hash, world); }
    camber_telemetry telemetry(camber_vehicle_id id) {
        return get<camber_telemetry>(camber_world_telemetry, world, &id, 1U);
    }

private:
    std::vector<const void*> handles_;

protected:
    camber_world_options options = get<camber_world_options>(camber_default_world_options);
    camber_world* world = make<camber_world>(camber_world_create, nullptr);
    camber_car* car = make<camber_car>(camber_car_bundled, "Roadster");
};

TEST_F(CApi, EveryModelAndACrashEndOnTheHashThatCppGives) {
    auto wall = get<camber_wall>(camber_default_wall);
    wall.from_m = {40, -20};
    wall.to_m = {40, 100};
    get<camber_wall_id>(camber_world_add_wall, world, &wall);
    auto controls = get<camber_controls>(camber_default_controls);
    controls.throttle = 0.5f;
    controls.steer = 1.0f / 64;
    for (camber_model model = CAMBER_MODEL_KINEMATIC; model <= CAMBER_MODEL_FULL; ++model) {
        const camber_vehicle_id id = spawn({0, 10.0 * model}, 15, model);
        ASSERT_OK(camber_world_set_controls(world, &id, 1, &controls));
    }
    spawn({20, 81});
    std::array<int, 4> contacts{};
    for (int step = 0; step < 240; ++step) {
        run(1);
        const auto events = get<camber_events>(camber_world_events, world);
        for (const camber_contact_event& event : std::span(events.contacts, events.contact_count))
            ++contacts.at(event.other);
    }
    EXPECT_GT(contacts[CAMBER_OBSTACLE_VEHICLE], 0);
    EXPECT_GT(contacts[CAMBER_OBSTACLE_WALL], 0);

    auto runner = camber::ScenarioRunner::create(
                      camber::load_scenario(CAMBER_SOURCE_DIR "/tests/data/every-model.toml").value())
                      .value();
    while (!runner.finished()) runner.step().value();
    EXPECT_EQ(hash(), runner.world().hash());
}

TEST_F(CApi, EveryBundledCarCanBeCopiedASettingAtATime) {
    const camber_field* fields = nullptr;
    const camber_field* axle_fields = nullptr;
    const auto field_count = get<std::size_t>(camber_car_fields, &fields);
    const auto axle_field_count = get<std::size_t>(camber_axle_fields, &axle_fields);
    ASSERT_EQ(field_count, camber::car_fields().size());
    const char* const* names = nullptr;
    const auto name_count = get<std::size_t>(camber_bundled_cars, &names);
    ASSERT_EQ(name_count, camber::bundled_cars().size());

    for (const char* name : std::span(names, name_count)) {
        const auto* original = make<camber_car>(camber_car_bundled, name);
        auto* copy = make<camber_car>(camber_car_create);
        const auto copy_setting = [&](const std::string& key) {
            const auto value = get<camber_value>(camber_car_get, original, key.c_str());
            ASSERT_OK(camber_car_set(copy, key.c_str(), &value));
        };
        for (const camber_field& field : std::span(fields, field_count)) copy_setting(field.key);
        for (std::size_t axle = 0; axle < get<std::size_t>(camber_car_axle_count, original); ++axle) {
            for (const camber_field& field : std::span(axle_fields, axle_field_count))
                copy_setting("axle[" + std::to_string(axle) + "]." + field.key);
        }
        const std::string text = get<const char*>(camber_car_to_toml, copy);
        EXPECT_EQ(text, camber::to_toml(camber::bundled_car(name).value()));
        EXPECT_EQ(get<const char*>(camber_car_to_toml,
                                   make<camber_car>(camber_car_parse, text.data(), text.size())),
                  text);
    }
}

TEST_F(CApi, AnErrorGivesItsCodeCauseAndSetting) {
    EXPECT_EQ(camber_car_set_number(car, "mas_kg", 900), CAMBER_INVALID_CAR);
    EXPECT_THAT(camber_error_message(), HasSubstr("did you mean mass_kg"));
    EXPECT_EQ(camber_car_set_number(car, "mass_kg", -1), CAMBER_INVALID_CAR);
    EXPECT_STREQ(camber_error_field(), "mass_kg");
    EXPECT_EQ(camber_car_bundled("roadstar", &car), CAMBER_FILE);
    EXPECT_THAT(camber_error_message(), HasSubstr("roadster"));

    std::thread([] { EXPECT_EQ(camber_world_step(nullptr, dt_s), CAMBER_INVALID_ARGUMENT); }).join();
    EXPECT_THAT(camber_error_message(), HasSubstr("roadster")) << "another thread's error is its own";
}

TEST_F(CApi, AHandleThatIsStaleOrOfAnotherTypeIsRefused) {
    EXPECT_EQ(camber_world_step(reinterpret_cast<camber_world*>(car), dt_s), CAMBER_INVALID_ARGUMENT);
    EXPECT_THAT(camber_error_message(), HasSubstr("needs a camber_world, and was given a camber_car"));
    EXPECT_EQ(camber_copy(world, world), CAMBER_INVALID_ARGUMENT);

    ASSERT_OK(camber_destroy(world));
    EXPECT_NE(make<camber_world>(camber_world_create, nullptr), world);
    EXPECT_EQ(camber_world_step(world, dt_s), CAMBER_STALE_ID);
    EXPECT_EQ(camber_destroy(world), CAMBER_STALE_ID);
    EXPECT_EQ(camber_destroy(nullptr), CAMBER_OK);
}

TEST_F(CApi, WhatOnlyCCanSayIsRefused) {
    const camber_vehicle_id id = spawn({0, 0});
    auto ray = get<camber_ray>(camber_default_ray);
    ray.targets.walls = 2;
    camber_ray_hit hit;
    EXPECT_EQ(camber_world_cast_ray(world, &ray, 1, &hit), CAMBER_INVALID_ARGUMENT);
    EXPECT_EQ(camber_world_remove(world, &id, static_cast<std::size_t>(-1)), CAMBER_LIMIT_EXCEEDED);
    const camber_force force{{}, {}, {}, CAMBER_FRAME_BODY + 1};
    EXPECT_EQ(camber_world_apply_force(world, &id, 1, &force), CAMBER_INVALID_ARGUMENT);

    std::array<camber_pose, 2> poses{};
    const camber_axes unset{};
    EXPECT_EQ(camber_world_pose(world, &id, 1, &unset, poses.data()), CAMBER_INVALID_ARGUMENT);
    auto* askew = reinterpret_cast<camber_pose*>(reinterpret_cast<char*>(poses.data()) + 1);
    EXPECT_EQ(camber_world_pose(world, &id, 1, nullptr, askew), CAMBER_INVALID_ARGUMENT);
    EXPECT_THAT(camber_error_message(), HasSubstr("misaligned"));
}

TEST_F(CApi, ThreadsMakeAndDestroyHandlesAtOnce) {
    const auto churn = [this] {
        std::vector<camber_driver*> drivers(3000);
        for (camber_driver*& driver : drivers) driver = get<camber_driver*>(camber_driver_create);
        for (camber_driver* driver : drivers) ASSERT_OK(camber_destroy(driver));
    };
    const std::jthread other(churn);
    churn();
}

TEST_F(CApi, PosesAndWheelsComeInAnEnginesAxesAndUnits) {
    const camber_vehicle_id id = spawn({3, 4});
    const auto unreal = get<camber_axes>(camber_engine_axes, CAMBER_ENGINE_UNREAL);
    auto pose = get<camber_pose>(camber_world_pose, world, &id, 1U, &unreal);
    EXPECT_DOUBLE_EQ(pose.position_m.x, 300);
    EXPECT_DOUBLE_EQ(pose.position_m.y, -400);

    std::array<camber_wheel, CAMBER_MAX_WHEELS> wheels{};
    EXPECT_EQ(get<std::size_t>(camber_world_wheels, world, &id, 1U, &unreal, wheels.data(), wheels.size()),
              4U);
    EXPECT_LT(wheels[0].hub_m.y, -50) << "the left is -y, in centimeters";
    EXPECT_NEAR(wheels[0].pose.position_m.y, pose.position_m.y + wheels[0].hub_m.y, 0.1);

    ASSERT_OK(camber_poses_from_engine(&unreal, &pose, 1));
    EXPECT_DOUBLE_EQ(pose.position_m.y, 4);
}

TEST_F(CApi, GroundIsMadeFromArraysAndFromCsv) {
    const std::array<camber_surface, 2> surfaces{{{1, 0, 7}, {0.2f, 0, 8}}};
    const std::array<std::uint16_t, 2> choices{0, 1};
    const auto expect_slope = [&](const camber_ground* ground) {
        const camber_point2 at_m{1.5, 0.75};
        const auto sample = get<camber_ground_sample>(camber_ground_at, ground, &at_m, nullptr, 1U);
        EXPECT_NEAR(sample.height_m, 0.15, 1e-6);
        EXPECT_EQ(sample.surface.tag, 8U);
    };
    const std::array heights_m{0.0f, 0.1f, 0.2f, 0.0f, 0.1f, 0.2f};
    const camber_heightfield field{{}, {1, 1}, 3, 2, 2, heights_m.data(), surfaces.data(), choices.data()};
    expect_slope(make<camber_ground>(camber_ground_heightfield, &field));

    const std::array<camber_point3, 4> vertices_m{{{0, 0, 0}, {2, 0, 0.2}, {0, 1, 0}, {2, 1, 0.2}}};
    const std::array<std::uint32_t, 6> triangles{0, 1, 2, 1, 3, 2};
    const camber_mesh mesh{4, 2, 2, vertices_m.data(), triangles.data(), surfaces.data(), choices.data()};
    expect_slope(make<camber_ground>(camber_ground_mesh, &mesh));

    const std::string csv = "x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,4,4\n200,0,4,4\n100,150,4,4\n";
    const auto* track = make<camber_track>(camber_track_parse, csv.data(), csv.size());
    const std::uint8_t* bytes = nullptr;
    const auto size =
        get<std::size_t>(camber_ground_to_bytes,
                         make<camber_ground>(camber_ground_track, track, &surfaces[1], nullptr), &bytes);
    const camber_point2 on_road_m{100, 3};
    const auto* circuit = make<camber_ground>(camber_ground_from_bytes, bytes, size);
    EXPECT_EQ(get<camber_ground_sample>(camber_ground_at, circuit, &on_road_m, nullptr, 1U).surface.tag, 8U);
}

TEST_F(CApi, SnapshotsAndTheirBytesRollBack) {
    spawn({0, 0}, 20);
    auto* snapshot = make<camber_snapshot>(camber_snapshot_create);
    ASSERT_OK(camber_world_save(world, snapshot));
    const std::uint8_t* bytes = nullptr;
    const auto size = get<std::size_t>(camber_world_to_bytes, world, nullptr, &bytes);
    run(10);
    const std::uint64_t first_try = hash();

    ASSERT_OK(camber_world_restore(world, snapshot));
    run(10);
    EXPECT_EQ(hash(), first_try);

    use_world(options);
    EXPECT_NE(camber_world_restore_bytes(world, bytes, size - 1), CAMBER_OK);
    ASSERT_OK(camber_world_restore_bytes(world, bytes, size));
    run(10);
    EXPECT_EQ(hash(), first_try);
}

TEST_F(CApi, ATeleportKeepsWhatItsFlagsLeaveOut) {
    const camber_vehicle_id id = spawn({0, 0}, 20);
    const camber_placement aloft{{5, 6}, 30, 0, 0, 1, 0};
    ASSERT_OK(camber_world_teleport(world, &id, 1, &aloft));
    EXPECT_NEAR(telemetry(id).position_m.z, 30, 1e-4);
    EXPECT_NEAR(telemetry(id).forward_speed_mps, 20, 0.01);

    const camber_vec3 weightless{};
    ASSERT_OK(camber_world_set_vehicle_gravity(world, &id, 1, &weightless));
    run(6);
    EXPECT_NEAR(telemetry(id).velocity_mps.z, 0, 0.05);
    ASSERT_OK(camber_world_set_vehicle_gravity(world, &id, 1, nullptr));
    run(6);
    EXPECT_NEAR(telemetry(id).velocity_mps.z, -0.981, 0.05);
}

TEST_F(CApi, ADriverInTrafficStopsBehindAVehicleThatHasNoDriver) {
    const std::array<camber_point2, 2> ends_m{{{0, 0}, {500, 0}}};
    const auto* path = make<camber_path>(camber_path_open, ends_m.data(), ends_m.size());
    const auto* skill = make<camber_skill>(camber_skill_create, car, nullptr);
    const std::array<const camber_plan*, 2> plans{
        nullptr, make<camber_plan>(camber_plan_create, path, skill, nullptr, 0U)};
    const std::array<camber_driver*, 2> drivers{nullptr, make<camber_driver>(camber_driver_create)};
    const std::array ids{spawn({60, 0}), spawn({0, 0})};
    auto* traffic = make<camber_traffic>(camber_traffic_create);
    for (int step = 0; step < 720; ++step) {
        ASSERT_OK(camber_world_drive(world, ids.data(), 2, drivers.data(), plans.data(), traffic, dt_s));
        run(1);
    }
    EXPECT_NEAR(telemetry(ids[0]).position_m.x, 60, 0.01);
    EXPECT_NEAR(telemetry(ids[1]).position_m.x, 50, 6);

    auto* saved = make<camber_driver>(camber_driver_create);
    ASSERT_OK(camber_copy(saved, drivers[1]));
    EXPECT_NEAR(get<camber_progress>(camber_driver_progress, saved).distance_m,
                telemetry(ids[1]).position_m.x, 0.1);
}

TEST_F(CApi, TheThreadsHookChangesNoBit) {
    const auto hash_of_fleet = [&] {
        for (int i = 0; i < 200; ++i) spawn({0, 5.0 * i}, 10);
        run(3);
        return hash();
    };
    const std::uint64_t alone = hash_of_fleet();
    int calls = 0;
    options.user = &calls;
    options.parallel_for = [](void* user, std::size_t count, camber_range_job run_job, const void* job) {
        ++*static_cast<int*>(user);
        const std::jthread other(run_job, job, 0, count / 2);
        run_job(job, count / 2, count);
    };
    use_world(options);
    EXPECT_EQ(hash_of_fleet(), alone);
    EXPECT_GT(calls, 0);
}

TEST_F(CApi, WheelsStandOnGroundThatACallbackFinds) {
    const double ride_height_m = telemetry(spawn({0, 0})).position_m.z;
    options.find_ground = [](void*, const camber_wheel_query* queries, std::size_t count,
                             camber_wheel_ground* answers) {
        for (std::size_t i = 0; i < count; ++i) {
            answers[i].found = queries[i].from_m.z - 5 <= queries[i].reach_m ? 255 : 0;
            answers[i].point_m = {queries[i].from_m.x, queries[i].from_m.y, 5};
        }
    };
    use_world(options);
    const camber_vehicle_id id = spawn({0, 0}, 10);
    run(60);
    EXPECT_NEAR(telemetry(id).position_m.z, 5 + ride_height_m, 0.01);
}

TEST_F(CApi, ACallbackCannotChangeOrDestroyItsWorld) {
    options.user = static_cast<void*>(&world);
    options.find_ground = [](void* user, const camber_wheel_query*, std::size_t, camber_wheel_ground*) {
        camber_world* own = *static_cast<camber_world**>(user);
        EXPECT_EQ(camber_world_step(own, dt_s), CAMBER_INVALID_ARGUMENT);
        EXPECT_EQ(camber_destroy(own), CAMBER_INVALID_ARGUMENT);
    };
    use_world(options);
    spawn({0, 0});
    run(1);
    EXPECT_EQ(camber_destroy(world), CAMBER_OK);
}

/// A physics engine with room for one body, which slides along x.
struct Rail {
    camber_host_body body{};
    float mass_kg = 0;

    static Rail& of(void* user) { return *static_cast<Rail*>(user); }

    static camber_host host() {
        using Id = const camber_vehicle_id*;
        return {.flat = 1,
                .gravity = [](void*, camber_vec3*) {},
                .add = [](void* user, Id, const camber_chassis* chassis,
                          const camber_motion* motion) -> camber_status {
                    if (of(user).mass_kg > 0) return CAMBER_LIMIT_EXCEEDED;
                    of(user) = {{*motion, 0, 0, CAMBER_FAULT_NONE}, chassis->mass_kg};
                    return CAMBER_OK;
                },
                .remove = [](void* user, Id) { of(user) = {}; },
                .refit = [](void* user, Id,
                            const camber_chassis* chassis) { of(user).mass_kg = chassis->mass_kg; },
                .place = [](void* user, Id,
                            const camber_pose* pose) { of(user).body.motion.position_m = pose->position_m; },
                .set_velocity = [](void* user, Id, const camber_vec3* velocity_mps,
                                   const camber_vec3*) { of(user).body.motion.velocity_mps = *velocity_mps; },
                .read = [](void* user, Id, std::size_t count,
                           camber_host_body* bodies) { std::fill_n(bodies, count, of(user).body); },
                .push =
                    [](void* user, Id, std::size_t count, const camber_host_push* pushes,
                       const camber_reaction*, std::size_t) {
                        if (count == 0) return;
                        camber_motion& motion = of(user).body.motion;
                        motion.velocity_mps.x += pushes->force_n.x / of(user).mass_kg * dt_s;
                        motion.position_m.x += motion.velocity_mps.x * dt_s;
                    }};
    }
};

TEST_F(CApi, AnExceptionGoesNoFurtherThanTheCall) {
    camber_host host = Rail::host();
    host.read = [](void*, const camber_vehicle_id*, std::size_t, camber_host_body*) {
        throw std::runtime_error("no engine");
    };
    options.host = &host;
    use_world(options);
    EXPECT_EQ(camber_world_follow_host(world), CAMBER_INTERNAL);
    EXPECT_STREQ(camber_error_message(), "no engine");
    EXPECT_EQ(camber_destroy(world), CAMBER_OK);
}

TEST_F(CApi, AHostOwnsTheBodyWhichDrivesAsItDoesAlone) {
    const auto accelerate = [&] {
        const camber_vehicle_id id = spawn({0, 0}, 10, CAMBER_MODEL_PLANAR);
        const camber_controls controls{1, 0, 0, 0, 0, CAMBER_AUTOMATIC_GEAR, 0};
        EXPECT_EQ(camber_world_set_controls(world, &id, 1, &controls), CAMBER_OK);
        run(120);
        return id;
    };
    const float alone_mps = telemetry(accelerate()).forward_speed_mps;

    Rail rail;
    const camber_host host = Rail::host();
    options.host = &host;
    options.user = &rail;
    use_world(options);
    const camber_vehicle_id id = accelerate();
    EXPECT_NEAR(rail.body.motion.velocity_mps.x, alone_mps, 0.02 * alone_mps);
    ASSERT_OK(camber_world_follow_host(world));
    EXPECT_NEAR(telemetry(id).position_m.x, rail.body.motion.position_m.x, 1e-4);

    const float unladen_kg = rail.mass_kg;
    const camber_load cargo{100, {}};
    ASSERT_OK(camber_world_add_load(world, &id, 1, &cargo));
    EXPECT_FLOAT_EQ(rail.mass_kg, unladen_kg + 100);
    const camber_placement away{{-50, 0}, 0, 0, 3, 0, 1};
    ASSERT_OK(camber_world_teleport(world, &id, 1, &away));
    EXPECT_NEAR(rail.body.motion.position_m.x, -50, 1e-4);
    EXPECT_NEAR(rail.body.motion.velocity_mps.x, 3, 1e-4);
    camber_vehicle_id second;
    EXPECT_EQ(camber_world_clone(world, &id, 1, &second), CAMBER_LIMIT_EXCEEDED);

    rail.body.fault = CAMBER_FAULT_DESTROYED;
    run(1);
    const auto events = get<camber_events>(camber_world_events, world);
    ASSERT_EQ(events.loss_count, 1U);
    EXPECT_EQ(events.losses[0].fault, CAMBER_FAULT_DESTROYED);
    EXPECT_EQ(rail.mass_kg, 0);
    ASSERT_OK(camber_destroy(world));
}

}  // namespace
