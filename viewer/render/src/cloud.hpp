#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vortica/core/threads.hpp"
#include "vortica/render/colouring.hpp"
#include "vortica/render/material.hpp"

namespace vortica::render {

/// A tracer as the shaders read it. Its bytes stand for shares from 0 to 1.
struct Disc {
  Vector3f position;  ///< m from the cloud's origin
  std::uint8_t kind;
  std::uint8_t maturity;  ///< Of a flame's life, or of smoke's swelling.
  std::uint8_t strength;  ///< Of its material's cross-section.
  std::uint8_t value;     ///< Its place on the colour scale, if there is one.
};
static_assert(sizeof(Disc) == 16);

/// The tracers that a frame draws.
class Cloud {
 public:
  /// Takes all the tracers, or about `limit` of them. Their ids choose which, so that it is the
  /// same ones in the next frame. Each kind must have a material.
  template <Real T>
  void pack(const Tracers<T>& tracers, double time, std::span<const Material> materials,
            const Colouring& colouring, std::size_t limit, const Threads& threads);

  [[nodiscard]] std::span<const Disc> discs() const { return {discs_.data(), count_}; }
  /// A few thousand of them, all finite, chosen likewise.
  [[nodiscard]] std::span<const Disc> sample() const { return sample_; }
  [[nodiscard]] const Vector3d& origin() const { return origin_; }

  /// How many tracers each stands for.
  [[nodiscard]] double disc_weight() const { return disc_weight_; }
  [[nodiscard]] double sample_weight() const { return sample_weight_; }

 private:
  struct Piece {
    std::size_t count = 0;
    std::vector<Disc> sample;
  };

  std::vector<Disc> discs_;
  std::size_t count_ = 0;
  std::vector<Disc> sample_;
  std::vector<Piece> pieces_;
  Vector3d origin_ = Vector3d::Zero();
  double disc_weight_ = 1;
  double sample_weight_ = 1;
};

}  // namespace vortica::render
