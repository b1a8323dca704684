#pragma once

#include "batches.hpp"
#include "vortica/render/gl.hpp"

namespace vortica::drill {

/// The scenery's triangles and layers, in OpenGL's memory.
class GpuScenery {
 public:
  GpuScenery(const render::Gl& gl, const Scenery& scenery, std::span<const Layer> layers)
      : gl_(gl) {
    gl.BindVertexArray(array_);
    upload(GL_ELEMENT_ARRAY_BUFFER, indices_, std::span(scenery.indices), GL_STATIC_DRAW);
    upload(GL_ARRAY_BUFFER, vertices_, std::span(scenery.vertices), GL_STATIC_DRAW);
    const auto describe = [&](GLuint slot, GLint parts, GLenum type, bool scaled,
                              std::size_t offset) {
      gl.EnableVertexAttribArray(slot);
      gl.VertexAttribPointer(slot, parts, type, scaled ? GL_TRUE : GL_FALSE, sizeof(Vertex),
                             at_byte(offset));
    };
    describe(0, 3, GL_FLOAT, false, offsetof(Vertex, position));
    describe(1, 2, GL_FLOAT, false, offsetof(Vertex, grain));
    describe(2, 4, GL_BYTE, true, offsetof(Vertex, normal));
    describe(3, 4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, colour));
    describe(4, 4, GL_UNSIGNED_BYTE, false, offsetof(Vertex, layer));
    for (const GLuint slot : pose_slots) {
      gl.EnableVertexAttribArray(slot);
      gl.VertexAttribDivisor(slot, 1);
    }

    gl.BindTexture(GL_TEXTURE_2D_ARRAY, layers_);
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, layer_size, layer_size,
                  static_cast<GLsizei>(layers.size()), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    for (GLint i = 0; const Layer& layer : layers)
      gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, i++, layer_size, layer_size, 1, GL_RGBA,
                       GL_UNSIGNED_BYTE, layer.data());
    gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
  }

  [[nodiscard]] GLuint layers() const { return layers_; }

  /// Readies these batches for `draw`.
  void bind(const Batcher& batcher) const {
    gl_.BindVertexArray(array_);
    upload(GL_ARRAY_BUFFER, poses_, std::span(batcher.poses), GL_STREAM_DRAW);
  }

  /// Returns the number of triangles.
  [[nodiscard]] std::size_t draw(const Batch& batch, Pass pass) const {
    const IndexRun run = batch.runs.at(static_cast<std::size_t>(pass));
    if (run.count == 0) return 0;
    for (std::size_t offset = batch.first * sizeof(Batcher::Rows); const GLuint slot : pose_slots) {
      gl_.VertexAttribPointer(slot, 4, GL_FLOAT, GL_FALSE, sizeof(Batcher::Rows), at_byte(offset));
      offset += 4 * sizeof(float);
    }
    gl_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(run.count), GL_UNSIGNED_INT,
                              at_byte(run.first * sizeof(std::uint32_t)),
                              static_cast<GLsizei>(batch.count));
    return run.count / 3 * batch.count;
  }

 private:
  static constexpr std::array<GLuint, 3> pose_slots{5, 6, 7};

  static const void* at_byte(std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    return reinterpret_cast<const void*>(offset);
  }

  template <class Value>
  void upload(GLenum target, GLuint buffer, std::span<const Value> values, GLenum usage) const {
    gl_.BindBuffer(target, buffer);
    gl_.BufferData(target, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), usage);
  }

  const render::Gl& gl_;
  render::Name array_{gl_.GenVertexArrays, gl_.DeleteVertexArrays};
  render::Name vertices_{gl_.GenBuffers, gl_.DeleteBuffers};
  render::Name indices_{gl_.GenBuffers, gl_.DeleteBuffers};
  render::Name poses_{gl_.GenBuffers, gl_.DeleteBuffers};
  render::Name layers_{gl_.GenTextures, gl_.DeleteTextures};
};

}  // namespace vortica::drill
