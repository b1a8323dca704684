#pragma once

#include "status.hpp"
#include "text.hpp"

namespace vortica::drill {

/// Puts the ship's things, and what they show, into the trainee's language.
struct Narrator {
  const Text& text;
  Status status;

  /// `section.name`
  [[nodiscard]] std::string word(std::string_view section, std::string_view name,
                                 Text::Values values = {}) const {
    return text(std::string(section).append(".").append(name), values);
  }
  template <class Enum>
    requires std::is_enum_v<Enum>
  [[nodiscard]] std::string word(std::string_view section, Enum value,
                                 Text::Values values = {}) const {
    return word(section, name_of(value), values);
  }

  [[nodiscard]] std::string where(const Vector3d& point) const;
  [[nodiscard]] std::string what(const Target& target) const;
  /// Equipment with its whereabouts.
  [[nodiscard]] std::string what(const Destination& destination) const;
  [[nodiscard]] std::string what(const Fuel& fuel) const;
  /// A school's own has only the name that its file gives it.
  [[nodiscard]] std::string material(const std::string& name) const {
    return text.has("materials." + name) ? word("materials", name) : name;
  }
  /// What a display or a gauge shows.
  [[nodiscard]] std::string reading(const Control& control) const;
  [[nodiscard]] std::string notice(const Event& event) const;
  /// The zones that are in alarm.
  [[nodiscard]] std::string zones() const;
};

/// Minutes and seconds, as "2:05".
std::string clock_text(double seconds);
/// With no decimals.
std::string whole_text(double value);

}  // namespace vortica::drill
