#include "records.h"

namespace camber::python {
namespace {

nb::dict members_of(nb::handle record) {
    nb::dict members;
    for (const nb::handle name : record.attr("__match_args__")) members[name] = record.attr(name);
    return members;
}

nb::tuple values_of(nb::handle record) { return nb::tuple(members_of(record).values()); }

nb::str text_of(nb::handle record) {
    nb::list parts;
    for (const auto [name, value] : members_of(record)) parts.append(nb::str("{}={!r}").format(name, value));
    return nb::str("{}({})").format(record.type().attr("__name__"), nb::str(", ").attr("join")(parts));
}

void add_method(nb::handle type, const char* name, auto function, const auto&... extras) {
    nb::cpp_function_def(function, nb::scope(type), nb::name(name), nb::is_method(), extras...);
}

}  // namespace

void add_record_methods(nb::handle type, const nb::tuple& names) {
    type.attr("__match_args__") = names;
    add_method(type, "__repr__", [](nb::handle self) { return text_of(self); });
    add_method(type, "__eq__", [](nb::handle self, nb::handle other) {
        return self.type().is(other.type()) && values_of(self).equal(values_of(other));
    });
    add_method(type, "__hash__", [](nb::handle self) { return nb::hash(values_of(self)); });
    add_method(type, "__reduce__",
               [](nb::handle self) { return nb::make_tuple(self.type(), values_of(self)); });
    add_method(
        type, "replace",
        [](nb::handle self, const nb::kwargs& changes) {
            nb::dict members = members_of(self);
            members.update(changes);
            return self.type()(**members);
        },
        nb::sig("def replace(self, **changes: object) -> typing.Self"), "A copy with some members changed.");
}

void add_array_methods(nb::handle type, const nb::tuple& formats, const nb::tuple& offsets,
                       std::size_t size) {
    using namespace nb::literals;
    nb::dict layout;
    layout["names"] = type.attr("__match_args__");
    layout["formats"] = formats;
    layout["offsets"] = offsets;
    layout["itemsize"] = size;
    nb::dict metadata;
    metadata["name"] = nb::str("camber.{}.dtype").format(type.attr("__name__"));
    type.attr("dtype") = numpy("dtype")(layout, "metadata"_a = metadata);

    add_method(
        type, "array",
        [type](nb::handle self, std::size_t count) {
            if (!nb::isinstance(self, type) || !nb::inst_ready(self)) throw nb::type_error("not a record");
            const nb::object dtype = type.attr("dtype");
            const nb::bytes item(nb::inst_ptr<void>(self), nb::type_size(type));
            return nb::borrow<Array>(numpy("frombuffer")(item, dtype).attr("repeat")(count));
        },
        "count"_a, "A structured array of so many copies, for bulk calls.");
}

}  // namespace camber::python
