#include "panel.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "desktop/overlay.hpp"
#include "vortica/io/scene_file.hpp"

namespace vortica::viewer {
namespace {

using desktop::lines;

constexpr ImGuiWindowFlags fixed =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void text(const std::string& words) { ImGui::TextUnformatted(words.c_str()); }

void explain(const char* help) {
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", help);
}

void heading(const char* title) {
  ImGui::Spacing();
  ImGui::TextDisabled("%s", title);
  ImGui::Separator();
}

bool button(const char* label, const char* help, float width) {
  const bool pressed = ImGui::Button(label, {lines(width), 0});
  explain(help);
  return pressed;
}

void slider(const char* label, double& value, Range range, const char* format,
            bool logarithmic = false) {
  // A typed value may lie past the ends.
  const ImGuiSliderFlags flags = logarithmic ? ImGuiSliderFlags_Logarithmic : 0;
  const double low = std::min(range.low, value);  // A scene's own value is always within reach.
  const double high = std::max(range.high, value);
  ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &low, &high, format, flags);
}

void pick_scene(const Status& status, Requests& requests) {
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##scene", status.name.c_str(), ImGuiComboFlags_HeightLarge)) return;
  const auto offer = [&](const std::string& name) {
    if (ImGui::Selectable(name.c_str(), name == status.name)) requests.scene = name;
  };
  for (const BundledScene& scene : bundled_scenes()) offer(std::string(scene.name));
  if (status.file) offer(*status.file);
  ImGui::EndCombo();
}

void transport(const Status& status, Controls& controls, Requests& requests) {
  requests.play_or_pause |= button(status.playing ? "Pause###play" : "Play###play", "Space", 4.2F);
  ImGui::SameLine();
  requests.steps += button("Step", "Full stop", 4.2F) ? 1 : 0;
  ImGui::SameLine();
  requests.reset |= button("Reset", "R", 4.2F);
  ImGui::SameLine();
  requests.frame |= button("Frame", "F", 4.2F);
  slider("Speed", controls.speed, {0.05, 4}, "%.2f ×", true);
  controls.speed = std::clamp(controls.speed, 1e-3, 1e3);
}

/// A format that shows steps as fine as this.
std::string digits(double finest, const char* unit) {
  return fmt::format("%.{}f {}", std::clamp(static_cast<int>(std::ceil(-std::log10(finest))), 0, 9),
                     unit);
}

void flow(const Scene& scene, Tuning& tuning) {
  const auto emits = [](const auto& emitters) {
    return std::ranges::any_of(emitters, [](const auto& each) { return each.rate > 0; });
  };
  const auto where = [](bool applies, const auto& widget) {
    ImGui::BeginDisabled(!applies);
    widget();
    ImGui::EndDisabled();
  };
  // The ranges and their digits follow the size of the scene.
  const double size = scene.rings.empty() ? 1 : scene.rings[0].radius;
  const double strength =
      scene.rings.empty() ? 1 : std::max(std::abs(scene.rings[0].circulation), 1e-6);

  if (scene.model == Model::paper) {
    slider("Core (R)", tuning.core, {1e-4, 1}, "%.5f", true);
  } else {
    where(!scene.rings.empty(), [&] {
      slider("Core radius", tuning.core, {size / 20, size}, digits(size / 400, "m").c_str(), true);
    });
  }
  slider("Weighting", tuning.alpha, {0, 1}, "%.2f");
  explain("alpha, the weight of stretching; 1 turns weighting off");
  slider("Viscosity", tuning.viscosity, {0, strength / 20}, digits(strength / 1e5, "m²/s").c_str(),
         true);
  const double gale = 5 * strength / size;
  for (int axis = 0; const char* label : {"Wind x", "Wind y", "Wind z"}) {
    const auto blocks = [&](const Solid& each) {
      return each.shape == SolidShape::plane && each.direction[axis] != 0;
    };
    where(std::ranges::none_of(scene.solids, blocks), [&] {
      slider(label, tuning.wind[axis], {-gale, gale}, digits(gale / 100, "m/s").c_str());
    });
    ++axis;
  }
  if (scene.fires.empty() || emits(scene.rings) || emits(scene.tracers)) {
    where(emits(scene.rings), [&] { slider("Ring emission", tuning.ring_rate, {0, 3}, "%.2f ×"); });
    where(emits(scene.tracers), [&] {
      slider("Tracer emission", tuning.tracer_rate, {0, 4}, "%.2f ×");
    });
  }
  if (!scene.fires.empty()) slider("Fire power", tuning.power, {0, 4}, "%.2f ×");
  for (int i = 0; auto& [name, on] : tuning.switches) {
    ImGui::PushID(i++);
    ImGui::Checkbox("##solid", &on);
    ImGui::SameLine();
    text(name);
    ImGui::PopID();
  }
}

template <class Enum>
void choice(const char* label, Enum& value, const char* names) {
  auto index = static_cast<int>(value);
  ImGui::Combo(label, &index, names);
  value = static_cast<Enum>(index);
}

void flow(const GridScene& scene, Tuning& tuning) {
  const double thick = scene.cell_size() * scene.cell_size() / scene.dt;
  slider("Gravity", tuning.gravity, {0, 30}, "%.2f m/s²");
  slider("Viscosity", tuning.viscosity, {0, 5 * thick}, digits(thick / 1e3, "m²/s").c_str(), true);
  slider("Confinement", tuning.confinement, {0, 10}, "%.2f /s");
  explain("How fast small vortices are spun up");
  slider("Cooling", tuning.cooling, {0, 5}, "%.2f /s");
  slider("Dissipation", tuning.dissipation, {0, 2}, "%.2f /s");
  choice("Advection", tuning.advection, "MacCormack\0Semi-Lagrangian\0");
  choice("Pressure", tuning.pressure_solver, "Multigrid\0Jacobi\0");
}

void saving(const AnyScene& untuned, Controls& controls, Requests& requests) {
  ImGui::InputText("##path", &controls.save_path);
  requests.save |=
      ImGui::IsItemDeactivated() && ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Enter));
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  requests.save |= button("Save", "Ctrl+S writes the tuned scene as TOML", 3.4F);
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  if (button("Undo", "Puts the sliders back", 3.4F)) controls.tuning = tuning_of(untuned);
}

void picture(const Status& status, bool grid, Controls& controls) {
  const std::array colours = render::colours_of(grid);
  std::size_t colour = std::ranges::find(colours, controls.colour) - colours.begin();
  choice("Colour", colour,
         grid ? "Smoke and fire\0Vorticity\0Speed\0Temperature\0"
              : "Smoke and fire\0Q criterion\0Speed\0Age\0");
  explain("C");
  controls.colour = colours.at(colour);

  int quality = controls.quality ? static_cast<int>(*controls.quality) + 1 : 0;
  const std::string automatic =
      controls.quality ? "Auto" : fmt::format("Auto: {}", name_of(status.preset));
  const std::array qualities{automatic.c_str(), "Low", "Medium", "High"};
  ImGui::Combo("Quality", &quality, qualities.data(), qualities.size());
  controls.quality =
      quality == 0 ? std::nullopt : std::optional(static_cast<render::Preset>(quality - 1));

  ImGui::Checkbox(grid ? "Smoke" : "Tracers", &controls.studio.smoke);
  explain("T");
  if (!grid) {
    ImGui::SameLine();
    ImGui::Checkbox("Segments", &controls.studio.segments);
    explain("V");
  }
  ImGui::SameLine();
  ImGui::Checkbox(grid ? "Walls" : "Ground", &controls.studio.ground);
  explain("G");
}

using Stages = std::initializer_list<std::pair<const char*, double>>;

void list_stages(const std::string& title, double total, Stages stages, float left) {
  const auto row = [&](const std::string& name, double seconds, ImGuiCol colour) {
    const std::string figure = fmt::format("{:.2f}", 1e3 * seconds);
    ImGui::TextColored(ImGui::GetStyleColorVec4(colour), "%s", name.c_str());
    ImGui::SameLine(lines(8.5F) - ImGui::CalcTextSize(figure.c_str()).x);
    text(figure);
  };
  ImGui::SetCursorPosX(ImGui::GetStyle().WindowPadding.x + lines(left));
  ImGui::BeginGroup();
  row(title, total, ImGuiCol_Text);
  for (const auto& [name, seconds] : stages) row(name, seconds, ImGuiCol_TextDisabled);
  ImGui::EndGroup();
}

/// Each returns a line of counts.
std::string list_step(const GridFrame& frame) {
  const GridReport& step = frame.report;
  list_stages("Step", step.total_time(),
              {{"advection", step.advection_time},
               {"solids", step.solid_time},
               {"sources", step.source_time},
               {"forces", step.force_time},
               {"projection", step.projection_time}},
              0);
  return fmt::format("{} iterations, residual {:.1e}", step.iterations, step.residual());
}

std::string list_step(const VortexFrame& frame) {
  const StepReport& step = frame.report;
  list_stages(fmt::format("Step, {}", frame.backend), step.total_time(),
              {{"emit, delete", step.emission_time + step.deletion_time},
               {"solids", step.solid_time},
               {"tracers", step.tracer_time},
               {"segments", step.segment_time},
               {"diffusion", step.diffusion_time}},
              0);
  return fmt::format("{} segments, {} tracers", frame.snapshot.segments.size(),
                     frame.snapshot.tracers.size());
}

void timings(const Status& status, const Frame& frame, const render::FrameReport& drawing) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, lines(0.1F)});
  const std::string counts =
      std::visit([](const auto& each) { return list_step(each); }, frame.contents);
  ImGui::SameLine();
  list_stages("Frame", drawing.total_time(),
              {{"packing", drawing.packing_time},
               {"light", drawing.light_time},
               {"ordering", drawing.ordering_time},
               {"upload", drawing.upload_time}},
              9.9F);
  ImGui::Dummy({0, lines(0.3F)});
  text(counts);
  text(status.playing && status.frame_time > 0
           ? fmt::format("{:.2f} s, at {:.2f} × real time; {:.0f} frames/s", frame.time,
                         status.pace, 1 / status.frame_time)
           : fmt::format("{:.2f} s, step {}", frame.time, frame.step));
  ImGui::PopStyleVar();
}

}  // namespace

double draw_panel(const Status& status, const Frame& frame, const render::FrameReport& drawing,
                  Controls& controls, Requests& requests) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = std::round(lines(20));
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({width, window.y});
  ImGui::Begin("panel", nullptr, fixed | ImGuiWindowFlags_NoBackground);  // Clearing is quicker.
  ImGui::PushItemWidth(lines(11));
  pick_scene(status, requests);
  transport(status, controls, requests);
  heading("Flow");
  std::visit([&](const auto& scene) { flow(scene, controls.tuning); }, status.untuned);
  saving(status.untuned, controls, requests);
  heading("Picture");
  picture(status, frame.is_grid(), controls);
  heading("Timings in ms");
  timings(status, frame, drawing);
  ImGui::Spacing();
  ImGui::TextDisabled(
      "%s",
      frame.is_flat()
          ? "Click to explode; drag to stir, or to move\na solid. Right-drag pans, scrolling zooms."
          : "Drag to orbit, right-drag to pan, scroll to\nzoom. P saves a picture; H hides this.");
  ImGui::End();
  return width / window.x;
}

void draw_message(const Message& message, double margin, Requests& requests) {
  const float width = ImGui::GetIO().DisplaySize.x;
  const float left = static_cast<float>(margin) * width + lines(1);
  ImGui::SetNextWindowPos({left, lines(1)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, message.kind == Message::Kind::error
                                               ? ImVec4(0.5F, 0.08F, 0.08F, 1)
                                               : ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
  ImGui::Begin("message", nullptr,
               fixed | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(std::max(width - left - lines(2), lines(8)));
  text(message.text.substr(0, 2000));
  ImGui::PopTextWrapPos();
  if (message.kind == Message::Kind::replace_question) {
    requests.replace |= ImGui::Button("Replace it");
    ImGui::SameLine();
  }
  if (message.kind != Message::Kind::news)
    requests.dismiss |= ImGui::Button(message.kind == Message::Kind::error ? "Dismiss" : "Keep it");
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace vortica::viewer
