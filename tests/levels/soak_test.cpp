// Many cars with random controls on other people's levels: for a few seconds, or for five simulated minutes
// if the environment variable CAMBER_SOAK is set. Its value is the seed.

#include <cstdlib>
#include <numeric>

#include "camber/levels/heightfield_file.h"
#include "camber/levels/mesh_file.h"
#include "levels/level_files.h"
#include "support/random_car.h"
#include "support/rig.h"

namespace camber::test {
namespace {

constexpr std::size_t car_count = 200;
constexpr float step_s = 1.0f / 60;
constexpr float motor_power_w = 150'000;

/// The others' engines and steering follow no law of energy.
bool is_physical(Model model) { return model == Model::full || model == Model::planar; }

class Derby {
public:
    /// Cars start within a rectangle. If it is too small to hold them all, they form heats that pass through
    /// each other.
    Derby(const Ground& ground, Vec2 min_m, Vec2 max_m)
        : ground_(ground), min_m_(min_m), max_m_(max_m), world_(*World::create({.ground = ground})) {
        constexpr float room_m2 = 125;
        const float area_m2 = (max_m.x - min_m.x) * (max_m.y - min_m.y);
        heats_ = static_cast<std::size_t>(std::clamp(car_count * room_m2 / area_m2, 1.0f, 31.0f));
        Car car = reference_car();
        car.motor.power_w = motor_power_w;
        // With no drag to derive it from, it would cross the level in a few steps.
        car.kinematic.max_forward_speed_mps = 60;
        car.kinematic.max_reverse_speed_mps = 20;
        for (std::size_t i = 0; i < car_count; ++i) {
            const Model any = all_models()[i % all_models().size()];
            const Model model = std::array{Model::full, Model::raycast, Model::planar, any}[i / heats_ % 4];
            const std::uint32_t heat = 1U << (i % heats_);
            entrants_.push_back({*world_.spawn(car, {.model = model, .filter = {heat, heat}}), model, heat});
            put_back(entrants_.back());
        }
    }

    void run() {
        for (int step = 0; step < 60 * (seed_ != nullptr ? 300 : 2); ++step) {
            for (Entrant& entrant : entrants_) {
                if (step == 0 || dice_.chance(0.01f)) steer(entrant);
            }
            world_.step(step_s).value();
            for (Entrant& entrant : entrants_) follow(entrant);
            check_energy();
            for (Entrant& entrant : entrants_) {
                // Those that leave the level or lie on their roofs would test nothing more.
                if (is_gone(entrant) || dice_.chance(1.0f / 1800)) put_back(entrant);
            }
        }
    }

private:
    struct Entrant {
        VehicleId id;
        Model model;
        std::uint32_t heat;
        Motion motion{};
        bool coasts = true;
        double put_back_s = 0;
        double lifting_j = 0;  ///< What a 2D body, which climbs for free, may give to a car that lies on it.
        double budget_j = 0;   ///< What it had when last measured, and has been given since.
    };

    [[nodiscard]] testing::Message where(const Entrant& entrant) const {
        const Point3 at_m = entrant.motion.position_m;
        return testing::Message() << model_name(entrant.model) << " " << entrant.id.index << " at "
                                  << world_.time_s() << " s, " << at_m.x << " " << at_m.y << " " << at_m.z;
    }

    [[nodiscard]] static double spin_energy_j(const Motion& motion) {
        const Vec3 spin = to_local(motion.orientation, motion.angular_velocity_radps);
        return (450 * spin.x * spin.x + 2028 * (spin.y * spin.y + spin.z * spin.z)) / 2;
    }

    /// Of its speed, and of a 3D body's height.
    [[nodiscard]] static double travel_energy_j(const Entrant& entrant) {
        const auto [x, y, z] = entrant.motion.velocity_mps;
        const double upward_j_per_kg = z * z / 2 + ref::g * entrant.motion.position_m.z;
        return ref::mass * ((x * x + y * y) / 2 + (is_flat(entrant.model) ? 0 : upward_j_per_kg));
    }

    /// Sets the budget to all that the body, the wheels and the springs hold.
    void measure(Entrant& entrant) const {
        entrant.budget_j = travel_energy_j(entrant) + spin_energy_j(entrant.motion);
        const std::vector<Wheel> wheels = *world_.wheels(entrant.id);
        for (const Wheel& wheel : wheels) {
            entrant.budget_j += ref::wheel_inertia * wheel.spin_radps * wheel.spin_radps / 2 +
                                ref::stiffness * wheel.compression_m * wheel.compression_m / 2;
        }
    }

    void steer(Entrant& entrant) {
        Controls controls = random_controls(dice_);
        controls.gear = automatic_gear;
        world_.set_controls(entrant.id, controls).value();
        entrant.coasts = controls.throttle == 0;
        measure(entrant);
    }

    [[nodiscard]] bool is_gone(const Entrant& entrant) const {
        const auto [x, y, z] = entrant.motion.position_m;
        return x < min_m_.x - 5 || x > max_m_.x + 5 || y < min_m_.y - 5 || y > max_m_.y + 5 || z < -30;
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
        entrant.motion = *world_.motion(entrant.id);
        entrant.put_back_s = world_.time_s();
        measure(entrant);
    }

    /// Checks its path over the step, and credits it with what its motor may have given.
    void follow(Entrant& entrant) {
        const Motion was = std::exchange(entrant.motion, *world_.motion(entrant.id));
        const Point3 was_m = was.position_m;
        const Point3 at_m = entrant.motion.position_m;
        const Vec3 path_m{static_cast<float>(at_m.x - was_m.x), static_cast<float>(at_m.y - was_m.y),
                          static_cast<float>(at_m.z - was_m.z)};
        if (const auto reach_m = static_cast<float>(length(path_m)); reach_m > 1e-6) {
            const RayHit hit = *world_.cast_ray(
                {.from_m = was_m, .direction = path_m, .reach_m = reach_m, .targets = {.vehicles = false}});
            // A 2D model steps from one floor to another.
            const bool passed = hit && (!is_flat(entrant.model) || std::abs(hit.normal.z) < 0.5f);
            EXPECT_FALSE(passed) << where(entrant);
        }
        if (!entrant.coasts) entrant.budget_j += is_physical(entrant.model) ? motor_power_w * step_s : 1e12;
        // It may have been put down with its nose in a hill. Being lifted out of that gives it height, and no
        // speed.
        if (world_.time_s() < entrant.put_back_s + 0.5) {
            const float climb_m = std::max(was.velocity_mps.z, entrant.motion.velocity_mps.z) * step_s;
            entrant.budget_j += ref::mass * ref::g * std::max(path_m.z - climb_m, 0.0f);
        }
        if (is_flat(entrant.model))
            entrant.lifting_j = std::max(ref::mass * ref::g * path_m.z, entrant.lifting_j / 2);
        // A 2D body pays nothing to step up, so it is only its descents that count.
        if (is_flat(entrant.model)) entrant.budget_j += ref::mass * ref::g * std::max(-path_m.z, 0.0f);
        if (is_flat(entrant.model) && !is_physical(entrant.model))
            entrant.budget_j += turning_work_j(was, entrant.motion);
    }

    /// The most that it takes to change a rate of turn about the rear axle, which the simple models do at
    /// will.
    [[nodiscard]] static double turning_work_j(const Motion& was, const Motion& now) {
        constexpr double arm_m = ref::wheelbase / 2;
        const double change_radps = std::abs(now.angular_velocity_radps.z - was.angular_velocity_radps.z);
        const double sideways_mps = std::abs(to_local(now.orientation, now.velocity_mps).y);
        return std::max(spin_energy_j(now) - spin_energy_j(was), 0.0) +
               ref::mass * arm_m * change_radps * sideways_mps;
    }

    /// For each car, the first of those that may have pushed it, directly or through others.
    [[nodiscard]] std::vector<std::size_t> find_crowds() const {
        const auto place_m = [&](std::size_t i) -> const Point3& { return entrants_[i].motion.position_m; };
        const auto reach_m = [&](std::size_t i) {
            const Vec3 velocity_mps = entrants_[i].motion.velocity_mps;
            return 2.5 + (std::abs(velocity_mps.x) + std::abs(velocity_mps.y)) * 2 * step_s;
        };
        std::vector<std::size_t> crowds(car_count);
        std::iota(crowds.begin(), crowds.end(), 0);
        for (std::size_t a = 0; a < car_count; ++a) {
            for (std::size_t b = a + heats_; b < car_count; b += heats_) {
                const double near_m = reach_m(a) + reach_m(b);
                if (std::abs(place_m(a).x - place_m(b).x) > near_m ||
                    std::abs(place_m(a).y - place_m(b).y) > near_m) {
                    continue;
                }
                const std::size_t first = std::min(crowds[a], crowds[b]);
                const std::size_t other = std::max(crowds[a], crowds[b]);
                std::ranges::replace(crowds, other, first);
            }
        }
        return crowds;
    }

    /// No crowd may have more than its budget. A car on its own keeps one budget until its controls change,
    /// so that slow gains show too.
    void check_energy() {
        // A hull that is moved out of an overlap may be lifted a little.
        constexpr double lift_j = ref::mass * ref::g * 0.05;
        const std::vector<std::size_t> crowds = find_crowds();
        std::array<double, car_count> gains_j{};
        std::array<int, car_count> sizes{};
        for (std::size_t i = 0; i < car_count; ++i) {
            const Entrant& entrant = entrants_[i];
            gains_j[crowds[i]] +=
                travel_energy_j(entrant) + spin_energy_j(entrant.motion) - entrant.budget_j - lift_j;
            ++sizes[crowds[i]];
        }
        for (std::size_t i = 0; i < car_count; ++i) {
            if (sizes[crowds[i]] > 1) gains_j[crowds[i]] -= entrants_[i].lifting_j;
        }
        for (std::size_t i = 0; i < car_count; ++i) {
            EXPECT_LE(gains_j[i], 0) << where(entrants_[i]) << ", in a crowd of " << sizes[i];
            if (sizes[crowds[i]] > 1 || gains_j[i] > 0) measure(entrants_[i]);
        }
    }

    const char* seed_ = std::getenv("CAMBER_SOAK");
    Ground ground_;
    Vec2 min_m_, max_m_;
    World world_;
    Dice dice_{seed_ != nullptr ? static_cast<unsigned>(std::strtoul(seed_, nullptr, 10)) : 1};
    std::size_t heats_;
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
