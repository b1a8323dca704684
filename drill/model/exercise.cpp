#include "exercise.hpp"

#include <algorithm>
#include <map>

#include "vortica/core/random.hpp"

namespace vortica::drill {
namespace {

Stance stance_for(const Task& task, const World& world) {
  return world.stance_at({Destination::Sort::equipment, task.equipment}).value_or(Stance());
}

/// Half as long again as the shortest way takes at a walk, and half a minute to look around.
void start_clock(Task& task, const Vector3d& feet, const World& world) {
  const Vector3d goal = stance_for(task, world).feet;
  const double way = std::max(length_of(world.navigation().path(feet, goal)), (goal - feet).norm());
  task.allowed = 5 * std::ceil((30 + 1.5 * way / walking_speed) / 5);
}

}  // namespace

Exercise draw_exercise(const StartExercise& request, const Vector3d& feet, const World& world) {
  // Each kind's pieces take random turns, and the kinds go round, so that common ones do not crowd
  // out the rest.
  Random random(request.seed);
  const std::vector<Equipment>& all = world.layout.equipment;
  std::map<std::string_view, std::multimap<double, std::size_t>> kinds;
  for (std::size_t i = 0; i < all.size(); ++i) kinds[all[i].name()].emplace(random.uniform(), i);
  std::multimap<double, std::size_t> order;
  for (const auto& [name, pieces] : kinds) {
    for (int round = 0; const auto& [turn, i] : pieces)
      order.emplace(round++ + random.uniform(), i);
  }

  Exercise exercise;
  for (const auto& [turn, i] : order) {
    if (std::ssize(exercise.tasks) == request.tasks) break;
    if (world.stance_at({Destination::Sort::equipment, i})) exercise.tasks.push_back({i});
  }
  Vector3d from = feet;
  for (auto next = exercise.tasks.begin(); next != exercise.tasks.end(); ++next) {
    const auto distance = [&](const Task& task) {
      return (all[task.equipment].box.center() - from).norm();
    };
    std::iter_swap(next, std::ranges::min_element(next, exercise.tasks.end(), {}, distance));
    from = all[next->equipment].box.center();
  }
  if (exercise.is_running()) start_clock(exercise.tasks.front(), feet, world);
  return exercise;
}

void next_task(Exercise& exercise, const Vector3d& feet, const World& world) {
  if (!exercise.tasks[exercise.current++].found) exercise.last_answer.reset();
  if (exercise.is_running()) start_clock(exercise.tasks[exercise.current], feet, world);
}

Notice answer(Task& task, std::size_t equipment, const Layout& layout) {
  const Equipment& wanted = layout.equipment[task.equipment];
  const Equipment& chosen = layout.equipment[equipment];
  const bool same_kind = chosen.kind == wanted.kind;
  task.found = same_kind &&
               layout.whereabouts(chosen.box.center()) == layout.whereabouts(wanted.box.center());
  if (task.found) return Notice::found;
  ++task.mistakes;
  return same_kind ? Notice::wrong_place : Notice::wrong_equipment;
}

}  // namespace vortica::drill
