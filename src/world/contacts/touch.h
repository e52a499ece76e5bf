#pragma once

#include <array>
#include <cstddef>

#include "world/contacts/manifold.h"
#include "world/contacts/screw.h"

// The contact of two moving bodies, solved once a step.
//
// A model's kernel runs without knowing of other vehicles, so a contact acts in two ways. An impulse at the
// start of the step takes out the speed at which the hulls would close. What lasts, as when one car pushes
// or lies on another, becomes a force that acts all through the step, and later impulses only correct it.

namespace camber {

/// In world axes.
struct Mover {
    Screw speeds{};   ///< Its velocity and its spin.
    Screw lasting{};  ///< The force and torque that last of its contacts.
    Point3 position_m{};
    Vec3 inverse_mass{};  ///< Along each axis: a flat body has no freedom in height.
    Axes<float> inverse_inertia{};
};

/// What a touch leaves for the next step.
struct TouchMemory {
    struct Press {
        Vec3 at_m;
        float force_n;
    };

    Vec3 normal{};
    std::array<Press, 4> presses{};
    Vec3 friction_n{};
    float twist_nm = 0;
    float blow_ns = 0, blow_j = 0;  ///< Spent slowing to arrive, in a blow that lands in the next step.
    bool pressed = false;
};

struct Materials {
    float friction;
    float restitution;
    float slop_m;  ///< An overlap this small is left alone, and a gap this small is no gap.
};

/// A blow, as the second body takes it.
struct Blow {
    Vec3 at_m{};  ///< From the first body's center of mass.
    float impulse_ns = 0;
};

class Touch {
public:
    /// The manifold is measured from the first body's center of mass.
    Touch(const Mover& first, const Mover& second, const Manifold& manifold, const Materials& materials,
          const TouchMemory& memory, float dt_s);

    /// One pass over its rows. Returns the largest change of speed, less what is lost in the bodies' own.
    float correct(Mover& first, Mover& second);

    /// Once the impulses are settled: if a blow has landed, gives back its share by restitution.
    Blow rebound(Mover& first, Mover& second);

    /// At the end: adds what lasts to the bodies' forces.
    TouchMemory conclude(Mover& first, Mover& second) const;

    [[nodiscard]] Vec3 normal() const { return normal_; }
    [[nodiscard]] bool is_open() const { return !acted_; }

private:
    /// One direction in which the second body's speed relative to the first's is governed.
    struct Row {
        Screw on_first, on_second;        ///< A unit impulse and its moment, as each body takes it.
        Screw first_yield, second_yield;  ///< What that adds to each body's speeds.
        float mass_kg, inverse_mass;
        float total_ns;   ///< The impulse over the step, with that of the lasting force.
        float lasted_ns;  ///< That force's part.

        /// In place, since a copy of what was just written piece by piece would stall the processor.
        void aim(const Mover& first, const Mover& second, Vec3 along, Vec3 first_lever, Vec3 second_lever);
        [[nodiscard]] float speed_mps(const Mover& first, const Mover& second) const;
        /// Applies the difference, and returns it as a speed.
        float set_total(Mover& first, Mover& second, float impulse_ns);
    };

    struct Point {
        Row row;
        Vec3 at_m;
        float least_mps;
        float first_mps;  ///< Before any impulse.
    };

    Vec3 aim_between_points(Row& row, const Mover& first, const Mover& second) const;
    void recall(const TouchMemory& memory);
    float correct_friction(Mover& first, Mover& second);
    [[nodiscard]] float pressing_ns() const;

    std::array<Point, 4> points_;
    std::array<Row, 3> friction_;  ///< Two ways of sliding, and twisting.
    std::size_t size_;
    std::size_t friction_size_;
    Vec3 normal_;
    Materials materials_;
    float dt_s_;
    float spread_m_ = 0;  ///< Of the points, about their middle.
    float negligible_mps_;
    float blow_ns_, blow_j_;
    bool touching_;
    bool was_pressed_;
    bool acted_ = false;
    bool struck_ = false;
};

}  // namespace camber
