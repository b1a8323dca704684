#pragma once

// vortica._core, the private half of the package. The Python half gives it names, types and docs.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

namespace vortica::python {

namespace py = pybind11;

void bind_scene(py::module_& module);
void bind_field(py::module_& module);
void bind_simulation(py::module_& module);
void bind_grid(py::module_& module);
void bind_gpu_array(py::module_& module);
void bind_exports(py::module_& module);
void bind_rendering(py::module_& module);

}  // namespace vortica::python
