#pragma once

#include <cstddef>
#include <type_traits>

// The members of a plain struct, without a list of them that could fall out of date.

namespace camber {

struct AnyMember {
    template <class T>
    operator T() const;
};

/// The most initializers that the struct takes.
template <class Struct, class... Counted>
consteval std::size_t member_count() {
    if constexpr (requires { Struct{Counted{}..., AnyMember{}}; }) {
        return member_count<Struct, Counted..., AnyMember>();
    } else {
        return sizeof...(Counted);
    }
}

/// Calls `visit` once, with all the members in order.
template <class Struct, class Visit>
void visit_members(Struct& value, Visit visit) {
    constexpr std::size_t count = member_count<std::remove_const_t<Struct>>();
    if constexpr (count == 2) {
        auto& [a, b] = value;
        visit(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = value;
        visit(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = value;
        visit(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = value;
        visit(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = value;
        visit(a, b, c, d, e, f);
    } else {
        auto& [a, b, c, d, e, f, g] = value;
        visit(a, b, c, d, e, f, g);
    }
}

}  // namespace camber
