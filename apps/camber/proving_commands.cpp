// `measure` and `fit`.

#include <fmt/format.h>

#include <algorithm>

#include "camber/fields.h"
#include "camber/io/car_file.h"
#include "commands.h"
#include "measure_results.h"
#include "output.h"

namespace camber::cli {
namespace {

namespace fs = std::filesystem;

std::vector<Subject> subjects_of(const MeasureOptions& options) {
    const std::size_t count = options.cars.size() * options.models.size();
    if (count > max_columns) {
        throw std::runtime_error(
            fmt::format("that is {} cars and models side by side, and the limit is {}; measure them in turns",
                        count, max_columns));
    }
    std::vector<Subject> subjects;
    for (const std::string& file : options.cars) {
        Car car = require(load_car(file));
        if (car.name.empty()) car.name = fs::path(file).stem().string();
        for (const std::string& model : options.models) subjects.push_back({car, require(find_model(model))});
    }
    return subjects;
}

/// A car and its fitted copy have one name, so they go by their files.
std::string heading_of(const Measurement& measured, const std::string& file,
                       std::span<const Subject> subjects, const MeasureOptions& options) {
    const auto namesakes = std::ranges::count_if(
        subjects, [&](const Subject& other) { return other.car.name == measured.car.name; });
    const std::string& name = namesakes > std::ssize(options.models) ? file : measured.car.name;
    if (options.cars.size() == 1 && options.models.size() > 1) return std::string(model_name(measured.model));
    if (options.cars.size() > 1 && options.models.size() == 1) return name;
    return fmt::format("{} as {}", name, model_name(measured.model));
}

void refuse_to_replace(const fs::path& file, const FitOptions& options) {
    if (options.force || !fs::exists(fs::symlink_status(file))) return;
    throw std::runtime_error(
        fmt::format("{} exists; name another file with --output, or replace it with --force", file.string()));
}

std::string shown(const FieldValue& value) {
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{:g}", *number);
    return std::holds_alternative<std::monostate>(value) ? "derived" : "a curve";
}

Table changes(const Car& before, const Car& after) {
    Table table{{"Setting", "Was", "Now"}};
    const auto compare = [&](const std::string& key) {
        const FieldValue was = require(get_field(before, key));
        const FieldValue now = require(get_field(after, key));
        if (was == now) return;
        table.push_back({key, shown(was), std::holds_alternative<double>(now) ? shown(now) : "scaled"});
    };
    for (const Field& field : car_fields()) compare(field.key);
    for (std::size_t a = 0; a < after.axles.size(); ++a) {
        for (const Field& field : axle_fields()) compare(fmt::format("axle[{}].{}", a, field.key));
    }
    return table;
}

Table outcomes(const Fit& fitted) {
    Table table{{"", "Was", "Target", "Now", "", ""}};
    for (const FittedTarget& target : fitted.targets) {
        const Gauge& gauge = *target.gauge;
        table.push_back({std::string(gauge.label), reading(gauge, target.before),
                         reading(gauge, target.target), reading(gauge, target.after), std::string(gauge.unit),
                         target.met ? "met" : "MISSED"});
    }
    return table;
}

}  // namespace

void measure_cars(const MeasureOptions& options) {
    check_output(options.report, options.cars);
    const std::vector<Subject> subjects = subjects_of(options);
    std::vector<Column> columns;
    for (const Measurement& measured : require(measure(subjects))) {
        const std::string& file = options.cars[columns.size() / options.models.size()];
        columns.push_back({heading_of(measured, file, subjects, options), measured, findings(measured)});
    }
    print(options.json ? measure_json(columns) : measure_text(columns));
    if (options.report.empty()) return;
    save(options.report, measure_report(columns));
    if (!options.json) print(fmt::format("\nReport: {}\n", options.report));
}

void fit_car(const FitOptions& options) {
    const Car car = require(load_car(options.car));
    const std::string file =
        options.output.empty() ? fs::path(options.car).stem().string() + "-fitted.toml" : options.output;
    refuse_to_replace(file, options);
    check_output(file, {});
    const Fit fitted = require(fit(car, options.targets, require(find_model(options.model))));
    const std::string text = require(revise_car_file(options.car, fitted.car));
    refuse_to_replace(file, options);
    save(file, text);

    print(aligned(outcomes(fitted), "<>>><<") + "\n");
    print(fitted.car == car ? "No setting was changed.\n" : aligned(changes(car, fitted.car), "<>>"));
    print(fmt::format("\nWritten to {}\n", printable(file)));

    std::string misses;
    for (const FittedTarget& target : fitted.targets) {
        if (target.met) continue;
        misses += fmt::format("\n  {} of {:g} {}: {}", target.gauge->label, target.target, target.gauge->unit,
                              target.obstacle);
    }
    if (!misses.empty())
        throw std::runtime_error("not every target can be reached, so the file holds the nearest car:" +
                                 misses);
}

}  // namespace camber::cli
