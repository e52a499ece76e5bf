#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// Proof that a C struct has the layout of a C++ one, so that it can be passed through as that, uncopied.

namespace camber::c {

/// Names the C++ type that a C type stands for. A number or a pointer stands for itself.
template <class C>
struct Twin {
    static_assert(std::is_scalar_v<C>, "declare this struct with CAMBER_TWINS");
    using Cpp = C;
    static constexpr const char* name = std::is_pointer_v<C> ? "pointer" : "number";
    static bool is_sound(const C&) { return true; }
};

template <class C>
using CppOf = std::conditional_t<std::is_const_v<C>, const typename Twin<std::remove_const_t<C>>::Cpp,
                                 typename Twin<std::remove_const_t<C>>::Cpp>;

template <class C>
CppOf<C>* as_cpp(C* pointer) {
    return reinterpret_cast<CppOf<C>*>(pointer);
}

template <class C>
C* as_c(CppOf<C>* pointer) {
    return reinterpret_cast<C*>(pointer);
}

/// Whether a member of a C struct can stand for that of a C++ one.
template <class C, class Cpp>
consteval bool stands_for() {
    if constexpr (std::is_same_v<Cpp, bool>) {
        return std::is_same_v<C, std::uint8_t>;
    } else if constexpr (std::is_enum_v<Cpp>) {
        return std::is_same_v<C, std::underlying_type_t<Cpp>>;
    } else if constexpr (std::is_array_v<C>) {
        return std::is_same_v<std::array<std::remove_extent_t<C>, std::extent_v<C>>, Cpp>;
    } else {
        return std::is_same_v<CppOf<C>, Cpp>;
    }
}

/// How many values an enumeration has. CAMBER_ENUM_TWINS sets it.
template <class Enum>
inline constexpr int value_count = 0;

/// False for a value that C can hold and C++ cannot.
template <class Cpp, class C>
bool is_sound_as(const C& member) {
    if constexpr (std::is_same_v<Cpp, bool>) {
        return member <= 1;
    } else if constexpr (std::is_enum_v<Cpp>) {
        static_assert(value_count<Cpp> > 0, "declare this enumeration with CAMBER_ENUM_TWINS");
        return member >= 0 && member < value_count<Cpp>;
    } else if constexpr (std::is_class_v<C>) {
        return Twin<C>::is_sound(member);
    } else {
        return true;
    }
}

}  // namespace camber::c

// Applies a macro to each of up to 27 arguments.
#define CAMBER_EACH(apply, ...) CAMBER_SCAN(CAMBER_SCAN(CAMBER_SCAN(CAMBER_EACH_FIRST(apply, __VA_ARGS__))))
#define CAMBER_EACH_FIRST(apply, first, ...) \
    apply(first) __VA_OPT__(CAMBER_EACH_REST CAMBER_LATER(apply, __VA_ARGS__))
#define CAMBER_EACH_REST() CAMBER_EACH_FIRST
#define CAMBER_LATER ()
#define CAMBER_SCAN(...) CAMBER_SCAN_3(CAMBER_SCAN_3(CAMBER_SCAN_3(__VA_ARGS__)))
#define CAMBER_SCAN_3(...) CAMBER_SCAN_1(CAMBER_SCAN_1(__VA_ARGS__))
#define CAMBER_SCAN_1(...) __VA_ARGS__

/// Compiles only while these are as many as the struct's members. It guards a conversion written by hand.
#define CAMBER_MEMBERS(Type, ...)                                            \
    [[maybe_unused]] inline void has_only_these_members(const Type& value) { \
        [[maybe_unused]] const auto& [__VA_ARGS__] = value;                  \
    }

#define CAMBER_SAME_MEMBER(m)                                                                           \
    static_assert(offsetof(C, m) == offsetof(Cpp, m) && stands_for<decltype(C::m), decltype(Cpp::m)>(), \
                  #m " differs");
#define CAMBER_SOUND_MEMBER(m) &&is_sound_as<decltype(Cpp::m)>(value.m)

/// Compiles only while the C++ struct has just these members, and the C one has each in the same place.
#define CAMBER_TWINS(CType, CppType, ...)                                                                   \
    CAMBER_MEMBERS(CppType, __VA_ARGS__)                                                                    \
    template <>                                                                                             \
    struct Twin<CType> {                                                                                    \
        using C = CType;                                                                                    \
        using Cpp = CppType;                                                                                \
        static constexpr const char* name = #CType;                                                         \
        static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp));                              \
        CAMBER_EACH(CAMBER_SAME_MEMBER, __VA_ARGS__)                                                        \
        static bool is_sound(const C& value) { return true CAMBER_EACH(CAMBER_SOUND_MEMBER, __VA_ARGS__); } \
    }

#define CAMBER_CASE(value) case value:

/// These are all of a C++ enumeration's values, from 0 and in the order of the C constants, which end with
/// `last`. One that is left out is a warning.
#define CAMBER_ENUM_TWINS(last, Enum, ...)                                                         \
    template <>                                                                                    \
    inline constexpr int value_count<Enum> = [](Enum any) {                                        \
        using enum Enum;                                                                           \
        switch (any) { CAMBER_EACH(CAMBER_CASE, __VA_ARGS__) break; }                              \
        int count = 0;                                                                             \
        for (const Enum value : {__VA_ARGS__}) count += value == static_cast<Enum>(count) ? 1 : 0; \
        return count;                                                                              \
    }(Enum{});                                                                                     \
    static_assert(value_count<Enum> == (last) + 1)
