/// @file
/// The part of an exception that a user can act on. deal.II side.
#pragma once

#include "support/core/text.h"

#include <deal.II/base/exceptions.h>

#include <sstream>

namespace course {

/// An exception's message on one line. Of deal.II's, only the explanation: no source, no stack.
inline std::string explanation(const std::exception &error)
{
  const auto *from_dealii = dynamic_cast<const dealii::ExceptionBase *>(&error);
  if (from_dealii == nullptr)
    return one_line(error.what());
  std::ostringstream out;
  from_dealii->print_info(out);
  const std::string text = one_line(out.str());
  return text == "(none)" ? from_dealii->get_exc_name() : text;
}

/// Whether `error` is how the standard library, deal.II, UMFPACK or Kokkos says that memory ran out.
inline bool is_out_of_memory(const std::exception &error)
{
  const std::string said = explanation(error);
  return dynamic_cast<const std::bad_alloc *>(&error) != nullptr ||
         contains(said, "tried to allocate") || contains(said, "returned error status -1.") ||
         contains(said, "failed to allocate") || contains(said, "cudaErrorMemoryAllocation");
}

} // namespace course
