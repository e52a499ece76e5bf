// Each number that the proving ground reports, declared once. The table, the JSON and the page follow.

#include <algorithm>
#include <array>

#include "camber/measure.h"

namespace camber {
namespace {

using M = const Measurement&;

Figure scaled(Figure figure, float factor) { return figure ? Figure(*figure * factor) : std::nullopt; }
Figure kmh(Figure speed_mps) { return scaled(speed_mps, 3.6f); }
Figure degrees(Figure angle_rad) { return scaled(angle_rad, 180 / pi); }
Figure percent(Figure share) { return scaled(share, 100); }

Figure seconds(const std::optional<Timing>& run) { return run ? Figure(run->time_s) : std::nullopt; }
Figure meters(const std::optional<Timing>& run) { return run ? Figure(run->distance_m) : std::nullopt; }
Figure speed(const std::optional<Timing>& run) { return run ? Figure(run->speed_mps) : std::nullopt; }

Figure at_100(M m, Figure figure) { return m.test_speed_mps == hundred_kmh_mps ? figure : std::nullopt; }
Figure unless_zero(float value) { return value > 0 ? Figure(value) : std::nullopt; }

Figure rollover_margin(M m) {
    if (!m.rollover_g || !m.skid_pad.grip_g) return std::nullopt;
    return m.skid_pad.limit == Limit::tips ? 0 : *m.rollover_g / *m.skid_pad.grip_g - 1;
}

constexpr bool for_slow_cars = true;

// A table reads best with a row to a gauge.
// clang-format off
constexpr std::array table{
    Gauge{"zero_to_100_s", "Straight", "0 to 100 km/h", "s", 2, [](M m) { return at_100(m, seconds(m.acceleration.sprint)); }},
    Gauge{"quarter_mile_s", "Straight", "Quarter mile", "s", 2, [](M m) { return seconds(m.acceleration.quarter_mile); }},
    Gauge{"quarter_mile_kmh", "Straight", "Speed at its end", "km/h", 0, [](M m) { return kmh(speed(m.acceleration.quarter_mile)); }},
    Gauge{"top_speed_kmh", "Straight", "Top speed", "km/h", 0, [](M m) { return kmh(m.acceleration.top_speed_mps); }},
    Gauge{"braking_100_to_0_m", "Straight", "Braking, 100 to 0 km/h", "m", 1, [](M m) { return at_100(m, meters(m.braking.stop)); }},
    Gauge{"test_speed_kmh", "Straight", "Test speed", "km/h", 0, [](M m) { return kmh(m.test_speed_mps); }, for_slow_cars},
    Gauge{"sprint_s", "Straight", "0 to test speed", "s", 2, [](M m) { return seconds(m.acceleration.sprint); }, for_slow_cars},
    Gauge{"braking_m", "Straight", "Braking from test speed", "m", 1, [](M m) { return meters(m.braking.stop); }, for_slow_cars},
    Gauge{"coasting_m", "Straight", "Coasting to half speed", "m", 0, [](M m) { return meters(m.coasting.to_half_speed); }},

    Gauge{"skidpad_g", "Cornering", "Skid pad", "g", 2, [](M m) { return m.skid_pad.grip_g; }},
    Gauge{"skidpad_radius_m", "Cornering", "Its radius", "m", 1, [](M m) { return unless_zero(m.skid_pad.radius_m); }, for_slow_cars},
    Gauge{"understeer_deg_per_g", "Cornering", "Understeer gradient", "°/g", 2, [](M m) { return degrees(m.skid_pad.understeer_rad_per_g); }},
    Gauge{"step_response_s", "Cornering", "Step steer response", "s", 2, [](M m) { return m.step_steer.response_s; }},
    Gauge{"step_overshoot_percent", "Cornering", "Step steer overshoot", "%", 0, [](M m) { return percent(m.step_steer.overshoot); }},
    Gauge{"slalom_kmh", "Cornering", "Slalom", "km/h", 1, [](M m) { return kmh(m.slalom.speed_mps); }},
    Gauge{"slalom_spacing_m", "Cornering", "Between its cones", "m", 1, [](M m) { return unless_zero(m.slalom.spacing_m); }},

    Gauge{"turning_circle_m", "Parking", "Turning circle", "m", 1, [](M m) { return m.turning_circle_m; }},
    Gauge{"reverse_turning_circle_m", "Parking", "In reverse", "m", 1, [](M m) { return m.reverse_turning_circle_m; }},
    Gauge{"reverse_speed_kmh", "Parking", "Top speed in reverse", "km/h", 0, [](M m) { return kmh(m.reverse_speed_mps); }},

    Gauge{"snow_sprint_s", "On snow", "0 to half speed", "s", 2, [](M m) { return seconds(m.on_snow.sprint); }},
    Gauge{"snow_braking_m", "On snow", "Braking from there", "m", 1, [](M m) { return meters(m.on_snow.stop); }},
    Gauge{"snow_skidpad_g", "On snow", "Skid pad", "g", 2, [](M m) { return m.on_snow.skid_pad.grip_g; }},

    Gauge{"wall_speed_kept_percent", "Wall at 20°", "Speed kept", "%", 0, [](M m) { return percent(m.wall.speed_kept); }},
    Gauge{"wall_yaw_rate_degps", "Wall at 20°", "Peak yaw rate", "°/s", 0, [](M m) { return degrees(m.wall.peak_yaw_rate_radps); }},
    Gauge{"wall_recovery_s", "Wall at 20°", "Back in lane after", "s", 1, [](M m) { return m.wall.recovery_s; }},

    Gauge{"ride_frequency_hz", "Body", "Ride frequency", "Hz", 2, [](M m) { return m.ride.frequency_hz; }},
    Gauge{"ride_damping_ratio", "Body", "Damping ratio", "", 2, [](M m) { return m.ride.damping_ratio; }},
    Gauge{"rollover_g", "Body", "Tips over at", "g", 2, [](M m) { return m.rollover_g; }},
    Gauge{"rollover_margin_percent", "Body", "Margin over its grip", "%", 0, [](M m) { return percent(rollover_margin(m)); }},
};
// clang-format on

}  // namespace

std::span<const Gauge> gauges() { return table; }

const Gauge* find_gauge(std::string_view key) {
    const auto found = std::ranges::find(gauges(), key, &Gauge::key);
    return found == gauges().end() ? nullptr : &*found;
}

}  // namespace camber
