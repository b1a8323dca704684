#pragma once

#include "vortica/core/error.hpp"
#include "vortica/render/gl.hpp"

namespace vortica::drill {

/// Colours and depths to draw a view into, with several samples a pixel if asked.
class FrameTarget {
 public:
  explicit FrameTarget(const render::Gl& gl) : gl_(gl) {
    gl.GetIntegerv(GL_MAX_SAMPLES, &most_samples_);
  }

  void bind(render::Size size, int samples) {
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.Viewport(0, 0, size.width, size.height);
    if (size == size_ && samples == samples_) return;
    const auto attach = [&](const Store& store, GLint format, GLenum parts, GLenum point) {
      if (samples > 0) {
        gl_.BindRenderbuffer(GL_RENDERBUFFER, store.buffer);
        gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, most_samples_),
                                           static_cast<GLenum>(format), size.width, size.height);
        gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, store.buffer);
        return;
      }
      gl_.BindTexture(GL_TEXTURE_2D, store.texture);
      gl_.TexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, parts, GL_FLOAT,
                     nullptr);
      gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
      gl_.FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, store.texture, 0);
    };
    attach(colours_, GL_RGBA8, GL_RGBA, GL_COLOR_ATTACHMENT0);
    attach(depths_, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_DEPTH_ATTACHMENT);
    if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      throw RunError("OpenGL cannot make a picture of this size");
    size_ = size;
    samples_ = samples;
  }

  operator GLuint() const { return framebuffer_; }
  [[nodiscard]] render::Size size() const { return size_; }

  /// These two are textures, if it has one sample a pixel.
  [[nodiscard]] GLuint colours() const { return colours_.texture; }
  [[nodiscard]] GLuint depths() const { return depths_.texture; }

  /// Leaves that framebuffer bound. With several samples, it must be another `FrameTarget`.
  void copy_to(GLuint framebuffer, GLbitfield what = GL_COLOR_BUFFER_BIT) const {
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl_.BlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, what,
                        GL_NEAREST);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  }

 private:
  struct Store {
    explicit Store(const render::Gl& gl)
        : buffer(gl.GenRenderbuffers, gl.DeleteRenderbuffers),
          texture(gl.GenTextures, gl.DeleteTextures) {}

    render::Name buffer;
    render::Name texture;
  };

  const render::Gl& gl_;
  render::Name framebuffer_{gl_.GenFramebuffers, gl_.DeleteFramebuffers};
  Store colours_{gl_};
  Store depths_{gl_};
  render::Size size_;
  int samples_ = 0;
  GLint most_samples_ = 0;
};

}  // namespace vortica::drill
