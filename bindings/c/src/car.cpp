#include "call.h"

using namespace camber;
using namespace camber::c;

namespace {

/// A field table, as C wants it.
class FieldTable {
public:
    explicit FieldTable(std::span<const Field> fields) {
        texts_.reserve(fields.size());
        for (const Field& field : fields) {
            const Texts& texts = texts_.emplace_back(Texts{Names(field.words), std::string(field.meaning)});
            fields_.push_back({.min = field.min,
                               .max = field.max,
                               .kind = static_cast<camber_field_kind>(field.kind),
                               .word_count = static_cast<std::uint32_t>(field.words.size()),
                               .words = texts.words.list().data(),
                               .key = field.key.c_str(),
                               .unit = field.unit.c_str(),
                               .meaning = texts.meaning.c_str()});
        }
    }
    [[nodiscard]] std::span<const camber_field> list() const { return fields_; }

private:
    struct Texts {
        Names words;
        std::string meaning;
    };
    std::vector<Texts> texts_;
    std::vector<camber_field> fields_;
};

/// The result points into the value.
camber_value to_c(const FieldValue& value) {
    camber_value out{};
    out.kind = static_cast<camber_value_kind>(value.index());
    if (const auto* number = std::get_if<CAMBER_VALUE_NUMBER>(&value)) out.number = *number;
    if (const auto* flag = std::get_if<CAMBER_VALUE_FLAG>(&value)) out.number = *flag ? 1 : 0;
    if (const auto* text = std::get_if<CAMBER_VALUE_TEXT>(&value)) out.text = text->c_str();
    if (const auto* numbers = std::get_if<CAMBER_VALUE_NUMBERS>(&value)) {
        out.count = static_cast<std::uint32_t>(numbers->size());
        out.numbers = numbers->data();
    }
    if (const auto* points = std::get_if<CAMBER_VALUE_POINTS>(&value)) {
        out.count = static_cast<std::uint32_t>(points->size());
        out.numbers = reinterpret_cast<const double*>(points->data());
    }
    return out;
}

camber_status set_value(Car& car, std::string_view key, const camber_value& value) {
    constexpr std::size_t longest_list = 1'000'000;
    const auto set_text = [&](std::string_view text) { return set_field(car, key, std::string(text)); };
    const auto set_list = [&](auto list) {
        return set_field(car, key, std::vector(list.begin(), list.end()));
    };
    switch (value.kind) {
        case CAMBER_VALUE_NUMBER:
            return report(set_field(car, key, value.number));
        case CAMBER_VALUE_FLAG:
            return report(set_field(car, key, value.number != 0));
        case CAMBER_VALUE_TEXT:
            return call(set_text, value.text);
        case CAMBER_VALUE_NUMBERS:
            return call(set_list, Many{value.numbers, value.count, longest_list});
        case CAMBER_VALUE_POINTS:
            return call(set_list, Many{reinterpret_cast<const camber_point2*>(value.numbers), value.count,
                                       longest_list});
        default:
            return report(set_field(car, key, {}));
    }
}

}  // namespace

camber_status camber_model_names(const char* const** names, size_t* count) {
    return produce(List{names, count}, [] {
        static const Names all(converted(all_models(), model_name));
        return all.list();
    });
}

camber_status camber_find_model(const char* name, camber_model* model) {
    return produce(
        model,
        [](std::string_view text) -> Result<camber_model> {
            const Result<Model> found = find_model(text);
            if (!found) return found.error();
            return static_cast<camber_model>(*found);
        },
        name);
}

camber_status camber_car_create(camber_car** car) {
    return produce(car, [] { return Car{}; });
}

camber_status camber_car_complete(const camber_car* car, camber_car** completed) {
    return produce(completed, complete, car);
}

camber_status camber_car_axle_count(const camber_car* car, size_t* count) {
    return produce(count, [](const Car& object) { return object.axles.size(); }, car);
}

camber_status camber_car_fields(const camber_field** fields, size_t* count) {
    return produce(List{fields, count}, [] {
        static const FieldTable table(car_fields());
        return table.list();
    });
}

camber_status camber_axle_fields(const camber_field** fields, size_t* count) {
    return produce(List{fields, count}, [] {
        static const FieldTable table(axle_fields());
        return table.list();
    });
}

camber_status camber_car_get(const camber_car* car, const char* key, camber_value* value) {
    const auto get = [](const Car& object, std::string_view name) -> Result<camber_value> {
        Result<FieldValue> found = get_field(object, name);
        if (!found) return found.error();
        thread_local FieldValue lent;
        lent = *std::move(found);
        return to_c(lent);
    };
    return produce(value, get, car, key);
}

camber_status camber_car_set(camber_car* car, const char* key, const camber_value* value) {
    return call(set_value, car, key, value);
}

camber_status camber_car_set_number(camber_car* car, const char* key, double number) {
    return call(set_field, car, key, number);
}

camber_status camber_car_set_text(camber_car* car, const char* key, const char* text) {
    const camber_value value{
        .kind = CAMBER_VALUE_TEXT, .count = 0, .number = 0, .text = text, .numbers = nullptr};
    return camber_car_set(car, key, &value);
}
