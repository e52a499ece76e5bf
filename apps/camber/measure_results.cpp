#include "measure_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "output.h"

namespace camber::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string_view limit_name(const SkidPad& pad) {
    constexpr std::array names{"no faster", "runs wide", "spins", "tips"};
    return pad.grip_g ? names[static_cast<std::size_t>(pad.limit)] : "-";
}

Json json_of(const Column& column) {
    const Measurement& measured = column.measured;
    Json json{{"car", measured.car.name}, {"model", model_name(measured.model)}};
    for (const Gauge& gauge : gauges()) {
        const Figure value = gauge.read(measured);
        json[std::string(gauge.key)] = value ? Json(std::round(*value * 1000.0) / 1000) : Json();
    }
    json["skidpad_limit"] = measured.skid_pad.grip_g ? Json(limit_name(measured.skid_pad)) : Json();
    Json& list = json["findings"] = Json::array();
    for (const Finding& finding : column.findings)
        list.push_back({{"problem", finding.problem}, {"cure", finding.cure}});
    return json;
}

}  // namespace

std::vector<Row> rows_for(Columns columns) {
    const bool all_fast = std::ranges::all_of(
        columns, [](const Column& column) { return column.measured.test_speed_mps == hundred_kmh_mps; });
    const bool all_flat =
        std::ranges::all_of(columns, [](const Column& column) { return is_flat(column.measured.model); });
    std::vector<Row> rows;
    std::string_view group;
    for (const Gauge& gauge : gauges()) {
        if ((all_fast && gauge.for_slow_cars) || (all_flat && gauge.group == "Body")) continue;
        const bool opens_group = std::exchange(group, gauge.group) != gauge.group;
        rows.push_back({opens_group ? group : "", gauge.label, gauge.unit});
        for (const Column& column : columns)
            rows.back().cells.push_back(reading(gauge, gauge.read(column.measured)));
        if (gauge.key != "skidpad_g") continue;
        rows.push_back({"", "At the limit", ""});
        for (const Column& column : columns)
            rows.back().cells.emplace_back(limit_name(column.measured.skid_pad));
    }
    return rows;
}

std::string reading(const Gauge& gauge, Figure value) {
    if (!value) return "-";
    const std::string text = fmt::format("{:.{}f}", *value, gauge.decimals);
    return text.find_first_of("123456789") == std::string::npos && text.starts_with('-') ? text.substr(1)
                                                                                         : text;
}

std::string measure_text(Columns columns) {
    Table table{{"", ""}};
    for (const Column& column : columns) table.front().push_back(column.heading);
    table.front().emplace_back();
    for (const Row& row : rows_for(columns)) {
        table.push_back({std::string(row.heading), std::string(row.label)});
        table.back().insert(table.back().end(), row.cells.begin(), row.cells.end());
        table.back().emplace_back(row.unit);
    }
    std::string text = aligned(table, "<<" + std::string(columns.size(), '>') + "<");
    for (const Column& column : columns) {
        text += fmt::format("\n{}{}\n", printable(column.heading),
                            column.findings.empty() ? ": nothing is wrong with this set-up." : ":");
        for (const Finding& finding : column.findings)
            text += fmt::format("- {}: {}.\n", finding.problem, finding.cure);
    }
    return text;
}

std::string measure_json(Columns columns) {
    Json list;
    for (const Column& column : columns) list.push_back(json_of(column));
    return (columns.size() == 1 ? list.front() : list).dump(2, ' ', false, Json::error_handler_t::replace) +
           '\n';
}

}  // namespace camber::cli
