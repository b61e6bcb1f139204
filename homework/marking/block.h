/// @file
/// The cells of a partly refined block of 2 x 2 x 2, and where they hang. Each is made from
/// its mask: we take a case that can be read off, and build all blocks that hold it.
#pragma once

#include "marking.h"

#include "step-04-hanging-nodes/mask.h"

#include <array>
#include <bitset>

namespace course::marking {

/// The images of some of the block's `cells` in the mirror that takes cell 0 to the cell `image`.
int mirrored(std::bitset<8> cells, int image);

/// A child of one of the block's eight cells.
struct FineCell {
  int refined; ///< bit c says that cell c of the block is refined
  int parent;  ///< one of those
  int child;   ///< which of its children
  Mask bits;   ///< the mask that it was made from
  int put;     ///< bit c says that cell c was put there for it to hang on

  /// Whether the point `xi` of this cell lies in one of the cells that it hangs on.
  bool touches_coarse_cell(const std::array<double, 3> &xi) const;
  /// Says which cell it is, for a student.
  std::string name() const;
};

/// All fine cells of all blocks, the blocks with the fewest coarse cells first.
std::vector<FineCell> all_fine_cells();

/// One fine cell for each mask.
std::vector<FineCell> one_of_each_mask();

/// The bits of a mask in words.
std::string in_words(Mask bits);

} // namespace course::marking
