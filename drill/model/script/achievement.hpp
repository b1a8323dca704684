#pragma once

#include "script.hpp"

namespace vortica::drill {

/// Whether the state is as the step would leave it.
bool is_achieved(const Step& step, const Person& person, const Situation& situation);

/// Whether only the deed itself shows that the step was taken, as with calls, readings and buttons.
bool leaves_no_trace(const Step& step);

/// Whether a control is one that the step asks for.
bool suits(const Step& step, std::size_t control, const Status& status);

}  // namespace vortica::drill
