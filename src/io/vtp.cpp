#include <fmt/format.h>

#include <numeric>

#include "io/vtk_xml.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica {
namespace {

using io::AppendedData;

/// Cells that each take the next few points.
struct Cells {
  Cells(std::size_t count, std::size_t points_each) : points(count * points_each), ends(count) {
    std::iota(points.begin(), points.end(), 0);
    for (std::size_t i = 0; i < count; ++i) {
      ends[i] = static_cast<std::int32_t>((i + 1) * points_each);
    }
  }

  std::string add_to(AppendedData& data) const {
    const std::string connectivity = data.add("connectivity", points);
    return connectivity + data.add("offsets", ends);
  }

  std::vector<std::int32_t> points;
  std::vector<std::int32_t> ends;
};

template <Real T>
std::vector<T> ages(const std::vector<double>& births, double time) {
  std::vector<T> result(births.size());
  std::ranges::transform(births, result.begin(),
                         [&](double birth) { return static_cast<T>(time - birth); });
  return result;
}

/// Adds every channel that holds one number an element, except the solver's own.
template <class Table>
std::string add_channels(const Table& table, AppendedData& data) {
  constexpr std::array internal{"birth",      "expiry",   "birth_length",
                                "remembered", "previous", "next"};
  std::string xml;
  Table::for_each_channel(
      table, [&]<class Value>(std::string_view name, const std::vector<Value>& values) {
        if constexpr (std::is_arithmetic_v<Value>) {
          if (std::ranges::find(internal, name) == internal.end()) xml += data.add(name, values);
        }
      });
  return xml;
}

}  // namespace

template <Real T>
void write_vtp(const std::filesystem::path& path, const Tracers<T>& tracers, double time) {
  const std::vector<T> age = ages<T>(tracers.birth, time);
  const Cells cells(tracers.size(), 1);
  AppendedData data;
  std::string xml =
      fmt::format(R"(<Piece NumberOfPoints="{0}" NumberOfVerts="{0}">)", tracers.size());
  xml += "\n<PointData Scalars=\"age\">\n" + data.add("age", age);
  xml += add_channels(tracers, data) + "</PointData>\n";
  xml += "<Points>\n" + data.add("position", tracers.position) + "</Points>\n";
  xml += "<Verts>\n" + cells.add_to(data) + "</Verts>\n</Piece>";
  data.write(path, "PolyData", "", xml, time);
}

template void write_vtp(const std::filesystem::path&, const Tracers<float>&, double);
template void write_vtp(const std::filesystem::path&, const Tracers<double>&, double);

void write_vtp(const std::filesystem::path& path, const LiveSegments& segments, double time) {
  std::vector<Vector3d> ends;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    ends.insert(ends.end(), {segments.left[i], segments.right[i]});
  }
  const std::vector<double> age = ages<double>(segments.birth, time);
  const Cells cells(segments.size(), 2);
  AppendedData data;
  std::string xml = fmt::format(R"(<Piece NumberOfPoints="{}" NumberOfLines="{}">)", ends.size(),
                                segments.size());
  xml += "\n<CellData Scalars=\"age\">\n" + data.add("age", age);
  xml += add_channels(segments, data) + "</CellData>\n";
  xml += "<Points>\n" + data.add("position", ends) + "</Points>\n";
  xml += "<Lines>\n" + cells.add_to(data) + "</Lines>\n</Piece>";
  data.write(path, "PolyData", "", xml, time);
}

}  // namespace vortica
