#include "camber/fields.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

#include "base/message.h"
#include "car/setting.h"
#include "math/float_mode.h"

namespace camber {
namespace {

std::string key_of(std::string_view table, const Setting& setting) {
    return std::string(table).append(table.empty() ? "" : ".").append(setting.name);
}

template <class Owner>
std::vector<Field> list_fields() {
    std::vector<Field> fields;
    Owner owner;
    visit_tables(owner, [&](std::string_view table, std::span<const Setting> settings) {
        for (const Setting& setting : settings) fields.push_back(field_of(setting, key_of(table, setting)));
    });
    return fields;
}

/// A key, less any "axle[N]." before it.
struct Address {
    std::optional<std::size_t> axle;
    std::string_view key;
};

Address address_of(std::string_view key) {
    constexpr std::string_view opening = "axle[";
    const std::size_t closing = key.find("].");
    if (!key.starts_with(opening) || closing == std::string_view::npos) return {std::nullopt, key};
    std::size_t axle = 0;
    const auto [end, error] = std::from_chars(&key[opening.size()], &key[closing], axle);
    if (error != std::errc() || end != &key[closing]) return {std::nullopt, key};
    return {axle, key.substr(closing + 2)};
}

template <class Owner>
Result<Setting> find_setting(Owner& owner, std::string_view full_key, const Address& address) {
    std::optional<Setting> found;
    visit_tables(owner, [&](std::string_view table, std::span<const Setting> settings) {
        if (!address.key.starts_with(table)) return;
        for (const Setting& setting : settings) {
            if (key_of(table, setting) == address.key) found = setting;
        }
    });
    if (found) return *found;

    // A key under the wrong table is nearer to itself than to any neighbor.
    const auto name_of = [](std::string_view key) { return key.substr(key.rfind('.') + 1); };
    const auto without_unit = [](std::string_view key) { return key.substr(0, key.rfind('_')); };
    std::vector<std::string_view> keys;
    std::vector<std::string_view> namesakes;
    std::vector<std::string_view> in_other_units;
    for (const Field& field : address.axle ? axle_fields() : car_fields()) {
        keys.emplace_back(field.key);
        if (name_of(field.key) == name_of(address.key)) namesakes.emplace_back(field.key);
        if (!field.unit.empty() && without_unit(field.key) == without_unit(address.key))
            in_other_units.emplace_back(field.key);
    }
    if (!in_other_units.empty()) {
        return car_error(std::string(full_key), "is not a setting; did you mean " +
                                                    alternatives(in_other_units) +
                                                    "? Give the figure in the unit that the name ends with");
    }
    const std::string nearest(nearest_word(address.key, namesakes.empty() ? keys : namesakes));
    return car_error(std::string(full_key), "is not a setting; did you mean " + nearest + "?");
}

template <class Owner>
Status check_owner(Owner& owner, const std::string& prefix) {
    Status status;
    visit_tables(owner, [&](std::string_view table, std::span<const Setting> settings) {
        for (const Setting& setting : settings) {
            if (!status) return;
            const std::string complaint = complaint_about(setting);
            if (!complaint.empty()) status = car_error(prefix + key_of(table, setting), complaint);
        }
    });
    return status;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 0; i < a.size(); ++i) {
        std::size_t diagonal = std::exchange(row[0], i + 1);
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t swap = diagonal + (same_ignoring_case(a.substr(i, 1), b.substr(j, 1)) ? 0 : 2);
            diagonal = std::exchange(row[j + 1], std::min({swap, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

/// The tables point at members in order to write them too; those who hold a const car only read.
Car& for_reading(const Car& car) { return const_cast<Car&>(car); }

}  // namespace

std::span<const Field> car_fields() {
    static const std::vector<Field> fields = list_fields<Car>();
    return fields;
}

std::span<const Field> axle_fields() {
    static const std::vector<Field> fields = list_fields<Axle>();
    return fields;
}

Result<FieldValue> get_field(const Car& car, std::string_view key) {
    const StandardFloatMode float_mode;
    const Address address = address_of(key);
    Axle axle = address.axle && *address.axle < car.axles.size() ? car.axles[*address.axle] : Axle{};
    const Result<Setting> setting =
        address.axle ? find_setting(axle, key, address) : find_setting(for_reading(car), key, address);
    if (!setting) return setting.error();
    return value_of(*setting);
}

Status set_field(Car& car, std::string_view key, const FieldValue& value) {
    const StandardFloatMode float_mode;
    const Address address = address_of(key);
    if (address.axle && *address.axle >= max_axles) {
        return car_error(std::string(key), "is past the limit of " + text(max_axles) + " axles");
    }
    Axle axle = address.axle && *address.axle < car.axles.size() ? car.axles[*address.axle] : Axle{};
    const Result<Setting> setting =
        address.axle ? find_setting(axle, key, address) : find_setting(car, key, address);
    if (!setting) return setting.error();
    if (const std::string complaint = complaint_about(*setting, value); !complaint.empty()) {
        return car_error(std::string(key), complaint);
    }
    assign(*setting, value);
    if (address.axle) {
        car.axles.resize(std::max(car.axles.size(), *address.axle + 1));
        car.axles[*address.axle] = std::move(axle);
    }
    return {};
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t enough_letters = 100;
    if (candidates.empty()) return {};
    return std::ranges::min(candidates, {}, [&](std::string_view candidate) {
        return edit_distance(word.substr(0, enough_letters), candidate);
    });
}

Status check_settings(const Car& car) {
    if (car.axles.size() == 1 || car.axles.size() > max_axles) {
        return car_error("axle", "is given " + std::to_string(car.axles.size()) +
                                     " times; list every axle, from 2 to " + text(max_axles) + ", or none");
    }
    Status status = check_owner(for_reading(car), "");
    for (std::size_t a = 0; status && a < car.axles.size(); ++a) {
        status = check_owner(for_reading(car).axles[a], axle_prefix(a));
    }
    return status;
}

std::string axle_prefix(std::size_t axle) { return "axle[" + std::to_string(axle) + "]."; }

Error car_error(std::string key, const std::string& complaint) {
    std::string message = key + " " + complaint;
    return {ErrorCode::invalid_car, std::move(message), std::move(key)};
}

}  // namespace camber
