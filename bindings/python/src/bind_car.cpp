// Cars, through the field table.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/variant.h>

#include "camber/fields.h"
#include "camber/io/car_file.h"
#include "camber/measure.h"
#include "module.h"

namespace camber::python {
namespace {

using namespace nb::literals;

bool is_table(nb::handle value) { return nb::hasattr(value, "items"); }

/// Takes dotted keys, and tables nested as in a car file.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`
void set_all(Car& car, const std::string& key, nb::handle value, int depth = 0) {
    constexpr int deepest = 8;
    if (depth > deepest) throw nb::value_error((key + " is nested deeper than any setting").c_str());
    FieldValue setting;
    if (is_table(value)) {
        for (const nb::handle item : value.attr("items")()) {
            set_all(car, (key.empty() ? key : key + ".") + nb::str("{}").format(item[0]).c_str(), item[1],
                    depth + 1);
        }
    } else if (key == "axle") {
        std::size_t count = 0;
        for (const nb::handle axle : value) {
            car.axles.resize(std::max(car.axles.size(), count + 1));
            set_all(car, "axle[" + std::to_string(count++) + "]", axle, depth + 1);
        }
    } else if (nb::try_cast(value, setting)) {
        require(set_field(car, key, setting));
    } else {
        throw nb::type_error(nb::str("{} cannot be {!r}").format(key, value).c_str());
    }
}

Car with_settings(Car car, nb::handle settings) {
    set_all(car, "", settings);
    return car;
}

std::map<std::string, FieldValue> settings_of(const Car& car) {
    std::map<std::string, FieldValue> settings;
    const auto add = [&](const std::string& prefix, std::span<const Field> fields) {
        for (const Field& field : fields) {
            settings[prefix + field.key] = require(get_field(car, prefix + field.key));
        }
    };
    add("", car_fields());
    for (std::size_t axle = 0; axle < car.axles.size(); ++axle) {
        add("axle[" + std::to_string(axle) + "].", axle_fields());
    }
    return settings;
}

void bind_fields(nb::module_& module) {
    nb::class_<Field>(module, "Field", "A setting of a car, by the key and in the unit of a car file.")
        .def_ro("key", &Field::key)
        .def_ro("unit", &Field::unit)
        .def_ro("min", &Field::min)
        .def_ro("max", &Field::max)
        .def_ro("words", &Field::words)
        .def_ro("meaning", &Field::meaning)
        .def("__repr__", [](const Field& field) { return "<Field " + field.key + ">"; });
    module.def(
        "car_fields", [] { return std::vector(car_fields().begin(), car_fields().end()); },
        "Every setting of a car.");
    module.def(
        "axle_fields", [] { return std::vector(axle_fields().begin(), axle_fields().end()); },
        "Every setting of an axle. Prefix their keys with 'axle[N].'.");
}

void bind_measure(nb::module_& module) {
    nb::class_<Measurement>(module, "Measurement", "What a car did on the proving ground.")
        .def_prop_ro(
            "figures",
            [](const Measurement& measured) {
                std::map<std::string_view, Figure> figures;
                for (const Gauge& gauge : gauges()) figures[gauge.key] = gauge.read(measured);
                return figures;
            },
            "By the keys of `camber measure --json`. One that the car never gets to is None.")
        .def_prop_ro(
            "findings",
            [](const Measurement& measured) {
                std::vector<std::pair<std::string, std::string>> pairs;
                for (const auto& [problem, cure] : findings(measured)) pairs.emplace_back(problem, cure);
                return pairs;
            },
            "Each problem with the set-up and its cure, the gravest first.");
    module.def(
        "measure",
        [](const Car& car, Model model) {
            // Another thread may change the caller's car meanwhile.
            return require(without_gil([copy = car, model] { return measure(copy, model); }));
        },
        "car"_a, "model"_a = Model::full, "Drives a car through a road test's maneuvers.");
}

}  // namespace

void bind_car(nb::module_& module) {
    using Settings = nb::typed<nb::mapping, nb::str, nb::any>;
    bind_fields(module);
    nb::class_<Car>(module, "Car",
                    "Settings by the keys of a car file. One that is None is derived from the rest.")
        .def(nb::init<>())
        .def(
            "__init__",
            [](Car* self, const Settings& settings) { new (self) Car(with_settings({}, settings)); },
            "settings"_a)
        .def(
            "__getitem__",
            [](const Car& car, std::string_view key) -> nb::any {
                return nb::borrow<nb::any>(nb::cast(require(get_field(car, key))));
            },
            "key"_a)
        .def(
            "__setitem__",
            [](Car& car, std::string_view key, const FieldValue& value) {
                require(set_field(car, key, value));
            },
            "key"_a, "value"_a.none())
        .def(
            "replace", [](const Car& car, const Settings& settings) { return with_settings(car, settings); },
            "settings"_a, "A copy with some settings changed.")
        .def("settings", settings_of, "Every setting, by its dotted key.")
        .def(
            "complete", [](const Car& car) { return require(complete(car)); },
            "The car, checked, with all that was left empty worked out.")
        .def(
            "to_toml", [](const Car& car) { return to_toml(car); }, "A car file that reads back as this car.")
        .def(
            "__eq__", [](const Car& car, const Car& other) { return car == other; }, nb::is_operator(),
            nb::sig("def __eq__(self, other: object, /) -> bool"))
        .def("__repr__",
             [](const Car& car) { return nb::str("<Car {!r}, {:g} kg>").format(car.name, car.mass_kg); })
        .def("__reduce__", [](const Car& car) {
            return nb::make_tuple(nb::type<Car>(), nb::make_tuple(settings_of(car)));
        });

    module.def(
        "load_car", [](const std::filesystem::path& file) { return require(load_car(file)); },
        "file_or_name"_a, "Reads a car file or, where there is no such file, the bundled car of that name.");
    module.def(
        "parse_car", [](std::string_view text) { return require(parse_car(text)); }, "text"_a,
        "Reads the text of a car file.");
    module.def("bundled_cars", bundled_cars, "The names of the cars inside the library.");
    module.def(
        "all_models", [] { return std::vector(all_models().begin(), all_models().end()); },
        "The names of the models. Any car runs as any of them.");
    bind_measure(module);
}

}  // namespace camber::python
