#include "report_charts.h"

#include <array>
#include <numbers>

#include "chart.h"
#include "race_results.h"

namespace camber::cli {
namespace {

struct Trace {
    std::string_view name;  ///< Also its class in the style sheet.
    float LapSample::* quantity;
};

struct LapChart {
    std::string_view title;
    std::string_view unit;
    double scale;  ///< From the samples' unit to the one shown.
    double least_top;
    int most_ticks;
    std::array<Trace, 2> traces;
};

constexpr std::array charts{
    LapChart{"Speed",
             "km/h",
             kmh_per_mps,
             1,
             6,
             {{{"planned", &LapSample::planned_speed_mps}, {"driven", &LapSample::speed_mps}}}},
    LapChart{
        "Pedals", "%", 100, 100, 2, {{{"throttle", &LapSample::throttle}, {"brake", &LapSample::brake}}}},
    LapChart{"Slip angle",
             "degrees",
             180 / std::numbers::pi,
             1,
             4,
             {{{"front", &LapSample::front_slip_angle_rad}, {"rear", &LapSample::rear_slip_angle_rad}}}},
    LapChart{"Slip ratio",
             "%",
             100,
             1,
             4,
             {{{"front", &LapSample::front_slip_ratio}, {"rear", &LapSample::rear_slip_ratio}}}},
};

}  // namespace

double distance_tick_m(double lap_length_m) { return round_step(lap_length_m, 8); }

std::string lap_charts(std::span<const LapSample> lap, double lap_length_m) {
    std::string html;
    for (const LapChart& kind : charts) {
        Chart chart{kind.title, kind.unit, kind.least_top, kind.most_ticks, lap_length_m};
        for (const Trace& trace : kind.traces) {
            chart.series.push_back({trace.name, std::string(trace.name)});
            for (const LapSample& sample : lap)
                chart.series.back().points.push_back(
                    {sample.distance_m, sample.*trace.quantity * kind.scale});
        }
        html += draw(chart);
    }
    return html + x_axis(lap_length_m, distance_tick_m(lap_length_m), "km", 1e-3);
}

}  // namespace camber::cli
