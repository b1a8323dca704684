#pragma once

#include <array>

#include "vortica/render/gl.hpp"

namespace vortica::render {

/// Puts OpenGL in a plain state for as long as it lives, and then puts back the host's.
class HostState {
 public:
  /// `vertices` is an empty vertex array: the shaders fetch their own input.
  HostState(const Gl& gl, GLuint vertices) : gl_(gl) {
    gl.GetIntegerv(GL_VIEWPORT, viewport_.data());
    gl.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    for (GLuint i = 0; i < outputs_.size(); ++i) {
      gl.GetBooleani_v(GL_COLOR_WRITEMASK, i, outputs_[i].mask.data());
      outputs_[i].blends = gl.IsEnabledi(GL_BLEND, i) != 0;
    }
    gl.Disable(GL_BLEND);
    for (std::size_t i = 0; i < switches.size(); ++i) {
      switched_[i] = gl.IsEnabled(switches[i]) != 0;
      gl.Disable(switches[i]);
    }
    for (std::size_t i = 0; i < pixel_layout.size(); ++i) {
      pixel_layout_[i] = get(pixel_layout[i]);
      gl.PixelStorei(pixel_layout[i], i < 2 ? 1 : 0);
    }
    for (GLuint i = 0; i < units_.size(); ++i) {
      gl.ActiveTexture(GL_TEXTURE0 + i);
      units_[i] = {name(GL_TEXTURE_BINDING_2D), name(GL_TEXTURE_BINDING_3D),
                   name(GL_TEXTURE_BINDING_BUFFER), name(GL_SAMPLER_BINDING)};
    }
    gl.ActiveTexture(GL_TEXTURE0);
    gl.BindVertexArray(vertices);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.DepthFunc(GL_LESS);
    gl.DepthMask(GL_TRUE);
    gl.BlendEquation(GL_FUNC_ADD);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);  // Colours are multiplied by their opacity.
  }

  HostState(const HostState&) = delete;
  HostState& operator=(const HostState&) = delete;

  ~HostState() {
    bind_target();
    for (std::size_t i = 0; i < switches.size(); ++i) set(switches[i], switched_[i]);
    for (std::size_t i = 0; i < pixel_layout.size(); ++i)
      gl_.PixelStorei(pixel_layout[i], pixel_layout_[i]);
    for (GLuint i = 0; i < units_.size(); ++i) {
      gl_.ActiveTexture(GL_TEXTURE0 + i);
      gl_.BindTexture(GL_TEXTURE_2D, units_[i].flat);
      gl_.BindTexture(GL_TEXTURE_3D, units_[i].volume);
      gl_.BindTexture(GL_TEXTURE_BUFFER, units_[i].array);
      gl_.BindSampler(i, units_[i].sampler);
    }
    gl_.ActiveTexture(active_unit_);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
    gl_.UseProgram(gl_.IsProgram(program_) != 0 ? program_ : 0);  // It may have awaited deletion.
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_TEXTURE_BUFFER, texture_buffer_);
    gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
    gl_.PolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(polygon_mode_[0]));
    for (GLuint i = 0; const auto& [mask, blends] : outputs_) {
      gl_.ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
      (blends ? gl_.Enablei : gl_.Disablei)(GL_BLEND, i++);
    }
    gl_.DepthFunc(depth_test_);
    gl_.DepthMask(writes_depth_);
    gl_.BlendEquationSeparate(equations_[0], equations_[1]);
    gl_.BlendFuncSeparate(factors_[0], factors_[1], factors_[2], factors_[3]);
  }

  /// Goes back to the first buffer of the host's framebuffer, and to its scissor and stencil tests.
  /// If the host has it encode sRGB, it does so for `linear` colours.
  void bind_target(bool linear = false) const {
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    for (GLuint i = 1; i < outputs_.size(); ++i) gl_.ColorMaski(i, 0, 0, 0, 0);
    gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    for (std::size_t i = 0; i < (linear ? 3U : 2U); ++i) set(switches[i], switched_[i]);
  }

  [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
  [[nodiscard]] Eigen::Vector2i corner() const { return {viewport_[0], viewport_[1]}; }
  [[nodiscard]] Size size() const { return {viewport_[2], viewport_[3]}; }

 private:
  static constexpr auto switches = std::to_array<GLenum>(
      {GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_FRAMEBUFFER_SRGB, GL_CULL_FACE, GL_DEPTH_TEST,
       GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0,
       GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
       GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7});
  static constexpr auto pixel_layout = std::to_array<GLenum>(
      {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
       GL_PACK_SKIP_PIXELS, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
       GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES});

  struct Output {
    std::array<GLboolean, 4> mask;
    bool blends;
  };

  struct Unit {
    GLuint flat, volume, array, sampler;
  };

  [[nodiscard]] GLint get(GLenum key) const {
    GLint value = 0;
    gl_.GetIntegerv(key, &value);
    return value;
  }
  [[nodiscard]] GLuint name(GLenum key) const { return static_cast<GLuint>(get(key)); }
  void set(GLenum key, bool on) const { (on ? gl_.Enable : gl_.Disable)(key); }

  const Gl& gl_;
  GLuint framebuffer_ = name(GL_DRAW_FRAMEBUFFER_BINDING);
  GLuint read_framebuffer_ = name(GL_READ_FRAMEBUFFER_BINDING);
  GLuint program_ = name(GL_CURRENT_PROGRAM);
  GLuint vertex_array_ = name(GL_VERTEX_ARRAY_BINDING);
  GLuint texture_buffer_ = name(GL_TEXTURE_BUFFER);
  GLuint pack_buffer_ = name(GL_PIXEL_PACK_BUFFER_BINDING);
  GLuint unpack_buffer_ = name(GL_PIXEL_UNPACK_BUFFER_BINDING);
  GLenum active_unit_ = name(GL_ACTIVE_TEXTURE);
  GLenum depth_test_ = name(GL_DEPTH_FUNC);
  GLboolean writes_depth_ = static_cast<GLboolean>(get(GL_DEPTH_WRITEMASK));
  std::array<GLenum, 2> equations_{name(GL_BLEND_EQUATION_RGB), name(GL_BLEND_EQUATION_ALPHA)};
  std::array<GLenum, 4> factors_{name(GL_BLEND_SRC_RGB), name(GL_BLEND_DST_RGB),
                                 name(GL_BLEND_SRC_ALPHA), name(GL_BLEND_DST_ALPHA)};
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<Output, 8> outputs_{};
  std::array<bool, switches.size()> switched_{};
  std::array<GLint, pixel_layout.size()> pixel_layout_{};
  std::array<Unit, 8> units_{};
};

}  // namespace vortica::render
