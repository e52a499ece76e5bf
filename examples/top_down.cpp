// A top-down game in an SDL3 window. Given a number, it quits after that many frames.

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <array>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "camber/blend.h"
#include "camber/camera.h"
#include "camber/fixed_step.h"
#include "camber/input.h"
#include "camber/io/car_file.h"
#include "camber/world.h"

namespace {

using namespace camber;

/// A rectangle to draw, where it was at the last two steps.
struct Box {
    Vec2 size_m;
    SDL_FColor color;
    Pose2 after{}, before = after;
    VehicleId id{};
};

struct Game {
    World world;
    InputShaper shaper{{.half_lock_speed_mps = 0}};  // Arcade and classic narrow their own lock at speed.
    std::vector<Box> ground{{{120, 80}, {0.33f, 0.34f, 0.37f, 1}}};
    std::vector<Box> bodies;  // The player's car, then the bricks.
    std::deque<Box> marks;

    Game() {
        world.set_playfield(Playfield{.min_m = {-60, -40}, .max_m = {60, 40}, .restitution = 0.3f});
        for (int x_m = -50; x_m < 60; x_m += 10)
            ground.push_back({{0.1f, 80}, {1, 1, 1, 0.12f}, {{1.0 * x_m, 0}}});
        for (int y_m = -30; y_m < 40; y_m += 10)
            ground.push_back({{120, 0.1f}, {1, 1, 1, 0.12f}, {{0, 1.0 * y_m}}});
        add_zone({2, 15}, {.friction = 0.15f}, {0.45f, 0.65f, 0.78f, 1});                    // Ice.
        add_zone({22, -13}, {.friction = 0.7f, .drag_per_s = 1}, {0.62f, 0.52f, 0.33f, 1});  // Sand.
        add_body(load_car("rally").value(), {.model = Model::arcade}, {0.95f, 0.3f, 0.2f, 1});
        const Car brick{.mass_kg = 60, .wheelbase_m = 1, .body = {.length_m = 1.6f, .width_m = 1.2f}};
        for (const double x_m : {20, 22, 24}) {
            for (const double y_m : {-1, 1, 3, 5})
                add_body(brick, {.model = Model::brick, .position_m = {x_m, y_m}}, {0.95f, 0.75f, 0.2f, 1});
        }
    }

    void add_zone(Point2 center_m, const Surface& surface, SDL_FColor color) {
        const auto [x, y] = center_m;
        world.add_zone({{{x - 12, y - 7}, {x + 12, y - 7}, {x + 12, y + 7}, {x - 12, y + 7}}, surface})
            .value();
        ground.push_back({{24, 14}, color, {center_m}});
    }

    void add_body(const Car& car, const Spawn& spawn, SDL_FColor color) {
        const VehicleId id = world.spawn(car, spawn).value();
        const auto body = world.car(id)->body;
        bodies.push_back(
            {.size_m{*body.length_m, *body.width_m}, .color = color, .after{spawn.position_m}, .id = id});
    }

    void step(const PlayerInput& input, float dt_s) {
        const VehicleId car = bodies[0].id;
        world.set_controls(car, shaper.shape(input, world.telemetry(car)->forward_speed_mps, dt_s));
        for (const Box& brick : std::span(bodies).subspan(1)) {  // A brick has no friction of its own.
            const auto [at_m, angle_rad, mps, radps] = motion_2d(world, brick.id).value();
            apply_force_2d(world, brick.id, {.force_n{-90 * mps.x, -90 * mps.y}, .torque_nm = -30 * radps});
        }
        world.step(dt_s);
        for (Box& body : bodies) body.before = std::exchange(body.after, pose_2d(world, body.id).value());
        for (const Wheel& wheel : world.wheels(car).value()) {
            if (wheel.skid > 0.1f) marks.push_back({{0.5f, 0.3f}, {0, 0, 0, wheel.skid / 2}, to_2d(wheel)});
        }
        while (marks.size() > 3000) marks.pop_front();
    }
};

void draw(SDL_Renderer* renderer, const Screen& screen, const Box& box, float share) {
    const Sprite sprite = to_sprite(screen, blend(box.before, box.after, share));
    const Vec2 along = direction_of(sprite.rotation_rad);
    const auto corner = [&](float ahead, float aside) {
        const float x = ahead * box.size_m.x * screen.pixels_per_m;
        const float y = aside * box.size_m.y * screen.pixels_per_m;
        const SDL_FPoint at_px{sprite.center_px.x + x * along.x - y * along.y,
                               sprite.center_px.y + x * along.y + y * along.x};
        const float shade = box.id == VehicleId{} || ahead > 0 ? 1 : 0.5f;  // A body's nose is bright.
        return SDL_Vertex{
            at_px, {box.color.r * shade, box.color.g * shade, box.color.b * shade, box.color.a}, {}};
    };
    const std::array corners{corner(0.5f, 0.5f), corner(0.5f, -0.5f), corner(-0.5f, -0.5f),
                             corner(-0.5f, 0.5f)};
    SDL_RenderGeometry(renderer, nullptr, corners.data(), 4, std::array{0, 1, 2, 0, 2, 3}.data(), 6);
}

void draw(SDL_Renderer* renderer, const Screen& screen, const Game& game, float share) {
    SDL_SetRenderDrawColor(renderer, 30, 60, 40, 255);
    SDL_RenderClear(renderer);
    for (const Box& box : game.ground) draw(renderer, screen, box, share);
    for (const Box& box : game.marks) draw(renderer, screen, box, share);
    for (const Box& box : game.bodies) draw(renderer, screen, box, share);
    const Telemetry car = game.world.telemetry(game.bodies[0].id).value();

    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    SDL_SetRenderScale(renderer, 2, 2);
    SDL_RenderDebugTextFormat(renderer, 8, 8, "%s  %.0f km/h", std::string(model_name(car.model)).c_str(),
                              car.forward_speed_mps * 3.6);
    SDL_RenderDebugText(renderer, 8, 284, "arrows: drive  space: handbrake  1-9: model  esc: quit");
    SDL_SetRenderScale(renderer, 1, 1);
    SDL_RenderPresent(renderer);
}

/// Returns whether to play on.
bool handle_events(Game& game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Scancode key = event.type == SDL_EVENT_KEY_DOWN ? event.key.scancode : SDL_SCANCODE_UNKNOWN;
        if (event.type == SDL_EVENT_QUIT || key == SDL_SCANCODE_ESCAPE) return false;
        if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9)
            game.world.set_model(game.bodies[0].id, all_models()[key - SDL_SCANCODE_1]);
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (!SDL_CreateWindowAndRenderer("Camber", 960, 600, 0, &window, &renderer)) {
        SDL_Log("cannot open a window: %s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderVSync(renderer, 1);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);

    Game game;
    const Box& car = game.bodies[0];
    FixedStep clock;
    TopDownCamera camera({.height_m = 32, .zoom_out_s = 0.8f});
    const bool* keys = SDL_GetKeyboardState(nullptr);
    Uint64 now_ns = SDL_GetTicksNS();
    for (int frame = 0; (argc < 2 || frame < SDL_atoi(argv[1])) && handle_events(game); ++frame) {
        const Uint64 then_ns = std::exchange(now_ns, SDL_GetTicksNS());
        const float frame_s = static_cast<float>(now_ns - then_ns) / 1e9f;
        const PlayerInput input{.accelerate = key_axis(false, keys[SDL_SCANCODE_UP]),
                                .brake = key_axis(false, keys[SDL_SCANCODE_DOWN]),
                                .handbrake = key_axis(false, keys[SDL_SCANCODE_SPACE]),
                                .steer = key_axis(keys[SDL_SCANCODE_RIGHT], keys[SDL_SCANCODE_LEFT])};
        for (int due = clock.advance(frame_s); due > 0; --due) game.step(input, clock.step_s());

        const Point2 car_m = blend(car.before, car.after, clock.blend_share()).position_m;
        const CameraView view =
            camera.follow(car_m, game.world.telemetry(car.id)->forward_speed_mps, frame_s);
        draw(renderer, screen_for(view, {960, 600}), game, clock.blend_share());
    }
    SDL_Quit();
    return 0;
}
