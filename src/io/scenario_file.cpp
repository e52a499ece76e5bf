#include "camber/io/scenario_file.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "camber/io/car_file.h"
#include "scenario_ground.h"

namespace camber {
namespace io {
namespace {

constexpr FileKind scenario_kind{"scenario", "", max_scenario_file_bytes};

std::optional<Model> read_model(const TableReader& table) {
    const std::optional<std::string> name = table.text("model");
    if (!name) return std::nullopt;
    const Result<Model> model = find_model(*name);
    table.require(model, "model");
    return *model;
}

void read_gear(const TableReader& row, int& gear) {
    const toml::node* value = row.find("gear");
    if (value == nullptr || !value->is_string()) {
        row.get("gear", gear, reverse_gear, max_gears);
        return;
    }
    const std::string word = lowercase(value->as_string()->get());
    for (const auto& [name, named] : {std::pair("auto", automatic_gear),
                                      {"automatic", automatic_gear},
                                      {"neutral", neutral_gear},
                                      {"reverse", reverse_gear}}) {
        if (word != name) continue;
        gear = named;
        return;
    }
    row.refuse("gear", R"(a gear's number, "auto", "neutral" or "reverse")");
}

std::vector<ControlRow> read_rows(const TableReader& vehicle) {
    std::vector<ControlRow> rows;
    ControlRow row;
    for (const TableReader& table : vehicle.tables("controls")) {
        table.allow({"t_s", "throttle", "brake", "handbrake", "steer", "clutch", "gear", "drift", "model"});
        const double previous_s = row.t_s;
        table.get("t_s", row.t_s, 0, max_scenario_duration_s);
        if (row.t_s < previous_s)
            table.refuse("t_s", fmt::format("at least {}, the time of the row before", previous_s));
        table.get("throttle", row.controls.throttle, -1, 1);
        table.get("brake", row.controls.brake, 0, 1);
        table.get("handbrake", row.controls.handbrake, 0, 1);
        table.get("steer", row.controls.steer, -1, 1);
        table.get("clutch", row.controls.clutch, 0, 1);
        table.get("drift", row.controls.drift, 0, 1);
        read_gear(table, row.controls.gear);
        row.model = read_model(table);
        rows.push_back(row);
    }
    return rows;
}

Spawn read_spawn(const TableReader& vehicle) {
    Spawn spawn;
    spawn.model = read_model(vehicle).value_or(spawn.model);
    if (const toml::node* value = vehicle.find("position_m")) {
        const std::vector<double> place = as_numbers(*value).value_or(std::vector<double>{});
        if (place.size() != 2 && place.size() != 3) vehicle.refuse("position_m", "[x, y] or [x, y, z]");
        spawn.position_m = {place[0], place[1]};
        if (place.size() == 3) spawn.z_m = place[2];
    }
    spawn.heading_rad = read_angle_rad(vehicle, "heading_deg", 3600);
    vehicle.get("speed_mps", spawn.speed_mps, -max_speed_mps, max_speed_mps);
    bool collide = true;
    vehicle.get("collide", collide);
    if (!collide) spawn.filter = ghost;
    return spawn;
}

class ScenarioReader {
public:
    ScenarioReader(const Source& source, std::filesystem::path folder)
        : source_(source), folder_(std::move(folder)) {}

    Scenario read() && {
        const toml::table document = parse_toml(source_);
        const TableReader top(source_, document);
        top.allow({"duration_s", "rate_hz", "gravity_mps2", "sleep", "ground", "wall", "zone", "playfield",
                   "vehicle"});
        top.get("duration_s", scenario_.duration_s, 0, max_scenario_duration_s);
        top.get("rate_hz", scenario_.rate_hz, min_scenario_rate_hz, max_scenario_rate_hz);
        top.get("sleep", scenario_.world.sleep);
        read_gravity(top);
        if (const auto ground = top.table("ground")) read_ground(*ground, folder_, scenario_);
        for (const TableReader& wall : top.tables("wall")) read_wall(wall);
        for (const TableReader& zone : top.tables("zone")) read_zone(zone);
        for (const TableReader& vehicle : top.tables("vehicle")) read_group(vehicle);
        if (const auto playfield = top.table("playfield")) read_playfield(*playfield);
        return std::move(scenario_);
    }

private:
    void read_gravity(const TableReader& top) {
        const toml::node* value = top.find("gravity_mps2");
        if (value == nullptr) return;
        std::vector<double> vector = as_numbers(*value).value_or(std::vector<double>{});
        if (const auto downward = as_number(*value); downward && *downward >= 0) vector = {0, 0, -*downward};
        if (vector.size() != 3)
            top.refuse("gravity_mps2", "[x, y, z], or one number from 0 up that pulls downward");
        scenario_.world.gravity_mps2 = {static_cast<float>(vector[0]), static_cast<float>(vector[1]),
                                        static_cast<float>(vector[2])};
        top.require(trial_.set_gravity(scenario_.world.gravity_mps2), "gravity_mps2");
    }

    void read_wall(const TableReader& table) {
        table.allow({"from_m", "to_m", "friction", "restitution"});
        Wall& wall = scenario_.walls.emplace_back();
        table.get("from_m", wall.from_m);
        table.get("to_m", wall.to_m);
        table.get("friction", wall.friction, 0, max_friction);
        table.get("restitution", wall.restitution, 0, 1);
        table.require(trial_.add_wall(wall));
    }

    void read_zone(const TableReader& table) {
        table.allow({"outline_m", "preset", "friction", "drag_per_s"});
        Zone& zone = scenario_.zones.emplace_back();
        table.get("outline_m", zone.outline_m);
        zone.surface = read_surface(table);
        table.require(trial_.add_zone(zone), "outline_m");
    }

    void read_playfield(const TableReader& table) {
        table.allow({"min_m", "max_m", "restitution"});
        Playfield playfield;
        table.get("min_m", playfield.min_m);
        table.get("max_m", playfield.max_m);
        table.get("restitution", playfield.restitution, 0, 1);
        table.require(trial_.set_playfield(playfield));
        scenario_.playfield = playfield;
    }

    void read_group(const TableReader& table) {
        table.allow({"car", "model", "position_m", "heading_deg", "speed_mps", "count", "spacing_m",
                     "collide", "controls"});
        VehicleGroup group{.car = read_car(table), .spawn = read_spawn(table), .rows = read_rows(table)};
        table.get("count", group.count, 0, static_cast<double>(max_vehicles - vehicle_count_));
        table.get("spacing_m", group.spacing_m, 0, max_coordinate_m);
        vehicle_count_ += group.count;

        const Result<VehicleId> spawned = trial_.spawn(group.car, group.spawn);
        table.require(spawned, "position_m");
        const double reach_m = (std::ceil(std::sqrt(static_cast<double>(group.count))) - 1) * group.spacing_m;
        const Point2 corner_m{group.spawn.position_m.x + reach_m, group.spawn.position_m.y + reach_m};
        table.require(trial_.teleport(*spawned, {.position_m = corner_m}), "spacing_m");
        trial_.remove(*spawned);
        scenario_.groups.push_back(std::move(group));
    }

    Car read_car(const TableReader& table) {
        const std::optional<std::string> file = table.text("car");
        if (!file) return {};
        if (!cars_.contains(*file)) {
            const Result<Car> car = load_car(*file, folder_);
            table.require(car, "car");
            cars_[*file] = *car;
        }
        return cars_[*file];
    }

    const Source& source_;
    std::filesystem::path folder_;
    Scenario scenario_;
    std::size_t vehicle_count_ = 0;
    std::map<std::string, Car> cars_;
    World trial_;  ///< Each thing is tried here as it is read, so that the world's own refusals get a line.
};

}  // namespace
}  // namespace io

Result<Scenario> load_scenario(const std::filesystem::path& file) {
    return io::catch_refusal([&] {
        return io::ScenarioReader(io::Source::open(io::scenario_kind, file), file.parent_path()).read();
    });
}

Result<Scenario> parse_scenario(std::string_view text, std::string_view name,
                                const std::filesystem::path& folder) {
    return io::catch_refusal([&] {
        return io::ScenarioReader(io::Source(io::scenario_kind, name, std::string(text)), folder).read();
    });
}

}  // namespace camber
