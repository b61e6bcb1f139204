/// @file
/// The names of Abaqus's elements.
#pragma once

#include "support/mesh/raw_mesh.h"

#include <optional>

namespace course::abaqus {

/// What the name of an element tells.
struct ElementType {
  ElementKind kind;    ///< its shape
  std::size_t n_nodes; ///< or zero, for points and lines: those take one line of the file each
};

/// The type of that `name`, in any letter case, if we know it.
std::optional<ElementType> element_type(const std::string &name);

} // namespace course::abaqus
