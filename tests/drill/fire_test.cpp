#include "model/fire/airflow.hpp"
#include "model/fire/burning.hpp"
#include "model/fire/exposure.hpp"
#include "ships.hpp"

namespace vortica::drill::test {
namespace {

/// A room of 10 by 8 by 5 m with a door in its aft wall, and a fuel in its middle.
struct FireRoom : Barge {
  static constexpr double volume = 400;

  explicit FireRoom(const std::string& fuel = "material = 'diesel'", const std::string& space = "",
                    const std::string& shapes = "")
      : Barge(
            "{ room = [30, -4, 10, 40, 4, 15], name = 'hold' },\n"
            "{ door = 'leaf', width = 1, height = 2, at = [29.95, 0.5, 10], turn = 180 },\n" +
                shapes,
            "fuels.a = { at = [35, 0, 10.1], " + fuel + " }\nspaces.hold = { leakage = 0" + space +
                " }\n") {}

  Fuel& fuel(std::size_t index = 0) { return drill.stage().now.fuels.at(index); }
  [[nodiscard]] const Compartment& air() const { return drill.state().compartments.at(0); }
  void open_door() { drill.stage().now.opening.at(0) = true; }

  /// A steady fire.
  void burn_at(double power) {
    fuel().material.flux *= power / fuel().full_power();
    ignite(fuel(), power);
  }

  void release_co2() {
    for (const Device device : {Device::co2_cabinet, Device::co2_valve, Device::co2_cylinders})
      work(device);
  }

  /// s
  double wait_until(const auto& condition, double most) {
    const double start = drill.state().time();
    while (!condition() && drill.state().time() < start + most) drill.tick();
    return drill.state().time() - start;
  }
};

const std::string co2_cabinet = controls({{"co2_cabinet", "hold"},
                                          {"co2_valve", "hold"},
                                          {"co2_cylinders", "hold"},
                                          {"damper", "hold"},
                                          {"fan_stop", "hold"}});

TEST_CASE("A fire grows as the square of time, and gives the heat of its fuel") {
  Barge deck("", "fuels.a = { at = [40, 0, 10.1], material = 'diesel', diameter = 2, mass = 10 }");
  Fuel& fuel = deck.drill.stage().now.fuels.at(0);
  ignite(fuel, 10);
  // A medium fire is one that takes 300 s to reach 1,055 kW, and this one starts 29 s along.
  deck.wait(300 - std::sqrt(10 / 0.01172));
  CHECK_THAT(fuel.power, within(0.005, 1055));
  double heat = 1055.0 * 300 / 3;  // kJ so far
  for (; fuel.burns(); deck.wait(1)) heat += fuel.power;
  CHECK_THAT(heat, within(0.03, 10 * 44.4e3));
}

TEST_CASE("Flames are as high as Heskestad has them") {
  CHECK_THAT(flame_height(1690, 1.6), within(0.005, 2.96));
}

TEST_CASE("A room fills with smoke as in Zukoski's solution") {
  FireRoom room("material = 'diesel', diameter = 0.3");
  room.burn_at(100);
  // With no expansion, y^(-2/3) = 1 + 2/3 · 0.21 · Q*^(1/3) · τ for the clear share y of the
  // height.
  const double height = 4.9;
  const double strength = 70 / (1.18 * 1.0 * 298 * std::sqrt(9.81) * std::pow(height, 2.5));
  for (const double time : {20, 40, 60}) {
    room.wait(20);
    const double tau = time * std::sqrt(9.81 / height) * height * height / 80;
    const double clear = height * std::pow(1 + 2.0 / 3 * 0.21 * std::cbrt(strength) * tau, -1.5);
    CHECK_THAT(height - room.air().depth, within(0.08, clear));
  }
  CHECK(room.air().lower.soot < 0.01 * room.air().upper.soot);
  const double burnt = 20 - room.fuel().load.mass;
  CHECK_THAT(room.air().upper.soot * room.air().depth * 80, within(0.02, 0.08 * burnt));
}

TEST_CASE("A shut room starves its fire, and an open door feeds it") {
  FireRoom room("material = 'diesel', mass = 500");
  room.burn_at(500);
  SECTION("shut") {
    CHECK(room.wait_until([&] { return room.fuel().power < 25; }, 3000) < 3000);
    // Thornton's rule: 13.1 MJ for each kilogram of oxygen, of which about a third can be had.
    const double oxygen = 0.232 * 1.18 * FireRoom::volume * (1 - 0.148 / 0.209);
    CHECK_THAT((500 - room.fuel().load.mass) * 44.4, within(0.15, 13.1 * oxygen));
  }
  SECTION("open") {
    room.open_door();
    room.wait(3000);
    CHECK_THAT(room.fuel().power, within(0.01, 500));
    CHECK(5 - room.air().depth > 0.5);
    CHECK(5 - room.air().depth < 2);
  }
}

TEST_CASE("Fire spreads to a fuel that is near, but not far off or behind a wall") {
  Barge deck(
      "{ wall = [38.9, -3, 10, 39, 3, 14] },",
      "[fuels]\na = { at = [40, 0, 10.1], material = 'diesel', diameter = 1.5, mass = 500 }\n"
      "far = { at = [46, 0, 10.1], material = 'linen' }\nhidden = { at = [38.5, 0, 10.1], material "
      "= 'linen' }\n"
      "near = { at = [41.5, 0, 10.1], material = 'linen' }");
  std::vector<Fuel>& fuels = deck.drill.stage().now.fuels;
  ignite(fuels[0], 2000);
  deck.wait(400);
  for (const Fuel& fuel : fuels) CHECK(fuel.burns() == (fuel.name == "a" || fuel.name == "near"));
}

TEST_CASE("CO2 comes after 20 s, 85% of it in two minutes, and a 35% charge gives 29.5%") {
  FireRoom room("material = 'diesel'", ", co2 = 250", co2_cabinet);  // 140 m³
  CHECK(room.work(Device::co2_cylinders) == std::vector{Notice::cabinet_shut});
  room.release_co2();
  room.wait(19.8);
  CHECK(room.air().co2_left == 250);
  room.wait(120.2);
  CHECK_THAT(room.air().co2_left, within(0.02, 0.15 * 250));
  room.wait(300);
  CHECK_THAT(room.air().lower.co2, within(0.02, 0.295));
  CHECK_THAT(room.air().lower.oxygen, within(0.02, 0.209 * 0.705));

  // There is one charge.
  room.work(Device::co2_cylinders);
  room.work(Device::co2_cylinders);
  room.wait(60);
  CHECK(room.air().co2_flow == 0);
}

TEST_CASE("A flame goes out at the cup burner's share of CO2") {
  FireRoom room("material = 'diesel', diameter = 0.2", ", co2 = 250", co2_cabinet);
  room.burn_at(20);
  room.release_co2();
  room.wait_until([&] { return !room.fuel().burns(); }, 400);
  CHECK_THAT(room.air().lower.co2, within(0.1, 0.214));
}

TEST_CASE("The dose follows the formula of FDS") {
  // Its verification case FED_FIC has the same terms; these are worked by hand.
  CHECK_THAT(asphyxia_rate({.co = 1e-3}), within(0.005, 0.03690));
  CHECK_THAT(asphyxia_rate({.co2 = 0.05, .co = 1e-3}), within(0.005, 0.09556));
  CHECK_THAT(asphyxia_rate({.oxygen = 0.1}), within(0.005, 0.1060));
  CHECK(asphyxia_rate({}) == 0);
}

TEST_CASE("CO2 overcomes within minutes at 10%, within one at 17%, and not at all on air") {
  const auto [share, masked] =
      GENERATE(std::pair(0.10, false), std::pair(0.17, false), std::pair(0.3, true));
  FireRoom room("material = 'diesel'", "", controls({{"breathing_set", ""}}));
  room.sign_on();
  room.work(Device::breathing_set);
  if (masked) room.order(Handle::mask_on);
  flood(room.drill.stage(), 0, -FireRoom::volume * std::log(1 - share));
  room.stand_at({33, 0, 10});
  const double time = room.wait_until([&] { return room.me().down.has_value(); }, 3000);
  if (!masked) {
    CHECK(room.me().down == Harm::co2);
    CHECK(time < (share < 0.15 ? 300 : 60));
    CHECK(time > (share < 0.15 ? 30 : 1));
    return;
  }
  // 1,200 L at 40 L/min, with the whistle before the end.
  CHECK(room.me().down == Harm::no_air);
  CHECK_THAT(time, within(0.03, 1800));
  CHECK(std::ranges::count(room.told(), Notice::low_air) == 1);
}

TEST_CASE("Smoke overcomes someone without air, and the flames someone too near") {
  FireRoom room("material = 'cables', mass = 500");
  room.sign_on();
  room.burn_at(300);
  const auto [x, harm] = GENERATE(std::pair(31.0, Harm::smoke), std::pair(34.6, Harm::heat));
  if (harm == Harm::smoke) room.fuel().material.monoxide_yield = 0.4;
  room.stand_at({x, 0, 10});
  room.wait_until([&] { return room.me().down.has_value(); }, 900);
  CHECK(room.me().down == harm);
  CHECK(std::ranges::count(room.told(), Notice::in_danger) > 0);
}

TEST_CASE(
    "The panel shows the zone, sounds the general alarm if left, and loses a live alarm to a "
    "reset") {
  FireRoom room("material = 'diesel'", "",
                controls({{"acknowledge", ""}, {"reset", ""}, {"general_alarm", ""}}) +
                    "{ control = 'alarm_lamp', at = [20, 8, 11] },");
  const Panel& panel = room.drill.state().panel;
  room.burn_at(100);
  CHECK(room.wait_until([&] { return panel.sounding; }, 60) < 30);
  CHECK(panel.zones == std::vector<std::string>{"hold"});
  CHECK(room.wait_until([&] { return !room.drill.status().is_on(Device::alarm_lamp); }, 1) >= 0.99);
  const auto is_general = [&] { return room.drill.status().is_on(Device::general_alarm); };
  SECTION("left") { CHECK_THAT(room.wait_until(is_general, 200), within(0.01, 119)); }
  SECTION("acknowledged") {
    room.work(Device::acknowledge);
    room.wait(200);
    CHECK_FALSE(is_general());
    CHECK(panel.zones.size() == 1);
  }
  SECTION("reset") {
    room.work(Device::reset);
    CHECK(room.wait_until([&] { return !panel.zones.empty(); }, 100) > 30);
    CHECK(panel.sounding);
  }
}

TEST_CASE("A sprinkler opens when its bulb, lagging the ceiling jet, reaches 68 °C") {
  FireRoom room("material = 'linen'", ", fans = 50",
                "{ control = 'sprinkler', serves = 'hold', at = [36.5, 0, 13.2] },");
  room.burn_at(700);
  // 3 m up and 1.5 m aside, Alpert gives 107.9 K and 2.14 m/s. Then t = RTI/√u · ln(ΔT/(ΔT − 43)).
  CHECK_THAT(room.wait_until([&] { return room.drill.status().is_on(Device::sprinkler); }, 100),
             within(0.03, 17.4));
  CHECK(room.wait_until([&] { return !room.fuel().burns(); }, 600) < 600);
}

TEST_CASE("Foam fills a metre a minute, but only with water and an open vent") {
  FireRoom room("material = 'diesel'", ", foam = 1",
                controls({{"foam_release", "hold"}, {"foam_vent", "hold"}, {"fire_pump", "1"}}));
  const std::array needed{Device::foam_release, Device::foam_vent, Device::fire_pump};
  const std::size_t left_out = GENERATE(0U, 1U, 2U, 3U);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (i != left_out) room.work(needed.at(i));
  }
  room.burn_at(100);
  room.wait(120);
  CHECK_THAT(room.air().foam, WithinAbs(left_out == 3 ? 2 : 0, 0.06));
  CHECK(room.fuel().burns() == (left_out != 3));
  if (left_out != 3) return;
  room.sign_on();
  room.stand_at({33, 0, 10});
  room.wait(60);
  CHECK(room.me().down == Harm::foam);
}

}  // namespace
}  // namespace vortica::drill::test
