// The one file that includes OpenVDB, which is slow to compile.

#include "io/vdb.hpp"

#include <openvdb/openvdb.h>

#include <array>

#include "vortica/io/files.hpp"
#include "vortica/io/openvdb.hpp"

namespace vortica {
namespace {

namespace vdb = openvdb;

/// What tracers leave in a voxel: the weight of smoke, the weight of flame, and the flame's heat.
using Deposit = vdb::Vec3f;
using Deposits = vdb::Vec3fTree;

/// The quadratic B-spline, for the nearest voxel and those on each side. It keeps a tracer's weight
/// and its place.
std::array<float, 3> spline(double offset) {
  const auto x = static_cast<float>(offset);
  return {(0.5F - x) * (0.5F - x) / 2, 0.75F - x * x, (0.5F + x) * (0.5F + x) / 2};
}

/// Spreads tracers over voxels, and refuses them before they fill the memory.
class Depositor {
 public:
  explicit Depositor(Deposits& tree, double voxel_size) : voxels_(tree), voxel_size_(voxel_size) {}

  void add(const Vector3d& position, const Deposit& deposit) {
    const Vector3d place = position / voxel_size_;
    if (!any_value.holds(place)) refuse("so far from the origin");
    const Vector3d nearest = place.array().round();
    const Vector3<int> low = nearest.cast<int>().array() - 1;
    const std::array weights{spline(place.x() - nearest.x()), spline(place.y() - nearest.y()),
                             spline(place.z() - nearest.z())};
    for (int x = 0; x < 3; ++x) {
      for (int y = 0; y < 3; ++y) {
        for (int z = 0; z < 3; ++z) {
          const vdb::Coord voxel(low.x() + x, low.y() + y, low.z() + z);
          const float weight = weights[0][x] * weights[1][y] * weights[2][z];
          leaf_at(voxel).modifyValue(voxel, [&](Deposit& sum) { sum += weight * deposit; });
        }
      }
    }
  }

 private:
  using Leaf = Deposits::LeafNodeType;
  using Branch = Deposits::RootNodeType::ChildNodeType::ChildNodeType;

  Leaf& leaf_at(const vdb::Coord& voxel) {
    if (leaf_ != nullptr && leaf_->origin() == (voxel & ~int{Leaf::DIM - 1})) return *leaf_;
    leaf_ = voxels_.probeLeaf(voxel);
    if (leaf_ != nullptr) return *leaf_;
    // The new nodes of this tree. The three that are written take as much again, and more.
    const int depth = voxels_.getValueDepth(voxel);
    bytes_ += Leaf::SIZE * sizeof(Deposit) + (depth < 2 ? sizeof(Branch) : 0) +
              (depth < 1 ? sizeof(Deposits::RootNodeType::ChildNodeType) : 0);
    if (bytes_ > most_bytes) refuse("spread so widely");
    return *(leaf_ = voxels_.touchLeaf(voxel));
  }

  [[noreturn]] void refuse(const std::string& how) const {
    throw SettingError("voxel_size",
                       "is " + to_text(voxel_size_) + ", which is too small for tracers " + how);
  }

  static constexpr std::size_t most_bytes = std::size_t{1} << 30U;

  vdb::tree::ValueAccessor<Deposits> voxels_;
  double voxel_size_;
  Leaf* leaf_ = nullptr;
  std::size_t bytes_ = 0;
};

template <Real T>
void deposit_tracers(const Snapshot<T>& snapshot, const VolumeOptions& options, Deposits& deposits,
                     const Watcher& watcher) {
  const Tracers<T>& tracers = snapshot.tracers;
  const auto flame = std::ranges::find(snapshot.kinds, "flame", &TracerKind::name);
  Depositor depositor(deposits, options.voxel_size);
  for (std::size_t i = 0; i < tracers.size(); ++i) {
    const double of_soot = soot_extinction * tracers.soot[i] / options.cross_section;
    Deposit deposit(of_soot > 0 ? static_cast<float>(of_soot) : 1, 0, 0);
    if (tracers.kind[i] == flame - snapshot.kinds.begin() && flame != snapshot.kinds.end()) {
      const double life = tracers.expiry[i] - tracers.birth[i];
      const double left = life > 0 ? 1 - (snapshot.time - tracers.birth[i]) / life : 1;
      deposit = Deposit(0, 1, static_cast<float>(options.flame_temperature * left));
    }
    depositor.add(tracers.position[i].template cast<double>(), deposit);
    if (watcher && i % 4096 == 0) {
      watcher(static_cast<double>(i) / static_cast<double>(tracers.size()));
    }
  }
}

/// A grid with the same active voxels as `deposits`, where it holds `value(deposit, voxel)` in
/// their order. Voxel 0 is at `origin`.
template <class Grid, class Value>
typename Grid::Ptr make_grid(const std::string& name, const Deposits& deposits, double voxel_size,
                             const vdb::Vec3d& origin, Value value) {
  using Tree = typename Grid::TreeType;
  const auto tree = std::make_shared<Tree>(deposits, vdb::zeroVal<typename Tree::ValueType>(),
                                           vdb::TopologyCopy());
  auto from = deposits.cbeginLeaf();
  for (auto leaf = tree->beginLeaf(); leaf; ++leaf, ++from) {
    for (auto voxel = from->cbeginValueOn(); voxel; ++voxel) {
      leaf->setValueOnly(voxel.pos(), value(*voxel, voxel.getCoord()));
    }
  }
  auto grid = Grid::create(tree);
  grid->setName(name);
  grid->setTransform(vdb::math::Transform::createLinearTransform(voxel_size));
  grid->transform().postTranslate(origin);
  return grid;
}

/// `io::File` does not notice a full disk, and `io::Stream` writes no index of the grids.
struct IndexedStream : vdb::io::Archive {
  using Archive::write;
};

void write_grids(const std::filesystem::path& path, const vdb::GridPtrVec& fogs,
                 const vdb::GridBase::Ptr& velocity, double time, const io::VdbNotes& about) {
  for (const vdb::GridBase::Ptr& fog : fogs) fog->setGridClass(vdb::GRID_FOG_VOLUME);
  velocity->setVectorType(vdb::VEC_CONTRAVARIANT_RELATIVE);
  vdb::GridCPtrVec grids(fogs.begin(), fogs.end());
  grids.push_back(velocity);

  vdb::MetaMap notes;
  notes.insertMeta("creator", vdb::StringMetadata("Vortica"));
  notes.insertMeta("time", vdb::DoubleMetadata(time));
  notes.insertMeta("step", vdb::Int64Metadata(about.moment.step));
  notes.insertMeta("run", vdb::Int64Metadata(static_cast<std::int64_t>(about.moment.run)));
  const auto note = [&](const char* key, double value, Range /*range*/) {
    notes.insertMeta(key, vdb::DoubleMetadata(value));
  };
  VolumeOptions::for_each_setting(about.options, note);
  write_whole(path, [&](std::ostream& file) { IndexedStream().write(file, grids, true, notes); });
}

}  // namespace

template <Real T>
void write_vdb(const std::filesystem::path& path, const Snapshot<T>& snapshot,
               const VolumeOptions& options, const Watcher& watcher) {
  check_ranges(options);
  vdb::initialize();
  const double size = options.voxel_size;
  Deposits deposits(Deposit::zero());
  deposit_tracers(snapshot, options, deposits, part_of(watcher, 0, 0.5));

  std::vector<Vector3<T>> centres;
  centres.reserve(deposits.activeVoxelCount());
  for (auto leaf = deposits.cbeginLeaf(); leaf; ++leaf) {
    for (auto voxel = leaf->cbeginValueOn(); voxel; ++voxel) {
      const vdb::Coord index = voxel.getCoord();
      centres.emplace_back((size * Vector3d(index.x(), index.y(), index.z())).cast<T>());
    }
  }
  const std::vector<Vector3<T>> velocities =
      Field<T>(snapshot.segments, snapshot.flow).velocity(centres, part_of(watcher, 0.5, 1));

  const vdb::Vec3d origin(0);
  const auto extinction = static_cast<float>(options.cross_section / (size * size * size));
  const auto density = make_grid<vdb::FloatGrid>(
      "density", deposits, size, origin,
      [&](const Deposit& sum, const vdb::Coord&) { return extinction * sum[0]; });
  // The mean over the flame's tracers. Where there is less than one, the rest is cold air.
  const auto temperature = make_grid<vdb::FloatGrid>(
      "temperature", deposits, size, origin,
      [](const Deposit& sum, const vdb::Coord&) { return sum[2] / std::max(sum[1], 1.0F); });
  const auto velocity = make_grid<vdb::Vec3fGrid>(
      "velocity", deposits, size, origin,
      [next = velocities.begin()](const Deposit&, const vdb::Coord&) mutable {
        return vdb::Vec3f((next++)->data());
      });
  write_grids(path, {density, temperature}, velocity, snapshot.time, {snapshot.moment, options});
}

template <Real T>
void write_vdb(const std::filesystem::path& path, const GridSnapshot<T>& snapshot) {
  validate(snapshot);
  vdb::initialize();
  const Eigen::Array3i& cells = snapshot.cells;
  const auto index_of = [&](const vdb::Coord& at) {
    return (std::size_t{1} * at.z() * cells.y() + at.y()) * cells.x() + at.x();
  };
  Deposits active(Deposit::zero());
  vdb::tree::ValueAccessor<Deposits> voxels(active);
  for (const vdb::Coord& at :
       vdb::CoordBBox({0, 0, 0}, {cells.x() - 1, cells.y() - 1, cells.z() - 1})) {
    const std::size_t i = index_of(at);
    if (snapshot.density[i] > 1e-4 || std::abs(snapshot.temperature[i]) > 1e-2 ||
        snapshot.fuel[i] > 1e-4)
      voxels.setValueOn(at);
  }

  const double size = snapshot.cell_size;
  const vdb::Vec3d first = vdb::Vec3d(1, snapshot.is_flat() ? 0 : 1, 1) * size / 2;
  const auto fog = [&](const char* name, const std::vector<T>& values) {
    return make_grid<vdb::FloatGrid>(name, active, size, first,
                                     [&](const Deposit&, const vdb::Coord& at) {
                                       return static_cast<float>(values[index_of(at)]);
                                     });
  };
  const auto velocity = make_grid<vdb::Vec3fGrid>(
      "velocity", active, size, first, [&](const Deposit&, const vdb::Coord& at) {
        return vdb::Vec3f(snapshot.velocity[index_of(at)].data());
      });
  write_grids(path,
              {fog("density", snapshot.density), fog("temperature", snapshot.temperature),
               fog("fuel", snapshot.fuel)},
              velocity, snapshot.time, {snapshot.moment, {}});
}

template void write_vdb(const std::filesystem::path&, const GridSnapshot<float>&);
template void write_vdb(const std::filesystem::path&, const GridSnapshot<double>&);
template void write_vdb(const std::filesystem::path&, const Snapshot<float>&, const VolumeOptions&,
                        const Watcher&);
template void write_vdb(const std::filesystem::path&, const Snapshot<double>&, const VolumeOptions&,
                        const Watcher&);

io::VdbNotes io::read_vdb_notes(const std::filesystem::path& path) try {
  vdb::initialize();
  vdb::io::File file(path.string());
  file.open(false);
  const vdb::MetaMap::Ptr stored = file.getMetadata();
  VdbNotes notes{{static_cast<std::uint64_t>(stored->metaValue<std::int64_t>("run")),
                  stored->metaValue<std::int64_t>("step")},
                 {}};
  const auto recall = [&](const char* key, double& value, Range /*range*/) {
    value = stored->metaValue<double>(key);
  };
  VolumeOptions::for_each_setting(notes.options, recall);
  return notes;
} catch (const std::exception& error) {
  throw InputError(path.string() + ": it is not a frame that Vortica wrote: " + error.what());
}

}  // namespace vortica
