#include "module.hpp"

#include "vortica/core/error.hpp"

namespace vortica::python {
namespace {

py::object make_error(const char* type, const std::exception& error) {
  // A message may quote a path or a line that is not UTF-8.
  const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "backslashreplace");
  return py::module_::import("vortica.errors").attr(type)(message);
}

void translate(std::exception_ptr thrown) {
  py::object raised;
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const SettingError& error) {
    raised = make_error("SettingError", error);
    raised.attr("key") = error.key();
  } catch (const InputError& error) {
    raised = make_error("InputError", error);
  } catch (const RunError& error) {
    raised = make_error("RunError", error);
  }
  py::set_error(py::type::handle_of(raised), raised);
}

}  // namespace
}  // namespace vortica::python

PYBIND11_MODULE(_core, module) {
  using namespace vortica::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = VORTICA_VERSION;
  bind_scene(module);
  bind_field(module);
  bind_simulation(module);
  bind_grid(module);
  bind_gpu_array(module);
  bind_exports(module);
  bind_rendering(module);
}
