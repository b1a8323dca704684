#include "arrays.hpp"
#include "gil.hpp"
#include "keywords.hpp"
#include "shared_field.hpp"
#include "vortica/vortex/cpu/simd.hpp"
#include "vortica/vortex/diagnostics.hpp"

namespace vortica::python {
namespace {

template <Real T, class Value>
using Quantity = std::vector<Value> (Field<T>::*)(typename Field<T>::Points, const Watcher&);

/// The method returns the values, and whether the fast sum gave them.
template <Real T, class Value>
void bind_quantity(py::class_<SharedField>& type, const char* name, Quantity<T, Value> quantity) {
  const auto method = [quantity](SharedField& shared, const Array<T>& array,
                                 const py::object& report) {
    const auto points = as_points(array);
    std::vector<Value> values;
    bool fast = false;
    watched(report, [&](const Watcher& watcher) {
      shared.use<T>([&](Field<T>& field) {
        values = (field.*quantity)(points, watcher);
        fast = field.used_fast_sum();
      });
    });
    return py::make_tuple(to_array(std::move(values)), fast);
  };
  type.def(name, method, py::arg("points").noconvert(), py::arg("report"));
}

template <Real T>
void bind_quantities(py::class_<SharedField>& type) {
  bind_quantity(type, "velocity", &Field<T>::velocity);
  bind_quantity(type, "velocity_gradient", &Field<T>::gradient);
  bind_quantity(type, "vorticity", &Field<T>::vorticity);
  bind_quantity(type, "q_criterion", &Field<T>::q_criterion);
  bind_quantity(type, "potential", &Field<T>::potential);
}

}  // namespace

void bind_field(py::module_& module) {
  py::class_<SharedField> field(module, "Field");
  field.def(py::init([](const py::object& segments, const py::dict& options) {
    const auto chosen = from_python<FieldOptions>(options);
    // The sums are made on first use, but a missing GPU is reported now.
    if (chosen.backend == BackendChoice::cuda) without_gil([&] { Field<float>({}, chosen); });
    return SharedField(to_segments(segments), chosen);
  }));
  field.def("options", [](const SharedField& shared) { return to_python(shared.options()); });
  field.def("segments", [](const SharedField& shared) { return to_arrays(shared.segments()); });
  bind_quantities<double>(field);
  bind_quantities<float>(field);
  module.attr("field_defaults") = to_python(FieldOptions());
  module.def("simd_target", [] { return std::string(cpu::simd_target()); });

  module.def("validate_points", [](const Array<double>& points) {
    require_each("points", as_points(points), any_value);
  });
  module.def("validate_segments", [](const py::object& from) { validate(to_segments(from)); });
  module.def("make_ring", [](const py::dict& settings) {
    return to_arrays(make_ring(from_python<RingEmitter>(settings)));
  });
  module.def("impulse",
             [](const py::object& from) { return to_python(impulse(to_segments(from))); });
  module.def("total_strength",
             [](const py::object& from) { return to_python(total_strength(to_segments(from))); });
  module.def("energy",
             [](const py::object& from, const py::dict& keywords, const py::object& report) {
               const Segments segments = to_segments(from);
               const auto options = from_python<FieldOptions>(keywords);
               return watched(report, [&](const Watcher& watcher) {
                 return energy(segments, options.tolerance, options.threads, watcher);
               });
             });
}

}  // namespace vortica::python
