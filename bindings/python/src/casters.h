#pragma once

// How Camber's small types look in Python: vectors are tuples, a vehicle's id is an int, a model is its name.

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "camber/vehicle.h"

// NOLINTBEGIN(readability-identifier-naming): nanobind looks for these names.
namespace nanobind::detail {

template <class Vector, class Scalar, std::size_t Size>
struct VectorCaster {
    using Numbers = std::array<Scalar, Size>;
    static constexpr auto tuple_name = const_name("tuple[float, float") +
                                       const_name<(Size > 2)>(", float", "") +
                                       const_name<(Size > 3)>(", float", "") + const_name("]");
    NB_TYPE_CASTER(Vector, const_name("@collections.abc.Sequence[float]@") + tuple_name + const_name("@"))

    bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
        make_caster<Numbers> numbers;
        if (!numbers.from_python(source, flags, cleanup)) return false;
        value = std::bit_cast<Vector>(numbers.value);
        return true;
    }

    static handle from_cpp(const Vector& vector, rv_policy, cleanup_list*) {
        return std::apply([](auto... numbers) { return make_tuple(numbers...).release(); },
                          std::bit_cast<Numbers>(vector));
    }
};

template <class T>
struct type_caster<camber::Vector2<T>> : VectorCaster<camber::Vector2<T>, T, 2> {};
template <class T>
struct type_caster<camber::Vector3<T>> : VectorCaster<camber::Vector3<T>, T, 3> {};
template <>
struct type_caster<camber::Quat> : VectorCaster<camber::Quat, float, 4> {};

template <>
struct type_caster<camber::VehicleId> {
    NB_TYPE_CASTER(camber::VehicleId, const_name("int"))

    bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept {
        if (PyBool_Check(source.ptr())) return false;
        const object whole = steal(PyNumber_Index(source.ptr()));
        PyErr_Clear();
        std::uint64_t bits = 0;
        if (!whole.is_valid() || !try_cast(whole, bits)) return false;
        value = std::bit_cast<camber::VehicleId>(bits);
        return true;
    }

    static handle from_cpp(camber::VehicleId id, rv_policy, cleanup_list*) noexcept {
        return PyLong_FromUnsignedLongLong(std::bit_cast<std::uint64_t>(id));
    }
};

/// The models' names from that one on, as Python writes them.
template <std::size_t First = 0>
constexpr auto quoted_model_names() {
    constexpr std::string_view name = camber::model_names[First];
    descr<name.size()> text;
    std::ranges::copy(name, text.text);
    const auto quoted = const_name("'") + text + const_name("'");
    if constexpr (First + 1 == camber::model_count)
        return quoted;
    else
        return quoted + const_name(", ") + quoted_model_names<First + 1>();
}

template <>
struct type_caster<camber::Model> {
    NB_TYPE_CASTER(camber::Model, const_name("typing.Literal[") + quoted_model_names() + const_name("]"))

    bool from_python(handle source, std::uint8_t, cleanup_list*) noexcept {
        std::string_view name;
        if (!try_cast(source, name)) return false;
        const camber::Result<camber::Model> model = camber::find_model(name);
        if (model) value = *model;
        return model.ok();
    }

    static handle from_cpp(camber::Model model, rv_policy, cleanup_list*) {
        return cast(camber::model_name(model)).release();
    }
};

}  // namespace nanobind::detail
// NOLINTEND(readability-identifier-naming)
