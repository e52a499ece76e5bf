#include "camber/model.h"

#include <array>
#include <string>
#include <utility>

#include "base/message.h"
#include "models/rules.h"

namespace camber {
namespace {

template <std::size_t... index>
constexpr auto list_models(std::index_sequence<index...> /*indices*/) {
    return std::pair{std::array{static_cast<Model>(index)...},
                     std::array{&rules<static_cast<Model>(index)>...}};
}

constexpr auto models = list_models(std::make_index_sequence<model_count>());

}  // namespace

const Rules& rules_of(Model model) { return models.second[static_cast<std::size_t>(model)](); }

std::span<const Model> all_models() { return models.first; }
std::string_view model_name(Model model) { return model_names[static_cast<std::size_t>(model)]; }
bool is_flat(Model model) { return rules_of(model).traits.flat; }
bool is_car(Model model) { return rules_of(model).traits.car; }

Result<Model> find_model(std::string_view name) {
    for (const Model model : all_models()) {
        if (same_ignoring_case(model_name(model), name)) return model;
    }
    return Error{.message = "there is no model named \"" + std::string(name) + "\"; use " +
                            alternatives(model_names)};
}

}  // namespace camber
