#include "kit/skill.h"

#include <algorithm>
#include <string>
#include <utility>
#include "base/message.h"

namespace camber {
namespace {

/// Plans stop here even if the car would not: 540 km/h.
constexpr float fastest_plan_mps = 150;

Error fault(std::string message) { return {ErrorCode::invalid_argument, std::move(message)}; }

Status check(const PlanOptions& options) {
    if (!(options.speed_limit_mps > 0))
        return fault("speed_limit_mps is " + text(options.speed_limit_mps) + "; it must be above 0");
    return check_ranges({{"grip_share", options.grip_share, 0.05f, 1}});
}

Status check(const Handling& car, Model model) {
    const auto cannot = [model](const std::string& verb, const char* cure) {
        return fault("the driver cannot " + verb + " this car in the " + std::string(model_name(model)) +
                     " model; give it " + cure);
    };
    const Vec2 room_mps2 = car.room_mps2(0, 0, 1);
    if (!(car.build.top_speed_mps > 0 && room_mps2.x > 0)) return cannot("move", "more power or more grip");
    if (!(room_mps2.y > 0)) return cannot("stop", "brakes");
    if (!(car.build.wheelbase_m > 0 && car.build.turning_radius_m > 0 && car.cornering_mps2(0, 1) > 0)) {
        return cannot("turn", "steering and grip");
    }
    return {};
}

/// Null for a model that is no car, and without `car` for one that has a tuning of its own.
std::unique_ptr<const Handling> handling_in(Model model, const Car* car, const Capability& chassis) {
    if (model == Model::full || model == Model::planar) return tire_handling(chassis);
    if (car == nullptr) return nullptr;
    switch (model) {
        case Model::kinematic:
            return kinematic_handling(*car);
        case Model::bicycle:
            return bicycle_handling(*car);
        case Model::arcade:
            return arcade_handling(*car);
        case Model::classic:
            return classic_handling(*car, chassis);
        case Model::raycast:
            return raycast_handling(*car, chassis);
        default:
            return nullptr;
    }
}

Result<std::shared_ptr<const SkillData>> learn(const Car* car, const Capability& chassis,
                                               const PlanOptions& options) {
    if (const Status status = check(options); !status) return status.error();
    std::vector<std::unique_ptr<const Handling>> handlings(model_count);
    const Handling* planned = nullptr;
    for (const Model model : all_models()) {
        std::unique_ptr<const Handling> handling = handling_in(model, car, chassis);
        if (!handling) continue;
        const Status status = check(*handling, model);
        if (model == options.model && !status) return status.error();
        if (model == options.model) planned = handling.get();
        if (status) handlings[static_cast<std::size_t>(model)] = std::move(handling);
    }
    if (planned == nullptr) {
        return fault("the " + std::string(model_name(options.model)) + " model cannot be driven" +
                     (car != nullptr ? "; choose one that drives like a car, such as full"
                                     : " from a Capability; plan from the Car"));
    }
    constexpr float lane_share = 0.85f;
    const float top_mps = std::min({planned->build.top_speed_mps, options.speed_limit_mps, fastest_plan_mps});
    return std::make_shared<const SkillData>(
        SkillData{.handlings = std::move(handlings),
                  .planned = planned,
                  .size_m = chassis.size_m,
                  .top_speed_mps = top_mps,
                  .on_line{*planned, options.grip_share, top_mps},
                  .in_lane{*planned, lane_share * options.grip_share, top_mps},
                  .in_reserve{*planned, (options.grip_share + 1) / 2, top_mps}});
}

}  // namespace

float Handling::throttle_to_back(const Telemetry& now, float speed_mps) const {
    constexpr float firmest = 0.6f;
    return -firmest * std::clamp(1 + now.forward_speed_mps / speed_mps, 0.01f, 1.0f);
}

Skill::Skill(std::shared_ptr<const SkillData> data) : data_(std::move(data)) {}

Result<Skill> Skill::create(const Car& car, const PlanOptions& options) {
    const Result<Car> completed = complete(car);
    if (!completed) return completed.error();
    const auto data = learn(&*completed, *capability_of(*completed), options);
    if (!data) return data.error();
    return Skill(*data);
}

Result<Skill> Skill::create(const Capability& car, const PlanOptions& options) {
    const auto gears = static_cast<double>(car.propulsion.gear_count);
    if (const Status status = check_ranges({{"gear_count", gears, 1, max_gears}}); !status)
        return status.error();
    const auto data = learn(nullptr, car, options);
    if (!data) return data.error();
    return Skill(*data);
}

}  // namespace camber
