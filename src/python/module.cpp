// The module lanelife._native itself: its errors, its constants and what describes the library.
#include <lanelife/kernels.hpp>
#include <lanelife/memory.hpp>
#include <lanelife/version.hpp>

#include "python/binding.hpp"

namespace lanelife::python {
namespace {

std::pair<std::string, std::optional<Pair>> parse_rule(const std::string& text) {
  const RuleString rule = RuleString::parse(text);
  if (!rule.bounds) return {to_string(rule), std::nullopt};
  return {to_string(rule), Pair{rule.bounds->size.height, rule.bounds->size.width}};
}

nb::list list_kernels() {
  nb::list all;
  for (const auto& [name, description, supported, reference] : kernels()) {
    all.append(nb::make_tuple(std::string(name), std::string(description), supported, reference));
  }
  return all;
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyObject* type = PyExc_ValueError;
    if (error.code() == ErrorCode::memory_limit) type = PyExc_MemoryError;
    if (error.code() == ErrorCode::io) type = PyExc_OSError;
    const auto message = nb::steal(PyUnicode_FromFormat("%s", error.what()));  // Takes bad UTF-8.
    if (!message) return;
    const bool has_errno = type == PyExc_OSError && error.system_code() != 0;
    const nb::tuple arguments =
        has_errno ? nb::make_tuple(error.system_code(), message) : nb::make_tuple(message);
    PyErr_SetObject(type, arguments.ptr());
  }
}

void define(nb::module_& module) {
  nb::set_leak_warnings(false);  // A daemon thread keeps its objects past the exit.
  nb::register_exception_translator(translate_error);

  module.attr("version") = std::string(version());
  module.attr("default_max_steps") = default_max_steps;
  module.attr("all_cores") = all_cores;
  module.attr("max_coordinate") = max_coordinate;
  module.def("memory_limit", default_memory_limit);
  module.def("parse_rule", parse_rule);
  module.def("kernels", list_kernels);
  define_boards(module);
  define_stepper(module);
  define_universe(module);
}

}  // namespace
}  // namespace lanelife::python

NB_MODULE(_native, module) { lanelife::python::define(module); }
