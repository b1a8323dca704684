#include "effects_painter.hpp"

#include "drill_shaders.hpp"
#include "sprite_sheet.hpp"

namespace vortica::drill {
namespace {

/// A particle as particle_vertex.glsl reads it.
struct ParticleRecord {
  Eigen::Vector4f head_and_radius;
  Eigen::Vector4f tail_and_radius;
  Eigen::Vector4f albedo_and_opacity;
  Eigen::Vector4f light_and_space;
  Eigen::Vector4f layer_wear_angle;
};

ParticleRecord particle_record(const Particle& particle, const Vector3d& light) {
  const Parcel& parcel = particle.parcel;
  const SubstanceLook& look = look_of(particle.substance);
  const double glint = 1 + look.glitter * std::sin(1e3 * particle.luck);
  const Vector3d tail = particle.tail();
  const double angle =
      200 * particle.luck + (particle.landed ? 0 : particle.luck - 0.5) * parcel.age;
  return {shader_row(parcel.position, particle.radius_at(parcel.travelled)),
          shader_row(tail, particle.radius_at(parcel.travelled - (tail - parcel.position).norm())),
          shader_row(glint * Vector3d(look.albedo.data()), particle.opacity()),
          shader_row(light, static_cast<double>(particle.space)),
          shader_row({static_cast<double>(look.sprite), particle.wear(), angle}, 0)};
}

constexpr std::string_view with_fog = "#define FOGGY\n";

render::Program particle_program(const render::Gl& gl, std::string_view options) {
  return {gl,
          {options, shaders::sight, shaders::firelight, shaders::fog, shaders::particle_vertex},
          {shaders::sight, shaders::particle_fragment}};
}

}  // namespace

struct EffectsPainter::Parts {
  /// A renderer, and the frame of the effects that it holds.
  struct PlumeRenderer {
    render::SmokeRenderer smoke;
    std::uint64_t frame = 0;
  };

  Parts(render::GlLoader finder, const render::Gl& functions, const SpaceLights& space_lights)
      : loader(finder), gl(functions), lights(space_lights) {}

  /// For sight.glsl.
  [[nodiscard]] render::Uniforms use(const render::Program& program,
                                     const render::View& view) const {
    return program.use()
        .set("projection", view.projection)
        .set("eye_to_world", view.world_to_eye.inverse().eval())
        .texture("nearnesses", GL_TEXTURE_2D, nearnesses, nearest);
  }

  /// For fog.glsl too.
  [[nodiscard]] render::Uniforms use(const render::Program& program, const Effects& effects,
                                     const EffectsView& seen) const {
    render::Uniforms uniforms = use(program, seen.view);
    sprites.lend(uniforms);
    effects.firelights.lend(uniforms);
    if (foggy) effects.fog.lend(uniforms, lights, seen.visibility, seen.view.eye());
    return uniforms.set("time", std::fmod(effects.time, 3600))
        .set("fog_steps", effects.budget.fog_steps);
  }

  [[nodiscard]] Vector3d light_afloat(const Effects& effects, Space space,
                                      const Vector3d& point) const {
    return effects.fog.light_left(space) * lights.afloat(space, point);
  }

  void bind_cleared(render::Canvas& canvas, render::Size size) const {
    canvas.bind(size);
    gl.ClearBufferfv(GL_COLOR, 0, std::array<float, 4>{}.data());
  }

  void measure_solids(const render::View& view, GLuint depths, render::Size size) {
    nearnesses.bind(size);
    nearness_program.use()
        .set("projection", view.projection)
        .set("pixel_size", size.vector().cwiseInverse().eval())
        .texture("depths", GL_TEXTURE_2D, depths, nearest);
    render::fill_viewport(gl);
  }

  /// A range of 0 goes as far as the solids.
  void draw_fog(double range, const Effects& effects, const EffectsView& seen) const {
    use(fog_program, effects, seen).set("range", range);
    render::fill_viewport(gl);
  }

  /// Those that may show, the farthest first.
  void upload_particles(const Effects& effects, const EffectsView& seen) {
    const Vector3d eye = seen.view.eye();
    std::vector<std::pair<double, const Particle*>> order;
    for (const Particle& particle : effects.particles.all()) {
      if (seen.visibility.in_frustum(particle.bounds()))
        order.emplace_back((particle.parcel.position - eye).norm(), &particle);
    }
    std::ranges::sort(order, std::greater());
    std::vector<ParticleRecord> records;
    particle_ranges.clear();
    particles_drawn = 0;
    for (const auto& [range, particle] : order) {
      Vector3d light = light_afloat(effects, particle->space, particle->parcel.position);
      if (particle->space == effects.open_air()) light += 0.35 * seen.weather.sun;
      records.push_back(particle_record(*particle, light));
      particle_ranges.push_back(range);
    }
    particle_array.upload<ParticleRecord>(records);
  }

  /// Those that are not yet drawn.
  void draw_particles_beyond(double range, const Effects& effects, const EffectsView& seen) {
    const auto end = static_cast<GLint>(
        std::ranges::upper_bound(particle_ranges, range, std::greater()) - particle_ranges.begin());
    const GLint first = std::exchange(particles_drawn, end);
    if (first == end) return;
    use(foggy ? particles_in_fog : particles_in_clear_air, effects, seen)
        .set("world_to_eye", seen.view.world_to_eye)
        .set("pixel_angle", 2 / (seen.view.projection(1, 1) * veil.size().height))
        .texture("particles", GL_TEXTURE_BUFFER, particle_array);
    gl.DrawArrays(GL_TRIANGLES, 6 * first, 6 * (end - first));
  }

  /// Once a frame, for the first view that sees it.
  render::SmokeRenderer& prepared(std::size_t index, const FirePlume& plume, const Effects& effects,
                                  const Weather& weather) {
    while (renderers.size() <= index) renderers.push_back({render::SmokeRenderer(loader)});
    auto& [smoke, frame] = renderers[index];
    if (std::exchange(frame, effects.frame) == effects.frame) return smoke;
    const Space space = plume.room().value_or(effects.open_air());
    const Vector3d sky = light_afloat(effects, space, plume.hearth() + upwards(1));
    // Lamps overhead stand in for the sun, since light from one side gives smoke its shape.
    smoke.set_lighting(plume.room() ? render::Lighting{{0.3, 0.2, 1}, sky, sky, 0.6}
                                    : render::Lighting{weather.to_sun, weather.sun, sky, 0.6});
    const Simulation<float>& flow = plume.simulation();
    smoke.set_quality(
        {.light_cells = std::clamp(static_cast<int>(flow.tracer_count()), 8000, 100'000)});
    smoke.prepare(
        render::Elements<float>{flow.tracers(), flow.segments(), flow.time(), flow.scene().wind},
        plume.materials());
    return smoke;
  }

  /// And the particles that are behind them.
  void draw_plumes(const Effects& effects, const EffectsView& seen, GLuint depths) {
    std::vector<std::pair<double, render::SmokeRenderer*>> order;
    for (std::size_t i = 0; const FirePlume& plume : effects.plumes.all()) {
      if (plume.shows_in(seen.visibility)) {
        order.emplace_back((plume.hearth() - seen.view.eye()).norm(),
                           &prepared(i, plume, effects, seen.weather));
      }
      ++i;
    }
    std::ranges::sort(order, std::greater());
    render::View view = seen.view;
    view.depth_texture = depths;
    view.linear = true;
    for (const auto& [range, smoke] : order) {
      draw_particles_beyond(range + 0.5, effects, seen);
      if (!foggy) {
        smoke->draw(view);
        continue;
      }
      bind_cleared(plume_canvas, veil.size());
      smoke->draw(view);
      bind_cleared(fog_before, veil.size().scaled(0.2));  // It has no edges.
      draw_fog(range, effects, seen);
      veil.bind(veil.size());
      plume_program.use()
          .texture("plume", GL_TEXTURE_2D, plume_canvas, nearest)
          .texture("fog_before", GL_TEXTURE_2D, fog_before, linear);
      render::fill_viewport(gl);
    }
  }

  render::GlLoader loader;
  const render::Gl& gl;
  const SpaceLights& lights;
  SpriteSheet sprites{gl};
  std::deque<PlumeRenderer> renderers;
  render::Name no_vertices{gl.GenVertexArrays, gl.DeleteVertexArrays};
  render::TextureFilter nearest{gl, GL_NEAREST};
  render::TextureFilter linear{gl, GL_LINEAR};
  render::ShaderArray particle_array{gl, GL_RGBA32F};
  render::Canvas nearnesses{gl, GL_RGBA32F};
  render::Canvas plume_canvas{gl, GL_RGBA32F};
  render::Canvas fog_before{gl, GL_RGBA32F};
  render::Canvas veil{gl, GL_RGBA32F};
  render::Program nearness_program{gl, {shaders::sight, shaders::nearness_fragment}};
  render::Program fog_program{
      gl, {with_fog, shaders::sight, shaders::firelight, shaders::fog, shaders::fog_fragment}};
  render::Program plume_program{gl, {shaders::plume_fragment}};
  render::Program particles_in_fog = particle_program(gl, with_fog);
  render::Program particles_in_clear_air = particle_program(gl, "");
  render::Program veil_program{gl, {shaders::weather, shaders::sight, shaders::veil_fragment}};

  // One view.
  bool foggy = false;
  std::vector<double> particle_ranges;  ///< m
  GLint particles_drawn = 0;
};

EffectsPainter::EffectsPainter(render::GlLoader loader, const render::Gl& gl,
                               const SpaceLights& lights)
    : parts_(std::make_unique<Parts>(loader, gl, lights)) {}

EffectsPainter::~EffectsPainter() = default;

void EffectsPainter::draw(const Effects& effects, const EffectsView& seen, const FrameTarget& ship,
                          GLuint host) {
  Parts& parts = *parts_;
  const render::Gl& gl = parts.gl;
  parts.foggy = effects.fog.shows_in(seen.visibility);
  gl.BindVertexArray(parts.no_vertices);
  parts.measure_solids(seen.view, ship.depths(), ship.size().scaled(effects.budget.resolution));
  parts.upload_particles(effects, seen);

  parts.bind_cleared(parts.veil, parts.nearnesses.size());
  if (parts.foggy) parts.draw_fog(0, effects, seen);
  gl.Enable(GL_BLEND);
  gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  parts.draw_plumes(effects, seen, ship.depths());
  parts.draw_particles_beyond(0, effects, seen);
  gl.Disable(GL_BLEND);

  gl.BindFramebuffer(GL_FRAMEBUFFER, host);
  gl.Viewport(0, 0, ship.size().width, ship.size().height);
  parts.use(parts.veil_program, seen.view)
      .set("veil_size", parts.veil.size().vector())
      .texture("colours", GL_TEXTURE_2D, ship.colours(), parts.nearest)
      .texture("depths", GL_TEXTURE_2D, ship.depths(), parts.nearest)
      .texture("veil", GL_TEXTURE_2D, parts.veil, parts.linear);
  render::fill_viewport(gl);
  gl.BindSampler(0, 0);
}

}  // namespace vortica::drill
