#pragma once

// A ship as its files describe it.

#include <filesystem>
#include <map>

#include "hazards.hpp"

namespace vortica::drill {

class Text;

inline constexpr int ship_format_version = 1;

template <class Value>
using Catalogue = std::map<std::string, Value, std::less<>>;

/// Red, green and blue in sRGB.
struct Colour {
  std::array<std::uint8_t, 3> parts{200, 200, 200};
};

struct Paint {
  Colour colour = {};
  Pattern pattern = Pattern::painted;
  double gloss = 0.3;
  double glow = 0;  ///< 1 is about as bright as a screen.
  Supply supply = Supply::emergency;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("colour", self.colour);
    visit("pattern", self.pattern);
    visit("gloss", self.gloss, Range{.low = 0, .high = 1});
    visit("glow", self.glow, Range{.low = 0, .high = 8});
    visit("supply", self.supply);
  }
};

/// A pictogram in a square from (0, 0) at its lower left to (100, 100).
struct Symbol {
  double pen = 6;
  std::vector<std::vector<Vector2d>> lines = {};
  std::vector<std::vector<Vector2d>> fills = {};
  std::vector<Vector3d> discs = {};  ///< The centre and the radius.
  std::vector<Vector3d> circles = {};

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("pen", self.pen, Range{.low = 0.1, .high = 50});
    visit("lines", self.lines);
    visit("fills", self.fills);
    visit("discs", self.discs, on_board);
    visit("circles", self.circles, on_board);
  }
};

struct EquipmentKind {
  std::string origin = {};
  std::string icon = {};  ///< Its symbol on the deck plan.
  std::string paint = {};
  std::string band = {};  ///< A paint for the foot of that sign.
  double reach = 2.5;     ///< m

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("icon", self.icon);
    visit("paint", self.paint);
    visit("band", self.band);
    visit("reach", self.reach, Range{.low = 1, .high = 20});
  }
};

/// A line up the hull's port side.
struct Station {
  Vector2d waterline = Vector2d::Zero();
  Vector2d deck = Vector2d::Zero();
  double flare = 1;  ///< The side goes out as this power of the height.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("waterline", self.waterline);
    visit("deck", self.deck);
    visit("flare", self.flare, Range{.low = 0.1, .high = 5});
  }
};

struct Hull {
  std::string origin = {};
  double depth = 10;           ///< m; the height of the upper deck
  double draught = 5;          ///< m
  double boot_top = 1;         ///< m of `bottom_paint` above the water
  double bulwark_from = 1000;  ///< m; aft of here the deck has rails
  std::string paint = {};
  std::string bottom_paint = {};
  std::string deck_paint = {};
  std::string rail_paint = {};
  std::vector<Station> stations = {};  ///< From the transom to the stem.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("depth", self.depth, Range{.low = 1, .high = 60});
    visit("draught", self.draught, Range{.low = 0.5, .high = 40});
    visit("boot_top", self.boot_top, a_length);
    visit("bulwark_from", self.bulwark_from, on_board);
    visit("paint", self.paint);
    visit("bottom_paint", self.bottom_paint);
    visit("deck_paint", self.deck_paint);
    visit("rail_paint", self.rail_paint);
    visit("stations", self.stations);
  }
};

struct Bay {
  std::string origin = {};
  double x = 0;  ///< m; the middle of its forty-foot containers
  int rows = 3;
  int tiers = 0;
  int hold_rows = 0;
  int hold_tiers = 0;
  double hold_floor = 0;             ///< m
  std::vector<int> empty_rows = {};  ///< In the hold, by number.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("x", self.x, on_board);
    visit("rows", self.rows, Range{.low = 3, .high = 40});
    visit("tiers", self.tiers, Range{.low = 0, .high = 9});  // Up to tier 98.
    visit("hold_rows", self.hold_rows, Range{.low = 0, .high = 40});
    visit("hold_tiers", self.hold_tiers, Range{.low = 0, .high = 20});
    visit("hold_floor", self.hold_floor, on_board);
    visit("empty_rows", self.empty_rows);
  }
};

struct Livery {
  std::string origin = {};
  std::string paint = {};
  std::string label = {};
  double share = 1;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("paint", self.paint);
    visit("label", self.label);
    visit("share", self.share, positive);
  }
};

struct Cargo {
  std::string origin = {};
  int seed = 1;
  double hatch_height = 2.8;  ///< m from the deck to the top of the covers
  std::string coaming_paint = {};
  std::string cover_paint = {};
  std::string forty_foot = {};  ///< The parts for containers,
  std::string twenty_foot = {};
  std::string row_part = {};   ///< for each row on a hatch,
  std::string side_part = {};  ///< and for the outermost rows.
  std::vector<Livery> liveries = {};
  std::vector<Bay> bays = {};  ///< From the bow.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("seed", self.seed, not_negative);
    visit("hatch_height", self.hatch_height, Range{.low = 1, .high = 10});
    visit("coaming_paint", self.coaming_paint);
    visit("cover_paint", self.cover_paint);
    visit("forty_foot", self.forty_foot);
    visit("twenty_foot", self.twenty_foot);
    visit("row_part", self.row_part);
    visit("side_part", self.side_part);
    visit("liveries", self.liveries);
    visit("bays", self.bays);
  }
};

struct Ship {
  std::string start = {};  ///< The place where a trainee comes aboard.
  std::string start_origin = {};
  Hull hull = {};
  Cargo cargo = {};
  Catalogue<Paint> paints = {};
  Catalogue<Symbol> symbols = {};
  Catalogue<EquipmentKind> equipment = {};
  Catalogue<std::vector<Shape>> parts = {};
  std::vector<std::string> props = {};  ///< The parts that the program places, such as the crew's.
  Catalogue<std::vector<Shape>> layout = {};
  Catalogue<Services> spaces = {};
  Catalogue<FuelLoad> fuels = {};
};

/// Reads the file and those that it includes. Throws an `InputError` that gives the file and line.
Ship load_ship(const std::filesystem::path& path);

/// Throws an `InputError` for a name that nothing defines, and for a part that holds itself.
void check_names(const Ship& ship, const Text& text);

/// Throws an `InputError` if a ship may not have so many.
void require_few_shapes(double count, const Shape& last);

/// What a `text` shape shows: figures stand for themselves, and a word is the key of a sign.
std::string wording_of(std::string_view name, const Text& text);

}  // namespace vortica::drill
