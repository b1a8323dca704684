#include <fmt/format.h>

#include <sstream>

#include "crew/props.hpp"
#include "desktop/png.hpp"
#include "session.hpp"
#include "vortica/io/files.hpp"
#include "vortica/io/toml_file.hpp"

namespace vortica::drill {
namespace {

Viewpoint viewpoint_of(const std::string& view, const Status& status) {
  const World& world = status.world;
  for (PersonId id = 0; const Person& person : status.state.people) {
    if (person.role && name_of(*person.role) == view) return {view, person.stance, id};
    ++id;
  }
  if (const auto place = world.layout.find_place(view))
    return {view, world.stance_at({.index = *place}).value_or(Stance())};
  std::string spaced = view;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream numbers(spaced);
  Stance stance;
  numbers >> stance.feet.x() >> stance.feet.y() >> stance.feet.z() >> stance.heading >>
      stance.pitch;
  if (numbers.fail() || !numbers.eof() || !on_board.holds(stance.feet)) {
    std::vector<std::string_view> known;
    known.reserve(world.layout.places.size());
    for (const Place& place : world.layout.places) known.emplace_back(place.name());
    throw InputError(
        fmt::format(R"("{}" is neither a place nor X,Y,Z,HEADING,PITCH; did you mean "{}"?)", view,
                    nearest_word(view, known)));
  }
  return {view, stance};
}

}  // namespace

std::vector<Viewpoint> viewpoints_of(const Options& options, const Status& status) {
  std::vector<Viewpoint> viewpoints;
  viewpoints.reserve(options.views.size());
  for (const std::string& view : options.views) viewpoints.push_back(viewpoint_of(view, status));
  if (!options.views.empty()) return viewpoints;
  for (const Place& place : status.world.layout.places)
    viewpoints.push_back(viewpoint_of(place.name(), status));
  return viewpoints;
}

cli::Exit take_pictures(const Options& options) {
  const Library library(options.program, options.ship);
  const Text text = library.text(options.language.value_or("en"));
  const World world(library.ship(), text);
  Settings settings;
  Session session(world, text, settings, library, {});
  session.set_scene(options);
  const State& state = session.state();
  const std::vector<Viewpoint> viewpoints = viewpoints_of(options, session.drill().status());
  Artwork artwork = draw_artwork(world.layout, text, font_of(text));
  std::filesystem::create_directories(options.folder);

  render::Headless context;
  context.run([&] {
    ShipRenderer renderer(context.loader(), world, std::move(artwork));
    const render::Preset preset = options.preset.value_or(render::Preset::high);
    for (const auto& [name, stance, viewer] : viewpoints) {
      const render::View view =
          view_from(stance.feet + upwards(body::eye_height), stance.heading, stance.pitch,
                    usual_field_of_view, 1.0 * options.width / options.height);
      DrawReport report;
      const auto take = [&, id = viewer] {
        renderer.prepare(state, preset, {}, place_props(state, world.layout, id));
        return context.capture(options.width, options.height,
                               [&] { report = renderer.draw(view, options.culling); });
      };
      if (session.run) {
        take();  // The effects are spent on what is near the last view.
        renderer.settle(state, preset);
      }
      const render::Image picture = take();
      const std::filesystem::path path =
          options.folder / std::filesystem::path(name + ".png").filename();
      write_whole(path, [&](std::ostream& file) { desktop::write_png(file, picture); });
      fmt::print("{}: {} draw calls, {} triangles\n", path.string(), report.draw_calls,
                 report.triangles);
    }
  });
  return cli::Exit::done;
}

}  // namespace vortica::drill
