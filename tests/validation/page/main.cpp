// Writes the validation page of the manual, and its plots.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>

#include "camber/io/save_file.h"
#include "plot.h"
#include "support/brochures.h"
#include "validation/compare/commonroad.h"
#include "validation/compare/tires.h"

namespace camber::validation {
namespace {

namespace fs = std::filesystem;

/// All that is worked out before anything is written.
struct Page {
    std::map<std::string, std::string> tables;  ///< By the name that stands for each in the template.
    std::map<std::string, std::string> plots;
};

/// A figure past its limit is bold.
std::string cell(std::optional<double> value, std::optional<double> limit, int decimals,
                 std::string_view unit) {
    if (!value) return "–";
    const std::string text = fmt::format("{:.{}f}{}", *value, decimals, unit);
    return limit && !(std::abs(*value) <= *limit) ? "**" + text + "**" : text;
}

std::array<std::string, 3> cells(const Gaps& gaps, const Gaps& limits) {
    return {cell(gaps.yaw_rate_percent, limits.yaw_rate_percent, 1, "%"),
            cell(gaps.side_slip_rad, limits.side_slip_rad, 4, ""),
            cell(gaps.end_point_percent, limits.end_point_percent, 2, "%")};
}

Panel panel_of(std::string title, const Runs& runs, double Sample::* quantity) {
    const auto curve_of = [&](const std::vector<Sample>& samples) {
        Curve curve;
        for (const Sample& sample : samples) {
            curve.push_back({static_cast<float>(sample.time_s), static_cast<float>(sample.*quantity)});
        }
        return curve;
    };
    return {std::move(title), "seconds", {{curve_of(runs.ours), curve_of(runs.theirs)}}};
}

void add_commonroad(Page& page, const fs::path& data, const Pairing& pairing) {
    const std::string_view ours = model_name(pairing.ours);
    std::vector<Panel> yaw_rates;
    std::vector<Panel> side_slips;
    Gaps worst{};
    std::string& table = page.tables[fmt::format("{}-{}", ours, pairing.vehicle)];
    for (const Maneuver& maneuver : maneuvers) {
        const Runs runs = run_both(data, pairing, maneuver);
        const auto [yaw, slip, end] = cells(runs.gaps, pairing.limits);
        table += fmt::format("| {} | {} | {} | {} |\n", maneuver.title, yaw, slip, end);
        worst = {std::max(worst.yaw_rate_percent, runs.gaps.yaw_rate_percent),
                 std::max(worst.side_slip_rad, runs.gaps.side_slip_rad),
                 std::max(worst.end_point_percent, runs.gaps.end_point_percent)};
        if (!runs.gaps.yaw_rate_percent) continue;
        yaw_rates.push_back(panel_of(std::string(maneuver.title), runs, &Sample::yaw_rate_radps));
        side_slips.push_back(panel_of(std::string(maneuver.title), runs, &Sample::side_slip_rad));
    }
    const auto [yaw, slip, end] = cells(worst, pairing.limits);
    const auto limit = [](std::optional<double> most, std::string_view unit) {
        return most ? fmt::format(" ({:g}{})", *most, unit) : "";
    };
    page.tables["commonroad"] += fmt::format(
        "| `{}` | {} | {} | {}{} | {}{} | {}{} |\n", ours, pairing.theirs, pairing.vehicle, yaw,
        limit(pairing.limits.yaw_rate_percent, "%"), slip, limit(pairing.limits.side_slip_rad, ""), end,
        limit(pairing.limits.end_point_percent, "%"));
    if (pairing.ours == Model::bicycle) return;

    // The four maneuvers that ask the most, with side-slip under yaw rate.
    std::vector<Panel> panels;
    for (const std::size_t shown : {2U, 3U, 4U, 6U}) panels.push_back(yaw_rates[shown]);
    for (const std::size_t shown : {2U, 3U, 4U, 6U}) panels.push_back(side_slips[shown]);
    page.plots[fmt::format("{}-{}", ours, pairing.vehicle)] =
        plot({"Yaw rate in rad/s, above side-slip in rad",
              fmt::format("CommonRoad {}", pairing.theirs),
              {fmt::format("Camber {}, vehicle {}", ours, pairing.vehicle)}},
             panels);
}

void add_pure_slip(Page& page, const fs::path& data) {
    std::vector<Panel> panels;
    for (const TireTable& table : tire_tables) {
        const std::array sweeps{read_sweep(data, table, Direction::forward),
                                read_sweep(data, table, Direction::side)};
        for (const Sweep& sweep : sweeps) {
            const bool forward = sweep.direction == Direction::forward;
            const std::string title = fmt::format("{}, {}", table.title, forward ? "forward" : "sideways");
            const Comparison own = compare(sweep, tires_for(sweep));
            const Comparison shared = compare(sweep, tires_for(sweeps[0], sweeps[1]));
            page.tables["pure-slip"] +=
                fmt::format("| {} | {:.0f} N | {:.1f} | {:.2f} | {:.2f} | {} | {} |\n", title, table.load_n,
                            sweep.stiffness(), sweep.peak(), sweep.sliding(),
                            cell(own.gap_percent, pure_slip_limit_percent, 1, "%"),
                            cell(shared.gap_percent, pure_slip_limit_percent, 1, "%"));
            panels.push_back({title,
                              forward ? "slip ratio" : "slip angle, rad",
                              {{own.ours, own.table}, {shared.ours, shared.table}}});
        }
    }
    page.plots["pure-slip"] =
        plot({"Force over load", "Magic Formula", {"Camber, the sweep's figures", "Camber, one friction"}},
             panels);
}

void add_combined_slip(Page& page, const fs::path& data) {
    std::map<float, Point2> worst_by_angle;
    std::vector<Panel> panels;
    for (const CombinedSweep& sweep : compare_combined(data)) {
        Point2& worst = worst_by_angle[std::abs(sweep.slip_angle_rad)];
        worst = {std::max(worst.x, sweep.forward.gap_percent), std::max(worst.y, sweep.side.gap_percent)};
        if (std::ranges::count(std::array{0.02f, 0.05f, 0.15f, 0.5f}, sweep.slip_angle_rad) == 0) continue;
        panels.push_back({fmt::format("Slip angle of {} rad", sweep.slip_angle_rad),
                          "slip ratio",
                          {{sweep.forward.ours, sweep.forward.table}, {sweep.side.ours, sweep.side.table}}});
    }
    for (const auto& [angle_rad, worst] : worst_by_angle) {
        page.tables["combined-slip"] +=
            fmt::format("| ±{} rad | {:.1f}% | {:.1f}% |\n", angle_rad, worst.x, worst.y);
    }
    page.plots["combined-slip"] =
        plot({"Force over load", "Magic Formula", {"Camber, forward", "Camber, sideways"}}, panels);
}

void add_brochures(Page& page) {
    for (const test::BrochureFigure& figure : test::brochure_figures()) {
        const double ours = test::simulate(figure);
        page.tables["brochures"] += fmt::format(
            "| [{0}](../tests/data/brochures/{1}.toml) | {2} | {3:.3g} {4} | {5:.3g} {4} | {6} | {7:g}% | "
            "{8} |\n",
            test::brochure_car(figure.car).name, figure.car, figure.what, figure.published, figure.unit, ours,
            cell(100 * (ours / figure.published - 1), figure.tolerance_percent, 1, "%"),
            figure.tolerance_percent, figure.source);
    }
}

/// A line of the template that is "@name" stands for the rows of a table.
std::string fill_template(const Page& page) {
    std::ifstream lines(CAMBER_SOURCE_DIR "/tests/validation/page/template.md");
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        text += line.starts_with('@') ? page.tables.at(line.substr(1)) : line + '\n';
    }
    return text;
}

void write_page(const fs::path& data, const fs::path& docs) {
    Page page;
    for (const Pairing& pairing : pairings) add_commonroad(page, data, pairing);
    add_pure_slip(page, data);
    add_combined_slip(page, data);
    add_brochures(page);

    const auto save = [](const fs::path& file, const std::string& text) {
        if (const Status saved = save_file(file, text); !saved)
            throw std::runtime_error(saved.error().message);
    };
    save(docs / "validation.md", fill_template(page));
    for (const auto& [name, svg] : page.plots) save(docs / "images" / ("validation-" + name + ".svg"), svg);
}

}  // namespace
}  // namespace camber::validation

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw std::runtime_error("give the folder that holds commonroad/ and tyres/");
        camber::validation::write_page(argv[1], CAMBER_SOURCE_DIR "/docs");
        std::puts("Wrote docs/validation.md and its plots.");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "validate: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
