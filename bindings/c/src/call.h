#pragma once

#include <bit>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "handles.h"
#include "types.h"

// How a C call becomes a C++ one: each argument is checked and then seen as its C++ type, and whatever goes
// wrong becomes a status. Each kind of argument has `check`, and after that `get`.

namespace camber::c {

/// Keeps the error as this thread's last, and returns its code.
camber_status report(const Error& error);
inline camber_status report(const Status& status) { return status ? CAMBER_OK : report(status.error()); }
camber_status report_exception(const char* what) noexcept;

[[nodiscard]] Error bad_array(const char* type, const void* address, std::size_t count, std::size_t most);
[[nodiscard]] Error unsound_entry(const char* type, std::size_t index);
[[nodiscard]] Status check_axes(const EngineAxes& axes);

/// An array, which is seen as a span. It is an input if its type is const.
template <class C>
struct Many {
    C* values;
    std::size_t count;
    /// A negative count from another language arrives as a huge one.
    std::size_t most = std::numeric_limits<std::int32_t>::max();

    [[nodiscard]] Status check() const {
        using Type = Twin<std::remove_const_t<C>>;
        const bool is_aligned = reinterpret_cast<std::uintptr_t>(values) % alignof(C) == 0;
        if (count > 0 && (!values || !is_aligned || count > most))
            return bad_array(Type::name, static_cast<const void*>(values), count, most);
        if constexpr (std::is_const_v<C>) {
            for (std::size_t i = 0; i < count; ++i) {
                if (!Type::is_sound(values[i])) return unsound_entry(Type::name, i);
            }
        }
        return {};
    }
    [[nodiscard]] std::span<CppOf<C>> get() const { return {count > 0 ? as_cpp(values) : nullptr, count}; }
};
template <class C, class... Counts>
Many(C*, Counts...) -> Many<C>;

/// Any argument that is not marked. This one is a number, and the others follow.
template <class T>
struct Argument {
    T value;
    [[nodiscard]] Status check() const {
        if constexpr (std::is_class_v<T>) return value.check();
        return {};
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
    [[nodiscard]] Status check() const {
        if (Status status = Many{value, 1U}.check(); !status) return status;
        if constexpr (std::is_same_v<C, const camber_axes>) return check_axes(get());
        return {};
    }
    [[nodiscard]] CppOf<C>& get() const { return *as_cpp(value); }
};

template <>
struct Argument<const char*> {
    const char* value;
    [[nodiscard]] Status check() const {
        return value ? Status{} : Error{.message = "a name, key or text is null"};
    }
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

    Status check() const {
        const Kind* kind = &kind_of<std::remove_const_t<H>>;
        slot_ = find_handle(handle_, kind);
        if (!slot_) return bad_handle(handle_, kind);
        set_busy(true);
        return {};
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
    [[nodiscard]] Status check() const { return given_ ? argument_.check() : Status{}; }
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

/// Checks the arguments in order, and then calls `body`, which returns a Status or nothing. Unlike `call`, it
/// may be used inside a call, for what a struct points to.
template <class Body, class... Args>
Status with(const Body& body, Args... args) {
    return [&](const Argument<Args>&... arguments) -> Status {
        Status status;
        [[maybe_unused]] const auto passes = [&](const Status& checked) {
            if (!checked) status = checked;
            return checked.ok();
        };
        if (!(passes(arguments.check()) && ...)) return status;
        if constexpr (std::is_void_v<decltype(std::invoke(body, arguments.get()...))>) {
            std::invoke(body, arguments.get()...);
            return {};
        } else {
            return std::invoke(body, arguments.get()...);
        }
    }(Argument<Args>{args}...);
}

/// The whole of a C function.
template <class Body, class... Args>
camber_status call(const Body& body, Args... args) {
#ifdef __cpp_exceptions
    try {
        return report(with(body, args...));
    } catch (const std::exception& exception) {
        return report_exception(exception.what());
    } catch (...) {
        return report_exception("an exception of an unknown type");
    }
#else
    return report(with(body, args...));
#endif
}

// ---- Results

/// Where the address and the length of a list go.
template <class C>
struct List {
    const C** first;
    std::size_t* count;

    [[nodiscard]] Status check() const {
        return with([](auto&, auto&) {}, first, count);
    }
    [[nodiscard]] const List& get() const { return *this; }
};
template <class C>
List(const C**, std::size_t*) -> List<C>;

template <class C>
Status put(const List<C>& list, std::type_identity_t<std::span<const CppOf<C>>> values) {
    *list.first = as_c<const C>(values.data());
    *list.count = values.size();
    return {};
}

template <Handle H>
Status put(H*& handle, typename H::Object object) {
    return make_handle(handle, std::move(object));
}

template <class T>
Status put(T& place, const std::type_identity_t<T>& value) {
    place = value;
    return {};
}

template <class Place, class T>
Status put(Place& place, Result<T> result) {
    return result ? put(place, *std::move(result)) : result.error();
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
