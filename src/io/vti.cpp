#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/vtk_xml.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica {
namespace {

struct ImagePoints {
  Eigen::Array3i counts;
  Vector3d first;
  double spacing;
};

/// `shown` names the array that ParaView starts with.
void write_image(const std::filesystem::path& path, const ImagePoints& points,
                 const io::AppendedData& data, std::string_view shown, const std::string& arrays,
                 double time) {
  const Eigen::Array3i last = points.counts - 1;
  const std::string extent = fmt::format("0 {} 0 {} 0 {}", last.x(), last.y(), last.z());
  data.write(path, "ImageData",
             fmt::format(R"( WholeExtent="{0}" Origin="{1}" Spacing="{2} {2} {2}")", extent,
                         fmt::join(points.first, " "), points.spacing),
             fmt::format("<Piece Extent=\"{}\">\n<PointData Scalars=\"{}\" "
                         "Vectors=\"velocity\">\n{}</PointData>\n</Piece>",
                         extent, shown, arrays),
             time);
}

}  // namespace

template <Real T>
void write_vti(const std::filesystem::path& path, const Snapshot<T>& snapshot,
               const SampleGrid& grid, const Watcher& watcher) {
  const std::vector<Vector3<T>> points = points_of<T>(grid);
  Field<T> field(snapshot.segments, snapshot.flow);
  const std::vector<Vector3<T>> velocity = field.velocity(points, part_of(watcher, 0, 0.25));
  const std::vector<Matrix3<T>> gradient = field.gradient(points, part_of(watcher, 0.25, 1));
  std::vector<Vector3<T>> curl(points.size());
  std::vector<T> q(points.size());
  std::ranges::transform(gradient, curl.begin(), [](const auto& at) { return vorticity(at); });
  std::ranges::transform(gradient, q.begin(), [](const auto& at) { return q_criterion(at); });

  io::AppendedData data;
  std::string arrays = data.add("velocity", velocity);
  arrays += data.add("vorticity", curl);
  arrays += data.add("q_criterion", q);
  write_image(path, {grid.counts().cast<int>(), grid.low, grid.spacing}, data, "q_criterion",
              arrays, snapshot.time);
}

template <Real T>
void write_vti(const std::filesystem::path& path, const GridSnapshot<T>& snapshot) {
  validate(snapshot);
  io::AppendedData data;
  std::string arrays = data.add("density", snapshot.density);
  arrays += data.add("temperature", snapshot.temperature);
  arrays += data.add("fuel", snapshot.fuel);
  arrays += data.add("pressure", snapshot.pressure);
  arrays += data.add("velocity", snapshot.velocity);
  arrays += data.add("solid", snapshot.solid);
  const Vector3d first = snapshot.cell_size / 2 * Vector3d(1, snapshot.is_flat() ? 0 : 1, 1);
  write_image(path, {snapshot.cells, first, snapshot.cell_size}, data, "density", arrays,
              snapshot.time);
}

template void write_vti(const std::filesystem::path&, const GridSnapshot<float>&);
template void write_vti(const std::filesystem::path&, const GridSnapshot<double>&);
template void write_vti(const std::filesystem::path&, const Snapshot<float>&, const SampleGrid&,
                        const Watcher&);
template void write_vti(const std::filesystem::path&, const Snapshot<double>&, const SampleGrid&,
                        const Watcher&);

}  // namespace vortica
