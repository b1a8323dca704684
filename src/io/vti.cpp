#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/vtk_xml.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica {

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

  const Vector3<int> last = grid.counts().cast<int>().array() - 1;
  const std::string extent = fmt::format("0 {} 0 {} 0 {}", last.x(), last.y(), last.z());
  io::AppendedData data;
  std::string xml = fmt::format("<Piece Extent=\"{}\">\n", extent);
  xml += "<PointData Scalars=\"q_criterion\" Vectors=\"velocity\">\n";
  xml += data.add("velocity", velocity);
  xml += data.add("vorticity", curl);
  xml += data.add("q_criterion", q) + "</PointData>\n</Piece>";
  data.write(path, "ImageData",
             fmt::format(R"( WholeExtent="{0}" Origin="{1}" Spacing="{2} {2} {2}")", extent,
                         fmt::join(grid.low, " "), grid.spacing),
             xml, snapshot.time);
}

template void write_vti(const std::filesystem::path&, const Snapshot<float>&, const SampleGrid&,
                        const Watcher&);
template void write_vti(const std::filesystem::path&, const Snapshot<double>&, const SampleGrid&,
                        const Watcher&);

}  // namespace vortica
