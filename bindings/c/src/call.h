#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "handles.h"
#include "types.h"

// How a C call becomes a C++ one: each argument is checked and then seen as its C++ type, and whatever goes
// wrong becomes a status. Each kind of argument has `check`, and after that `get`. An error is reported where
// it is found, so that the templates here, which every C function instantiates, pass on only its code.

namespace camber::c {

/// Keeps the error as this thread's last, and returns its code.
camber_status report(const Error& error);
camber_status report(const Status& status);
/// For one that has been reported already.
inline camber_status report(std::same_as<camber_status> auto status) { return status; }
camber_status report_exception(const char* what) noexcept;
camber_status report_array(const char* type, const void* address, std::size_t count, std::size_t most);
camber_status report_unsound(const char* type, std::size_t index);
camber_status report_handle(const void* handle, const Kind* kind);

camber_status check_axes(const EngineAxes& axes);
camber_status check_text(const char* text);

inline camber_status check_array(const char* type, const void* address, std::size_t alignment,
                                 std::size_t count, std::size_t most) {
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(address) % alignment == 0;
    if (count > 0 && (!address || !is_aligned || count > most))
        return report_array(type, address, count, most);
    return CAMBER_OK;
}

/// An array, which is seen as a span. It is an input if its type is const.
template <class C>
struct Many {
    C* values;
    std::size_t count;
    /// A negative count from another language arrives as a huge one.
    std::size_t most = std::numeric_limits<std::int32_t>::max();

    [[nodiscard]] camber_status check() const {
        using Type = Twin<std::remove_const_t<C>>;
        const camber_status status =
            check_array(Type::name, static_cast<const void*>(values), alignof(C), count, most);
        if constexpr (std::is_const_v<C>) {
            for (std::size_t i = 0; status == CAMBER_OK && i < count; ++i) {
                if (!Type::is_sound(values[i])) return report_unsound(Type::name, i);
            }
        }
        return status;
    }
    [[nodiscard]] std::span<CppOf<C>> get() const { return {count > 0 ? as_cpp(values) : nullptr, count}; }
};
template <class C, class... Counts>
Many(C*, Counts...) -> Many<C>;

/// Any argument that is not marked. This one is a number, and the others follow.
template <class T>
struct Argument {
    T value;
    [[nodiscard]] camber_status check() const {
        if constexpr (std::is_class_v<T>) return value.check();
        return CAMBER_OK;
    }
    [[nodiscard]] decltype(auto) get() const {
        if constexpr (std::is_class_v<T>) {
            return value.get();
        } else {
            return value;
        }
    }
};

/// One struct or number by its address, which is seen as a reference.
template <class C>
struct Argument<C*> {
    C* value;
    [[nodiscard]] camber_status check() const {
        const camber_status status = Many{value, 1U}.check();
        if constexpr (std::is_same_v<C, const camber_axes>) {
            if (status == CAMBER_OK) return check_axes(get());
        }
        return status;
    }
    [[nodiscard]] CppOf<C>& get() const { return *as_cpp(value); }
};

template <>
struct Argument<const char*> {
    const char* value;
    [[nodiscard]] camber_status check() const { return check_text(value); }
    [[nodiscard]] std::string_view get() const { return value; }
};

template <class T>
concept Handle = requires { typename T::Object; };

/// Seen as its object. One that is not const is busy until the call ends.
template <Handle H>
struct Argument<H*> {
    explicit Argument(H* handle) : handle_(handle) {}
    Argument(const Argument&) = delete;
    Argument& operator=(const Argument&) = delete;
    ~Argument() { set_busy(false); }

    camber_status check() const {
        const Kind* kind = &kind_of<std::remove_const_t<H>>;
        slot_ = find_handle(handle_, kind);
        if (!slot_) return report_handle(handle_, kind);
        set_busy(true);
        return CAMBER_OK;
    }
    [[nodiscard]] auto& get() const {
        using Object = std::conditional_t<std::is_const_v<H>, const typename H::Object, typename H::Object>;
        return *static_cast<Object*>(slot_->object);
    }

private:
    void set_busy(bool busy) const {
        if (!std::is_const_v<H> && slot_) slot_->busy.store(busy, std::memory_order_relaxed);
    }

    H* handle_;
    mutable Slot* slot_ = nullptr;
};

/// Marks an address or a handle that may be null. It is seen as a pointer.
template <class T>
struct Maybe {
    T* value;
};
template <class T>
Maybe(T*) -> Maybe<T>;

template <class T>
struct Argument<Maybe<T>> {
    explicit Argument(Maybe<T> maybe) : given_(maybe.value != nullptr), argument_{maybe.value} {}
    [[nodiscard]] camber_status check() const { return given_ ? argument_.check() : CAMBER_OK; }
    [[nodiscard]] auto* get() const { return given_ ? &argument_.get() : nullptr; }

private:
    bool given_;
    Argument<T*> argument_;
};

template <class T>
T or_default(const T* value, const T& otherwise = {}) {
    return value ? *value : otherwise;
}

template <class T>
std::optional<T> to_optional(const T* value) {
    return value ? std::optional(*value) : std::nullopt;
}

template <class Body, class... Args>
camber_status check_and_call(const Body& body, const Argument<Args>&... arguments) {
    camber_status status = CAMBER_OK;
    ((status = status == CAMBER_OK ? arguments.check() : status), ...);
    if (status != CAMBER_OK) return status;
    if constexpr (std::is_void_v<decltype(std::invoke(body, arguments.get()...))>) {
        std::invoke(body, arguments.get()...);
        return CAMBER_OK;
    } else {
        return report(std::invoke(body, arguments.get()...));
    }
}

/// The whole of a C function. Checks the arguments in order, and then calls `body`, which returns a status
/// of either language, or nothing. A body may use it in turn, for what a struct points to.
template <class Body, class... Args>
camber_status call(const Body& body, Args... args) {
#ifdef __cpp_exceptions
    try {
        return check_and_call(body, Argument<Args>{args}...);
    } catch (const std::exception& exception) {
        return report_exception(exception.what());
    } catch (...) {
        return report_exception("an exception of an unknown type");
    }
#else
    return check_and_call(body, Argument<Args>{args}...);
#endif
}

// ---- Results

/// Where the address and the length of a list go.
template <class C>
struct List {
    const C** first;
    std::size_t* count;

    [[nodiscard]] camber_status check() const {
        return call([](auto&, auto&) {}, first, count);
    }
    [[nodiscard]] const List& get() const { return *this; }
};
template <class C>
List(const C**, std::size_t*) -> List<C>;

template <class C>
camber_status put(const List<C>& list, std::type_identity_t<std::span<const CppOf<C>>> values) {
    *list.first = as_c<const C>(values.data());
    *list.count = values.size();
    return CAMBER_OK;
}

template <Handle H>
camber_status put(H*& handle, typename H::Object object) {
    auto owned = std::make_unique<typename H::Object>(std::move(object));
    const Result<void*> added = add_handle(kind_of<H>, owned.get());
    if (!added) return report(added.error());
    std::ignore = owned.release();
    handle = static_cast<H*>(*added);
    return CAMBER_OK;
}

template <class T>
camber_status put(T& place, const std::type_identity_t<T>& value) {
    place = value;
    return CAMBER_OK;
}

template <class Place, class T>
camber_status put(Place& place, Result<T> result) {
    return result ? put(place, *std::move(result)) : report(result.error());
}

/// The whole of a C function whose `body` returns a value or a Result, which goes to `out`.
template <class Out, class Body, class... Args>
camber_status produce(Out out, const Body& body, Args... args) {
    return call([&](auto& place, auto&&... values) { return put(place, std::invoke(body, values...)); }, out,
                args...);
}

template <class C>
camber_status produce_default(C* out) {
    return produce(out, [] { return CppOf<C>{}; });
}

/// Sets each output to what `convert` makes of its input.
template <class In, class Out, class Convert>
void convert_each(std::span<In> inputs, std::span<Out> outputs, const Convert& convert) {
    for (std::size_t i = 0; i < inputs.size(); ++i) outputs[i] = convert(inputs[i]);
}

template <class In, class Convert>
auto converted(std::span<In> inputs, const Convert& convert) {
    std::vector<decltype(convert(inputs[0]))> outputs(inputs.size());
    convert_each(inputs, std::span(outputs), convert);
    return outputs;
}

/// Names, as C wants them.
class Names {
public:
    explicit Names(std::span<const std::string_view> names);
    Names(Names&&) = default;
    [[nodiscard]] std::span<const char* const> list() const { return pointers_; }

private:
    std::vector<std::string> names_;
    std::vector<const char*> pointers_;
};

inline std::span<const std::uint8_t> as_c_bytes(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

/// What `camber_ground_at` and `camber_world_ground_at` share.
template <class Source, class Sample>
camber_status sample_ground(const Source* source, Sample sample, const camber_point2* places_m,
                            const double* below_m, std::size_t count, camber_ground_sample* samples) {
    return call(
        [&](const auto& object, auto places, auto below, auto found) {
            for (std::size_t i = 0; i < count; ++i)
                found[i] =
                    (object.*sample)(places[i], below.empty() ? std::nullopt : std::optional(below[i]));
        },
        source, Many{places_m, count}, Many{below_m, below_m ? count : 0}, Many{samples, count});
}

}  // namespace camber::c
