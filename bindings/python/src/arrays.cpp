#include "arrays.h"

namespace camber::python {
namespace {

void check_dtype(const Array& array, const char* name, nb::handle wanted) {
    const nb::object dtype = array.attr("dtype");
    if (dtype.is(wanted) || dtype.equal(wanted)) return;
    const nb::object record = wanted.attr("metadata");
    const nb::object label = record.is_none() ? nb::borrow(wanted) : record["name"];
    throw nb::type_error(nb::str("{} has dtype {}; it must be {}. Camber never copies an array to convert it")
                             .format(name, dtype, label)
                             .c_str());
}

void check_shape(const Array& array, const char* name, std::size_t axes, const nb::tuple& item_shape) {
    const auto shape = nb::cast<nb::tuple>(array.attr("shape"));
    const bool has_columns = !item_shape.empty();
    if (shape.size() == axes + item_shape.size() && (!has_columns || shape[axes].equal(item_shape[0])))
        return;
    nb::str wanted("(n,)");
    if (has_columns) wanted = nb::str("(n, {})").format(item_shape[0]);
    if (axes > 1) wanted = nb::str("{}-dimensional").format(axes);
    throw nb::value_error(nb::str("{} has shape {}; it must be {}").format(name, shape, wanted).c_str());
}

}  // namespace

nb::object numpy(const char* name) {
    // Importing what is already there takes several times as long as this.
    const nb::handle loaded = PyDict_GetItemString(PyImport_GetModuleDict(), "numpy");
    return loaded.is_valid() ? nb::getattr(loaded, name) : nb::getattr(nb::module_::import_("numpy"), name);
}

bool is_array(nb::handle object) { return nb::isinstance(object, numpy("ndarray")); }

Buffer::Buffer(const Array& array, const char* name, const Needs& needs) {
    check_dtype(array, name, needs.dtype.attr("base"));
    check_shape(array, name, needs.axes, nb::cast<nb::tuple>(needs.dtype.attr("shape")));
    if (PyObject_GetBuffer(array.ptr(), &view_, PyBUF_STRIDES) != 0) throw nb::python_error();

    const char* fault = nullptr;
    if (PyBuffer_IsContiguous(&view_, 'C') == 0) {
        fault = "{} has gaps or is out of order in memory; pass numpy.ascontiguousarray of it";
    } else if (reinterpret_cast<std::uintptr_t>(view_.buf) % needs.alignment != 0) {
        fault = "{} is not aligned in memory; pass a copy of it";
    } else if (needs.writable && view_.readonly != 0) {
        fault = "{} is read-only; pass an array that can be written";
    }
    if (fault == nullptr) return;
    PyBuffer_Release(&view_);
    throw nb::value_error(nb::str(fault).format(name).c_str());
}

bool Buffer::overlaps(const Buffer& other) const {
    const auto start = reinterpret_cast<std::uintptr_t>(memory());
    const auto other_start = reinterpret_cast<std::uintptr_t>(other.memory());
    return start < other_start + other.size_bytes() && other_start < start + size_bytes();
}

}  // namespace camber::python
