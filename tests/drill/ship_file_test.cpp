#include <fmt/format.h>

#include "ships.hpp"

namespace vortica::drill::test {
namespace {

TEST_CASE("A faulty shape gets a message with its line") {
  const auto [shape, message] = GENERATE(table<std::string, std::string>({
      {"{ box = [0, 0, 0, 1, 1, 1] at = [1, 2, 3] }", "not valid TOML"},
      {"{ cube = [0, 0, 0, 1, 1, 1] }", "is no shape; it needs one of the keys box, wall"},
      {"{ box = [0, 0, 0, 1, 1, 1], lamp = 3 }", "is several shapes at once: box, lamp"},
      {"{ box = [0, 0, 0, 1, 1, 1], pant = 'red' }", "did you mean \"paint\"?"},
      {"{ box = [0, 0, 0, 1, 1, 1], paint = 'redd' }",
       R"(no paint is called "redd"; did you mean "red"?)"},
      {"{ box = [0, 0, 0, 1, 1] }", "it must be two opposite corners"},
      {"{ box = [0, 0, 0, 1, 1, '1'] }", "it must be a number"},
      {"{ box = [0, 0, 0, 1, 1, nan] }", "box[5] is nan"},
      {"{ box = [0, 0, 0, 1, 0, 1] }", "has no thickness"},
      {"{ box = [0, 0, 0, 1, 1, 1], bevel = 0.6 }", "bevel is 0.6"},
      {"{ box = [0, 0, 0, 1, 1, 1], pattern = 'plaid' }", "it must be one of \"plain\""},
      {"{ box = [0, 0, 0, 1, 1, 1], repeat = [2.5, 1, 0, 0] }", "a whole number"},
      {"{ box = [0, 0, 0, 1, 1, 1], repeat = [1000, 100, 0, 0] }", "over 2,000 m from the stern"},
      {"{ box = [0, 0, 0, 1, 1, 1], repeat = [[999, 1, 0, 0], [999, 0, 1, 0], [999, 0, 0, 1]] }",
       "limit of 2,000,000 shapes"},
      {"{ pipe = [[0, 0, 0], [1, 0, 0]] }", "radius is missing; every pipe needs it"},
      {"{ pipe = [[0, 0, 0], [0, 0, 0]], radius = 1 }", "the same point twice"},
      {"{ pipe = [[0, 0, 0], [1, 0, 0]], radius = -1 }", "radius is -1"},
      {"{ part = 'leaves' }", R"(no part is called "leaves"; did you mean "leaf"?)"},
      {"{ symbol = 'spot', height = 1 }", "no symbol is called"},
      {"{ text = 'Mind your head', height = 1 }", "there is no text for signs.Mind your head"},
      {"{ place = 'galley', at = [20, 0, 10] }", "there is no text for places.galley"},
      {"{ place = 'stern', at = [20, 0, 10] }", "there are two places called stern"},
      {"{ place = 'bridge', at = [20, 0, 12] }",
       "there is no floor, or no room to stand, at [20.00, 0.00, 12.00]"},
      {"{ wall = [0, 0, 0, 1, 1, 1], turn = 30 }", "only by right angles"},
      {"{ stair = [[20, 0, 10], [21, 0, 13]] }", "rises at 72 degrees"},
      {"{ rail = [[20, 0, 10], [20, 0, 13]] }", "runs straight up"},
      {"{ ladder = 3, at = [20, 0, 10] }",
       "needs a clear floor to stand on at [19.50, 0.00, 13.00]"},
      {"{ ladder = 3, at = [20, 0, 10] }, { deck = [15, -2, 12.9, 25, 2, 13] }",
       "in a climber's way"},
      {"{ door = 'leaf', width = 1, height = 2, at = [20, 0, 10] }", "is in no wall or deck"},
      {"{ Part = 'leaf' }", "write \"part\" in small letters"},
      {"{ symbol = '$', icon = 'spot', height = 1 }", "no symbol is called"},
      {"{ text = '$', label = 'typo', height = 1 }", "there is no text for signs.typo"},
      {"{ lamp = 3, repeat = [2, 0, 0, 0] }", "has no step"},
      {"{ lamp = 3, repeat = [[999, 1, 0, 0], [999, 0, 1, 0], [0, 0, 0, 1]], mirror = true }, { "
       "lamp = 3, repeat = [[999, 1, 0, 0], [9, 0, 1, 0]] }",
       "limit of 2,000,000 shapes"},
      {"{ lamp = 3, repeat = [[999, 1, 0, 0], [21, 0, 1, 0]] }", "limit of 20,000 lamps"},
      {"{ rail = [[0, 0, 0], [900, 0, 0], [0, 1, 0], [900, 1, 0]] }", "over the limit of 2,000 m"},
      {"{ opening = [0.1, -9, 9, 0.2, -8.9, 11], repeat = [[200, 0.25, 0, 0], [60, 0, 0.25, 0]] }",
       "into over 5,000 pieces"},
      {"{ model = 'crate.glb' }", "crate.glb: No such file"},
  }));
  CAPTURE(shape);
  CHECK_THROWS_AS(Barge("\n\n" + shape), InputError);
  CHECK_THROWS_WITH(Barge("\n\n" + shape), says("ship.toml:6: ") && says(message));
}

TEST_CASE("Faults in other sections and other files get their lines") {
  const Folder folder;
  const auto load = [&](const std::string& top, const std::string& more) {
    folder.write("more.toml", more);
    const World world(folder.write("ship.toml", top + "\n" + barge_file("")), english());
  };
  const std::string include = "include = ['more.toml']";
  CHECK_NOTHROW(
      load(include, "\xEF\xBB\xBFversion = 1\r\n[paints]\r\nblue = { colour = '#0000FF' }\r\n"));
  CHECK_THROWS_WITH(load("version = 2", ""),
                    says("ship.toml:1: version is 2; this release reads version 1"));
  CHECK_THROWS_WITH(load("include = ['less.toml']", ""),
                    says("ship.toml:1: include[0] names") && says("no such file"));
  CHECK_THROWS_WITH(load(include, "\ninclude = ['ship.toml']"),
                    says("more.toml:2: ") && says("already included"));
  CHECK_THROWS_WITH(load(include, "[paints]\nblue = { colour = 'blue' }"),
                    says("more.toml:2: paints.blue.colour is \"blue\""));
  CHECK_THROWS_WITH(load(include, "paints.red = {}"),
                    says("ship.toml:9: paints.red is already defined"));
  CHECK_THROWS_WITH(load(include, "[parts]\na = [{ part = 'b' }]\nb = [{ part = 'a' }]"),
                    says("more.toml:") && says("does one hold itself?"));
  std::string chain = "[parts]\np100 = []\n";
  std::string dotted = "[a";
  for (int i = 100; i < 140; ++i) chain += fmt::format("p{} = [{{ part = 'p{}' }}]\n", i + 1, i);
  for (int i = 0; i < 100'000; ++i) dotted += ".a";
  CHECK_THROWS_WITH(load(include, chain), says("more.toml:") && says("nest over 32 deep"));
  CHECK_THROWS_WITH(load(include, dotted + "]"), says("more.toml:1: a key has over 1000 parts"));
  CHECK_THROWS_WITH(World(folder.write("empty.toml", ""), english()),
                    says("empty.toml:1: a ship needs a [hull]"));
}

TEST_CASE("A translation replaces what it has, and its faults get their lines") {
  const Folder folder;
  Text text = english();
  text.amend(folder.write("de.toml",
                          "language = 'Deutsch'\n[things]\nat_bay = 'Bay {bay}: "
                          "{place}'\n[places]\nbridge = 'Brücke'"));
  CHECK(text("things.at_bay", {{"place", "{bay} 100%"}, {"bay", "02"}}) == "Bay 02: {bay} 100%");
  CHECK(text("places.bridge") == "Brücke");
  CHECK(text("menu.quit") == "Quit");

  CHECK_THROWS_WITH(
      text.amend(folder.write("a.toml", "language = ''\n[menu]\nback = 'Zu'\nquitt = 'Ende'")),
      says("a.toml:4: ") && says("did you mean \"menu.quit\"?"));
  CHECK_THROWS_WITH(text.amend(folder.write("b.toml", "language = ''\n[things]\nat_bay = '{Ort}'")),
                    says("b.toml:3: things.at_bay has {Ort}"));
  CHECK_THROWS_WITH(text.amend(folder.write("c.toml", "language = ''\n[menu]\nquit = 3")),
                    says("c.toml:3: menu.quit is 3; it must be text"));
  CHECK_THROWS_WITH(text.amend(folder.write("d.toml", "language = ''\nplaces.brigde = 'Brücke'")),
                    says("d.toml:2: ") && says("places.bridge"));
  CHECK_THROWS_WITH(text.amend(folder.write("e.toml", "")), says("language is missing"));
  text.amend(folder.write("en.toml", "places.galley = 'Galley'"));
  CHECK(text("places.galley") == "Galley");
  CHECK(text("menu.back") == "Close");
}

}  // namespace
}  // namespace vortica::drill::test
