/// @file
/// One line on the terminal that says what a long run is doing. Link `driver`.
#pragma once

#include <string>

namespace course {

/// Shows `text` in place of the last status, if the output is a terminal and this is the first rank.
/// An empty one clears the line, as is needed before anything else is printed.
void show_status(const std::string &text);

/// Shows that the stage `what` begins, and how long the run has taken. A problem of about `n_dofs`
/// shows its stages only if it is large enough to keep its user waiting.
void show_stage(const char *what, double n_dofs);

/// Clears the line when it goes out of scope, so that an error's message finds it empty too.
struct StatusScope {
  ~StatusScope() { show_status(""); }
};

} // namespace course
