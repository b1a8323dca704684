#include "guide.hpp"

namespace vortica::drill {

void Guide::update(Session& session) {
  const Person& me = session.me();
  const Run* run = session.run.get();
  std::optional<std::size_t> next;
  if (run != nullptr && me.role && run->mode() == Mode::guided && !run->is_over())
    next = next_step(*me.role, run->script(), run->record());
  step_ = next ? &run->script().steps[*next] : nullptr;
  errand_ = next ? errand_for(*step_, me, run->situation()) : std::nullopt;
  // What they are being walked to may be taken meanwhile.
  const bool is_led =
      me.route && me.route->walked && me.route->destination.sort == Destination::Sort::control;
  if (is_led && step_ == led_for_ && errand_ &&
      errand_->target.index != me.route->destination.index)
    walk_there(session);
  if (shown_ && (!errand_ || (errand_->point - *shown_).norm() > 0.3)) {
    if (me.route && !me.route->walked) session.send(DropRoute());
    shown_.reset();
  }
  if (!errand_ || shown_ || !arrows_ || me.climb || (me.route && me.route->walked)) return;
  shown_ = errand_->point;
  if ((errand_->point - me.eye()).norm() > errand_->distance + 2) set_out(session, GoTo::How::show);
}

void Guide::walk_there(Session& session) {
  led_for_ = step_;
  if (!set_out(session, GoTo::How::walk)) session.say(session.text("guide.no_walk"));
}

void Guide::switch_arrows(Session& session) {
  if (step_ == nullptr) return;
  arrows_ = !arrows_;
  shown_.reset();
  session.send(DropRoute());
}

bool Guide::set_out(Session& session, GoTo::How how) {
  if (!errand_ || !session.run) return false;
  const std::optional<Destination> destination =
      destination_for(*errand_, session.me(), session.run->situation());
  if (destination) session.send(GoTo{*destination, how});
  return destination.has_value();
}

std::optional<std::size_t> coming_step(const Session& session) {
  const Script& script = session.run->script();
  const Record& record = session.run->record();
  std::optional<std::size_t> nearest;
  std::size_t least = script.steps.size() + 1;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const Step& step = script.steps[i];
    if (step.role != session.me().role || record.steps[i].is_behind() || step.optional ||
        !step.only_if.empty())
      continue;
    const std::size_t ahead = steps_awaited(i, script, record).size();
    if (ahead < least) nearest = i;
    least = std::min(least, ahead);
  }
  return nearest;
}

}  // namespace vortica::drill
