// The loop of a top-down game, with a script for a player and print for a screen.

#include <cstdio>

#include "camber/blend.h"
#include "camber/camera.h"
#include "camber/fixed_step.h"
#include "camber/input.h"
#include "camber/world.h"

int main() {
    camber::World world;
    const auto car = world.spawn(camber::Car{}, {.model = camber::Model::planar}).value();

    camber::FixedStep clock;
    camber::InputShaper shaper;
    camber::TopDownCamera camera;
    camber::Pose2 after = camber::pose_2d(world, car).value();
    camber::Pose2 before = after;

    for (int frame = 0; frame < 720; ++frame) {
        const float frame_s = 1.0f / 144;
        const bool left_key = frame > 300;
        const bool right_key = false;

        const camber::PlayerInput input{.accelerate = 1, .steer = camber::key_axis(right_key, left_key)};
        for (int due = clock.advance(frame_s); due > 0; --due) {
            const float speed_mps = world.telemetry(car)->forward_speed_mps;
            world.set_controls(car, shaper.shape(input, speed_mps, clock.step_s()));
            world.step(clock.step_s());
            before = after;
            after = camber::pose_2d(world, car).value();
        }

        const camber::Pose2 pose = camber::blend(before, after, clock.blend_share());
        const camber::CameraView view =
            camera.follow(pose.position_m, world.telemetry(car)->forward_speed_mps, frame_s);
        const camber::Screen screen = camber::screen_for(view, {1280, 720});
        const camber::Sprite sprite = camber::to_sprite(screen, pose, camber::faces_up);

        if (frame % 144 == 0) {
            std::printf("draw the car at (%.0f, %.0f), turned %.2f rad\n", sprite.center_px.x,
                        sprite.center_px.y, sprite.rotation_rad);
        }
    }
}
