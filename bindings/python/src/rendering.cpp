#include "arrays.hpp"
#include "gil.hpp"
#include "keywords.hpp"
#include "shared_simulation.hpp"

#ifdef VORTICA_HAS_RENDER
#include "vortica/render/headless.hpp"
#include "vortica/render/studio.hpp"

namespace vortica::python {
namespace {

/// The keywords of a `vortica.Renderer`.
struct PictureSettings {
  int width = 0;
  int height = 0;
  render::Preset quality = render::Preset::high;
  double exposure = 1;
  int threads = 0;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("width", self.width, Range{.low = 1, .high = render::largest_picture});
    visit("height", self.height, Range{.low = 1, .high = render::largest_picture});
    visit("quality", self.quality);
    visit("exposure", self.exposure, not_negative);
    visit("threads", self.threads, Range{.low = 0, .high = 4096});
  }
};

struct Shot {
  render::Aim aim;
  render::ColourBy colour;
  std::optional<std::vector<float>> values;  ///< In place of `colour`.
  std::optional<std::pair<double, double>> limits;
};

struct Picture {
  render::Image image;
  render::Camera camera;
  std::optional<render::ColourScale> scale;
};

/// The Python half lets one thread in at a time.
class Renderer {
 public:
  Renderer(const PictureSettings& settings, render::StudioOptions options)
      : settings_(settings), options_(std::move(options)) {
    context_.run(
        [&] { studio_ = std::make_unique<render::Studio>(context_.loader(), settings.threads); });
  }
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  ~Renderer() {
    try {
      context_.run([&] { studio_.reset(); });
    } catch (const RunError&) {  // As after a fork. With no context, its names must not be deleted.
      std::ignore = studio_.release();
    }
  }

  template <class Settings, class AnySnapshot>
  Picture draw(const Settings& scene, const AnySnapshot& snapshot, const Shot& shot) {
    const render::Colouring colouring = colouring_for(snapshot, shot);
    Picture picture;
    if (shot.values || shot.colour != render::ColourBy::material) picture.scale = colouring.scale;
    picture.image = context_.capture(settings_.width, settings_.height, [&] {
      studio_->prepare(scene, snapshot, options_, colouring);
      picture.camera = studio_->camera(shot.aim, 1.0 * settings_.width / settings_.height);
      studio_->draw(picture.camera);
    });
    return picture;
  }

  [[nodiscard]] std::string device() const { return context_.device(); }

 private:
  template <class AnySnapshot>
  static render::Colouring colouring_for(const AnySnapshot& snapshot, const Shot& shot) {
    render::Colouring colouring = render::colouring_of(snapshot, shot.colour);
    if (shot.values) {
      if constexpr (requires { snapshot.tracers; }) {
        if (shot.values->size() != snapshot.tracers.size()) {
          throw SettingError("colour", "has " + std::to_string(shot.values->size()) +
                                           " values, for " +
                                           std::to_string(snapshot.tracers.size()) + " tracers");
        }
      }
      colouring = {*shot.values, render::scale_for(*shot.values)};
    }
    if (shot.limits) {
      const auto [low, high] = *shot.limits;
      colouring.scale = {low, high, low == -high};
    }
    return colouring;
  }

  PictureSettings settings_;
  render::StudioOptions options_;
  render::Headless context_;
  std::unique_ptr<render::Studio> studio_;
};

template <class Shared, template <class> class AnySnapshot>
py::tuple render_picture(Renderer& renderer, Shared& shared, const py::object& camera,
                         const py::object& colour,
                         std::optional<std::pair<double, double>> limits) {
  Shot shot{from_python<render::Aim>(camera), render::ColourBy::material, {}, limits};
  if (py::isinstance<py::str>(colour)) {
    shot.colour = from_python<render::ColourBy>(colour, "colour");
  } else {
    const Array<float> values(colour);
    shot.values.emplace(values.data(), values.data() + values.size());
  }

  Picture picture = without_gil([&] {
    using Either = std::variant<AnySnapshot<float>, AnySnapshot<double>>;
    const auto copy = shared.read([](const auto& simulation) {
      return std::pair(simulation.scene(), Either(simulation.snapshot()));
    });
    return std::visit(
        [&](const auto& snapshot) { return renderer.draw(copy.first, snapshot, shot); },
        copy.second);
  });
  py::object scale = py::none();
  if (picture.scale)
    scale =
        py::make_tuple(picture.scale->low, picture.scale->high, to_python(picture.scale->stops()));
  return py::make_tuple(to_array(std::move(picture.image.pixels)), to_python(picture.camera),
                        scale);
}

}  // namespace

void bind_rendering(py::module_& module) {
  module.def("settle_camera", [](const py::object& camera) {
    const auto aim = from_python<render::Aim>(camera);
    check_ranges(aim);
    return to_python(aim);
  });
  py::class_<Renderer>(module, "Renderer")
      .def(py::init([](const py::dict& keywords, bool ground, bool tracers, bool segments) {
        const auto settings = from_python<PictureSettings>(keywords);
        check_ranges(settings);
        const render::StudioOptions options{.quality = render::quality_of(settings.quality),
                                            .exposure = settings.exposure,
                                            .ground = ground,
                                            .smoke = tracers,
                                            .segments = segments};
        return without_gil([&] { return std::make_unique<Renderer>(settings, options); });
      }))
      .def("device", &Renderer::device)
      .def("render", render_picture<SharedSimulation, Snapshot>)
      .def("render", render_picture<SharedGrid, GridSnapshot>);
}

}  // namespace vortica::python

#else

void vortica::python::bind_rendering(py::module_& /*module*/) {}

#endif
