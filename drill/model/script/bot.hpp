#pragma once

#include "errand.hpp"
#include "record.hpp"

namespace vortica::drill {

/// What a bot can be told. Each has its wording in the text's `orders`.
enum class Order : std::uint8_t { carry_on, wait, follow, back_up, muster };

constexpr auto names_of(Order /*any*/) {
  return std::array<std::string_view, 5>{"carry_on", "wait", "follow", "back_up", "muster"};
}

/// All that one remembers.
struct Bot {
  PersonId id = 0;
  Order order = Order::carry_on;
  PersonId leader = 0;                 ///< Who gave the order.
  std::optional<PersonId> backs = {};  ///< Whose hose it last helped to hold.
  bool changes_set = false;
  double rests_until = 0;                  ///< s
  std::optional<Vector3d> bound_for = {};  ///< The point of the errand on which it last set out.
};

/// The first of the role's steps that is due. An optional one, being for an emergency, comes before
/// all.
std::optional<std::size_t> next_step(Role role, const Script& script, const Record& record);

/// The commands that the bot gives now: the same that a trainee has.
std::vector<Command> think(Bot& bot, const Script& script, const Record& record,
                           const Situation& situation);

}  // namespace vortica::drill
