#pragma once

// NumPy arrays as spans. Nothing here converts or copies: an array fits as it is, or is refused.

#include <optional>
#include <span>
#include <type_traits>

#include "casters.h"

namespace camber::python {

namespace nb = nanobind;

nb::object numpy(const char* name);
bool is_array(nb::handle object);

// NOLINTBEGIN: nanobind's macro.
class Array : public nb::object {
    NB_OBJECT_DEFAULT(Array, nb::object, "numpy.typing.NDArray[typing.Any]", is_array)
};
// NOLINTEND

template <class T>
concept Vector = requires(T vector) { vector.x; };

/// Of one T. A vector's has a shape, which NumPy turns into the last axis of an array.
template <class T>
nb::object dtype_of() {
    if constexpr (std::is_same_v<T, VehicleId>) {
        return dtype_of<std::uint64_t>();
    } else if constexpr (std::is_enum_v<T>) {
        return dtype_of<std::underlying_type_t<T>>();
    } else if constexpr (Vector<T>) {
        return numpy("dtype")(
            nb::make_tuple(dtype_of<decltype(T::x)>(), nb::make_tuple(sizeof(T) / sizeof(T::x))));
    } else if constexpr (std::is_arithmetic_v<T>) {
        constexpr char whole = std::is_signed_v<T> ? 'i' : 'u';
        constexpr char number = std::is_floating_point_v<T> ? 'f' : whole;
        constexpr std::array code{std::is_same_v<T, bool> ? 'b' : number, char{'0' + sizeof(T)}, '\0'};
        return numpy("dtype")(code.data());
    } else {
        return nb::type<T>().attr("dtype");
    }
}

/// The memory of an array, held in place. Errors call it `name`.
class Buffer {
public:
    struct Needs {
        nb::object dtype;
        std::size_t axes;
        std::size_t alignment;
        bool writable;
    };

    Buffer(const Array& array, const char* name, const Needs& needs);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    [[nodiscard]] void* memory() const { return view_.buf; }
    [[nodiscard]] std::size_t size_bytes() const { return static_cast<std::size_t>(view_.len); }
    [[nodiscard]] std::size_t extent(std::size_t axis) const {
        return static_cast<std::size_t>(view_.shape[axis]);
    }
    [[nodiscard]] bool overlaps(const Buffer& other) const;

private:
    Py_buffer view_{};
};

/// An array of T, which may be const, along as many axes as given. It converts to a span.
template <class T>
class Items : public Buffer {
public:
    Items(const Array& array, const char* name, std::size_t axes = 1)
        : Buffer(array, name, {dtype_of<std::remove_const_t<T>>(), axes, alignof(T), !std::is_const_v<T>}) {}

    [[nodiscard]] std::size_t size() const { return size_bytes() / sizeof(T); }
    [[nodiscard]] T* begin() const { return static_cast<T*>(memory()); }
    [[nodiscard]] T* end() const { return begin() + size(); }
    [[nodiscard]] std::vector<std::remove_const_t<T>> to_vector() const { return {begin(), end()}; }
};

template <class T>
Array new_array(auto... extents) {
    return nb::borrow<Array>(numpy("zeros")(nb::make_tuple(extents...), dtype_of<T>()));
}

/// The caller's array to write into, or else a new one.
template <class T>
Array output(const std::optional<Array>& out, std::size_t count) {
    return out ? *out : new_array<T>(count);
}

template <class T>
Array to_array(std::span<const T> items) {
    Array array = new_array<T>(items.size());
    std::copy(items.begin(), items.end(), Items<T>(array, "array").begin());
    return array;
}

inline nb::bytes to_python(std::span<const std::byte> bytes) { return nb::bytes(bytes.data(), bytes.size()); }

inline std::span<const std::byte> span_of(const nb::bytes& bytes) {
    return {static_cast<const std::byte*>(bytes.data()), bytes.size()};
}

}  // namespace camber::python
