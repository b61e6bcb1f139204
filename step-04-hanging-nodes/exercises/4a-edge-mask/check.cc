#include "answer.h"

#include "homework/marking/block.h"
#include "homework/marking/editions.h"

namespace course::marking {

/// One group of three bits, for x, y and z.
Numbers group(const Mask bits, const Mask first)
{
  return {double(bits / first & 1), double(bits / first >> 1 & 1), double(bits / first >> 2 & 1)};
}

void expect_mask(const FineCell &cell, const bool all_bits)
{
  const Mask right = cell.bits;
  const Mask found = answer::mask_of(cell.refined, cell.parent, cell.child);
  if (found == right)
    return;
  expect(cell.name() + "; shown are the face bits for x, y, z", group(found, mask::face),
         group(right, mask::face), "A face hangs if the child touches a coarse cell with it.");
  if (!all_bits)
    return;
  expect(cell.name() + "; shown are the edge bits for x, y, z", group(found, mask::edge),
         group(right, mask::edge),
         found / mask::edge > right / mask::edge && right / mask::face % 8 != 0
             ? "An edge gets its bit only if no face beside it hangs."
             : "The cell across an edge differs from the parent in two bits.");
  expect(cell.name(), {double(found)}, {double(right)},
         "The corner bits are the child's number, but a cell that hangs nowhere has the mask 0.");
}

/// A child at the middle of the ring cannot tell that there is one. And no mask changes if all cells
/// move on by one along the ring, which takes that child to an end.
void expect_masks(const bool all_bits)
{
  constexpr int step = since_edition<2>(1 << given::ring, 0);
  for (const FineCell &cell : all_fine_cells()) {
    if (((cell.parent ^ cell.child) & step) != step)
      continue;
    expect_mask(cell, all_bits);
    expect_mask({mirrored(cell.refined, step), cell.parent ^ step, cell.child, cell.bits, 0},
                all_bits);
  }
}

CHECK(faces)
{
  expect_masks(false);
}

CHECK(edges)
{
  expect_masks(true);
}

CHECK(replaced)
{
  constexpr double p = given::degree, q = since_edition<2>(given::degree_y, given::degree),
                   r = since_edition<2>(given::degree_z, given::degree);
  for (const FineCell &cell : one_of_each_mask()) {
    double count = 0;
    for (int i = 0; i <= p; ++i)
      for (int j = 0; j <= q; ++j)
        for (int k = 0; k <= r; ++k)
          count += cell.touches_coarse_cell({i / p, j / q, k / r});
    expect(in_words(cell.bits), {double(answer::n_replaced(cell.bits))}, {count},
           "A line has one node more than the degree of its axis. Two faces share an edge, and all "
           "share the corner.");
  }
}

} // namespace course::marking
