#include "assembler.hpp"

#include <algorithm>

#include "fittings.hpp"
#include "surface.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t most_cuts = 5000;
constexpr std::size_t most_named = 2000;
constexpr std::size_t most_fixtures = 20'000;

const Eigen::DiagonalMatrix<double, 3> side_to_side(1, -1, 1);

std::vector<Pose> copies_of(const Shape& shape) {
  std::vector<Pose> copies{Eigen::Translation3d(shape.at) * shape.turn.rotation() *
                           Eigen::Scaling(shape.scale)};
  for (const auto& [count, step] : shape.repeat.each) {
    for (const Pose& first : std::exchange(copies, {})) {
      for (int i = 0; i < count; ++i) copies.push_back(Eigen::Translation3d(i * step) * first);
    }
  }
  for (std::size_t i = shape.mirror ? copies.size() : 0; i-- > 0;)
    copies.push_back(Pose(side_to_side) * copies[i]);
  return copies;
}

void require_square(const Piece& piece) {
  if (is_square(piece.pose)) return;
  piece.fail("a " + std::string(name_of(piece.kind())) +
             " can be turned only by right angles; a box can be turned freely");
}

void require_upright(const Piece& piece) {
  if (piece.pose.linear().col(2).isApprox(Vector3d::UnitZ())) return;
  piece.fail("a " + std::string(name_of(piece.kind())) + " cannot be tilted or scaled");
}

Ladder ladder_of(const Piece& piece) {
  require_upright(piece);
  const double height = piece.shape->height;
  const std::array<Vector3d, 4> exits{
      {{-0.5, 0, height}, {1.45, 0, height}, {0.5, -0.95, height}, {0.5, 0.95, height}}};
  const Pose& pose = piece.pose;
  return {box_between({0, -0.3, 0}, {0.2, 0.3, height + rail_height}).transformed(pose),
          {pose * Vector3d(0.5, 0, 0), pose * Vector3d(0.5, 0, height),
           pose * exits.at(static_cast<std::size_t>(piece.shape->exit))},
          -pose.linear().col(0),
          piece.origin()};
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): `check_names` has limited the depth.
void Assembler::unfold(const Shape& shape, const Piece& parent, Design* design) {
  const Piece own{&shape,      parent.pose, parent.dress.on(shape), own_bounds(shape),
                  parent.room, parent.site};
  for (const Pose& copy : copies_of(shape)) {
    Piece piece = own;
    piece.pose = parent.pose * copy;
    const double scale = piece.pose.linear().col(0).norm();
    if (!grown(Box(Vector3d::Zero()), 2 * on_board.high).contains(piece.bounds()) || scale < 1e-6)
      piece.fail("this ends up over 2,000 m from the stern, or too small to see");
    unfold_copy(std::move(piece), design);
  }
}

void Assembler::unfold_copy(Piece piece, Design* design) {
  const Shape& shape = *piece.shape;
  const std::vector<Shape>& members =
      shape.kind == Kind::part ? layout_.ship.parts.at(shape.name) : shape.members;
  require_few_shapes(++shapes_, shape);
  if (shape.kind == Kind::part && piece.site == nullptr) piece.site = &shape;
  if (design != nullptr) {
    design->pieces.push_back(piece);
  } else if (shape.kind == Kind::part && !is_structural(members)) {
    const Placement placement = layout_.placements.emplace_back(place(shape.name, piece));
    for (Piece meaning : meanings_[placement.design]) {
      meaning.pose = placement.pose * meaning.pose;
      meaning.site = piece.site;
      require_few_shapes(++shapes_, shape);
      note(meaning);
    }
    return;
  } else if (piece.is_plate()) {
    require_square(piece);
    plates_.push_back(
        {&shape, Pose::Identity(), piece.dress, piece.bounds(), piece.room, piece.site});
  } else {
    if (piece.is_drawn()) layout_.structure.push_back(piece);
    note(piece);
  }
  if (shape.kind == Kind::room) piece.room = &shape;
  for (const Shape& member : members) unfold(member, piece, design);
}

/// A mirrored part is a design of its own, so that its triangles and its lettering face out.
Placement Assembler::place(const std::string& name, const Piece& part) {
  const bool mirrored = is_mirrored(part.pose);
  const Pose flip = mirrored ? Pose(side_to_side) : Pose::Identity();
  const auto [known, is_new] =
      designs_.try_emplace({name, part.dress, mirrored}, layout_.designs.size());
  if (is_new) {
    Design design;
    for (const Shape& shape : layout_.ship.parts.at(name))
      unfold(shape, {nullptr, flip, part.dress}, &design);
    std::ranges::copy_if(
        design.pieces, std::back_inserter(meanings_.emplace_back()),
        [](const Piece& piece) { return piece.is_solid() || !piece.has_surface(); });
    std::erase_if(design.pieces, [](const Piece& piece) { return !piece.is_drawn(); });
    layout_.designs.push_back(std::move(design));
  }
  return {known->second, part.pose * flip};
}

bool Assembler::is_structural(const std::vector<Shape>& shapes) {
  if (const auto known = structural_.find(&shapes); known != structural_.end())
    return known->second;
  return structural_[&shapes] = std::ranges::any_of(shapes, [&](const Shape& shape) {
           if (shape.kind == Kind::part) return is_structural(layout_.ship.parts.at(shape.name));
           return shape.kind == Kind::wall || shape.kind == Kind::deck ||
                  shape.kind == Kind::door || is_structural(shape.members);
         });
}

void Assembler::note(const Piece& piece) {
  const Shape& shape = *piece.shape;
  const Vector3d origin = piece.pose.translation();
  const Vector3d front = piece.pose.linear().col(0);
  if (piece.is_solid()) layout_.solids.push_back(piece);
  switch (shape.kind) {
    case Kind::room:
      require_square(piece);
      layout_.rooms.push_back({&shape, piece.bounds(), piece.origin()});
      break;
    case Kind::opening:
      require_square(piece);
      openings_.push_back(piece);
      break;
    case Kind::area: layout_.areas.push_back({&shape, piece.bounds()}); break;
    case Kind::door: note_door(piece); break;
    case Kind::control: note_control(piece); break;
    case Kind::ladder: layout_.ladders.push_back(ladder_of(piece)); break;
    case Kind::lamp:
      layout_.lamps.push_back({origin, shape.radius, shape.power, shape.supply});
      break;
    case Kind::place:
      if (const auto other = layout_.find_place(shape.name))
        piece.fail("there are two places called " + shape.name + "; the other is at " +
                   layout_.places[*other].origin);
      layout_.places.push_back({&shape, origin, heading_of(front), piece.origin()});
      break;
    case Kind::equipment:
      layout_.equipment.push_back({&shape, &layout_.ship.equipment.at(shape.name), piece.bounds(),
                                   levelled(front).normalized(), piece.origin()});
      break;
    default: return;
  }
  if (layout_.rooms.size() + layout_.areas.size() + layout_.places.size() > most_named)
    piece.fail("here the ship passes the limit of 2,000 rooms, areas and places");
  if (layout_.lamps.size() + openings_.size() + layout_.ladders.size() + layout_.equipment.size() +
          layout_.controls.size() >
      most_fixtures)
    piece.fail(
        "here the ship passes the limit of 20,000 lamps, doors, openings, ladders, controls and "
        "pieces of equipment");
}

void Assembler::note_door(const Piece& piece) {
  const Shape& shape = *piece.shape;
  require_square(piece);
  require_upright(piece);
  if (std::abs(shape.swing) < 85) shape.fail("swing must be at least 85 degrees, either way");
  Piece doorway = piece;
  doorway.box = box_between({-0.3, 0, 0}, {0.3, shape.width, shape.height});
  openings_.push_back(doorway);
  // It opens towards its own +x, which is clockwise.
  const Placement leaf = place(shape.name, piece);
  for (const Piece& held : meanings_[leaf.design]) {
    if (held.kind() >= Kind::room)
      piece.fail("a door's leaf, " + shape.name + ", cannot hold a " +
                 std::string(name_of(held.kind())) + " shape");
  }
  layout_.doors.push_back(
      {&shape, leaf, piece.pose.linear().col(1) * shape.width,
       is_mirrored(piece.pose) ? shape.swing : -shape.swing,
       std::ranges::all_of(layout_.designs[leaf.design].pieces,
                           [&](const Piece& each) { return layout_.is_opaque(each); })});
}

void Assembler::note_control(const Piece& piece) {
  Control control{.shape = piece.shape,
                  .serves = piece.dress.serves,
                  .box = piece.bounds(),
                  .pose = piece.pose,
                  .origin = piece.origin()};
  for (const std::size_t on : {0U, 1U}) {
    const std::string& part = piece.shape->looks.at(on);
    if (!part.empty()) control.looks.at(on) = place(part, piece).design;
  }
  layout_.controls.push_back(std::move(control));
}
// NOLINTEND(misc-no-recursion)

void Assembler::add_prop(const std::string& name) { layout_.props[name] = place(name, {}).design; }

/// A room cuts through every plate but its own and those of smaller rooms.
void Assembler::finish() {
  std::vector<Box> holes;
  holes.reserve(openings_.size());
  for (const Piece& opening : openings_) holes.push_back(opening.bounds());
  const BoxIndex index(holes);
  std::vector<bool> cuts(holes.size());

  for (Piece& plate : plates_) {
    std::vector<Box> left{plate.box};
    for (const std::size_t i : layout_.rooms_near(grown(plate.box, plate_thickness))) {
      const Box outside = grown(layout_.rooms[i].box, plate_thickness);
      const bool holds_it = grown(outside, 1e-6).contains(plate.box);
      if (holds_it && (plate.room == nullptr || plate.room == layout_.rooms[i].shape)) break;
      carve(left, outside);
    }
    for (const std::size_t i : index.near(plate.box)) {
      cuts[i] = cuts[i] || overlap(holes[i], plate.box);
      carve(left, holes[i]);
      if (left.size() > most_cuts)
        openings_[i].fail("this cuts one wall or deck into over 5,000 pieces");
    }
    for (const Box& box : left) {
      plate.box = box;
      if (plate.is_drawn()) layout_.structure.push_back(plate);
      note(plate);
    }
  }
  for (std::size_t i = 0; i < holes.size(); ++i) {
    const Piece& opening = openings_[i];
    const Vector3d middle = holes[i].center();
    if (cuts[i]) continue;
    opening.fail("this " + std::string(name_of(opening.kind())) + ", at [" + to_text(middle.x()) +
                 ", " + to_text(middle.y()) + ", " + to_text(middle.z()) +
                 "], is in no wall or deck");
  }
}

}  // namespace vortica::drill
