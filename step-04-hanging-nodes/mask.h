/// @file
/// The nine bits that say where a cell hangs. For both sides.
//: ## Nine bits
//:
//: A mask has three groups of three bits, one bit for each axis. The first group is the cell's
//: *corner*: which child of its parent it is. The second says which of the faces at that corner
//: hang, and the third which of the edges. A cell that hangs nowhere has the mask 0.
//:
//: We name a bit by its group and its axis. The face normal to $y$ is `bit(face, 1)`, which is 16.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

namespace course::mask {

/// The first group: the cell lies in the upper half of its parent along an axis.
inline constexpr Mask upper = 1;
/// The second: the face at the corner that is normal to an axis hangs.
inline constexpr Mask face = 8;
/// The third: the edge at the corner along an axis hangs, though no face beside it does.
inline constexpr Mask edge = 64;

/// The bit of `group` for `axis`. It doubles from one axis to the next. For the host.
constexpr Mask bit(const Mask group, const int axis)
{
  return Mask(group << axis);
}

/// Whether that bit is set in `bits`. For the host.
constexpr bool has(const Mask bits, const Mask group, const int axis)
{
  return (bits & bit(group, axis)) != 0;
}

} // namespace course::mask
