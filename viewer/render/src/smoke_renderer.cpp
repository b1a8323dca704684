#include "vortica/render/smoke_renderer.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "depth_order.hpp"
#include "flow_grid.hpp"
#include "host_state.hpp"
#include "light_grid.hpp"
#include "material_table.hpp"
#include "shaders.hpp"
#include "vortica/core/stopwatch.hpp"

namespace vortica::render {
namespace {

using Eigen::Matrix4d;

constexpr int discs_in_a_row = 1024;
constexpr int most_rows = 16384;

void validate(std::span<const Material> materials, const Colouring& colouring,
              std::span<const std::uint8_t> kinds) {
  const std::size_t count = kinds.size();
  if (count > 0 && std::reduce(kinds.begin(), kinds.end(), std::uint8_t{0},
                               [](auto a, auto b) { return std::max(a, b); }) >= materials.size()) {
    throw SettingError("materials", "has " + std::to_string(materials.size()) +
                                        " entries; it must have one for each kind of tracer");
  }
  require("the number of materials", static_cast<double>(materials.size()), {0, 256});
  for (std::size_t i = 0; i < materials.size(); ++i)
    check_ranges(materials[i], indexed("materials", i) + ".");
  if (colouring.values.empty()) return;
  if (colouring.values.size() != count) {
    throw SettingError("values", "has " + std::to_string(colouring.values.size()) +
                                     " entries, for " + std::to_string(count) + " tracers");
  }
  require("the top of the colour scale", colouring.scale.high, {colouring.scale.low, 1e38, true});
}

void validate(const View& view) {
  const Eigen::Matrix3d turn = view.world_to_eye.topLeftCorner<3, 3>();
  if (!view.world_to_eye.allFinite() || !turn.isUnitary(1e-3) ||
      !view.world_to_eye.row(3).isApprox(Eigen::RowVector4d::UnitW())) {
    throw SettingError("world_to_eye", "must only turn and shift; is it transposed?");
  }
  if (!view.projection.allFinite() || view.projection(3, 2) >= 0 || view.projection(3, 3) != 0) {
    throw SettingError("projection", "must be a perspective one that looks down -z");
  }
}

}  // namespace

/// The programs that are compiled twice, since looking up the solids costs a third of their time.
struct Painters {
  Painters(const Gl& gl, std::string_view definitions)
      : discs(gl, {shaders::disc_vertex}, {definitions, shaders::disc_fragment}),
        blend(gl, {definitions, shaders::tone, shaders::blend_fragment}) {}

  Program discs;
  Program blend;
};

struct SmokeRenderer::Parts {
  Parts(GlLoader loader, int thread_limit) : gl(load_gl(loader)), threads(thread_limit) {
    gl.GetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &longest_array);
  }

  void dress_discs();
  void order_from(const Vector3d& eye);
  void measure_solids(const View& view, Canvas& ranges, Size size) const;
  void draw_discs(const View& view, Size size);
  void blend_over_host(const View& view, bool enlarged) const;
  void bind_light(GLuint program, int first_unit, const Vector3d& origin) const;

  Gl gl;
  Threads threads;
  GLint longest_array = 0;
  Lighting next_lighting;
  Quality next_quality;

  // The prepared frame.
  Lighting lighting;
  Quality quality;
  bool ready = false;
  bool dressed = false;
  std::optional<ColourScale> scale;
  Cloud cloud;
  LightGrid grid;
  MaterialTable table;
  FireLights fires;
  DepthOrder order;
  std::optional<Vector3d> ordered_from;
  FrameReport report;

  Name no_vertices{gl.GenVertexArrays, gl.DeleteVertexArrays};
  TextureFilter nearest{gl, GL_NEAREST};
  TextureFilter linear{gl, GL_LINEAR};
  ShaderArray disc_array{gl, GL_RGBA32UI};
  ShaderArray order_array{gl, GL_R32UI};
  ShaderArray material_array{gl, GL_RGBA32F};
  Volume density{gl};
  Volume shade{gl};
  Volume flow{gl};
  Canvas dress{gl, GL_RGBA32F, 4};
  Canvas solids{gl, GL_R32F};
  Canvas full_solids{gl, GL_R32F};
  Canvas smoke{gl, GL_RGBA32F};  // Half precision would drop the faint discs of fine smoke.
  Program solid_program{gl, {shaders::solid_fragment}};
  Program dress_program{gl,
                        {shaders::light, shaders::smoke_light, shaders::flow, shaders::noise,
                         shaders::tone, shaders::dress_fragment}};
  Painters in_the_open{gl, "const bool among_solids = false;\n"};
  Painters among_solids{gl, "const bool among_solids = true;\n"};
};

void SmokeRenderer::Parts::dress_discs() {
  if (dressed) return;
  const auto count = static_cast<int>(cloud.discs().size());
  const int rows = (count - 1) / discs_in_a_row + 1;
  dress.bind(
      {discs_in_a_row, std::max(dress.size().height, static_cast<int>(std::bit_ceil(1U * rows)))});
  gl.Viewport(0, 0, discs_in_a_row, rows);
  dress_program.use()
      .texture("discs", GL_TEXTURE_BUFFER, disc_array)
      .texture("materials", GL_TEXTURE_BUFFER, material_array)
      .texture("flow", GL_TEXTURE_3D, flow, linear)
      .set("swirl_reach", grid.cell() * std::cbrt(grid.size().prod()) / 11)
      .set("disc_count", count)
      .set("row_length", discs_in_a_row)
      .set("weight", cloud.disc_weight())
      .set("false_colour", scale.has_value())
      .set("diverging", scale && scale->diverging)
      .set("stops", scale.value_or(ColourScale()).stops());
  bind_light(dress_program, 3, cloud.origin());
  fill_viewport(gl);
  dressed = true;
}

void SmokeRenderer::Parts::order_from(const Vector3d& eye) {
  if (ordered_from == eye) return;
  Stopwatch watch;
  const auto indices = order.sort(cloud.discs(), (eye - cloud.origin()).cast<float>(), threads);
  report.ordering_time += watch.lap();
  order_array.upload(indices);
  report.upload_time += watch.lap();
  ordered_from = eye;
}

void SmokeRenderer::Parts::bind_light(GLuint program, int first_unit,
                                      const Vector3d& origin) const {
  std::vector<Eigen::Vector4f> places = fires.places;
  for (Eigen::Vector4f& place : places) place.head<3>() += (cloud.origin() - origin).cast<float>();
  const Matrix4d to_grid = (grid.to_texture() * Eigen::Translation3d(origin)).matrix();
  Uniforms(gl, program, first_unit)
      .texture("vortica_density", GL_TEXTURE_3D, density, linear)
      .texture("vortica_shade", GL_TEXTURE_3D, shade, linear)
      .set("vortica_to_grid", to_grid)
      .set("vortica_cell", grid.cell())
      .set("vortica_to_sun", lighting.to_sun.stableNormalized())
      .set("vortica_sun", lighting.sun)
      .set("vortica_sky", lighting.sky)
      .set("vortica_fire", lighting.fire)
      .set("vortica_fire_count", static_cast<int>(places.size()))
      .set("vortica_fire_places", places)
      .set("vortica_fire_powers", fires.powers);
}

void SmokeRenderer::Parts::measure_solids(const View& view, Canvas& ranges, Size size) const {
  Matrix4d to_clip =
      Eigen::Affine3d(Eigen::Translation3d(-1, -1, -1) * Eigen::Scaling(2.0)).matrix();
  if (view.depth_is_zero_to_one) to_clip.row(2) = Eigen::RowVector4d::UnitZ();
  ranges.bind(size);
  solid_program.use()
      .texture("depths", GL_TEXTURE_2D, view.depth_texture, nearest)
      .set("window_to_eye", Matrix4d(view.projection.inverse() * to_clip));
  fill_viewport(gl);
}

void SmokeRenderer::Parts::draw_discs(const View& view, Size size) {
  smoke.bind(size);
  gl.ClearBufferfv(GL_COLOR, 0, std::array<float, 4>{}.data());
  gl.Enable(GL_BLEND);
  const Matrix4d to_eye =
      view.world_to_eye * Eigen::Affine3d(Eigen::Translation3d(cloud.origin())).matrix();
  (view.depth_texture != 0 ? among_solids : in_the_open)
      .discs.use()
      .texture("discs", GL_TEXTURE_BUFFER, disc_array)
      .texture("order", GL_TEXTURE_BUFFER, order_array)
      .texture("radiances", GL_TEXTURE_2D, dress.layer(0), nearest)
      .texture("outwards", GL_TEXTURE_2D, dress.layer(1), nearest)
      .texture("streaks", GL_TEXTURE_2D, dress.layer(2), nearest)
      .texture("swirls", GL_TEXTURE_2D, dress.layer(3), nearest)
      .texture("solids", GL_TEXTURE_2D, solids, nearest)
      .set("row_length", discs_in_a_row)
      .set("to_eye", to_eye)
      .set("up", Vector3d(view.world_to_eye.block<3, 1>(0, 2)))
      .set("eye_height", view.floor ? view.eye().z() - *view.floor : 0)
      .set("projection", view.projection)
      .set("pixel_angle", 2 / (std::abs(view.projection(1, 1)) * size.height));
  gl.DrawArrays(GL_TRIANGLES, 0, 3 * static_cast<GLsizei>(cloud.discs().size()));
}

void SmokeRenderer::Parts::blend_over_host(const View& view, bool enlarged) const {
  const bool edges = enlarged && view.depth_texture != 0;
  (edges ? among_solids : in_the_open)
      .blend.use()
      .texture("smoke", GL_TEXTURE_2D, smoke, enlarged && !edges ? linear : nearest)
      .texture("solids", GL_TEXTURE_2D, solids, nearest)
      .texture("full_solids", GL_TEXTURE_2D, full_solids, nearest)
      .set("linear", view.linear);
  fill_viewport(gl);
}

SmokeRenderer::SmokeRenderer(GlLoader loader, int threads)
    : parts_(std::make_unique<Parts>(loader, threads)) {
  prepare(Snapshot<float>(), {});
}

SmokeRenderer::SmokeRenderer(SmokeRenderer&& other) noexcept = default;
SmokeRenderer& SmokeRenderer::operator=(SmokeRenderer&& other) noexcept = default;
SmokeRenderer::~SmokeRenderer() = default;

void SmokeRenderer::set_lighting(const Lighting& lighting) {
  validate(lighting);
  parts_->next_lighting = lighting;
}

void SmokeRenderer::set_quality(const Quality& quality) {
  check_ranges(quality);
  parts_->next_quality = quality;
}

template <Real T>
void SmokeRenderer::prepare(const Elements<T>& elements, std::span<const Material> materials,
                            const Colouring& colouring) {
  Stopwatch watch;
  require_equal_lengths(elements.tracers);
  require_equal_lengths(elements.segments);
  require("time", elements.time, {-1e30, 1e30});
  require("wind", elements.wind, any_value);
  validate(materials, colouring, elements.tracers.kind);
  Parts& parts = *parts_;
  parts.ready = parts.dressed = false;
  parts.ordered_from.reset();
  parts.lighting = parts.next_lighting;
  parts.quality = parts.next_quality;
  parts.scale = colouring.values.empty() ? std::nullopt : std::optional(colouring.scale);
  parts.table.update(materials, parts.scale.has_value(), elements.time, elements.wind);
  materials = parts.table.materials();

  const int room = std::min(parts.longest_array, discs_in_a_row * most_rows) / 10 * 9;
  const auto limit = static_cast<std::size_t>(std::min(parts.quality.max_discs, room));
  parts.cloud.pack(elements.tracers, elements.time, materials, colouring, limit, parts.threads);
  parts.report = {.discs = parts.cloud.discs().size(), .packing_time = watch.lap()};

  parts.grid.lay_out(parts.cloud, parts.lighting.to_sun, parts.quality.light_cells);
  FlowGrid flow;
  parts.threads.for_each(2, [&](std::size_t job) {  // Each fills the other's serial stretches.
    if (job == 0)
      return parts.grid.fill(parts.cloud, materials, parts.lighting.to_sun, parts.threads);
    flow = flow_over(parts.grid, elements.segments, parts.threads);
    parts.fires = fire_lights_of(parts.cloud, materials, parts.table.flames());
  });
  parts.report.light_time = watch.lap();

  const HostState host(parts.gl, parts.no_vertices);
  parts.disc_array.upload(parts.cloud.discs());
  parts.material_array.upload<MaterialRecord>(parts.table.records(parts.cloud.origin()));
  parts.density.upload(parts.grid.size(), parts.grid.density());
  parts.shade.upload(parts.grid.size(), parts.grid.shade());
  parts.flow.upload(flow.size, {flow.velocities[0].data(), 3 * flow.velocities.size()});
  parts.report.upload_time = watch.lap();
  parts.ready = true;
}

template void SmokeRenderer::prepare(const Elements<float>&, std::span<const Material>,
                                     const Colouring&);
template void SmokeRenderer::prepare(const Elements<double>&, std::span<const Material>,
                                     const Colouring&);

void SmokeRenderer::draw(const View& view) {
  validate(view);
  Parts& parts = *parts_;
  const HostState host(parts.gl, parts.no_vertices);
  if (!parts.ready || parts.cloud.discs().empty() || host.size().width == 0 ||
      host.size().height == 0)
    return;
  const Size size = host.size().scaled(parts.quality.resolution);
  parts.dress_discs();
  parts.order_from(view.order_from.value_or(view.eye()));
  const bool enlarged = size != host.size();
  if (view.depth_texture != 0) {  // Copied, since it may be attached to the host's framebuffer.
    parts.measure_solids(view, parts.solids, size);
    if (enlarged) parts.measure_solids(view, parts.full_solids, host.size());
  }
  parts.draw_discs(view, size);
  host.bind_target(view.linear);
  parts.blend_over_host(view, enlarged);
}

std::string_view SmokeRenderer::light_glsl() { return shaders::light; }

void SmokeRenderer::bind_light(unsigned program, int first_unit, const Vector3d& origin) {
  require("first_unit", first_unit, not_negative);
  parts_->bind_light(program, first_unit, origin);
}

const FrameReport& SmokeRenderer::report() const { return parts_->report; }

}  // namespace vortica::render
