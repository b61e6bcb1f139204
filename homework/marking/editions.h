/// @file
/// Lets a task gain a number, while answers to its earlier starters keep their marks.
///
/// A starter says which edition of the task it belongs to: `inline constexpr int edition = 2;`.
/// The starters of release 1.0 say nothing, and are edition 1.
#pragma once

#include "answer.h"

#include "homework/marking/marking.h"

#include <cstdio>

// A class that has no older folders can be held to the newer task: mark it with
// CXXFLAGS=-DCOURSE_OLDEST_EDITION=2 in the environment.
#ifndef COURSE_OLDEST_EDITION
#define COURSE_OLDEST_EDITION 1
#endif

// The name answer::edition finds this one only if the answer has none of its own.
namespace course::answer {
namespace unless_declared {
inline constexpr int edition = 1;
}
using namespace unless_declared;
} // namespace course::answer

namespace course::marking {

/// The edition of the task by which we mark.
inline constexpr int edition =
    answer::edition > COURSE_OLDEST_EDITION ? answer::edition : COURSE_OLDEST_EDITION;

/// A number that came with edition `first`. With the value `before`, the task is the earlier one.
template <int first, typename T>
constexpr T since_edition(const T drawn, const T before)
{
  return edition >= first ? drawn : before;
}

/// Runs as the program starts. A check that fails shows the sentence, to a student who may have
/// lost the line by accident.
inline const bool edition_is_told = [] {
  editions_in_use = text(answer::edition, " ", edition);
  if (edition == 1)
    std::puts("answer.h names no edition, so it is marked by the task of release 1.0. If your "
              "starter had that line, put it back.");
  return true;
}();

} // namespace course::marking
