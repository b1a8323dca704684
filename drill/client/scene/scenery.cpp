#include "scenery.hpp"

#include "model/ship/fittings.hpp"
#include "model_builder.hpp"

namespace vortica::drill {
namespace {

/// A space, the size of a cell, and the cell. Large things go in large cells, so that they do not
/// keep small ones from being culled.
using Patch = std::tuple<Space, int, int, int, int>;

Patch patch_of(Space space, const Box& box, int small) {
  const int size = box.sizes().maxCoeff() > 1.5 * small ? 4 * small : small;
  const Eigen::Array3i cell = (box.center().array() / size).floor().cast<int>();
  return {space, size, cell.x(), cell.y(), cell.z()};
}

/// Sorts the structure into chunks, each of which is drawn as one.
class Chunker {
 public:
  explicit Chunker(const ModelBuilder::Shop& shop) : shop_(shop), layout_(shop.layout) {
    for (const Piece& piece : layout_.structure) {
      if (piece.is_plate() && layout_.is_opaque(piece)) plates_.push_back(piece);
    }
    plate_index_ = BoxIndex::of(plates_);
    for (const Piece& piece : layout_.structure) {
      if (!piece.is_plate()) {
        chunk(space_at(layout_, piece.bounds().center()), piece.bounds()).add(piece);
        continue;
      }
      for (int side = 0; side < 6; ++side) add_plate_side(piece, side / 2, side % 2 == 0);
    }
  }

  std::map<Patch, ModelBuilder> chunks;

 private:
  ModelBuilder& chunk(Space space, const Box& box) {
    return chunks.try_emplace(patch_of(space, box, 10), shop_).first->second;
  }

  /// A film on a plate's side.
  struct Film {
    static constexpr double thickness = 0.004;
    const Piece& plate;
    int axis;
    bool forwards;
  };

  void add(const Film& film, const Box& patch, Space space, std::string_view paint_name) {
    const double back = film.forwards ? -Film::thickness : Film::thickness;
    Surface surface;
    surface.add_side(patch.translated(back * Vector3d::Unit(film.axis)), film.axis, film.forwards);
    surface.project_grain();
    const Paint& paint = layout_.paint(paint_name);
    chunk(space, patch).add(surface, paint, film.plate.dress.pattern.value_or(paint.pattern));
  }

  /// Leaves out what another plate covers, and shares the rest among the rooms that it faces.
  void add_plate_side(const Piece& plate, int axis, bool forwards) {
    const Film film{plate, axis, forwards};
    Box side = plate.box;
    side.min()[axis] = forwards ? plate.box.max()[axis] : plate.box.min()[axis] - Film::thickness;
    side.max()[axis] = side.min()[axis] + Film::thickness;
    std::vector<Box> left{side};
    for (const std::size_t i : plate_index_.near(side)) carve(left, plates_[i].box);

    const std::size_t faced = axis != 2 ? 0 : 2 - static_cast<std::size_t>(forwards);
    const std::string& own_lining = plate.shape->linings.at(faced);
    const std::string_view own = own_lining.empty() ? plate.dress.paint : own_lining;
    const std::vector<std::size_t> rooms = layout_.rooms_near(grown(side, plate_thickness));
    // What is left after the rooms' insides may be the reveal of a door or a window.
    for (const double margin : {0.0, plate_thickness}) {
      for (const std::size_t i : rooms) {
        const Room& room = layout_.rooms[i];
        const bool seen = !room.name().empty();
        const Box claim = grown(room.box, seen ? margin : 0);
        const std::string& lining = room.shape->linings.at(faced);
        const std::string_view paint = plate.room == nullptr || lining.empty() ? own : lining;
        for (const Box& patch : left) {
          if (seen && overlap(patch, claim)) add(film, patch.intersection(claim), i, paint);
        }
        carve(left, claim);
      }
    }
    for (const Box& patch : left) add(film, patch, layout_.rooms.size(), own);
  }

  const ModelBuilder::Shop& shop_;
  const Layout& layout_;
  std::vector<Piece> plates_;
  BoxIndex plate_index_;
};

Model marker_model(Marker marker, const ModelBuilder::Shop& shop,
                   std::vector<std::uint32_t>& indices) {
  Shape shape{.kind = Kind::lathe, .outline = {{0, -0.02}, {0.02, 0}, {0, 0.02}}};
  if (marker == Marker::landing) shape = {.kind = Kind::ring, .radius = 0.025, .width = 0.35};
  if (marker == Marker::arrow) {
    shape = {
        .kind = Kind::prism,
        .outline =
            {{0.14, 0}, {-0.04, 0.15}, {-0.14, 0.15}, {0.02, 0}, {-0.14, -0.15}, {-0.04, -0.15}},
        .span = {0, 0.015}};
  }
  const Colour colour =
      marker == Marker::refused_bead ? Colour{{255, 60, 40}} : Colour{{30, 200, 255}};
  ModelBuilder builder(shop);
  builder.add(surface_of({&shape}, 0.004), {colour, Pattern::plain, 0, 1.2}, Pattern::plain);
  return builder.finish(indices);
}

std::vector<Boxf> occluders_of(const Layout& layout) {
  std::vector<Boxf> occluders;
  for (const Piece& piece : layout.solids) {
    if (!piece.is_box() || !is_square(piece.pose) || !layout.is_opaque(piece)) continue;
    if (piece.is_plate() || piece.extents()[1] > 1.2)
      occluders.push_back(
          grown(piece.box, -piece.shape->bevel).transformed(piece.pose).cast<float>());
  }
  return occluders;
}

}  // namespace

Scenery build_scenery(const Layout& layout, const Text& text, Stencils& stencils) {
  Scenery scenery;
  const ModelBuilder::Shop shop{layout, text, stencils, scenery.vertices};
  for (const Design& design : layout.designs) {
    ModelBuilder builder(shop);
    for (const Piece& piece : design.pieces) builder.add(piece);
    scenery.models.push_back(builder.finish(scenery.indices));
  }
  scenery.first_marker = scenery.models.size();
  for (const Marker marker : {Marker::arrow, Marker::bead, Marker::refused_bead, Marker::landing})
    scenery.models.push_back(marker_model(marker, shop, scenery.indices));

  std::map<Patch, Cluster> clusters;
  const auto add = [&](const Instance& instance) {
    Cluster& cluster = clusters[patch_of(instance.space, instance.box.cast<double>(), 14)];
    cluster.instances.push_back(instance);
    scenery.box.extend(cluster.box.extend(instance.box));
  };
  for (const auto& [design, pose] : layout.placements)
    add(scenery.instance(
        design, pose, space_at(layout, pose * scenery.models[design].box.center().cast<double>())));
  for (const Chunker chunker(shop); const auto& [patch, builder] : chunker.chunks) {
    scenery.models.push_back(builder.finish(scenery.indices));
    add(scenery.instance(scenery.models.size() - 1, Pose::Identity(), std::get<0>(patch)));
  }
  for (auto& [patch, cluster] : clusters) scenery.clusters.push_back(std::move(cluster));
  scenery.occluders = occluders_of(layout);
  return scenery;
}

}  // namespace vortica::drill
