#include "block.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace course::marking {

namespace {

using Cells = std::bitset<8>;

/// One way to hang, for the child 7 of cell 0. It lies at the centre of the block.
struct Case {
  Mask bits;   ///< without the corner
  Cells put;   ///< the coarse cells that it hangs on
  Cells spare; ///< those that may be coarse or not
};

/// The lesson's 17 cases, after that of a cell that hangs nowhere. Cell 0 is the last digit.
const Case cases[] = {
    {0, 0b00000000, 0b10000000},   {64, 0b01000000, 0b10000000},  {128, 0b00100000, 0b10000000},
    {192, 0b01100000, 0b10000000}, {256, 0b00001000, 0b10000000}, {320, 0b01001000, 0b10000000},
    {384, 0b00101000, 0b10000000}, {448, 0b01101000, 0b10000000}, {8, 0b00000010, 0b10101000},
    {72, 0b01000010, 0b10101000},  {16, 0b00000100, 0b11001000},  {144, 0b00100100, 0b11001000},
    {32, 0b00010000, 0b11100000},  {288, 0b00011000, 0b11100000}, {24, 0b00000110, 0b11101000},
    {40, 0b00010010, 0b11101000},  {48, 0b00010100, 0b11101000},  {56, 0b00010110, 0b11101000}};

/// The child 7 - i of cell 0 lies away from the centre, and these cells are out of its reach.
const Cells far[] = {0b00000000, 0b10101010, 0b11001100, 0b11101110,
                     0b11110000, 0b11111010, 0b11111100, 0b11111110};

/// Adds the case in all eight mirrors, for this `child` of cell 0 and these `coarse` cells.
void add_images(std::vector<FineCell> &cells, const Case &way, const int child, const Cells coarse)
{
  for (int image = 0; image < 8; ++image)
    cells.push_back({mirrored(~coarse, image), image, child ^ image,
                     Mask(way.bits ? way.bits + (child ^ image) : 0), mirrored(way.put, image)});
}

} // namespace

int mirrored(const Cells cells, const int image)
{
  int images = 0;
  for (int c = 0; c < 8; ++c)
    images |= cells[c] << (c ^ image);
  return images;
}

bool FineCell::touches_coarse_cell(const std::array<double, 3> &xi) const
{
  for (int coarse = 0; coarse < 8; ++coarse) {
    bool inside = put >> coarse & 1;
    for (int d = 0; d < 3; ++d) {
      const double x = (parent >> d & 1) + ((child >> d & 1) + xi[d]) / 2;
      inside &= std::abs(x - ((coarse >> d & 1) + 0.5)) < 0.5 + 1e-9;
    }
    if (inside)
      return true;
  }
  return false;
}

std::string FineCell::name() const
{
  Numbers coarse;
  for (int c = 0; c < 8; ++c)
    if (!(refined >> c & 1))
      coarse.push_back(c);
  return text("refined = ", refined, " (not refined: ", coarse, "), parent = ", parent,
              ", child = ", child);
}

std::vector<FineCell> all_fine_cells()
{
  std::vector<FineCell> cells;
  for (const Case &way : cases)
    for (int i = 0; i < 8; ++i)
      for (int more = 0; more < 256; ++more)
        if ((way.put & far[i]).none() && (Cells(more) & ~(way.spare | far[i])).none())
          add_images(cells, way, 7 - i, way.put | Cells(more));
  const auto place = [](const FineCell &cell) {
    return std::tuple((~Cells(cell.refined)).count(), -cell.refined, cell.parent, cell.child);
  };
  std::sort(cells.begin(), cells.end(),
            [&](const FineCell &a, const FineCell &b) { return place(a) < place(b); });
  return cells;
}

std::vector<FineCell> one_of_each_mask()
{
  std::vector<FineCell> cells;
  std::set<Mask> seen;
  for (const FineCell &cell : all_fine_cells())
    if (seen.insert(cell.bits).second)
      cells.push_back(cell);
  return cells;
}

std::string in_words(const Mask bits)
{
  std::string words = text("mask ", bits, ": corner ", bits / mask::upper % 8);
  for (int d = 0; d < 3; ++d) {
    if (bits & mask::face << d)
      words += text(", face normal to ", "xyz"[d]);
    if (bits & mask::edge << d)
      words += text(", edge along ", "xyz"[d]);
  }
  return words;
}

} // namespace course::marking
