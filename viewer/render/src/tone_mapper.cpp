#include "vortica/render/tone_mapper.hpp"

#include "host_state.hpp"
#include "shaders.hpp"
#include "vortica/core/range.hpp"

namespace vortica::render {

struct ToneMapper::Parts {
  explicit Parts(GlLoader loader) : gl(load_gl(loader)) {}

  /// Leaves in `halos[0]` the sum of ever wider blurs of the highlights. Their sizes follow the
  /// picture's shape and not its pixels, so that the glow is the same at any resolution.
  void spread_highlights(GLuint texture, double exposure, double aspect) {
    const Size first{std::max(1, static_cast<int>(90 * std::min(aspect, 16.0))), 90};
    halos[0].bind(first);
    highlight_program.use()
        .texture("light", GL_TEXTURE_2D, texture, linear)
        .set("size", first.vector())
        .set("exposure", exposure);
    fill_viewport(gl);
    for (std::size_t i = 1; i < halos.size(); ++i)
      blur(halos.at(i - 1), halos.at(i), halos.at(i - 1).size().scaled(0.5));
    gl.Enable(GL_BLEND);
    for (std::size_t i = halos.size() - 1; i > 0; --i)
      blur(halos.at(i), halos.at(i - 1), halos.at(i - 1).size());
    gl.Disable(GL_BLEND);
  }

  void blur(const Canvas& from, Canvas& to, Size size) const {
    to.bind(size);
    blur_program.use().texture("light", GL_TEXTURE_2D, from, linear);
    fill_viewport(gl);
  }

  Gl gl;
  Name no_vertices{gl.GenVertexArrays, gl.DeleteVertexArrays};
  TextureFilter linear{gl, GL_LINEAR};
  std::array<Canvas, 4> halos{
      {{gl, GL_RGBA16F}, {gl, GL_RGBA16F}, {gl, GL_RGBA16F}, {gl, GL_RGBA16F}}};
  Program highlight_program{gl, {shaders::highlight_fragment}};
  Program blur_program{gl, {shaders::blur_fragment}};
  Program tone_program{gl, {shaders::tone, shaders::tone_fragment}};
};

ToneMapper::ToneMapper(GlLoader loader) : parts_(std::make_unique<Parts>(loader)) {}
ToneMapper::ToneMapper(ToneMapper&& other) noexcept = default;
ToneMapper& ToneMapper::operator=(ToneMapper&& other) noexcept = default;
ToneMapper::~ToneMapper() = default;

void ToneMapper::draw(unsigned texture, double exposure, double glow) {
  require("exposure", exposure, not_negative);
  require("glow", glow, not_negative);
  Parts& parts = *parts_;
  const HostState host(parts.gl, parts.no_vertices);
  const auto [width, height] = host.size();
  if (width == 0 || height == 0) return;
  parts.spread_highlights(texture, exposure, 1.0 * width / height);
  host.bind_target();
  parts.tone_program.use()
      .texture("light", GL_TEXTURE_2D, texture, parts.linear)
      .texture("halo", GL_TEXTURE_2D, parts.halos[0], parts.linear)
      .set("exposure", exposure)
      .set("glow", glow);
  fill_viewport(parts.gl);
}

}  // namespace vortica::render
