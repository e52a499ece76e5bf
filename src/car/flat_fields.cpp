#include "car/flat_fields.h"

namespace camber {
namespace flat_models {
namespace {

void rows(const VisitTable& visit, std::string_view table, std::initializer_list<Setting> settings) {
    visit(table, settings);
}

// clang-format off

void describe_speed_limits(std::string_view table, auto& tuning, const VisitTable& visit) {
    rows(visit, table, {
        {"max_forward_speed_mps", &tuning.max_forward_speed_mps, speed, "The car's top speed if not given."},
        {"max_reverse_speed_mps", &tuning.max_reverse_speed_mps, speed, "Derived from reverse gear, or as a quarter of a motor's top speed."},
    });
}

void describe_pace(std::string_view table, auto& tuning, const VisitTable& visit) {
    rows(visit, table, {
        {"acceleration_mps2", &tuning.acceleration_mps2, acceleration, "At full throttle, before drag, whatever the car carries."},
        {"reverse_acceleration_mps2", &tuning.reverse_acceleration_mps2, acceleration, "The same at full negative throttle."},
        {"drive_force_n", &tuning.drive_force_n, force, "Another way to give the acceleration, so that loads count. Derived from the car's time to 100 km/h."},
        {"reverse_force_n", &tuning.reverse_force_n, force, "The same in reverse. Derived as 70% of the forward drive."},
    });
    describe_speed_limits(table, tuning, visit);
    rows(visit, table, {
        {"overspeed_decay_per_s", &tuning.overspeed_decay_per_s, rate, "How quickly speed beyond those limits fades, after a boost or a ram."},
        {"rolling_drag_per_s", &tuning.rolling_drag_per_s, rate, "Slows the car in proportion to its speed. Derived to take two thirds of the drive at top speed."},
        {"coast_deceleration_mps2", &tuning.coast_deceleration_mps2, acceleration,
         "Brings the car to a stop off the throttle. Derived from the tires, or 0 if the drag is given."},
        {"brake_deceleration_mps2", &tuning.brake_deceleration_mps2, acceleration, "At full pedal. Derived from the brakes and tires."},
        {"handbrake_deceleration_mps2", &tuning.handbrake_deceleration_mps2, acceleration, "Likewise, for the handbrake."},
    });
}

void describe_turning(std::string_view table, auto& tuning, const VisitTable& visit) {
    rows(visit, table, {
        {"max_turn_rate_radps", &tuning.max_turn_rate_radps, turn_rate, "At full steer. Derived from the turning circle and the tires."},
        {"steering_reference_speed_mps", &tuning.steering_reference_speed_mps, speed,
         "Below it, the turn rate falls with the speed. Derived from the turning circle."},
        {"max_cornering_mps2", &tuning.max_cornering_mps2, acceleration,
         "Calms the steering at speed: full steer asks for no more than this. Derived from the tires, or no limit if the turn rate is given."},
        {"turn_on_the_spot", &tuning.turn_on_the_spot, {}, "Turns at the full rate even at rest, as a tank does."},
        {"invert_steering_in_reverse", &tuning.invert_steering_in_reverse, {}, "Yaws the other way when backing, as a real car does."},
    });
}

void describe(KinematicTuning& tuning, const VisitTable& visit) {
    describe_speed_limits("kinematic", tuning, visit);
    describe_turning("kinematic", tuning, visit);
    rows(visit, "kinematic", {
        {"recovery_per_s", &tuning.recovery_per_s, rate, "How quickly the motion from a blow fades."},
    });
}

void describe(BicycleTuning& tuning, const VisitTable& visit) {
    describe_pace("bicycle", tuning, visit);
    rows(visit, "bicycle", {
        {"wheelbase_m", &tuning.wheelbase_m, distance, "The yaw rate is speed × tan(steering angle) over this. Derived from the turning circle."},
        {"rear_axle_m", &tuning.rear_axle_m, place, "The place that never slips, behind the center of mass. Derived from the axles."},
        {"slide_deceleration_mps2", &tuning.slide_deceleration_mps2, acceleration, "Ends a slide after a blow. Derived from the tires."},
    });
}

void describe(ArcadeTuning& tuning, const VisitTable& visit) {
    describe_pace("arcade", tuning, visit);
    describe_turning("arcade", tuning, visit);
    rows(visit, "arcade", {
        {"turn_response_per_s", &tuning.turn_response_per_s, rate, "How quickly the yaw rate follows the steering; 60 is at once."},
        {"angular_damping_per_s", &tuning.angular_damping_per_s, rate, "Slows the yaw in proportion to its rate."},
        {"max_yaw_rate_radps", &tuning.max_yaw_rate_radps, turn_rate, "Caps the yaw rate, even after a blow. No limit if not given."},
        {"lateral_grip_per_s", &tuning.lateral_grip_per_s, rate, "How quickly a slide ends: 2 drifts, 60 is on rails. Derived from the tires."},
        {"lateral_grip_ns_per_m", &tuning.lateral_grip_ns_per_m, damping, "Another way to give the grip, as force per m/s of slide, so that mass counts."},
        {"max_grip_force_n", &tuning.max_grip_force_n, force, "The most that the grip resists with, so that a hard hit carries. No limit if not given."},
        {"handbrake_grip_factor", &tuning.handbrake_grip_factor, factor, "Multiplies the grip while the handbrake is on."},
        {"wall_grip_factor", &tuning.wall_grip_factor, factor, "Multiplies the grip while the car touches a wall, so that it slides along."},
        {"brake_slows_slide", &tuning.brake_slows_slide, {}, "The brake slows the whole velocity, not just its forward part."},
        {"handbrake_slows_slide", &tuning.handbrake_slows_slide, {}, "Likewise, for the handbrake."},
    });
}

void describe(ShipTuning& tuning, const VisitTable& visit) {
    rows(visit, "ship", {
        {"thrust_n", &tuning.thrust_n, force, "At full throttle. Derived as twice the weight, so that a lander can climb."},
        {"reverse_thrust_n", &tuning.reverse_thrust_n, force, "At full negative throttle. Derived as half the thrust."},
        {"brake_force_n", &tuning.brake_force_n, force, "Opposes the velocity, whichever way the ship points. Derived as half the thrust."},
        {"thruster_m", &tuning.thruster_m, place, "Where the thrust acts, behind the center of mass. Derived as half the body's length."},
        {"gimbal_deg", &tuning.gimbal_rad, angle, "How far full steer swivels the thruster."},
        {"turn_torque_nm", &tuning.turn_torque_nm, torque, "At full steer, with or without thrust. Derived to give 10 rad/s²."},
        {"angular_damping_per_s", &tuning.angular_damping_per_s, rate, "Slows the yaw in proportion to its rate; 0 spins forever."},
        {"drag_per_s", &tuning.drag_per_s, rate, "Slows the ship in proportion to its speed; 0 is a vacuum."},
    });
}

void describe(ClassicTuning& tuning, const VisitTable& visit) {
    rows(visit, "classic", {
        {"drive_force_n", &tuning.drive_force_n, force, "At full throttle, all driven tires together. Derived from the car's time to 100 km/h."},
        {"max_forward_speed_mps", &tuning.max_forward_speed_mps, speed, "Where the drive ends. The car's top speed, or no limit if the rolling damping is given."},
        {"max_reverse_speed_mps", &tuning.max_reverse_speed_mps, speed, "Where the drive ends in reverse. Derived from reverse gear, or as a quarter of a motor's top speed."},
        {"rolling_damping_ns_per_m", &tuning.rolling_damping_ns_per_m, damping,
         "Along each tire. The car goes no faster than the drive force over four times this. Derived to take two thirds of the drive at top speed."},
        {"side_damping_ns_per_m", &tuning.side_damping_ns_per_m, damping,
         "Across each tire, on average; the pair with more weight has more. Derived from the mass and the tires."},
        {"front_tires_m", &tuning.front_tires_m, distance, "Ahead of the center of mass. Derived from the axles."},
        {"rear_tires_m", &tuning.rear_tires_m, distance, "Behind the center of mass. Derived from the axles."},
        {"max_angle_deg", &tuning.max_angle_rad, angle, "Of the front pair, at full lock. Derived from the turning circle."},
        {"max_cornering_mps2", &tuning.max_cornering_mps2, acceleration,
         "Narrows the lock at speed: full steer asks for no more than this. Derived from the tires, or no limit if the lock is given."},
        {"handbrake_rolling_factor", &tuning.handbrake_rolling_factor, factor, "Multiplies the rear pair's rolling damping while the handbrake is on."},
        {"handbrake_side_factor", &tuning.handbrake_side_factor, factor, "The same for its side damping."},
        {"coast_force_n", &tuning.coast_force_n, force, "Brings the car to a stop off the throttle. Derived from the tires, or 0 if the rolling damping is given."},
        {"brake_force_n", &tuning.brake_force_n, force, "At full pedal. Derived from the brakes and tires."},
        {"handbrake_force_n", &tuning.handbrake_force_n, force, "Likewise, for the handbrake; it holds a parked car."},
    });
}

// clang-format on

}  // namespace
}  // namespace flat_models

void visit_flat_tables(Car& car, const VisitTable& visit) {
    flat_models::describe(car.kinematic, visit);
    flat_models::describe(car.bicycle, visit);
    flat_models::describe(car.arcade, visit);
    flat_models::describe(car.ship, visit);
    flat_models::describe(car.classic, visit);
}

}  // namespace camber
