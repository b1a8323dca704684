#include "vortica/render/studio.hpp"

#include <cmath>

#include "grid_painter.hpp"
#include "ground.hpp"
#include "host_state.hpp"
#include "shaders.hpp"
#include "solid_painter.hpp"
#include "vortica/render/tone_mapper.hpp"

namespace vortica::render {
namespace {

using Eigen::Matrix4d;

/// Dark smoke shows against a light backdrop, and pale smoke against a dark one.
double backdrop_for(const std::vector<Material>& materials) {
  const auto dark = [](const Material& each) { return !each.burns() && each.colour.mean() < 0.25; };
  return std::ranges::any_of(materials, dark) ? 1.25 : 0.35;
}

}  // namespace

struct Studio::Parts {
  Parts(GlLoader loader, int thread_limit)
      : gl(load_gl(loader)), threads(thread_limit), smoke(loader, threads), tone_mapper(loader) {}

  void draw_stage(const View& view, const Camera& camera, Size size);
  void draw_segments(const View& view, Size size) const;

  Gl gl;
  int threads;
  SmokeRenderer smoke;
  std::unique_ptr<GridPainter> grid;  ///< While the prepared frame is one.
  SolidPainter solids{gl};
  ToneMapper tone_mapper;

  StudioOptions options;
  std::vector<Vector3d> outline;
  Ground ground;
  double backdrop = 1;
  Vector3d origin = Vector3d::Zero();
  std::vector<Eigen::Vector4f> segment_ends;

  Name no_vertices{gl.GenVertexArrays, gl.DeleteVertexArrays};
  TextureFilter linear{gl, GL_LINEAR};
  ShaderArray segment_array{gl, GL_RGBA32F};
  Canvas light{gl, GL_RGBA16F};
  Canvas picture{gl, GL_RGBA8};
  Program stage_program{gl, {shaders::light, shaders::body, shaders::stage_fragment}};
  Program copy_program{gl, {shaders::copy_fragment}};
  Program segment_program{gl, {shaders::segment_vertex}, {shaders::segment_fragment}};
};

void Studio::Parts::draw_stage(const View& view, const Camera& camera, Size size) {
  const Vector3d eye = view.eye();
  Matrix4d to_clip = view.world_to_eye;
  to_clip.topRightCorner<3, 1>().setZero();
  to_clip = view.projection * to_clip;
  solids.empty() ? light.bind(size) : light.bind_with_depths(size);
  const double spacing = std::pow(10, std::round(std::log10(camera.distance / 15)));
  stage_program.use()
      .set("from_clip", Matrix4d(to_clip.inverse()))
      .set("eye_height", eye.z() - view.floor.value_or(eye.z()))
      .set("spacing", spacing)
      .set("grid_shift",
           Eigen::Vector2f(std::fmod(eye.x() / spacing, 1), std::fmod(eye.y() / spacing, 1)))
      .set("backdrop", backdrop)
      .set("haze_distance", 3 * camera.distance);
  smoke.bind_light(stage_program, 0, eye);
  solids.bind_shadow(stage_program, eye);
  fill_viewport(gl);
}

void Studio::Parts::draw_segments(const View& view, Size size) const {
  gl.Enable(GL_BLEND);
  const Matrix4d to_clip =
      view.projection * view.world_to_eye * Eigen::Affine3d(Eigen::Translation3d(origin)).matrix();
  segment_program.use()
      .texture("ends", GL_TEXTURE_BUFFER, segment_array)
      .set("to_clip", to_clip)
      .set("size", size.vector());
  gl.DrawArrays(GL_TRIANGLES, 0, 3 * static_cast<GLsizei>(segment_ends.size()));
}

Studio::Studio(GlLoader loader, int threads) : parts_(std::make_unique<Parts>(loader, threads)) {}
Studio::Studio(Studio&& other) noexcept = default;
Studio& Studio::operator=(Studio&& other) noexcept = default;
Studio::~Studio() = default;

template <Real T>
void Studio::prepare(const Scene& scene, const Snapshot<T>& snapshot, const StudioOptions& options,
                     const Colouring& colouring) {
  require("exposure", options.exposure, not_negative);
  check_ranges(options.quality);
  Parts& parts = *parts_;
  parts.grid.reset();
  Quality quality = options.quality;
  quality.resolution = 1;  // The whole picture is drawn small and then enlarged.
  parts.smoke.set_quality(quality);
  parts.smoke.set_lighting(options.lighting);
  const std::vector<Material> materials = materials_of(scene, snapshot.tracers);
  if (options.smoke) {
    parts.smoke.prepare(snapshot, materials, colouring);
  } else {
    parts.smoke.prepare(Snapshot<T>(), {});
  }
  parts.options = options;
  parts.backdrop = backdrop_for(materials);
  parts.outline = outline_of(scene, snapshot);
  parts.ground.update(scene, snapshot.moment, parts.outline);

  const HostState host(parts.gl, parts.no_vertices);
  if (!scene.solids.empty() || !parts.solids.empty())
    parts.solids.prepare(scene, parts.outline, options.lighting.to_sun);

  parts.segment_ends.clear();
  const bool nothing_else =
      scene.tracers.empty() && scene.fires.empty() && snapshot.tracers.size() == 0;
  if (!options.segments && !nothing_else) return;
  parts.origin = parts.outline.empty() ? Vector3d::Zero() : parts.outline[0];
  for (std::size_t i = 0; i < snapshot.segments.size(); ++i) {
    for (const Vector3d& end : {snapshot.segments.left[i], snapshot.segments.right[i]})
      parts.segment_ends.emplace_back((end - parts.origin).cast<float>().homogeneous());
  }
  parts.segment_array.upload<Eigen::Vector4f>(parts.segment_ends);
}

template void Studio::prepare(const Scene&, const Snapshot<float>&, const StudioOptions&,
                              const Colouring&);
template void Studio::prepare(const Scene&, const Snapshot<double>&, const StudioOptions&,
                              const Colouring&);

template <Real T>
void Studio::prepare(const GridScene& scene, const GridSnapshot<T>& snapshot,
                     const StudioOptions& options, const Colouring& colouring) {
  require("exposure", options.exposure, not_negative);
  check_ranges(options.quality);
  Parts& parts = *parts_;
  const HostState host(parts.gl, parts.no_vertices);
  if (!parts.grid) parts.grid = std::make_unique<GridPainter>(parts.gl, parts.threads);
  parts.grid->prepare(scene, snapshot, options, colouring);
  parts.options = options;
  parts.outline = parts.grid->outline();
  parts.segment_ends.clear();
}

template void Studio::prepare(const GridScene&, const GridSnapshot<float>&, const StudioOptions&,
                              const Colouring&);
template void Studio::prepare(const GridScene&, const GridSnapshot<double>&, const StudioOptions&,
                              const Colouring&);

Camera Studio::camera(Aim aim, double aspect) const {
  check_ranges(aim);
  if (parts_->grid && parts_->grid->is_flat()) {
    aim.azimuth = -90;
    aim.elevation = 0;
  }
  return aim.camera(outline(), aspect);
}

std::span<const Vector3d> Studio::outline() const { return parts_->outline; }

void Studio::draw(const Camera& camera) {
  Parts& parts = *parts_;
  const HostState host(parts.gl, parts.no_vertices);
  const Size size = host.size();
  if (size.width == 0 || size.height == 0) return;
  const Size small = size.scaled(parts.options.quality.resolution);

  View view = camera.view(1.0 * size.width / size.height);
  if (parts.options.ground) view.floor = parts.ground.height();
  view.linear = true;
  if (parts.grid) {
    parts.light.bind(small);
    parts.grid->draw(view);
  } else {
    parts.draw_stage(view, camera, small);
    if (!parts.solids.empty()) {
      parts.solids.draw(view, parts.smoke);
      view.depth_texture = parts.light.depths();
    }
    parts.smoke.draw(view);
  }

  if (small == size) {
    host.bind_target();
    parts.tone_mapper.draw(parts.light, parts.options.exposure);
  } else {
    parts.picture.bind(small);
    parts.tone_mapper.draw(parts.light, parts.options.exposure);
    host.bind_target();
    parts.copy_program.use().texture("picture", GL_TEXTURE_2D, parts.picture, parts.linear);
    fill_viewport(parts.gl);
  }
  if (!parts.segment_ends.empty()) parts.draw_segments(view, size);
}

const FrameReport& Studio::report() const {
  return parts_->grid ? parts_->grid->report() : parts_->smoke.report();
}

}  // namespace vortica::render
