#include "answer.h"

#include "homework/marking/block.h"
#include "homework/marking/editions.h"
#include "homework/marking/polynomials.h"
#include "homework/marking/teams.h"
#include "support/races/counts.h"

namespace course::marking {

constexpr double cut = since_edition<2>(given::cut, 0.5);

template <int n>
struct Distribute {
  using Array = CellArray<2, n, double>;
  answer::Halves<n> halves;
  DeviceVector<Mask> masks;

  KOKKOS_FUNCTION void operator()(const Team &team, const Array &u, const Array &) const
  {
    halves.distribute(team, &masks[team.league_rank() * Array::n_cells], u);
  }
};

/// Entry (`i`, `j`) of the way in, for a whole cell.
template <int n>
double way_in(const answer::Halves<n> &halves, const Mask bits, const int i, const int j)
{
  const int to[2] = {i % n, i / n}, from[2] = {j % n, j / n};
  for (const int d : {0, 1})
    if (bits & mask::face << d && to[d] == (bits >> d & 1) * (n - 1))
      return from[d] == to[d] ? halves.H[bits >> (1 - d) & 1].entries[to[1 - d]][from[1 - d]] : 0;
  return i == j;
}

/// Checks one launch on cells with these `masks`, whose shares are `v`.
template <int n>
void expect_transpose(std::vector<Mask> masks, const Numbers &v)
{
  constexpr int size = n * n;
  answer::Halves<n> halves;
  for (const int half : {0, 1}) {
    Numbers points = uneven_nodes(n);
    for (double &x : points)
      x = half ? 1 - (1 - cut) * (1 - x) : cut * x;
    halves.H[half] = shape_matrix<n, n, double>(Shape::value, uneven_nodes(n), points);
  }
  Distribute<n> body{halves, {}};
  if constexpr (edition >= 2) {
    body.halves = answer::Halves<n>::on(uneven_nodes(n));
    expect(text("Q", n - 1, "; shown are H[0] and H[1]"), flat(body.halves.H), flat(halves.H),
           "The halves must meet at given::cut.");
  }
  Numbers transposed(v.size()), plain(v.size());
  for (int k = 0; k < int(v.size()); ++k)
    for (int j = 0; j < size; ++j) {
      transposed[k] += way_in(halves, masks[k / size], j, k % size) * v[k - k % size + j];
      plain[k] += way_in(halves, masks[k / size], k % size, j) * v[k - k % size + j];
    }
  const std::string cells = masks.size() == 1 ? in_words(masks[0]) : "cells with all masks";
  masks.resize(masks.size() + Distribute<n>::Array::n_cells);
  body.masks = DeviceVector<Mask>(masks);
  expect(text("Q", n - 1, ", ", cells, "; v = ", v),
         on_cells<typename Distribute<n>::Array>(body, v)[0], transposed,
         "Entry j of the result sums column j of H, times the line as it was before.",
         {{plain, "That is the way in again. Exchange the rows and the columns of H."}});
}

template <int n>
void expect_each(const std::vector<int> &faces)
{
  std::vector<Mask> all{0};
  for (const int face_bits : faces)
    for (int corner = 0; corner < 4; ++corner) {
      all.push_back(Mask(face_bits * mask::face + corner * mask::upper));
      for (int i = 0; i < n * n; ++i)
        expect_transpose<n>({all.back()}, unit(n * n, i));
    }
  expect_transpose<n>(all, draw(all.size() * n * n));
}

CHECK(one_face)
{
  expect_each<2>({1, 2});
  expect_each<given::degree + 1>({1, 2});
}

CHECK(all_masks)
{
  expect_each<2>({3, 1, 2});
  expect_each<given::degree + 1>({3, 1, 2});
}

} // namespace course::marking
