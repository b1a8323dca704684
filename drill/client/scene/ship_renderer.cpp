#include "ship_renderer.hpp"

#include <future>
#include <ranges>

#include "client/effects/effects_painter.hpp"
#include "client/effects/foam_painter.hpp"
#include "frame_target.hpp"
#include "horizon.hpp"
#include "occlusion.hpp"
#include "shadow_map.hpp"
#include "space_lights.hpp"

namespace vortica::drill {

/// What a preset buys.
struct Finish {
  float detail = 1;   ///< Multiplies the distances at which the levels start.
  int samples = 0;    ///< Of each pixel, against jagged edges.
  bool fine = false;  ///< Highlights, sharp shadows nearby, and smoother patterns.
};

constexpr std::array finishes{Finish{0.65F, 0, false}, Finish{1.3F, 0, true},
                              Finish{2.5F, 4, true}};

struct ShipRenderer::Parts {
  Parts(render::GlLoader finder, const World& ship, Artwork artwork)
      : loader(finder),
        gl(render::load_gl(loader)),
        world(ship),
        scenery(std::move(artwork.scenery)),
        gpu(gl, scenery, artwork.layers) {
    scenery.vertices = {};
    scenery.indices = {};
    for (const Control& control : layout.controls)
      control_spaces.push_back(space_at(layout, control.box.center()));
    gl.SamplerParameteri(smooth, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl.SamplerParameteri(quick, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  }

  /// A door is lit as the side from which it is seen.
  void place_moving(const Vector3d& eye) {
    moving.clear();
    shut_doors.clear();
    for (std::size_t i = 0; i < layout.doors.size(); ++i) {
      const Door& door = layout.doors[i];
      const Vector3d out = door.across.cross(Vector3d::UnitZ()).normalized();
      const double side = openness[i] > 0.3 ? -door.swing : out.dot(eye - door.hinge());
      const Pose turn = Eigen::Translation3d(door.hinge()) * door.turn(openness[i]) *
                        Eigen::Translation3d(-door.hinge());
      moving.push_back(
          scenery.instance(door.leaf.design, turn * door.leaf.pose,
                           space_at(layout, door.middle() + std::copysign(0.4, side) * out)));
      if (openness[i] == 0 && door.opaque)
        shut_doors.push_back(
            box_between(door.hinge(), door.hinge() + door.across + upwards(door.shape->height))
                .cast<float>());
    }
    moving.insert(moving.end(), controls.begin(), controls.end());
    for (const auto& [marker, pose] : marks)
      moving.push_back(scenery.instance(scenery.first_marker + static_cast<std::size_t>(marker),
                                        pose, space_at(layout, pose.translation())));
  }

  void place_controls(const State& state) {
    controls.clear();
    for (std::size_t i = 0; i < layout.controls.size(); ++i) {
      if (const auto shown = layout.controls[i].placement(state.travel[i]))
        controls.push_back(scenery.instance(shown->design, shown->pose, control_spaces[i]));
    }
  }

  void choose(const Vector3f& eye, Culling culling) {
    if (culling == Culling::occlusion) {
      shut_doors.insert(shut_doors.end(), scenery.occluders.begin(), scenery.occluders.end());
      visibility.hide_behind(shut_doors);
    }
    const auto shows = [&](const Boxf& box) {
      return culling == Culling::none || visibility.sees(box);
    };
    const auto consider = [&](const Instance& instance) {
      const float distance = instance.box.exteriorDistance(eye);
      const auto* const beyond = std::ranges::upper_bound(level_starts, distance / finish.detail);
      const auto level = static_cast<std::size_t>(beyond - level_starts.begin() - 1);
      const auto& [broad, slight, clear] = scenery.models[instance.model].runs.at(level);
      if (broad.count + slight.count + clear.count > 0 && shows(instance.box))
        batcher.add(instance, level, distance);
    };
    for (const Cluster& cluster : scenery.clusters) {
      if (shows(cluster.box)) std::ranges::for_each(cluster.instances, consider);
    }
    std::ranges::for_each(moving, consider);
    batcher.sort(scenery);
  }

  /// Each variant is compiled when it is first needed.
  const render::Program& program(bool sunlit, bool firelit, Pass pass) {
    const bool by_vertex = pass == Pass::slight && !finish.fine;
    std::string options;
    for (const auto& [name, set] : {std::pair("SUNLIT", sunlit),
                                    {"FIRELIT", firelit},
                                    {"FINE", finish.fine},
                                    {"CLEAR", pass == Pass::clear},
                                    {"BY_VERTEX", by_vertex}}) {
      if (set) options.append("#define ").append(name) += '\n';
    }
    using Source = render::Program::Source;
    using namespace shaders;
    return programs
        .try_emplace(
            options, gl,
            Source{options, instance, shaders::weather, firelight, surface_light, surface_vertex},
            Source{options, shaders::weather, firelight, surface_light,
                   by_vertex ? slight_fragment : surface_fragment})
        .first->second;
  }

  /// One space at a time, since each change of light costs.
  void draw_pass(Pass pass, const Eigen::Matrix4d& world_to_clip, const Vector3d& eye,
                 DrawReport& report) {
    std::vector<Space> spaces;
    for (const Batch& batch : batcher.batches) {
      if (batch.runs.at(static_cast<std::size_t>(pass)).count > 0 &&
          std::ranges::count(spaces, batch.space) == 0)
        spaces.push_back(batch.space);
    }
    std::vector<Batch> batches = batcher.batches;
    if (pass == Pass::clear) {
      std::ranges::reverse(spaces);
      std::ranges::reverse(batches);
    }
    for (const Space space : spaces) {
      const bool sunlit = space == layout.rooms.size() || layout.rooms[space].shape->daylight > 0;
      const bool firelit = effects.firelights.reach(space);
      render::Uniforms uniforms = program(sunlit, firelit, pass).use();
      if (firelit) effects.firelights.lend(uniforms, space);
      weather.set(uniforms);
      uniforms.set("world_to_clip", world_to_clip)
          .set("eye", eye)
          .set("live", live)
          .texture("layers", GL_TEXTURE_2D_ARRAY, gpu.layers(), filter());
      if (sunlit) whole_shadows.lend(uniforms, "whole");
      if (sunlit && finish.fine) near_shadows.lend(uniforms, "near");
      lights.lend(uniforms, space, effects.fog.light_left(space));
      for (const Batch& batch : batches) {
        if (batch.space == space) report.add(gpu.draw(batch, pass));
      }
    }
  }

  /// In the open air, where stacks stand many deep, what is broad goes into the depths first, so
  /// that what it hides is never shaded. In a room that costs more than it saves.
  void draw_depths(const Eigen::Matrix4d& world_to_clip, DrawReport& report) const {
    gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    depths_only.use().set("world_to_clip", world_to_clip);
    for (const Batch& batch : batcher.batches) {
      if (batch.space == layout.rooms.size()) report.add(gpu.draw(batch, Pass::broad));
    }
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  }

  void cast_shadows(const Vector3d& eye) {
    Boxf above_water = scenery.box;
    above_water.min().z() = static_cast<float>(layout.ship.hull.draught - 1);
    whole_shadows.cover(above_water, weather.to_sun, scenery, gpu);
    const Vector3f middle = (8 * (eye / 8).array().round()).cast<float>();
    const Vector3f reach(24, 24, 14);
    if (finish.fine)
      near_shadows.cover({middle - reach, middle + reach}, weather.to_sun, scenery, gpu);
  }

  /// The painters are made when they are first needed.
  void draw_foam(const Eigen::Matrix4d& world_to_clip) {
    if (effects.foam.empty()) return;
    if (!foam_painter) foam_painter.emplace(gl);
    foam_painter->draw(effects, lights, world_to_clip);
  }

  /// Copies the picture to the host's framebuffer, through whatever is in the air.
  void present(const render::View& view, GLuint host) {
    const bool veiled = effects.shows_in(visibility);
    if (finish.samples > 0)
      multisampled.copy_to(target, GL_COLOR_BUFFER_BIT | (veiled ? GL_DEPTH_BUFFER_BIT : 0));
    if (!veiled) return target.copy_to(host);
    if (!effects_painter) effects_painter.emplace(loader, gl, lights);
    effects_painter->draw(effects, {view, visibility, weather}, target, host);
  }

  [[nodiscard]] GLuint filter() const { return finish.fine ? smooth : quick; }

  render::GlLoader loader;
  render::Gl gl;
  const World& world;
  const Layout& layout = world.layout;
  Scenery scenery;
  GpuScenery gpu;
  SpaceLights lights{gl, world};
  ShadowMap whole_shadows{gl, {4096, 2048}, 4};
  ShadowMap near_shadows{gl, {3072, 3072}, 1};
  Horizon horizon{gl, layout.ship.hull};
  FrameTarget target{gl};
  FrameTarget multisampled{gl};
  render::Name smooth{gl.GenSamplers, gl.DeleteSamplers};
  render::Name quick{gl.GenSamplers, gl.DeleteSamplers};
  render::Program depths_only{gl, {shaders::instance, shaders::depth_vertex}, {"void main() {}"}};
  std::map<std::string, render::Program> programs;
  std::vector<Space> control_spaces;
  Effects effects{world};
  std::optional<EffectsPainter> effects_painter;
  std::optional<FoamPainter> foam_painter;
  std::optional<Vector3d> last_eye;

  // The prepared frame.
  Finish finish;
  Weather weather = Weather::of(false);
  Vector3d live = Vector3d::Ones();  ///< For each supply.
  double time = 0;
  std::vector<double> openness;
  std::vector<Instance> controls;
  std::vector<Mark> marks;

  // One view.
  Visibility visibility;
  Batcher batcher;
  std::vector<Instance> moving;
  std::vector<Boxf> shut_doors;
};

Artwork draw_artwork(const Layout& layout, const Text& text, std::span<const unsigned char> font) {
  std::future<std::vector<Layer>> patterns = std::async(std::launch::async, draw_patterns);
  Stencils stencils(font);
  Artwork artwork{build_scenery(layout, text, stencils), patterns.get()};
  std::ranges::move(stencils.layers, std::back_inserter(artwork.layers));
  return artwork;
}

render::View view_from(const Vector3d& eye, double heading, double pitch, double field_of_view,
                       double aspect) {
  constexpr double nearest = 0.1;  // m; the eye is never nearer to a wall than the body's radius
  const Vector3d back = -direction_of(heading, pitch);
  const Vector3d right = direction_of(heading - 90);
  Pose turn = Pose::Identity();
  turn.linear() << right.transpose(), back.cross(right).transpose(), back.transpose();
  const double zoom = 1 / std::tan(field_of_view * degree / 2);
  render::View view{.world_to_eye = (turn * Eigen::Translation3d(-eye)).matrix()};
  // With no far plane, but for a margin that rounding needs.
  view.projection << zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 2e-6 - 1, -2 * nearest, 0, 0, -1,
      0;
  return view;
}

ShipRenderer::ShipRenderer(render::GlLoader loader, const World& world, Artwork artwork)
    : parts_(std::make_unique<Parts>(loader, world, std::move(artwork))) {}

ShipRenderer::~ShipRenderer() = default;

void ShipRenderer::prepare(const State& state, render::Preset preset, std::span<const Mark> marks,
                           std::span<const Placement> props) {
  Parts& parts = *parts_;
  parts.finish = finishes.at(static_cast<std::size_t>(preset));
  parts.weather = Weather::of(state.conditions.night);
  for (const int supply : {0, 1, 2})
    parts.live[supply] = is_live(static_cast<Supply>(supply), state.conditions) ? 1 : 0;
  parts.time = state.time();
  parts.openness = state.openness;
  parts.place_controls(state);
  for (const auto& [design, pose] : props)
    parts.controls.push_back(
        parts.scenery.instance(design, pose, space_at(parts.layout, pose.translation())));
  parts.marks.assign(marks.begin(), marks.end());
  parts.lights.bake(state.conditions);
  parts.effects.follow(state, preset, parts.last_eye);
}

void ShipRenderer::settle(const State& state, render::Preset preset) {
  parts_->effects.settle(state, preset);
}

DrawReport ShipRenderer::draw(const render::View& view, Culling culling) {
  Parts& parts = *parts_;
  const render::Gl& gl = parts.gl;
  std::array<GLint, 4> viewport{};
  GLint host = 0;
  gl.GetIntegerv(GL_VIEWPORT, viewport.data());
  gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host);
  const Eigen::Matrix4d world_to_clip = view.projection * view.world_to_eye;
  const Vector3d eye = view.eye();
  parts.last_eye = eye;
  parts.place_moving(eye);
  parts.visibility.look(world_to_clip, eye);
  parts.choose(eye.cast<float>(), culling);

  constexpr std::array<GLenum, 3> switches{GL_DEPTH_TEST, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL};
  for (const GLenum each : switches) gl.Enable(each);
  gl.DepthFunc(GL_LEQUAL);
  parts.cast_shadows(eye);
  const render::Size size{viewport[2], viewport[3]};
  parts.target.bind(size, 0);
  if (parts.finish.samples > 0) parts.multisampled.bind(size, parts.finish.samples);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  DrawReport report;
  parts.gpu.bind(parts.batcher);
  parts.draw_depths(world_to_clip, report);
  for (const Pass pass : {Pass::slight, Pass::broad})
    parts.draw_pass(pass, world_to_clip, eye, report);
  parts.draw_foam(world_to_clip);
  if (parts.visibility.sees_afar()) {
    report.draw_calls += 2;
    parts.horizon.draw(world_to_clip, eye, parts.weather, parts.time, parts.gpu.layers(),
                       parts.filter());
  }

  parts.gpu.bind(parts.batcher);
  gl.Enable(GL_BLEND);
  gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  gl.DepthMask(GL_FALSE);
  gl.PolygonOffset(-1, -4);  // Lettering lies on its sign.
  parts.draw_pass(Pass::clear, world_to_clip, eye, report);
  gl.PolygonOffset(0, 0);
  gl.DepthMask(GL_TRUE);
  gl.Disable(GL_BLEND);
  for (const GLenum each : switches) gl.Disable(each);
  gl.BindSampler(0, 0);
  parts.present(view, static_cast<GLuint>(host));
  return report;
}

}  // namespace vortica::drill
