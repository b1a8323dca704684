#include "solids/panels.hpp"

#include <algorithm>
#include <numbers>

#include "vortica/vortex/cpu/summation.hpp"

namespace vortica::solids {
namespace {

using Eigen::ArrayXf;
using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

/// In the matrix each edge is one particle, with this core in cell sizes. A square lattice of them
/// then has the potential of the sheet that it stands for.
constexpr double matrix_core = 0.24;

/// The core with which edges act on the flow. A larger one is smoother, and less exact.
constexpr double flow_core = 0.28;

Vector3d middle_of(const Net::Edge& edge) { return (edge.left + edge.right) / 2; }

/// The sum of `along` around a panel.
template <class Values>
auto around(const Net::Panel& panel, const Values& along) {
  typename Values::Scalar total = 0;
  for (const auto [edge, sense] : panel.sides) total += sense * along[edge];
  return total;
}

/// The potential of each edge of unit strength, taken along every other.
class Coupling {
 public:
  Coupling(const Net& net, const Mirror& mirror)
      : net_(net), mirror_(mirror), columns_(std::ssize(net.edges), 7) {
    origin_ = middle_of(std::ranges::min(net.edges, {}, &Net::Edge::spacing));
    for (Index i = 0; const Net::Edge& edge : net.edges) {
      columns_.row(i++) << (middle_of(edge) - origin_).cast<float>().transpose(),
          (edge.right - edge.left).cast<float>().transpose(), half_core2(edge);
    }
  }

  void of_edge(std::size_t index, ArrayXf& along) const {
    Net::Edge edge = net_.edges[index];
    along.setZero(columns_.rows());
    add(edge, along);
    if (mirror_.exists())
      add({mirror_.reflect(edge.right), mirror_.reflect(edge.left), edge.spacing}, along);
  }

 private:
  static float half_core2(const Net::Edge& edge) {
    return static_cast<float>(std::pow(matrix_core * edge.spacing, 2) / 2);
  }

  void add(const Net::Edge& edge, ArrayXf& along) const {
    const Vector3f at = (middle_of(edge) - origin_).cast<float>();
    const Vector3f moment = ((edge.right - edge.left) / (4 * std::numbers::pi)).cast<float>();
    const auto column = [&](Index i) { return columns_.col(i); };
    along += (moment.x() * column(3) + moment.y() * column(4) + moment.z() * column(5)) *
             ((column(0) - at.x()).square() + (column(1) - at.y()).square() +
              (column(2) - at.z()).square() + (column(6) + half_core2(edge)))
                 .rsqrt();
  }

  const Net& net_;
  const Mirror& mirror_;
  Vector3d origin_;
  Eigen::Array<float, Eigen::Dynamic, 7> columns_;
};

/// The lower half of the fluxes that each panel sends through each.
MatrixXf flux_matrix(const Net& net, const Mirror& mirror, const Threads& threads) {
  const Index count = std::ssize(net.panels);
  const Coupling coupling(net, mirror);
  MatrixXf of_edges(count, std::ssize(net.edges));
  threads.for_pieces(net.edges.size(), 64, [&](std::size_t begin, std::size_t end) {
    ArrayXf along;
    for (std::size_t edge = begin; edge < end; ++edge) {
      coupling.of_edge(edge, along);
      std::ranges::transform(net.panels, of_edges.col(static_cast<Index>(edge)).data(),
                             [&](const Net::Panel& panel) { return around(panel, along); });
    }
  });
  MatrixXf matrix = MatrixXf::Zero(count, count);
  for (Index i = 0; const Net::Panel& panel : net.panels) {
    double spacing = 0;
    for (const auto [edge, sense] : panel.sides) {
      matrix.col(i).tail(count - i) += sense * of_edges.col(edge).tail(count - i);
      if (sense != 0) spacing = std::max(spacing, net.edges[edge].spacing);
    }
    // A closed surface induces nothing if all its panels are equally strong; this picks one answer.
    matrix(i, i) += static_cast<float>(1e-4 * (spacing + matrix(i, i)));
    ++i;
  }
  return matrix;
}

void require_factored(Eigen::ComputationInfo info) {
  if (info == Eigen::Success) return;
  throw RunError("the solids' panels have no solution; their sizes may differ too widely");
}

}  // namespace

Panels::Panels(Net net, Mirror mirror, const Threads& threads)
    : net_(std::move(net)),
      mirror_(std::move(mirror)),
      fixed_(std::ranges::count_if(net_.panels,
                                   [](const Net::Panel& each) { return each.switches.empty(); })) {
  if (net_.panels.empty()) return;
  matrix_ = flux_matrix(net_, mirror_, threads);
  const Index rest = matrix_.rows() - fixed_;
  if (fixed_ == 0) return;
  Eigen::Ref<MatrixXf> corner = matrix_.topLeftCorner(fixed_, fixed_);
  const Eigen::LLT<Eigen::Ref<MatrixXf>> in_place(corner);
  require_factored(in_place.info());
  if (rest == 0) return;
  auto below = matrix_.bottomLeftCorner(rest, fixed_);
  in_place.matrixU().solveInPlace<Eigen::OnTheRight>(below);
  matrix_.bottomRightCorner(rest, rest).selfadjointView<Eigen::Lower>().rankUpdate(below, -1);
}

Openings Panels::openings(std::span<const std::uint8_t> on) const {
  Openings found;
  const auto rest = std::span(net_.panels).subspan(static_cast<std::size_t>(fixed_));
  for (Index i = 0; const Net::Panel& panel : rest) {
    if (std::ranges::any_of(panel.switches, [&](std::uint32_t solid) { return on[solid] != 0; }))
      found.present.push_back(i);
    ++i;
  }
  const auto corner = matrix_.bottomRightCorner(std::ssize(rest), std::ssize(rest));
  require_factored(found.factor.compute(MatrixXf(corner(found.present, found.present))).info());
  return found;
}

Eigen::VectorXd Panels::oncoming(const Segments& free, const Vector3d& wind,
                                 const Threads& threads) const {
  Segments all;
  mirror_.gather(free, {}, all);
  cpu::Sources<float> sources;
  sources.assign(all, {}, threads);
  std::vector<Vector3f> points;
  points.reserve(net_.edges.size());
  for (const Net::Edge& edge : net_.edges)
    points.emplace_back((middle_of(edge) - sources.origin()).cast<float>());
  std::vector<Vector3f> potential(points.size());
  const Run every{0, points.size()};
  cpu::Summation<float>().run(sources,
                              {.points = points,
                               .runs = {&every, 1},
                               .origin = Vector3d::Zero(),
                               .result = potential.front().data(),
                               .quantity = lanes::Quantity::potential,
                               .tolerance = 1e-4},
                              threads);

  Eigen::VectorXd along(std::ssize(points));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Net::Edge& edge = net_.edges[i];
    // Edges in the mirror are left out, so the wind's potential must vanish there too.
    const Vector3d of_wind =
        mirror_.exists() ? Vector3d(mirror_.height(middle_of(edge)) * wind.cross(mirror_.normal))
                         : Vector3d(wind.cross(middle_of(edge) - net_.edges[0].left) / 2);
    // A line with no core has no finite potential on itself.
    const Vector3d induced =
        potential[i].allFinite() ? potential[i].cast<double>().eval() : Vector3d::Zero();
    along[static_cast<Index>(i)] = (induced + of_wind).dot(edge.right - edge.left);
  }
  return along;
}

VectorXf Panels::solve(const Openings& openings, VectorXf flux) const {
  const Index rest = matrix_.rows() - fixed_;
  const auto lower = matrix_.topLeftCorner(fixed_, fixed_).triangularView<Eigen::Lower>();
  const auto below = matrix_.bottomLeftCorner(rest, fixed_);
  VectorXf of_fixed = lower.solve(flux.head(fixed_));
  VectorXf of_rest = VectorXf::Zero(rest);
  if (!openings.present.empty()) {
    const VectorXf left = flux.tail(rest) - below * of_fixed;
    of_rest(openings.present) = openings.factor.solve(VectorXf(left(openings.present))).eval();
    of_fixed -= below.transpose() * of_rest;
  }
  flux << lower.transpose().solve(of_fixed), of_rest;
  return flux;
}

Segments Panels::bound(const Openings& openings, const Segments& free, const Vector3d& wind,
                       const Threads& threads) const {
  if (net_.panels.empty()) return {};
  const Eigen::VectorXd along = oncoming(free, wind, threads);
  VectorXf flux(matrix_.rows());
  std::ranges::transform(net_.panels, flux.data(), [&](const Net::Panel& panel) {
    return static_cast<float>(-around(panel, along));
  });
  const VectorXf strengths = solve(openings, std::move(flux));

  std::vector<double> circulation(net_.edges.size());
  for (Index i = 0; const Net::Panel& panel : net_.panels) {
    for (const auto [edge, sense] : panel.sides) circulation[edge] += sense * strengths[i];
    ++i;
  }
  Segments segments;
  for (std::size_t i = 0; i < circulation.size(); ++i) {
    const Net::Edge& edge = net_.edges[i];
    if (circulation[i] != 0)
      segments.add(edge.left, edge.right, circulation[i], flow_core * edge.spacing);
  }
  return segments;
}

}  // namespace vortica::solids
