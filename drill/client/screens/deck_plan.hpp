#pragma once

#include "client/session.hpp"

namespace vortica::drill {

struct Chart;

/// One deck from above with its fire equipment, under a side view that chooses the deck.
class DeckPlan {
 public:
  explicit DeckPlan(const Layout& layout);
  void draw(Session& session);

 private:
  void find_trainee(const Session& session);
  void draw_buttons(const Session& session);
  void draw_profile(const Session& session);
  void draw_deck(Session& session);
  /// Returns what the pointer is on.
  [[nodiscard]] std::optional<Destination> draw_destinations(const Session& session,
                                                             const Chart& chart) const;

  /// The index of the deck that something at this height is on.
  [[nodiscard]] std::size_t deck_at(double z) const;

  std::vector<double> decks_;  ///< The heights at which there is a place or a door, rising.
  std::size_t deck_ = 0;
  Vector2d centre_ = Vector2d::Zero();
  double span_ = 0;  ///< m across the view
  Destination chosen_;
};

}  // namespace vortica::drill
