#include "model/fire/burning.hpp"
#include "model/gear/water.hpp"
#include "ships.hpp"

namespace vortica::drill::test {
namespace {

/// A fire of 500 kW on the open deck at x = 40, and an extinguisher of one kind.
struct Tray : Barge {
  explicit Tray(const std::string& kind, const std::string& fuel = "material = 'diesel'")
      : Barge(controls({{"extinguisher", kind}, {"isolator", "hold"}}) +
                  "{ room = [25, -6, 10, 55, 6, 30], name = 'hold' },",
              "fuels.a = { at = [40, 0, 10.1], " + fuel + " }") {
    sign_on();
    ignite(fire(), 500);
    fire().temperature = 650;
    work(Device::extinguisher);
  }

  Fuel& fire() { return drill.stage().now.fuels.at(0); }

  /// Returns the seconds until the flames were out, if they went out before it was empty.
  std::optional<double> attack(double distance, double height = 0.2) {
    stand_at({40 - distance, 0, 10});
    look_at({40, 0, 10.1 + height});
    for (const Command& command : std::array<Command, 3>{Handle::pull_pin, Handle::lift, Squeeze()})
      order(command);
    const double start = drill.state().time();
    while (fire().burns() && me().holding && drill.state().items.at(0).contents > 0) drill.tick();
    order(Squeeze{false});
    return fire().burns() ? std::nullopt : std::optional(drill.state().time() - start);
  }
};

TEST_CASE("An extinguisher must be reached, unpinned and lifted, and then lasts its time") {
  const auto [kind, duration] = GENERATE(std::pair("co2", 15.0), std::pair("powder", 15.0),
                                         std::pair("foam", 40.0), std::pair("water", 60.0));
  Barge deck(controls({{"extinguisher", kind}}));
  CHECK(deck.order(Use{deck.way_to({12, 7.95, 11})}) == std::vector{Notice::too_far});
  CHECK(deck.work(Device::extinguisher) == std::vector{Notice::taken});
  CHECK(deck.work(Device::extinguisher) == std::vector{Notice::gone});
  CHECK(deck.order(Squeeze()) == std::vector{Notice::pinned});
  deck.order(Handle::pull_pin);
  CHECK(deck.order(Squeeze()) == std::vector{Notice::not_lifted});
  deck.order(Handle::lift);
  deck.order(Squeeze());
  deck.wait(duration - 0.1);
  CHECK(deck.drill.state().streams.size() == 1);
  deck.wait(0.2);
  CHECK(deck.drill.state().streams.empty());
  CHECK(deck.told() == std::vector{Notice::spent});
}

TEST_CASE("Distance and aim decide whether an extinguisher works") {
  CHECK(Tray("co2").attack(2));
  CHECK_FALSE(Tray("co2").attack(4.5));
  CHECK(Tray("powder").attack(4));
  CHECK_FALSE(Tray("powder").attack(9));
  CHECK(Tray("foam").attack(3.5, 1));
  CHECK(Tray("powder").attack(3, 1.7).value_or(99) > 1.5 * Tray("powder").attack(3).value_or(99));
  CHECK_FALSE(Tray("powder").attack(3, 4));
}

TEST_CASE("Gas and powder do not cool, so linen catches again; water does") {
  for (const std::string kind : {"powder", "water"}) {
    Tray tray(kind, "material = 'linen', diameter = 0.5");
    const double height = kind == "water" ? 0.7 : 0.2;
    REQUIRE(tray.attack(3, height));
    tray.order(Squeeze());
    tray.wait(120);
    CHECK(tray.fire().burns() == (kind == "powder"));
  }
}

TEST_CASE("A leak catches again for as long as its fuel runs") {
  const bool shut_off = GENERATE(false, true);
  Barge deck(
      controls({{"fuel_valves", "hold"}}) + "{ room = [25, -6, 10, 55, 6, 30], name = 'hold' },",
      "fuels.a = { at = [40, 0, 10.1], material = 'fuel_spray', fed = true, mass = 5000 }");
  Fuel& leak = deck.drill.stage().now.fuels.at(0);
  ignite(leak, 500);
  quench(leak, Agent::powder, 6);
  REQUIRE_FALSE(leak.burns());
  if (shut_off) deck.work(Device::fuel_valves);
  deck.wait(120);
  CHECK(leak.burns() != shut_off);
}

TEST_CASE("A jet spreads burning oil") {
  Tray tray("water");
  const double before = tray.fire().full_power();
  CHECK_FALSE(tray.attack(4, 1));
  CHECK(tray.fire().power > 2 * before);
}

TEST_CASE("Water on burning fat burns whoever put it there") {
  Tray tray("water", "material = 'fat', diameter = 0.8, mass = 100");
  tray.attack(3, 0.7);
  CHECK(tray.me().down == Harm::heat);
}

TEST_CASE("Burning fat needs wet chemical, and foam spreads it") {
  CHECK(Tray("wet_chemical", "material = 'fat', diameter = 0.7").attack(2.2, 0.4));
  CHECK_FALSE(Tray("foam", "material = 'fat', diameter = 0.7").attack(3, 0.7));
}

TEST_CASE("Water on live equipment gives a shock, unless it is isolated") {
  const bool isolated = GENERATE(false, true);
  Tray tray("water", "material = 'electrical', live = true");
  if (isolated) tray.work(Device::isolator);
  tray.attack(3, 0.7);
  CHECK(tray.me().down == (isolated ? std::nullopt : std::optional(Harm::shock)));
}

/// A hose on a hydrant at x = 13, in the trainee's hands.
struct Rigged : Barge {
  explicit Rigged(const Figures& figures = bundled_figures(), const std::string& shapes = "")
      : Barge(controls({{"hose", ""}, {"hydrant", ""}, {"fire_pump", "1"}, {"fire_pump", "2"}}) +
                  shapes,
              "", figures) {
    sign_on();
    work(Device::hose);
    REQUIRE(work(Device::hydrant) == std::vector{Notice::coupled});
  }

  [[nodiscard]] const Item& hose() const { return drill.state().items.at(0); }

  void open_jet(std::size_t pumps = 1) {
    for (std::size_t pump = 0; pump < pumps; ++pump) work(Device::fire_pump, pump);
    work(Device::hydrant);
    wait(4);
    face(-40, 20);
    order(Handle::jet);
    order(Squeeze());
    wait(0.5);
  }
};

/// Pumps so large that the nozzle has this pressure, in bar.
Figures with_nozzle_pressure(double pressure) {
  Figures figures = bundled_figures();
  figures.pump_flow = 1e4;
  figures.hose_friction = 0;
  figures.pump_pressure = 1.007 * pressure + 0.73;  // The hydrant's loss, and 7.4 m of climb.
  return figures;
}

TEST_CASE("A 19 mm nozzle at 2.7 bar gives 394 L/min and 153 N") {
  Rigged deck(with_nozzle_pressure(2.7));
  deck.open_jet();
  REQUIRE_THAT(deck.hose().pressure, within(0.02, 2.7));
  CHECK_THAT(deck.hose().flow, within(0.02, 394));
  CHECK_THAT(deck.hose().reaction, within(0.02, 153));
  // The stream carries that water and that momentum.
  const Stream& stream = deck.drill.state().streams.at(0);
  CHECK_THAT(60 * stream.flow, within(0.02, 394));
  CHECK_THAT(stream.flow * stream.speed, within(0.02, 153));
}

TEST_CASE("A 19 mm jet at 2.8 bar and 35 degrees goes 34 to 35 m, and 10 m high") {
  Rigged deck(with_nozzle_pressure(2.8));
  deck.open_jet();
  deck.stand_at({13, 0, 10});
  deck.face(0, 35);
  deck.wait(6);
  double reach = 0;
  double height = 0;
  for (const Parcel& parcel : deck.drill.state().parcels) {
    reach = std::max(reach, parcel.position.x() - deck.hose().position.x());
    height = std::max(height, parcel.position.z() - 10);
  }
  CHECK_THAT(reach, within(0.1, 34.5));
  CHECK_THAT(height, within(0.1, 10));
}

TEST_CASE("There is no water without a pump and an open hydrant, or in a blackout") {
  Rigged deck;
  CHECK(deck.order(Squeeze()) == std::vector{Notice::no_water});
  deck.work(Device::fire_pump);
  deck.wait(4);
  CHECK(deck.hose().flow == 0);
  deck.work(Device::hydrant);
  deck.wait(4);
  CHECK(deck.hose().flow > 394);
  deck.order(Conditions{.blackout = true});
  deck.wait(1);
  CHECK(deck.hose().flow == 0);
}

TEST_CASE("A nozzle is lost only above the holding limit, which a backup raises") {
  const auto [reaction, backers, holds] =
      GENERATE(std::tuple(255, 0, true), std::tuple(280, 0, false), std::tuple(320, 1, true),
               std::tuple(350, 1, false), std::tuple(410, 2, true), std::tuple(440, 2, false));
  Rigged deck(with_nozzle_pressure(reaction / (0.157 * 19 * 19)));
  for (int i = 0; i < backers; ++i) {
    const PersonId id = deck.drill.join(Stance{deck.feet() - Vector3d(0, 1.5, 0)});
    deck.drill.apply(id, Use{Vector3d::UnitY()});
  }
  deck.open_jet();
  CHECK(deck.me().holding.has_value() == holds);
  CHECK(deck.hose().loose != holds);
}

TEST_CASE("A loose nozzle whips about, and strikes whoever stays by it") {
  Rigged deck;
  deck.open_jet(2);
  REQUIRE(deck.hose().loose);
  double travelled = 0;
  for (int i = 0; i < 3000 && !deck.me().down; ++i) {
    const Vector3d before = deck.hose().position;
    deck.stand_at({before.x(), before.y(), 10});
    deck.wait(0.1);
    travelled += (deck.hose().position - before).norm();
  }
  CHECK(deck.me().down == Harm::hose);
  CHECK(travelled / deck.drill.state().time() > 0.2);
}

TEST_CASE(
    "A hose unrolls on the deck, keeps its length, goes round a wall and holds its bearer back") {
  Rigged deck(bundled_figures(), "{ wall = [16, 2, 10, 16.1, 10, 13] },");
  for (const auto& [heading, seconds] : {std::pair(-90, 4.0), {0, 4.0}, {60, 3.0}}) {
    deck.face(heading);
    deck.move({.forward = 1}, seconds);
  }
  deck.wait(5);
  const std::vector<Vector3d>& points = deck.hose().hose.points;
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    length += (points[i] - points[i - 1]).norm();
    CHECK(points[i].z() > 10 + 0.9 * Hose::radius);
    const bool passes_wall = (points[i].x() - 16.05) * (points[i - 1].x() - 16.05) < 0;
    CHECK_FALSE((passes_wall && points[i].y() > 2.4));
  }
  CHECK_THAT(length, within(0.05, 25));
  CHECK_THAT(points[points.size() / 2].z(), WithinAbs(10 + Hose::radius, 0.01));
  CHECK(is_near(points.back(), deck.me().hand(), 0.2));

  deck.face(-10);
  deck.order(Move{.forward = 1});
  deck.wait(20);
  CHECK(deck.told() == std::vector{Notice::hose_taut});
  CHECK_THAT((deck.feet() - points.front()).norm(), within(0.01, 25));
}

}  // namespace
}  // namespace vortica::drill::test
