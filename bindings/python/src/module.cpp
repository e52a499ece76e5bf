#include "module.h"

#include "camber/version.h"

namespace camber::python {
namespace {

struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct StaleId : Refusal {
    using Refusal::Refusal;
};

void bind_all(nb::module_& module) {
    const nb::exception<Refusal> error(module, "Error", PyExc_ValueError);
    error.attr("__doc__") = "Camber refused a call, which changed nothing.";
    const nb::exception<StaleId> stale(module, "StaleIdError", error);
    stale.attr("__doc__") = "The id is of something that was removed, or never existed.";

    module.attr("SIMULATION_VERSION") = simulation_version;
    for (const auto bind : {bind_records, bind_car, bind_ground, bind_world, bind_driver, bind_races})
        bind(module);
}

}  // namespace

void raise(const Error& error) {
    if (error.code == ErrorCode::stale_id) throw StaleId(error.message);
    throw Refusal(error.message);
}

}  // namespace camber::python

// NOLINTNEXTLINE: nanobind's macro.
NB_MODULE(_core, module) { camber::python::bind_all(module); }
