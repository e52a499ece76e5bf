// Many cars with random controls on other people's levels: for a few seconds, or for five simulated minutes
// if the environment variable CAMBER_SOAK is set.

#include <cstdlib>

#include "camber/levels/heightfield_file.h"
#include "camber/levels/mesh_file.h"
#include "levels/level_files.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

class Derby {
public:
    /// Cars start within a rectangle. They pass through each other, so that each keeps its own energy.
    Derby(const Ground& ground, Vec2 min_m, Vec2 max_m)
        : ground_(ground), min_m_(min_m), max_m_(max_m), world_(*World::create({.ground = ground})) {
        for (std::size_t i = 0; i < 200; ++i) {
            const Model model = std::array{Model::full, Model::raycast, Model::full, Model::planar}[i % 4];
            entrants_.push_back(
                {.id = *world_.spawn(reference_car(), {.model = model, .filter = ghost}), .model = model});
            put_back(entrants_.back());
        }
    }

    void run() {
        const int steps = 60 * (std::getenv("CAMBER_SOAK") != nullptr ? 300 : 2);
        for (int step = 0; step < steps; ++step) {
            for (Entrant& entrant : entrants_) {
                if (step == 0 || dice_.chance(0.01f)) steer(entrant);
            }
            world_.step(1.0f / 60).value();
            for (Entrant& entrant : entrants_) check(entrant);
        }
    }

private:
    struct Entrant {
        VehicleId id;
        Model model;
        Point3 was_m{};
        std::optional<double> coasting_j{};  ///< Its energy when the throttle closed.
    };

    /// Of the body's motion and height.
    [[nodiscard]] double body_energy_j(VehicleId id) const {
        const Motion motion = *world_.motion(id);
        const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
        const Vec3 inertia = *world_.car(id)->body.inertia_kgm2;
        return ref::mass * (std::pow(length(motion.velocity_mps), 2) / 2 + ref::g * motion.position_m.z) +
               (inertia.x * spin.x * spin.x + inertia.y * spin.y * spin.y + inertia.z * spin.z * spin.z) / 2;
    }

    /// With what the wheels and springs hold.
    [[nodiscard]] double whole_energy_j(VehicleId id) const {
        double energy_j = body_energy_j(id);
        const std::vector<Wheel> wheels = *world_.wheels(id);
        for (const Wheel& wheel : wheels) {
            energy_j += ref::wheel_inertia * std::pow(wheel.spin_radps, 2) / 2 +
                        ref::stiffness * std::pow(wheel.compression_m, 2) / 2;
        }
        return energy_j;
    }

    void steer(Entrant& entrant) {
        Controls controls = random_controls(dice_);
        controls.gear = automatic_gear;
        world_.set_controls(entrant.id, controls).value();
        entrant.coasting_j.reset();
        if (controls.throttle == 0 && entrant.model == Model::full)
            entrant.coasting_j = whole_energy_j(entrant.id);
    }

    void put_back(Entrant& entrant) {
        Point2 at_m{};
        do {
            at_m = {dice_.between(min_m_.x, max_m_.x), dice_.between(min_m_.y, max_m_.y)};
            // Not on the side of a tree or a post, where the car would start inside it.
        } while (!ground_.sample(at_m).found || ground_.sample(at_m).normal.z < 0.8f);
        world_
            .teleport(entrant.id, {.position_m = at_m,
                                   .z_m = ground_.sample(at_m).height_m + 2,
                                   .heading_rad = dice_.between(-pi, pi),
                                   .speed_mps = dice_.between(0, 25)})
            .value();
        entrant.was_m = world_.motion(entrant.id)->position_m;
        entrant.coasting_j.reset();
    }

    void check(Entrant& entrant) {
        const Point3 at_m = world_.motion(entrant.id)->position_m;
        const Point3 was_m = std::exchange(entrant.was_m, at_m);
        const auto where = [&] {
            return testing::Message()
                   << testing::PrintToString(entrant.model) << " " << entrant.id.index << " at "
                   << world_.time_s() << " s, " << at_m.x << " " << at_m.y << " " << at_m.z;
        };
        const Vec3 path_m{static_cast<float>(at_m.x - was_m.x), static_cast<float>(at_m.y - was_m.y),
                          static_cast<float>(at_m.z - was_m.z)};
        if (length(path_m) > 1e-6) {
            const RayHit hit = *world_.cast_ray({.from_m = was_m,
                                                 .direction = path_m,
                                                 .reach_m = static_cast<float>(length(path_m)),
                                                 .targets = {.vehicles = false}});
            // A 2D model steps from one floor to another.
            const bool passed = hit && (!is_flat(entrant.model) || std::abs(hit.normal.z) < 0.5f);
            EXPECT_FALSE(passed) << where();
        }
        // A hull that is moved out of an overlap may be lifted a little.
        constexpr double lift_j = ref::mass * ref::g * 0.05;
        if (entrant.coasting_j && body_energy_j(entrant.id) > *entrant.coasting_j + lift_j) {
            ADD_FAILURE() << "it gained " << body_energy_j(entrant.id) - *entrant.coasting_j
                          << " J: " << where();
            entrant.coasting_j.reset();
        }
        // Those that leave the level or lie on their roofs would test nothing more.
        const bool gone = at_m.x < min_m_.x - 5 || at_m.x > max_m_.x + 5 || at_m.y < min_m_.y - 5 ||
                          at_m.y > max_m_.y + 5 || at_m.z < -30;
        if (gone || dice_.chance(1.0f / 1800)) put_back(entrant);
    }

    Ground ground_;
    Vec2 min_m_, max_m_;
    World world_;
    Dice dice_{1};
    std::vector<Entrant> entrants_;
};

using Soak = RealLevels;

TEST_F(Soak, NoCarPassesThroughTruckTownOrGainsEnergy) {
    Derby(*Ground::mesh(*load_mesh(levels / "truck_town/town_model.gltf")), {-120, -50}, {65, 85}).run();
}

TEST_F(Soak, NoCarPassesThroughATerrainMeshOrGainsEnergy) {
    for (const char* name : {"bump.obj", "test_patch.obj", "halfround_100mm.obj"}) {
        SCOPED_TRACE(name);
        const Mesh mesh = *load_mesh(levels / "chrono_terrain" / name);
        const auto [west, east] = std::ranges::minmax(mesh.vertices_m, {}, &Point3::x);
        const auto [south, north] = std::ranges::minmax(mesh.vertices_m, {}, &Point3::y);
        Derby(*Ground::mesh(mesh), {static_cast<float>(west.x), static_cast<float>(south.y)},
              {static_cast<float>(east.x), static_cast<float>(north.y)})
            .run();
    }
}

TEST_F(Soak, NoCarPassesThroughAHeightfieldOrGainsEnergy) {
    for (const auto& [name, half_m] :
         {std::pair{"test64.png", Vec2{64, 64}}, std::pair{"bump64.png", Vec2{50, 32}},
          std::pair{"terrain3.png", Vec2{100, 100}}}) {
        SCOPED_TRACE(name);
        const Heightfield field = *load_heightfield(
            levels / "chrono_terrain" / name, {.size_m = {2 * half_m.x, 2 * half_m.y}, .height_m = {0, 4}});
        Derby(*Ground::heightfield(field), {-half_m.x, -half_m.y}, half_m).run();
    }
}

}  // namespace
}  // namespace camber::test
