#include "keywords.hpp"
#include "vortica/io/mesh_file.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/vortex/sample_grid.hpp"

namespace vortica::python {
namespace {

/// Validates a dataclass, and returns its settings in their plain forms.
template <class Settings>
py::object settle(const py::object& from) {
  const auto settings = from_python<Settings>(from);
  if constexpr (requires { validate(settings); }) {
    validate(settings);
  } else {
    check_ranges(settings);
  }
  return to_python(settings);
}

/// Those of every shape.
template <class Shaped>
py::object shaped_defaults() {
  using AnyShape = decltype(Shaped::shape);
  py::object all = py::dict();
  for (std::size_t i = 0; i < names_of(AnyShape()).size(); ++i)
    all |= to_python(Shaped{.shape = static_cast<AnyShape>(i)});
  return all | to_python(Shaped());
}

template <class Shaped>
py::set keys_of(const py::object& shape) {
  return to_python(Shaped{.shape = from_python<decltype(Shaped::shape)>(shape, "shape")});
}

AnyScene to_scene(const py::object& from) {
  return py::hasattr(from, "cells") ? AnyScene(from_python<GridScene>(from))
                                    : from_python<Scene>(from);
}

py::object to_keywords(const AnyScene& scene) {
  return std::visit([](const auto& chosen) { return to_python(chosen); }, scene);
}

}  // namespace

void bind_scene(py::module_& module) {
  module.attr("scene_defaults") = to_python(Scene());
  module.attr("ring_defaults") = to_python(RingEmitter());
  module.attr("tracer_defaults") = shaped_defaults<TracerEmitter>();
  module.attr("solid_defaults") = shaped_defaults<Solid>();
  module.attr("fire_defaults") = to_python(Fire());
  module.attr("kind_defaults") = to_python(TracerKind());
  module.attr("grid_defaults") = to_python(GridScene());
  module.attr("explosion_defaults") = to_python(Explosion());
  module.def("settle_grid_scene", settle<GridScene>);
  module.def("settle_grid_side", settle<GridSide>);
  module.def("settle_grid_source", settle<GridSource>);
  module.def("settle_grid_solid", settle<GridSolid>);
  module.def("settle_explosion", settle<Explosion>);
  module.def("settle_scene", settle<Scene>);
  module.def("settle_ring_emitter", settle<RingEmitter>);
  module.def("settle_tracer_emitter", settle<TracerEmitter>);
  module.def("settle_fire", settle<Fire>);
  module.def("settle_solid", settle<Solid>);
  module.def("solid_keys", keys_of<Solid>);
  module.def("tracer_emitter_keys", keys_of<TracerEmitter>);
  module.def("settle_tracer_kind", settle<TracerKind>);
  module.def("settle_sample_grid", settle<SampleGrid>);
  module.def("sample_grid_counts", [](const py::object& grid) {
    return to_python(from_python<SampleGrid>(grid).counts().cast<int>().eval());
  });

  module.def("bundled_scenes", [] {
    py::dict texts;
    for (const BundledScene& scene : bundled_scenes()) texts[py::str(scene.name)] = scene.toml;
    return texts;
  });
  module.def("load_scene", [](const std::string& name, const std::vector<std::string>& changes) {
    return to_keywords(load_any_scene(name, changes));
  });
  module.def("parse_scene", [](std::string_view text, const std::vector<std::string>& changes) {
    return to_keywords(parse_any_scene(text, "scene", changes));
  });
  module.def("load_mesh", [](const std::filesystem::path& path, const py::object& scale) {
    MeshFile mesh = load_mesh(path, from_python<double>(scale, "scale"));
    return py::make_tuple(to_array(std::move(mesh.vertices)), to_array(std::move(mesh.triangles)));
  });
  module.def("to_toml", [](const py::object& scene) { return to_toml(to_scene(scene)); });
  module.def("save_scene", [](const std::filesystem::path& path, const py::object& scene) {
    save_scene(path, to_scene(scene));
  });
}

}  // namespace vortica::python
