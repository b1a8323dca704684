#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "model/drill.hpp"
#include "model/text.hpp"
#include "support/catch.hpp"

namespace vortica::drill::test {

using namespace vortica::test;

inline const std::filesystem::path data_folder = VORTICA_DRILL_DATA;

inline const Text& english() {
  static const Text text(data_folder / "text/en.toml");
  return text;
}

inline const Figures& bundled_figures() {
  static const Figures figures = load_figures(std::array{data_folder / "figures.toml"});
  return figures;
}

inline const World& bundled_ship() {
  static const World world(data_folder / "ship.toml", english());
  return world;
}

/// A folder that lasts as long as this does.
struct Folder {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() /
      std::string("vortica-drill-").append(std::to_string(std::random_device()()));

  Folder() { std::filesystem::create_directory(path); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard)
  std::filesystem::path write(const std::string& name, const std::string& text) const {
    std::ofstream(path / name, std::ios::binary) << text;
    return path / name;
  }
};

/// A deck of 60 by 20 m at a height of 10 m. The trainee starts at (10, 0), and faces forward. The
/// shapes start on line 4.
inline std::string barge_file(const std::string& shapes, const std::string& more = "") {
  return "start = 'stern'\n"
         "hull = { depth = 10, draught = 4, stations = [{ waterline = [0, 10], deck = [0, 10] }, { "
         "waterline = [60, 10], deck = [60, 10] }] }\n"
         "layout.all = [{ place = 'stern', at = [10, 0, 10] },\n" +
         shapes +
         "\n]\n"
         "parts.leaf = [{ box = [-0.02, 0, 0, 0.02, 1, 2] }]\n"
         "symbols.dot = { discs = [[50, 50, 40]] }\n"
         "paints.red = { colour = '#ff0000' }\n"
         "equipment.hydrant = { icon = 'dot', paint = 'red' }\n"
         "equipment.lifebuoy = { icon = 'dot', paint = 'red', reach = 4 }\n" +
         more;
}

/// One trainee in a drill.
class Trainee {
 public:
  explicit Trainee(const World& world, const Figures& figures = bundled_figures())
      : drill(world, figures), id_(drill.join()) {}

  Drill drill;

  [[nodiscard]] const Person& me() const { return drill.state().people[id_]; }
  [[nodiscard]] Vector3d feet() const { return me().stance.feet; }

  /// Returns what they have been told since the last command.
  std::vector<Notice> order(const Command& command) {
    drill.apply(id_, command);
    return told();
  }

  std::vector<Notice> told() {
    std::vector<Notice> notices;
    for (const Event& event : drill.take_events()) notices.push_back(event.notice);
    return notices;
  }

  void wait(double seconds) {
    for (auto ticks = std::lround(seconds / tick_time); ticks > 0; --ticks) drill.tick();
  }

  void move(const Move& how, double seconds) {
    order(how);
    wait(seconds);
    order(Move());
  }

  void face(double heading, double pitch = 0) {
    order(Look{heading - me().stance.heading, pitch - me().stance.pitch});
  }
  void look_at(const Vector3d& point) { face(heading_of(way_to(point)), pitch_of(way_to(point))); }
  void stand_at(const Vector3d& point) { drill.stage().now.people[id_].stance.feet = point; }
  /// Fire and smoke harm only those who have a role.
  void sign_on() { drill.stage().now.people[id_].role = Role::firefighter; }

  /// Jumps to the first control of its kind, and uses it.
  std::vector<Notice> work(Device device, std::size_t which = 0) {
    order(GoTo{{Destination::Sort::control, drill.world().plant.all(device).at(which)},
               GoTo::How::jump});
    return order(Use{me().gaze()});
  }

  [[nodiscard]] Vector3d way_to(const Vector3d& point) const { return point - me().eye(); }

 private:
  PersonId id_;
};

/// A line of controls along the barge's port side, from x = 12.
inline std::string controls(std::initializer_list<std::pair<std::string, std::string>> devices) {
  std::string shapes;
  for (int x = 12; const auto& [device, serves] : devices)
    shapes += fmt::format(
        "{{ control = '{}', serves = '{}', bounds = [0, -0.2, 0.8, 0.1, 0.2, 1.2], at = [{}, 8, "
        "10], turn = -90 }},\n",
        device, serves, x++);
  return shapes;
}

struct BargeWorld {
  Folder folder;
  World world;

  explicit BargeWorld(const std::string& file)
      : world(folder.write("ship.toml", file), english()) {}
};

// NOLINTNEXTLINE(misc-multiple-inheritance): the world must be made before the trainee.
struct Barge : BargeWorld, Trainee {
  explicit Barge(const std::string& shapes = "", const std::string& more = "",
                 const Figures& figures = bundled_figures())
      : BargeWorld(barge_file(shapes, more)), Trainee(world, figures) {}

  [[nodiscard]] Destination place(const std::string& name) const {
    return {.index = world.layout.find_place(name).value_or(999)};
  }
};

inline bool is_near(const Vector3d& a, const Vector3d& b, double tolerance) {
  UNSCOPED_INFO(a.transpose() << " against " << b.transpose());
  return (a - b).norm() <= tolerance;
}

}  // namespace vortica::drill::test
