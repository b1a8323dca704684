#pragma once

// OpenGL's objects, with owners, for a host that draws a scene of its own around the smoke and has
// no such layer. It takes the target vortica::gl, which adds glad's header to the renderer.

#include <glad/gl.h>

#include <array>
#include <deque>
#include <initializer_list>
#include <span>
#include <string_view>

#include "vortica/render/view.hpp"

namespace vortica::render {

/// One context's functions.
using Gl = GladGLContext;

/// Throws a `RunError` unless OpenGL 3.3 or later is current.
Gl load_gl(GlLoader loader);

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
  /// At least one pixel.
  [[nodiscard]] Size scaled(double share) const;
  [[nodiscard]] Eigen::Vector2f vector() const { return {width, height}; }
};

/// Owns a name from one of the `glGen` functions.
class Name {
 public:
  Name(PFNGLGENTEXTURESPROC make, PFNGLDELETETEXTURESPROC destroy) : destroy_(destroy) {
    make(1, &name_);
  }
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;
  ~Name() { destroy_(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
  PFNGLDELETETEXTURESPROC destroy_;
};

class TextureFilter : public Name {
 public:
  /// It repeats a texture's edge.
  TextureFilter(const Gl& gl, GLint filter);
};

/// Sets the uniforms of the program in use. Those that it lacks are ignored.
class Uniforms {
 public:
  Uniforms(const Gl& gl, GLuint program, int first_unit = 0)
      : gl_(gl), program_(program), next_unit_(first_unit) {}

  Uniforms& set(const char* name, bool value);
  Uniforms& set(const char* name, int value);
  Uniforms& set(const char* name, double value);
  Uniforms& set(const char* name, const Eigen::Vector2f& value);
  Uniforms& set(const char* name, const Vector3d& value);
  Uniforms& set(const char* name, const Eigen::Matrix4d& value);
  Uniforms& set(const char* name, std::span<const Vector3f> values);
  Uniforms& set(const char* name, std::span<const Eigen::Vector4f> values);
  /// Binds it to the next unit.
  Uniforms& texture(const char* name, GLenum target, GLuint texture, GLuint sampler = 0);

 private:
  [[nodiscard]] GLint find(const char* name) const {
    return gl_.GetUniformLocation(program_, name);
  }

  const Gl& gl_;
  GLuint program_;
  int next_unit_;
};

class Program {
 public:
  /// Each stage is joined from parts.
  using Source = std::initializer_list<std::string_view>;

  Program(const Gl& gl, Source vertex, Source fragment);
  /// For `fill_viewport`.
  Program(const Gl& gl, Source fragment);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { gl_.DeleteProgram(name_); }

  Uniforms use() const;  // NOLINT(modernize-use-nodiscard)
  operator GLuint() const { return name_; }

 private:
  const Gl& gl_;
  GLuint name_;
};

inline void fill_viewport(const Gl& gl) { gl.DrawArrays(GL_TRIANGLES, 0, 3); }

/// An array that shaders read with `texelFetch`.
class ShaderArray {
 public:
  ShaderArray(const Gl& gl, GLenum format);

  template <class Value>
  void upload(std::span<const Value> values) {
    upload_bytes(std::as_bytes(values));
  }
  operator GLuint() const { return texture_; }

 private:
  void upload_bytes(std::span<const std::byte> bytes);

  const Gl& gl_;
  GLenum format_;
  Name buffer_;
  Name texture_;
  std::size_t capacity_ = 0;
};

/// A 3D texture.
class Volume : public Name {
 public:
  explicit Volume(const Gl& gl) : Name(gl.GenTextures, gl.DeleteTextures), gl_(gl) {}

  /// Each cell has one number, or three.
  void upload(const Eigen::Array3i& size, std::span<const float> numbers);

 private:
  const Gl& gl_;
  Eigen::Array3i size_ = Eigen::Array3i::Zero();
};

/// Up to four textures to draw into at once.
class Canvas {
 public:
  Canvas(const Gl& gl, GLint format, int layers = 1);

  /// Binds it at this size, and sets the viewport. Its contents are lost if the size is new.
  void bind(Size size);
  /// The same, with a texture of depths.
  void bind_with_depths(Size size);
  [[nodiscard]] GLuint depths() const { return depths_; }
  operator GLuint() const { return layer(0); }
  [[nodiscard]] GLuint layer(std::size_t i) const { return textures_.at(i); }
  [[nodiscard]] Size size() const { return size_; }

 private:
  const Gl& gl_;
  GLint format_;
  Name framebuffer_;
  std::deque<Name> textures_;
  Name depths_{gl_.GenTextures, gl_.DeleteTextures};
  bool has_depths_ = false;
  Size size_;
};

}  // namespace vortica::render
