// Each target in turn is met by one knob, whose candidates run as one heat. The knobs disturb each other a
// little, so the round repeats until none has to move.

#include "camber/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "knobs.h"
#include "maneuvers.h"

namespace camber {
namespace proving {
namespace {

constexpr float tolerance = 0.02f;
/// What the search aims for, so that the other knobs have room to disturb it.
constexpr float close_enough = 0.004f;

struct Aim {
    Target target;
    std::string_view key;
    float least;
    float most;
    Maneuver maneuver;  ///< Besides those of the first heat.
    std::string_view too_high;
    std::string_view too_low;
};

/// Each comes before those that it disturbs most.
constexpr std::array aims{
    Aim{&Targets::top_speed_kmh, "top_speed_kmh", 1, 1500, enter_top_speed,
        "drag and gearing cannot hold it that far back; lower the power",
        "drag and gearing cannot make up the difference; raise the power"},
    Aim{&Targets::skidpad_g, "skidpad_g", 0.05f, 20, enter_skid_pad, "its grip cannot be set that low",
        "it tips over or runs out of power first; lower center_of_mass_height_m, or raise the power"},
    Aim{&Targets::understeer_deg_per_g, "understeer_deg_per_g", -30, 60, enter_skid_pad,
        "with less understeer it cannot hold a circle", "its front tires cannot be made that soft"},
    Aim{&Targets::zero_to_100_s, "zero_to_100_s", 0.1f, 500, enter_slow_sprint,
        "the tires cannot put down more power; allow more grip, or drive all wheels",
        "with less power it never reaches 100 km/h"},
    Aim{&Targets::braking_100_to_0_m, "braking_100_to_0_m", 1, 5000, enter_braking,
        "the tires cannot stop it any shorter; allow more grip, or turn on assists.abs if it is off",
        "it coasts to a stop sooner than that"},
};

struct Candidate {
    float factor = 1;
    Car car{};
    Figure miss{};  ///< As a share of the target; empty if the car never gets there.

    [[nodiscard]] float distance() const {
        return miss ? std::abs(*miss) : std::numeric_limits<float>::max();
    }
};

/// One target, and how far its knobs have been turned so far.
class Goal {
public:
    Goal(const Aim& aim, const Targets& targets, Model model)
        : aim_(&aim), gauge_(find_gauge(aim.key)), target_(*(targets.*aim.target)), model_(model) {
        for (const Knob& knob : knobs_for(aim.target, model)) {
            if (knob.leaves_to == nullptr || !(targets.*knob.leaves_to)) knobs_.push_back(knob);
        }
    }

    [[nodiscard]] Maneuver maneuver() const { return aim_->maneuver; }

    /// Uses the first knob that meets the target or, if none does, the one that comes nearest. Tells whether
    /// the car has changed.
    bool pursue(Car& car) {
        std::vector<Candidate> present{{.car = car}};
        judge(present);
        Candidate best = present.front();
        Knob* used = nullptr;
        for (Knob& knob : knobs_) {
            if (best.distance() < (used == nullptr ? close_enough : tolerance / 2)) break;
            Candidate found = search(knob, present.front());
            const float worthwhile = found.distance() < tolerance ? 0 : tolerance / 2;
            if (found.distance() + worthwhile >= best.distance()) continue;
            best = std::move(found);
            used = &knob;
        }
        if (used == nullptr) return false;
        used->least /= best.factor;
        used->most /= best.factor;
        car = std::move(best.car);
        return true;
    }

    [[nodiscard]] FittedTarget outcome(const Measurement& before, const Measurement& after) const {
        FittedTarget result{gauge_, target_, gauge_->read(before), gauge_->read(after)};
        const Figure miss = miss_of(after);
        result.met = miss && std::abs(*miss) <= tolerance;
        if (result.met) return result;
        if (knobs_.empty()) {
            result.obstacle = fmt::format("no setting of the {} model governs it", model_name(model_));
        } else if (miss) {
            result.obstacle = *miss > 0 ? aim_->too_high : aim_->too_low;
        } else if (after.test_speed_mps < hundred_kmh_mps) {
            result.obstacle = "it never reaches 100 km/h; give a top speed above that too";
        } else {
            result.obstacle = "it cannot finish that test; measure it to see why";
        }
        return result;
    }

private:
    [[nodiscard]] Figure miss_of(const Measurement& test) const {
        const Figure value = gauge_->read(test);
        if (!value) return std::nullopt;
        // A balance may be zero.
        return (*value - target_) / std::max(std::abs(target_), aim_->least < 0 ? 1.0f : 0.0f);
    }

    void judge(std::span<Candidate> candidates) const {
        std::vector<Subject> subjects;
        for (const Candidate& candidate : candidates) subjects.push_back({candidate.car, model_});
        const std::vector<Measurement> tests = *measure_only(subjects, std::array{aim_->maneuver});
        for (std::size_t i = 0; i < tests.size(); ++i) candidates[i].miss = miss_of(tests[i]);
    }

    /// Adds the factors to a ladder of candidates, which is kept in order.
    void climb(std::vector<Candidate>& ladder, const Knob& knob, const Car& car,
               const std::vector<float>& factors) const {
        const std::size_t known = ladder.size();
        for (float factor : factors) {
            factor = std::clamp(factor, knob.least, knob.most);
            if (std::ranges::count(ladder, factor, &Candidate::factor) > 0) continue;
            if (std::optional<Car> changed = turned({car, model_}, knob, factor))
                ladder.push_back({factor, *std::move(changed)});
        }
        judge(std::span(ladder).subspan(known));
        std::ranges::sort(ladder, {}, &Candidate::factor);
    }

    static float change_of(const Candidate& candidate) {
        return std::max(candidate.factor, 1 / candidate.factor);
    }

    /// The lower of two neighbors that lie on either side of the target, nearest to the present car. A car
    /// that never gets there is on the far side of any that does.
    static const Candidate* bracket(std::span<const Candidate> ladder, bool or_an_edge) {
        const Candidate* nearest = nullptr;
        for (std::size_t i = 0; i + 1 < ladder.size(); ++i) {
            const Figure low = ladder[i].miss;
            const Figure high = ladder[i + 1].miss;
            const bool straddles = low && high ? *low * *high <= 0 : or_an_edge && (low || high);
            if (straddles && (nearest == nullptr || change_of(ladder[i]) < change_of(*nearest)))
                nearest = &ladder[i];
        }
        return nearest;
    }

    [[nodiscard]] Candidate search(const Knob& knob, const Candidate& present) const {
        std::vector<Candidate> ladder;
        climb(ladder, knob, present.car, {0.75f, 0.95f, 1, 1.05f, 1.33f});
        if (bracket(ladder, false) == nullptr)
            climb(ladder, knob, present.car, {0.01f, 0.2f, 0.4f, 0.6f, 1.7f, 2.5f, 5, 100});
        if (ladder.empty()) return present;

        const auto nearest = [&] { return std::ranges::min_element(ladder, {}, &Candidate::distance); };
        constexpr int most_refinements = 4;
        for (int i = 0; i < most_refinements && nearest()->distance() > close_enough / 2; ++i) {
            const Candidate* low = bracket(ladder, false);
            if (low == nullptr) low = bracket(ladder, true);
            if (low == nullptr) break;
            const Candidate& high = low[1];
            const auto between = [&](float share) {
                return low->factor + share * (high.factor - low->factor);
            };
            const float guess = low->miss && high.miss ? *low->miss / (*low->miss - *high.miss) : 0.5f;
            climb(ladder, knob, present.car,
                  {between(0.6f * guess), between(guess), between(0.4f + 0.6f * guess)});
        }

        // Where the target is out of reach, the last percent is not worth an extreme setting.
        const float least = nearest()->distance();
        const float good_enough = least < tolerance ? least : least + tolerance / 2;
        std::erase_if(ladder, [&](const Candidate& candidate) { return candidate.distance() > good_enough; });
        return std::ranges::min(ladder, {}, change_of);
    }

    const Aim* aim_;
    const Gauge* gauge_;
    float target_;
    Model model_;
    std::vector<Knob> knobs_;
};

Result<std::vector<Goal>> goals_of(const Targets& targets, Model model) {
    std::vector<Goal> goals;
    for (const Aim& aim : aims) {
        const Figure target = targets.*aim.target;
        if (!target) continue;
        if (!(*target >= aim.least && *target <= aim.most)) {
            return Error{.message = fmt::format("the target {} is {:g}; it must be from {:g} to {:g}",
                                                aim.key, *target, aim.least, aim.most)};
        }
        goals.emplace_back(aim, targets, model);
    }
    if (goals.empty()) return Error{.message = "there is nothing to fit; give at least one target"};
    return goals;
}

Result<Measurement> measure_for(std::span<const Goal> goals, const Subject& subject) {
    std::vector<Maneuver> maneuvers;
    for (const Goal& goal : goals) {
        if (std::ranges::count(maneuvers, goal.maneuver()) == 0) maneuvers.push_back(goal.maneuver());
    }
    Result<std::vector<Measurement>> tests = measure_only({&subject, 1}, maneuvers);
    if (!tests) return tests.error();
    return std::move(tests->front());
}

}  // namespace
}  // namespace proving

Result<Fit> fit(const Car& car, const Targets& targets, Model model) {
    Result<std::vector<proving::Goal>> goals = proving::goals_of(targets, model);
    if (!goals) return goals.error();
    const Result<Measurement> before = proving::measure_for(*goals, {car, model});
    if (!before) return before.error();

    // It ends when every other goal has been looked at since the last change.
    Fit result{.car = car};
    constexpr std::size_t most_rounds = 8;
    for (std::size_t turn = 0, settled = 0; settled < goals->size() && turn < most_rounds * goals->size();
         ++turn)
        settled = (*goals)[turn % goals->size()].pursue(result.car) ? 1 : settled + 1;

    const Measurement after = *proving::measure_for(*goals, {result.car, model});
    for (const proving::Goal& goal : *goals) result.targets.push_back(goal.outcome(*before, after));
    return result;
}

}  // namespace camber
