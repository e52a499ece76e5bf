#pragma once

// Plain structs as frozen Python classes. One list of members gives the constructor with its C++ defaults,
// the attributes, equality, pickling and the NumPy dtype.

#include "arrays.h"

namespace camber::python {

template <class T, class Value>
struct Member {
    const char* name;
    Value T::* pointer;
};

/// For where `T` names the struct.
#define MEMBER(name) \
    Member<T, decltype(T::name)> { #name, &T::name }

/// Adds what needs only the members' names.
void add_record_methods(nb::handle type, const nb::tuple& names);

/// Adds `dtype` and `array`.
void add_array_methods(nb::handle type, const nb::tuple& formats, const nb::tuple& offsets, std::size_t size);

template <class T, class Value>
void add_getter(nb::class_<T>& type, Member<T, Value> member) {
    type.def_prop_ro(member.name, [pointer = member.pointer](const T& self) { return self.*pointer; });
}

template <class T, class... Values>
nb::class_<T> add_record(nb::module_& module, const char* name, const char* doc,
                         Member<T, Values>... members) {
    nb::class_<T> type(module, name, doc);
    const T defaults{};
    type.def(
        "__init__",
        [... pointers = members.pointer](T* self, const Values&... values) {
            new (self) T{};
            ((self->*pointers = values), ...);
        },
        (nb::arg(members.name) = Values(defaults.*members.pointer))...);
    (add_getter(type, members), ...);
    add_record_methods(type, nb::make_tuple(members.name...));
    return type;
}

/// A record that also has a structured dtype with the very layout of the struct, for bulk calls.
template <class T, class... Values>
void add_array_record(nb::module_& module, const char* name, const char* doc, Member<T, Values>... members) {
    static_assert(std::is_trivially_copyable_v<T>);
    const T sample{};
    const auto offset_of = [&](const void* member) {
        return static_cast<const char*>(member) - reinterpret_cast<const char*>(&sample);
    };
    const nb::class_<T> type = add_record(module, name, doc, members...);
    add_array_methods(type, nb::make_tuple(dtype_of<Values>()...),
                      nb::make_tuple(offset_of(&(sample.*members.pointer))...), sizeof(T));
}

}  // namespace camber::python
