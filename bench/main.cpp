#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <exception>
#include <string>
#include <vector>

#include "camber/io/save_file.h"
#include "reports.h"

namespace camber::bench {
namespace {

struct Report {
    std::string_view scene;
    void (*print)(const Settings&);
};

constexpr std::array reports{
    Report{"plane", report_plane},       Report{"heightfield", report_heightfield},
    Report{"mesh", report_mesh},         Report{"city", report_city},
    Report{"arena", report_arena},       Report{"hosts", report_hosts},
    Report{"accuracy", report_accuracy}, Report{"variety", report_variety},
    Report{"threads", report_threads},   Report{"memory", report_memory},
    Report{"calls", report_calls},       Report{"c", report_c},
    Report{"loading", report_loading},   Report{"rollback", report_rollback},
};

std::vector<std::string> names_of(const auto& items, auto name) {
    std::vector<std::string> names;
    for (const auto& item : items) names.emplace_back(std::invoke(name, item));
    return names;
}

int run(int argc, char** argv) {
    Settings settings;
    std::vector<std::string> scenes = names_of(reports, &Report::scene);
    std::vector<std::string> models = names_of(all_models(), model_name);
    const auto one_of = [](std::vector<std::string> names) { return CLI::IsMember(std::move(names)); };

    CLI::App app("Times Camber beside Jolt, Bullet and Box2D.");
    app.option_defaults()->delimiter(',');
    app.add_option("scenes", scenes, "What to measure; all by default")->check(one_of(scenes));
    app.add_option("--model", models, "The models to run; by default all, or full for variety and calls")
        ->check(one_of(models))
        ->allow_extra_args(false);
    app.add_option("--cars", settings.car_counts, "The sizes of fleet for plane, hosts, variety, calls and c")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str()
        ->allow_extra_args(false);
    app.add_option("--simd", settings.options.simd, "The instruction set; the fastest by default")
        ->check(one_of(names_of(available_simd(), std::identity())));
    app.add_option("--runs", settings.runs, "Runs to take the fastest of")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_flag("!--no-peers", settings.peers, "Leave out the other libraries");
    std::string chart_file;
    app.add_option("--chart", chart_file, "An SVG file to draw the times of 1,024 cars in");
    CLI11_PARSE(app, argc, argv);
    settings.chose_models = app.count("--model") > 0;
    for (const std::string& name : models) settings.models.push_back(find_model(name).value());

    std::vector<BarGroup> chart;
    settings.chart = &chart;

    fmt::print("Camber on {}. A step is 1/60 s of the whole world, with every car's controls set.\n",
               World::create(settings.options)->simd());
    for (const std::string& scene : scenes)
        std::ranges::find(reports, scene, &Report::scene)->print(settings);
    std::ranges::stable_sort(chart, {}, [](const BarGroup& group) { return group.title.ends_with("2D"); });
    if (!chart_file.empty()) save_file(chart_file, bar_chart_svg(chart)).value();
    return 0;
}

}  // namespace
}  // namespace camber::bench

int main(int argc, char** argv) {
    try {
        return camber::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "camber_bench: %s\n", error.what());
        return 1;
    }
}
