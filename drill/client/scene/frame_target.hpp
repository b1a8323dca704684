#pragma once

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
    const auto attach = [&](GLuint buffer, GLenum format, GLenum point) {
      gl_.BindRenderbuffer(GL_RENDERBUFFER, buffer);
      gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, most_samples_), format,
                                         size.width, size.height);
      gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
    };
    attach(colours_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depths_, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      throw RunError("OpenGL cannot make a picture of this size");
    size_ = size;
    samples_ = samples;
  }

  operator GLuint() const { return framebuffer_; }

  /// Leaves that framebuffer bound. With several samples, it must be another `FrameTarget`.
  void copy_to(GLuint framebuffer) const {
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl_.BlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  }

 private:
  const render::Gl& gl_;
  render::Name framebuffer_{gl_.GenFramebuffers, gl_.DeleteFramebuffers};
  render::Name colours_{gl_.GenRenderbuffers, gl_.DeleteRenderbuffers};
  render::Name depths_{gl_.GenRenderbuffers, gl_.DeleteRenderbuffers};
  render::Size size_;
  int samples_ = 0;
  GLint most_samples_ = 0;
};

}  // namespace vortica::drill
