#pragma once

#include "client/scene/scenery.hpp"
#include "effects_budget.hpp"
#include "model/state.hpp"
#include "substance.hpp"

namespace vortica::drill {

/// A source of particles: one of the model's streams, or a vapour that only the picture has.
struct Outflow {
  Stream stream;
  Substance substance = substance_of(stream.agent);
  double strength = 1;  ///< Multiplies the opacity.
  /// m; two edges of the patch, about the origin, from which it comes.
  std::array<Vector3d, 2> mouth = {Vector3d::Zero(), Vector3d::Zero()};
};

struct Particle {
  Parcel parcel;
  Substance substance = Substance::mist;
  Space space = 0;       ///< In which it was born.
  double strength = 1;   ///< Multiplies the opacity.
  double luck = 0;       ///< From 0 to 1; it varies the size and the turn.
  double radius = 0;     ///< m, at birth
  double widening = 0;   ///< m of radius for each m that it flies
  double last_turn = 0;  ///< m that it had flown when it last met a solid
  bool landed = false;

  /// m, when it had flown so far.
  [[nodiscard]] double radius_at(double travelled) const;
  /// Where its streak ends.
  [[nodiscard]] Vector3d tail() const;
  [[nodiscard]] Boxf bounds() const {
    return grown(box_between(parcel.position, tail()), radius_at(parcel.travelled)).cast<float>();
  }
  [[nodiscard]] double opacity() const;
  /// From 0 to 1, how far it has broken up.
  [[nodiscard]] double wear() const;
};

/// Particles that fly by the model's own laws, and that the ship stops.
class ParticleSystem {
 public:
  explicit ParticleSystem(const World& world) : world_(world) {}

  void advance(const State& state, std::span<const Outflow> outflows, double seconds,
               const EffectsBudget& budget);
  void clear();

  [[nodiscard]] std::span<const Particle> all() const { return particles_; }

 private:
  void emit(const State& state, const Outflow& outflow, double seconds, double grain);
  void move(const State& state, Particle& particle, double seconds);
  void land(Particle& particle, const Vector3d& normal);

  const World& world_;
  Random random_{1};
  std::vector<Particle> particles_;
  std::vector<Stream> last_streams_;
};

}  // namespace vortica::drill
