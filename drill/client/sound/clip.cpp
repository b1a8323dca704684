#include "clip.hpp"

#include "timeline.hpp"

namespace vortica::drill {
namespace {

/// Seven short blasts and one long (LSA Code 7.2.1.1), twice.
Wave general_alarm_wave() {
  const Timeline t(14);
  Wave blasts = t.gate(8.4, 12.4, 0.03);
  for (int i = 0; i < 7; ++i) blasts += t.gate(1.2 * i, 1.2 * i + 0.7, 0.03);
  const Wave round = blasts * (brassy(t.tone(440)) + 0.6 * t.tone(554));
  return round.replicate(2, 1);
}

Wave buzzer_wave() {
  const Timeline t(0.5);
  return t.gate(0, 0.28, 0.005) * (t.tone(2000) + 0.3 * t.tone(4000));
}

/// It sweeps 300 Hz either way, once in 2 s.
Wave siren_wave() {
  const Timeline t(2);
  return brassy(t.tone(750, 300 / 0.5 * t.tone(0.5)));
}

Wave fire_wave() {
  const Timeline t(5);
  const Wave crackle = (t.noise(70, 2) - 2.4).max(0) * t.noise(2600, 1.2);
  return (1 + 0.3 * t.noise(3, 1)) * (t.noise(90, 1.2) + 0.5 * t.noise(320, 1.5)) + 2 * crackle;
}

/// A hiss over a rumble.
Wave rush_wave(double hiss, double rumble, double flutter) {
  const Timeline t(3);
  return (1 + flutter * t.noise(18, 1)) * (t.noise(hiss, 0.9) + rumble * t.noise(hiss / 9, 1));
}

/// A motor's hum, and the whine of an impeller's vanes.
Wave pump_wave() {
  const Timeline t(2);
  return t.tone(120) + 0.5 * t.tone(354) + 0.25 * t.tone(708) + 0.4 * t.noise(900, 1);
}

/// A diesel that fires so many times a second, with its turbocharger.
Wave diesel_wave(double firing, double drone) {
  const Timeline t(4);
  return t.throb(firing, 3) * (1.3 * t.noise(3 * drone, 0.8) + 0.35 * t.noise(1100, 1)) +
         t.tone(drone) + 0.6 * t.tone(2 * drone + 0.5) + 0.3 * t.noise(420, 1.5) +
         0.05 * t.noise(3100, 0.02);
}

/// In through the demand valve, and out through the mask.
Wave breathing_wave() {
  const Timeline t(3.6);
  return t.gate(0.05, 1.3, 0.2) * (t.noise(2600, 0.5) + 0.4 * t.noise(900, 0.3)) +
         0.6 * t.gate(1.6, 3.1, 0.5) * t.noise(480, 0.7) + t.clank(0.04, 900, 0.008);
}

Wave whistle_wave() {
  const Timeline t(1);
  return t.tone(2900, 2 * t.tone(7)) + 0.15 * t.noise(2900, 0.1);
}

/// Something catches, and then goes home.
Wave latch_wave(double frequency, double decay, double delay) {
  const Timeline t(delay + 6 * decay);
  return 0.5 * t.clank(0, 1.4 * frequency, decay / 2) + t.clank(delay, frequency, decay);
}

Wave handwheel_wave() {
  const Timeline t(1.5);
  const Wave squeak = t.tone(1150, 40 * t.tone(2.5)) + 0.7 * t.noise(500, 0.6);
  return 0.4 * t.gate(0, 1.2, 0.15) * t.throb(2.5, 2) * squeak + t.clank(1.2, 380, 0.05);
}

/// Something heavy meets steel, which rings at `frequency`.
Wave thud_wave(double frequency, double decay, double ring) {
  const Timeline t(6 * decay);
  return t.blow(0, decay) * t.noise(frequency / 3, 0.7) + ring * t.clank(0, frequency, decay);
}

/// Something slides, and comes free.
Wave scrape_wave(double frequency) {
  const Timeline t(0.45);
  return 0.25 * t.gate(0, 0.16, 0.06) * t.noise(2 * frequency, 0.6) +
         t.clank(0.14, frequency, 0.05);
}

Wave squelch_wave() {
  const Timeline t(0.26);
  return t.gate(0, 0.07, 0.004) * t.tone(1400) +
         0.4 * t.gate(0.08, 0.25, 0.01) * t.noise(1900, 0.8);
}

Wave wave_of(Clip clip) {
  switch (clip) {
    case Clip::buzzer: return buzzer_wave();
    case Clip::siren: return siren_wave();
    case Clip::flooding: return rush_wave(1500, 1.4, 0.12);
    case Clip::fire: return fire_wave();
    case Clip::gas: return rush_wave(2600, 0.9, 0.08);
    case Clip::powder: return rush_wave(3400, 0.4, 0.05);
    case Clip::foam: return rush_wave(1300, 0.5, 0.35);
    case Clip::jet: return rush_wave(1900, 0.8, 0.2);
    case Clip::spray: return rush_wave(4600, 0.3, 0.08);
    case Clip::pump: return pump_wave();
    case Clip::generator: return diesel_wave(30, 90);
    case Clip::engine: return diesel_wave(7.5, 60);
    case Clip::breathing: return breathing_wave();
    case Clip::whistle: return whistle_wave();
    case Clip::general_alarm: return general_alarm_wave();
    case Clip::click: return latch_wave(1300, 0.008, 0.03);
    case Clip::lever: return latch_wave(420, 0.05, 0.16);
    case Clip::handwheel: return handwheel_wave();
    case Clip::door_opening: return latch_wave(300, 0.035, 0.08);
    case Clip::door_shutting: return thud_wave(230, 0.11, 0.9);
    case Clip::taking: return scrape_wave(560);
    case Clip::dropping: return thud_wave(470, 0.07, 1.5);
    case Clip::pin: return scrape_wave(2100);
    case Clip::coupling: return latch_wave(760, 0.05, 0.22);
    case Clip::footstep: return thud_wave(330, 0.03, 0.4);
    case Clip::squelch: break;
  }
  return squelch_wave();
}

}  // namespace

std::vector<float> synthesise(Clip clip) {
  const Wave wave = wave_of(clip);
  const Eigen::ArrayXf scaled = (wave / wave.abs().maxCoeff()).cast<float>();
  return {scaled.begin(), scaled.end()};
}

}  // namespace vortica::drill
