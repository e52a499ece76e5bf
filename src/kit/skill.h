#pragma once

#include <memory>
#include <vector>

#include "camber/plan.h"
#include "kit/envelope.h"
#include "kit/handling.h"

namespace camber {

struct SkillData {
    /// By model, so that a car that changes model is still steered rightly. Null where it cannot be driven.
    std::vector<std::unique_ptr<const Handling>> handlings;
    const Handling* planned;  ///< One of them.
    Vec2 size_m;
    float top_speed_mps;
    Envelope on_line;
    Envelope in_lane;     ///< Narrower, since a car in company must also change lanes and give way.
    Envelope in_reserve;  ///< Wider, which leaves the driver room to correct.

    [[nodiscard]] const Handling& handling(Model model) const {
        const auto index = static_cast<std::size_t>(model);
        return index < handlings.size() && handlings[index] ? *handlings[index] : *planned;
    }
};

}  // namespace camber
