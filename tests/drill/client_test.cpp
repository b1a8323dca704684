#include <GLFW/glfw3.h>

#include "client/intents.hpp"
#include "client/scene/light_volume.hpp"
#include "client/scene/occlusion.hpp"
#include "client/scene/ship_renderer.hpp"
#include "client/screens/screen.hpp"
#include "desktop/overlay.hpp"
#include "ships.hpp"
#include "vortica/render/headless.hpp"

namespace vortica::drill::test {
namespace {

TEST_CASE("The mouse gives the three intents") {
  DeskIntents desk;
  const Settings settings;
  const auto click = [&](double time) {
    const Intents intents = desk.read({.presses = {{GLFW_MOUSE_BUTTON_LEFT, time}}}, settings, 0);
    return std::pair(intents.select, intents.use);
  };
  CHECK(click(10) == std::pair(true, false));
  CHECK(click(11) == std::pair(true, false));
  CHECK(click(11.2) == std::pair(false, true));
  CHECK(click(11.4) == std::pair(true, false));

  const auto secondary = [&](const DeskInput& input) {
    const Intents intents = desk.read(input, settings, 0);
    return std::pair(intents.secondary, intents.secondary_ends);
  };
  CHECK(secondary({{GLFW_MOUSE_BUTTON_RIGHT}, {{GLFW_MOUSE_BUTTON_RIGHT, 12}}}) ==
        std::pair(true, false));
  CHECK(secondary({{GLFW_MOUSE_BUTTON_RIGHT}}) == std::pair(true, false));
  CHECK(secondary({}) == std::pair(false, true));
  CHECK(secondary({}) == std::pair(false, false));
  CHECK(secondary({.presses = {{GLFW_KEY_T, 13}}}) == std::pair(false, true));
}

TEST_CASE("Keys and the mouse follow the settings") {
  Settings settings{.sensitivity = 2, .invert_mouse = true};
  rebind(settings.keys, Action::forward, GLFW_KEY_A);
  const Intents intents =
      DeskIntents().read({{GLFW_KEY_A}, {{GLFW_KEY_D, 0}}, {100, 50}}, settings, 0.1);
  CHECK(intents.move == Move{1, -1});
  CHECK(intents.look.heading == Approx(-24));
  CHECK(intents.look.pitch == Approx(12));
  CHECK(DeskIntents().read({{GLFW_KEY_W}}, settings, 0.1).move == Move{0, 1});
}

TEST_CASE("Settings come back as they were saved, with any key") {
  const Folder folder;
  const std::filesystem::path file = folder.path / "new" / "drill.toml";
  CHECK(load_settings(file) == Settings());
  Settings settings{"a \"b\" \\ é", 0.37, true, 81, render::Preset::medium, 0.35, false};
  for (int key = 0; key <= GLFW_KEY_LAST; ++key) {
    if (name_of_key(key).empty()) continue;
    rebind(settings.keys, static_cast<Action>(static_cast<std::size_t>(key) % action_count), key);
    save_settings(settings, file);
    REQUIRE(load_settings(file) == settings);
  }
}

TEST_CASE("Stored settings of version 1 open, and faulty ones get their line") {
  Settings expected{"en", 1.5, true, 80, render::Preset::low, Settings().volume, false};
  rebind(expected.keys, Action::forward, GLFW_KEY_UP);
  rebind(expected.keys, Action::use, GLFW_KEY_SEMICOLON);
  CHECK(load_settings(data_folder / "../../tests/data/drill-settings-version-1.toml") == expected);

  const Folder folder;
  const auto load = [&](const std::string& text) { load_settings(folder.write("s.toml", text)); };
  CHECK_THROWS_WITH(load("\nfield_of_view = 200"), says("s.toml:2: field_of_view is 200"));
  CHECK_THROWS_WITH(load("[keys]\nuse = 'any'"), says("s.toml:2: keys.use names no key"));
  CHECK_THROWS_WITH(load("[keys]\nuse = 'k'\nfly = 'K'"),
                    says("s.toml:3: keys.fly has the same key as keys.use"));
}

TEST_CASE("Every notice, action and screen has its wording") {
  const auto check = [](const std::string& section, const auto& names) {
    for (const std::string_view name : names) {
      CAPTURE(name);
      CHECK(english().has(section + std::string(name)));
    }
  };
  check("notices.", names_of(Notice()));
  check("actions.", names_of(Action()));
  check("screens.", names_of(Screen()));
}

TEST_CASE("What is hidden is behind an occluder at every corner") {
  const render::View view = view_from({0, 0, 0}, 0, 0, 60, 1.5);
  Visibility visibility;
  visibility.look(view.projection * view.world_to_eye, view.eye());
  const auto cube = [](float x, float y) {
    return Boxf(Vector3f(x, y, -0.5F), Vector3f(x + 1, y + 1, 0.5F));
  };
  // Two walls that meet, and a third beyond a doorway.
  visibility.hide_behind({{Boxf(Vector3f(5, -9, -9), Vector3f(5.1F, 0, 9)),
                           Boxf(Vector3f(5, 0, -9), Vector3f(5.1F, 1, 9)),
                           Boxf(Vector3f(5, 2, -9), Vector3f(5.1F, 9, 9))}});
  CHECK(visibility.sees(cube(3, -0.5F)));
  CHECK_FALSE(visibility.sees(cube(10, -0.5F)));
  CHECK(visibility.sees(cube(10, 1.1F)));
  CHECK_FALSE(visibility.sees(cube(10, 5)));
  CHECK_FALSE(visibility.in_frustum(cube(-3, 0)));
  CHECK_FALSE(visibility.in_frustum(cube(2, 3)));
}

TEST_CASE("A lamp lights its own side of a wall, and in a blackout only an emergency one burns") {
  const Barge barge(R"(
    { room = [20, -3, 10, 32, 3, 13], name = 'bridge' }, { wall = [26, -3, 10, 26.1, 3, 13] },
    { lamp = 8, at = [25, 0, 12.7] }, { lamp = 2, at = [31, 0, 12.7], supply = 'emergency' })");
  const auto light_at = [&](double x, bool blackout) {
    const LightVolume volume = bake_light(barge.world, 0, {.blackout = blackout});
    const Eigen::Array3i cell =
        ((Vector3d(x, 0, 11.5) - volume.box.min()).array() / volume.cell_size()).cast<int>();
    const int index = (cell.z() * volume.cells.y() + cell.y()) * volume.cells.x() + cell.x();
    return std::pow(volume.texels[static_cast<std::size_t>(index)][3] / 255.0, 2);
  };
  CHECK(light_at(23, false) > 3 * light_at(27, false));  // Each is 2 m from the lamp.
  CHECK(light_at(23, true) < 0.05 * light_at(23, false));
  CHECK(light_at(31, true) > 5 * light_at(23, true));
}

TEST_CASE("Culling saves most of the triangles, and changes almost no pixel", "[bundled]") {
  const World& world = bundled_ship();
  render::Headless context;
  context.run([&] {
    ShipRenderer renderer(context.loader(), world,
                          draw_artwork(world.layout, english(), desktop::font_file()));
    renderer.prepare(Drill(world, bundled_figures()).state(), render::Preset::low);
    std::array<std::size_t, 2> triangles{};
    for (const Place& place : world.layout.places) {
      const render::View view =
          view_from(place.feet + upwards(body::eye_height), place.heading, 0, 65, 16.0 / 9);
      const auto picture = [&](Culling culling, std::size_t& count) {
        return context.capture(480, 270, [&] { count += renderer.draw(view, culling).triangles; })
            .pixels;
      };
      const std::vector<std::uint8_t> all = picture(Culling::none, triangles[0]);
      const std::vector<std::uint8_t> culled = picture(Culling::occlusion, triangles[1]);
      std::size_t changed = 0;
      for (std::size_t i = 0; i < all.size(); ++i)
        changed += std::abs(all[i] - culled[i]) > 24 ? 1U : 0U;
      CAPTURE(place.name());
      CHECK(changed < all.size() / 1000);
      CHECK(std::ranges::max(all) - std::ranges::min(all) > 100);
    }
    CHECK(triangles[1] < triangles[0] / 4);
  });
}

}  // namespace
}  // namespace vortica::drill::test
