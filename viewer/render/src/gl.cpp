#include "vortica/render/gl.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "shaders.hpp"
#include "vortica/core/error.hpp"

namespace vortica::render {
namespace {

std::string log_of(GLuint name, PFNGLGETSHADERINFOLOGPROC get) {
  std::array<char, 2048> log{};
  get(name, log.size(), nullptr, log.data());
  return log.data();
}

/// Returns the compiler's remarks.
std::string attach(const Gl& gl, GLuint program, GLenum stage, Program::Source parts) {
  std::string source = "#version 330 core\n";
  for (const std::string_view part : parts) source += part;
  const char* text = source.c_str();
  const GLuint shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, 1, &text, nullptr);
  gl.CompileShader(shader);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);  // It goes with the program.
  return log_of(shader, gl.GetShaderInfoLog);
}

}  // namespace

Gl load_gl(GlLoader loader) {
  Gl gl{};
  if (loader == nullptr || gladLoadGLContext(&gl, loader) == 0) {
    throw RunError("no OpenGL context is current on this thread");
  }
  if (gl.VERSION_3_3 == 0) {
    throw RunError(std::string("OpenGL 3.3 or later is needed, but the driver gives ") +
                   reinterpret_cast<const char*>(gl.GetString(GL_VERSION)));
  }
  return gl;
}

Size Size::scaled(double share) const {
  const auto scale = [&](int pixels) { return std::max(1, static_cast<int>(pixels * share)); };
  return {scale(width), scale(height)};
}

TextureFilter::TextureFilter(const Gl& gl, GLint filter) : Name(gl.GenSamplers, gl.DeleteSamplers) {
  for (const GLenum key : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl.SamplerParameteri(*this, key, filter);
  for (const GLenum key : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    gl.SamplerParameteri(*this, key, GL_CLAMP_TO_EDGE);
}

Uniforms& Uniforms::set(const char* name, bool value) { return set(name, value ? 1 : 0); }

Uniforms& Uniforms::set(const char* name, int value) {
  gl_.Uniform1i(find(name), value);
  return *this;
}

Uniforms& Uniforms::set(const char* name, double value) {
  gl_.Uniform1f(find(name), static_cast<float>(value));
  return *this;
}

Uniforms& Uniforms::set(const char* name, const Eigen::Vector2f& value) {
  gl_.Uniform2fv(find(name), 1, value.data());
  return *this;
}

Uniforms& Uniforms::set(const char* name, const Vector3d& value) {
  gl_.Uniform3fv(find(name), 1, value.cast<float>().eval().data());
  return *this;
}

Uniforms& Uniforms::set(const char* name, const Eigen::Matrix4d& value) {
  gl_.UniformMatrix4fv(find(name), 1, GL_FALSE, value.cast<float>().eval().data());
  return *this;
}

Uniforms& Uniforms::set(const char* name, std::span<const Vector3f> values) {
  if (!values.empty())
    gl_.Uniform3fv(find(name), static_cast<GLsizei>(values.size()), values[0].data());
  return *this;
}

Uniforms& Uniforms::set(const char* name, std::span<const Eigen::Vector4f> values) {
  if (!values.empty())
    gl_.Uniform4fv(find(name), static_cast<GLsizei>(values.size()), values[0].data());
  return *this;
}

Uniforms& Uniforms::texture(const char* name, GLenum target, GLuint texture, GLuint sampler) {
  const auto unit = static_cast<GLuint>(next_unit_);
  gl_.ActiveTexture(GL_TEXTURE0 + unit);
  gl_.BindTexture(target, texture);
  gl_.BindSampler(unit, sampler);
  return set(name, next_unit_++);
}

Program::Program(const Gl& gl, Source vertex, Source fragment)
    : gl_(gl), name_(gl.CreateProgram()) {
  std::string remarks = attach(gl, name_, GL_VERTEX_SHADER, vertex);
  remarks += attach(gl, name_, GL_FRAGMENT_SHADER, fragment);
  gl.LinkProgram(name_);
  GLint linked = 0;
  gl.GetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked != 0) return;
  remarks += log_of(name_, gl.GetProgramInfoLog);
  gl.DeleteProgram(name_);
  throw RunError("the OpenGL driver refused a shader: " + remarks);
}

Program::Program(const Gl& gl, Source fragment)
    : Program(gl, {shaders::viewport_vertex}, fragment) {}

Uniforms Program::use() const {
  gl_.UseProgram(name_);
  return {gl_, name_};
}

ShaderArray::ShaderArray(const Gl& gl, GLenum format)
    : gl_(gl),
      format_(format),
      buffer_(gl.GenBuffers, gl.DeleteBuffers),
      texture_(gl.GenTextures, gl.DeleteTextures) {}

void ShaderArray::upload_bytes(std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  gl_.BindBuffer(GL_TEXTURE_BUFFER, buffer_);
  if (bytes.size() > capacity_) {
    capacity_ = 0;
    const std::size_t wanted = bytes.size() + bytes.size() / 4;
    gl_.BufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(wanted), nullptr, GL_DYNAMIC_DRAW);
    GLint64 given = 0;
    gl_.GetBufferParameteri64v(GL_TEXTURE_BUFFER, GL_BUFFER_SIZE, &given);
    if (std::cmp_not_equal(given, wanted)) {
      throw RunError("OpenGL has no memory for " + std::to_string(wanted) + " bytes");
    }
    capacity_ = wanted;
    gl_.BindTexture(GL_TEXTURE_BUFFER, texture_);
    gl_.TexBuffer(GL_TEXTURE_BUFFER, format_, buffer_);
  }
  gl_.BufferSubData(GL_TEXTURE_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void Volume::upload(const Eigen::Array3i& size, std::span<const float> numbers) {
  const bool single = std::ssize(numbers) == size.prod();
  const GLenum layout = single ? GL_RED : GL_RGB;
  gl_.BindTexture(GL_TEXTURE_3D, *this);
  if ((size != size_).any()) {
    gl_.TexImage3D(GL_TEXTURE_3D, 0, single ? GL_R32F : GL_RGB32F, size[0], size[1], size[2], 0,
                   layout, GL_FLOAT, nullptr);
    size_ = size;
  }
  gl_.TexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, size[0], size[1], size[2], layout, GL_FLOAT,
                    numbers.data());
}

Canvas::Canvas(const Gl& gl, GLint format, int layers)
    : gl_(gl), format_(format), framebuffer_(gl.GenFramebuffers, gl.DeleteFramebuffers) {
  for (int i = 0; i < layers; ++i) textures_.emplace_back(gl.GenTextures, gl.DeleteTextures);
}

void Canvas::bind_with_depths(Size size) {
  if (!has_depths_) size_ = {};
  has_depths_ = true;
  bind(size);
}

void Canvas::bind(Size size) {
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  gl_.Viewport(0, 0, size.width, size.height);
  if (size == size_) return;
  size_ = {};
  constexpr std::array<GLenum, 4> outputs{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                          GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};
  for (std::size_t i = 0; i < textures_.size(); ++i) {
    gl_.BindTexture(GL_TEXTURE_2D, layer(i));
    gl_.TexImage2D(GL_TEXTURE_2D, 0, format_, size.width, size.height, 0, GL_RGBA, GL_FLOAT,
                   nullptr);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, outputs.at(i), GL_TEXTURE_2D, layer(i), 0);
  }
  if (has_depths_) {
    gl_.BindTexture(GL_TEXTURE_2D, depths_);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size.width, size.height, 0,
                   GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_, 0);
  }
  gl_.DrawBuffers(static_cast<GLsizei>(textures_.size()), outputs.data());
  if (gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw RunError("OpenGL cannot make a picture of " + std::to_string(size.width) + " by " +
                   std::to_string(size.height) + " pixels");
  }
  size_ = size;
}

}  // namespace vortica::render
