#pragma once

// Finds the pressure that gives the air its prescribed divergence. The unknown is `Air::impulse`,
// and the right-hand side is the divergence that is lacking, times the cell's size.

#include <cmath>
#include <limits>

#include "vortica/grid/air.hpp"
#include "vortica/grid/multigrid.hpp"
#include "vortica/grid/report.hpp"

namespace vortica::grid {

/// Measure 0 is of the result, and sum 2 is its total. Measure 1 is of the velocity.
template <Real T>
struct Diverge {
  Conductances<T> net;
  T* lacking;
  std::array<const T*, 3> velocity;
  const T* expansion;  ///< Null for none.
  T cell_size;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    P lack = expansion == nullptr ? P(0) : P(cell_size) * spot(expansion);
    P speed(0);
    VORTICA_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      lack = lack + (spot(velocity[axis]) - spot(velocity[axis], spot.stride[axis]));
      speed = speed + magnitude(spot(velocity[axis]));
    }
    lack = choose(net.live(spot), lack, P(0));
    spot.put(lacking, lack);
    spot.measure(0, lack);
    spot.tally.sum[2] = spot.tally.sum[2] + lack;
    spot.measure(1, spot.only_inside(speed));
  }
};

/// residual -= step change, and x += step direction unless `x` is null. Measure 0 is of the new
/// residual, sum 1 is its product with the direction, and sum 2 its total.
template <Real T>
struct Descend {
  T* residual;
  const T* change;
  T* x;
  const T* direction;
  T step;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const P left = sub_mul(spot(residual), P(step), spot(change));
    spot.put(residual, left);
    if (x != nullptr) spot.put(x, mul_add(P(step), spot(direction), spot(x)));
    spot.measure(0, left);
    spot.tally.sum[2] = spot.tally.sum[2] + left;
    spot.tally.sum[1] = mul_add(left, spot(direction), spot.tally.sum[1]);
  }
};

/// Takes the gradient of `share` times `old`, plus `extra`, from one component. They are kept
/// apart, since rounding their sum would undo the small one's work.
template <Real T>
struct Deflect {
  Conductances<T> net;
  T* velocity;
  int axis;
  T share;
  const T* old;
  const T* extra;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const Index behind = -spot.stride[axis];
    const P rise =
        mul_add(P(share), spot(old) - spot(old, behind), spot(extra) - spot(extra, behind));
    spot.put(velocity, sub_mul(spot(velocity), net(spot, net.weight[axis]), rise));
  }
};

template <Real T>
class Projection {
 public:
  /// `forced` says that something may push air into a sealed space, or draw it out.
  Projection(const GridScene& scene, const Threads& threads, Multigrid<T>& multigrid,
             Air<T>& fields, bool forced)
      : scene_(scene), threads_(threads), multigrid_(multigrid), fields_(fields), forced_(forced) {}

  /// Throws a `RunError` if the velocity is not finite.
  ProjectionReport project() {
    const Tally<double> before = find_lack();
    report_.divergence_before = per_second(before);
    if (forced_) report_.trapped = face_area() * multigrid_.level_sealed(threads_, lack_, change_);
    report_.divergence_after = per_second(
        scene_.pressure_solver == PressureSolver::jacobi ? sweep_jacobi() : converge(before));
    return report_;
  }

 private:
  static constexpr double epsilon = std::numeric_limits<T>::epsilon();

  /// Bounds on what may be lacking. The total is what an explosion's outflow is short by.
  struct Goal {
    double squares;
    double peak;
    double total;
    bool near_rounding;

    [[nodiscard]] bool met_by(const Tally<double>& lack, double margin = 1) const {
      return lack.sum[0] <= margin * margin * squares && lack.peak[0] <= margin * peak &&
             std::abs(lack.sum[2]) <= margin * total;
    }
  };

  Tally<double> sweep_jacobi() {
    std::ranges::fill(extra_, 0);
    for (; report_.iterations < scene_.sweeps; ++report_.iterations) {
      multigrid_.finest().relax(threads_, change_, extra_.data(), lack_, 1);
      std::swap(extra_, change_);
    }
    return deflect(0);
  }

  /// A second round starts from the true divergence, and so makes up for the first one's rounding.
  Tally<double> converge(const Tally<double>& before) {
    T share = reusable_share();
    Tally<double> now = descend(share, nullptr, fields_.impulse);
    Goal goal = goal_for(before, before);
    for (int round = 0; round < 4; ++round) {
      if (forced_ || round > 0) now = level(now);
      solve(goal, now);
      now = deflect(std::exchange(share, 0), round > 0);
      goal = goal_for(before, now);
      if (goal.met_by(now)) break;
    }
    return now;
  }

  /// It asks no more than the velocity's own digits allow.
  [[nodiscard]] Goal goal_for(const Tally<double>& before, const Tally<double>& now) const {
    const double share = scene_.tolerance;
    const double faintest =
        1e4 * std::sqrt(std::numeric_limits<T>::min());  // Its square has digits.
    const double noise = epsilon * std::sqrt(now.sum[1]) + faintest;
    const double norm = std::max(share * std::sqrt(before.sum[0]), noise);
    return {
        norm * norm, std::max(share * before.peak[0], 4 * epsilon * now.peak[1] + faintest),
        fields_.outflow > 0 ? std::max(share * fields_.outflow / face_area(), 4 * noise) : HUGE_VAL,
        norm < 10 * noise};
  }

  /// How much of the last pressure best serves again. It leaves A times that pressure in `change_`.
  T reusable_share() {
    const double stiffness = multiply(fields_.impulse);
    const double pull = descend(0, nullptr, fields_.impulse).sum[1];
    return static_cast<T>(pull > 0 && stiffness > 0 ? std::min(pull / stiffness, 1.0) : 0);
  }

  /// Conjugate gradients for `extra_`, from zero.
  void solve(const Goal& goal, Tally<double> now) {
    const int most_iterations = 1000 + 2 * fields_.lattice.cells.maxCoeff();
    const double floor = 100 * epsilon * epsilon * now.sum[0];
    const auto done = [&] {
      return goal.met_by(now, 0.95) || now.sum[0] <= floor || !std::isfinite(now.sum[0]);
    };
    std::ranges::fill(extra_, 0);
    double last_product = 0;
    for (int count = 0; !done(); ++count, ++report_.iterations) {
      if (count == most_iterations) {
        throw RunError("the pressure has not converged in " + std::to_string(count) +
                       " iterations; raise tolerance");
      }
      // Rounding gives sealed air a trace of net inflow, on which a long iteration would diverge.
      if (count >= 3 || goal.near_rounding) now = level(now);
      if (done()) return;
      const double product = multigrid_.cycle(threads_, smoothed_, lack_, change_);
      if (last_product == 0) {
        std::swap(direction_, smoothed_);
      } else {
        run(Combine<T>{direction_.data(), 1, smoothed_.data(),
                       static_cast<T>(product / last_product), direction_.data()});
      }
      const double stiffness = multiply(direction_);
      if (product <= 0 || stiffness <= 0) return;  // Only rounding is left.
      now = descend(static_cast<T>(product / stiffness), extra_.data(), direction_);
      last_product = product;
    }
  }

  /// Applies `extra_` and a share of the old pressure, and measures what is still lacking.
  Tally<double> deflect(T share, bool again = false) {
    for (int axis = 0; axis < scene_.dimensions(); ++axis) {
      sweep(threads_, fields_.lattice, axis,
            Deflect<T>{net(), fields_.velocity[axis].data(), axis, share, fields_.impulse.data(),
                       extra_.data()});
    }
    run(Combine<T>{fields_.impulse.data(), 1, extra_.data(), again ? 1 : share,
                   fields_.impulse.data()});
    return forced_ ? level(find_lack()) : find_lack();
  }

  Tally<double> find_lack() {
    const Tally<double> lack =
        run(Diverge<T>{net(), lack_.data(), fields_.velocities(),
                       fields_.expanding ? fields_.expansion.data() : nullptr,
                       static_cast<T>(scene_.cell_size())});
    if (std::isfinite(lack.sum[0] + lack.sum[1])) return lack;
    throw RunError("the velocity has grown past all bounds; shorten dt, or weaken the forces");
  }

  /// Takes away what sealed air cannot meet, and measures the rest.
  Tally<double> level(Tally<double> lack) {
    if (multigrid_.level_sealed(threads_, lack_, change_) == 0) return lack;
    const Tally<double> rest = descend(0, nullptr, lack_);
    return {{rest.sum[0], lack.sum[1], rest.sum[2]}, {rest.peak[0], lack.peak[1]}};
  }

  /// Sets `change_` to A x, and returns x times that.
  double multiply(const Array<T>& x) {
    return run(Drain<T>{net(), change_.data(), x.data(), nullptr}).sum[0];
  }

  Tally<double> descend(T step, T* x, const Array<T>& direction) {
    return run(Descend<T>{lack_.data(), change_.data(), x, direction.data(), step});
  }

  template <class Kernel>
  Tally<double> run(const Kernel& kernel) {
    return sweep(threads_, fields_.lattice, centres, kernel);
  }

  [[nodiscard]] Conductances<T> net() const { return multigrid_.finest().conductances(); }

  [[nodiscard]] double face_area() const {
    return std::pow(scene_.cell_size(), scene_.dimensions() - 1);
  }

  [[nodiscard]] double per_second(const Tally<double>& lack) const {
    return std::sqrt(lack.sum[0] / static_cast<double>(fields_.lattice.count())) /
           scene_.cell_size();
  }

  const GridScene& scene_;
  const Threads& threads_;
  Multigrid<T>& multigrid_;
  Air<T>& fields_;
  bool forced_;
  Array<T>& lack_ = fields_.spare[0];
  Array<T>& extra_ = fields_.spare[1];  ///< What this round adds to the pressure.
  Array<T>& direction_ = fields_.spare[2];
  Array<T>& smoothed_ = fields_.spare[3];
  Array<T>& change_ = fields_.spare[4];
  ProjectionReport report_;
};

}  // namespace vortica::grid
