#include <fmt/format.h>

#include "camber/io/car_file.h"
#include "commands.h"
#include "output.h"

namespace camber::cli {
namespace {

std::string driven_wheels(const Car& car) {
    std::size_t driven = 0;
    for (const Axle& axle : car.axles) driven += axle.drive_share > 0 ? 1 : 0;
    if (driven == car.axles.size()) return "all";
    return car.axles.front().drive_share > 0 ? "front" : "rear";
}

}  // namespace

void list_cars() {
    Table table{{"Car", "Name", "Mass", "Power", "Drive", "Axles"}};
    for (const std::string_view name : bundled_cars()) {
        const Car written = require(load_car(name));
        const Car car = require(complete(written));
        const Figure power_w = has_motor(car) ? written.motor.power_w : written.engine.power_w;
        table.push_back({std::string(name), car.name, fmt::format("{:.0f} kg", car.mass_kg),
                         power_w ? fmt::format("{:.0f} kW", *power_w / 1000) : "-", driven_wheels(car),
                         fmt::to_string(car.axles.size())});
    }
    print(aligned(table, "<<>><>"));
}

}  // namespace camber::cli
