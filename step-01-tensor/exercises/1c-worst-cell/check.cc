#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"

#include <algorithm>

namespace course::marking {

using answer::Jacobian;

constexpr double least_volume = since_edition<2>(given::least_volume, 0.);

/// The Jacobian of a box with these edges, turned at random.
Jacobian box(const double a, const double b, const double c)
{
  const double angle = draw(1, 0, 6)[0], s = std::sin(angle), k = std::cos(angle);
  return Jacobian({{k * a, -s * b, 0}, {s * a, k * b, 0}, {0, 0, c}});
}

Jacobian cube(const double volume)
{
  const double edge = std::cbrt(volume);
  return box(edge, edge, edge);
}

/// The length at which a box of 1 x 1 x length has the distortion `value`.
double length_for(const double value)
{
  const double half = (9 * value * value - 5) / 4;
  return std::sqrt(half + std::sqrt(half * half - 1));
}

CHECK(measure)
{
  for (const double value : {1., 2., draw(1, 1, 9)[0]}) {
    const double size = value == 1 ? 1 : draw(1, 0.1, 0.9)[0], length = size * length_for(value);
    const Jacobian J = box(size, length, size);
    expect(
        text("a box with the edges ", Numbers{size, length, size}),
        on_device(KOKKOS_LAMBDA() { return answer::distortion(J); }), {value},
        "Multiply the norms of J and of its inverse.",
        {{{3 * value}, "Divide by 3."}, {{3 * value * value}, "Take norms, not their squares."}});
  }
}

CHECK(count)
{
  struct Kind {
    Jacobian J;
    double bad;
    const char *name, *advice;
  };
  const Kind kinds[] = {
      {box(1, 1, length_for(given::limit + 0.004)), 1, "a little too long", "Check the limit."},
      {box(1, 1, length_for(given::limit - 0.004)), 0, "nearly too long", "Check the limit."},
      {box(1, 1, -1), 1, "a mirrored cube", "Distortion is blind to a mirror. Look at det J."},
      {box(1, 1, 0), 1, "flat", "Its distortion is NaN. Is det J = 0 bad?"},
      {cube(least_volume - 0.004), 1, "a little too small", "Check the least volume."},
      {cube(least_volume + 0.004), 0, "nearly too small", "Check the least volume."},
      {box(9, 1, -1), 1, "long and mirrored", "A cell with two faults counts once."}};
  const auto count = [](const std::vector<Jacobian> &cells) {
    return Numbers{double(answer::count_bad(DeviceVector<Jacobian>(cells)))};
  };
  for (const Kind &kind : kinds)
    expect(text("one cell, ", kind.name), count({kind.J}), {kind.bad}, kind.advice);

  std::vector<Jacobian> cells;
  double n_bad = 0;
  for (const double choice : draw(500, 0, 6.9)) {
    cells.push_back(kinds[int(choice)].J);
    n_bad += kinds[int(choice)].bad;
  }
  expect("500 cells of all kinds", count(cells), {n_bad}, "Threads cannot share one counter.");
}

CHECK(smallest)
{
  // The hook that Kokkos keeps for profilers.
  static int n_reductions;
  Kokkos::Tools::Experimental::set_begin_parallel_reduce_callback(
      [](const char *, std::uint32_t, std::uint64_t *) { ++n_reductions; });

  std::vector<Numbers> trials{{2}, {3, 2}, {2, 3}, {1, -2, -1}, draw(500, 2, 3)};
  trials.back()[int(draw(1, 1, 499)[0])] = draw(1, 1, 1.9)[0];
  for (const Numbers &volumes : trials) {
    std::vector<Jacobian> cells;
    for (const double volume : volumes)
      cells.push_back(box(1, volume, 1));
    const DeviceVector<Jacobian> jacobians(cells);
    n_reductions = 0;
    const answer::Found found = answer::smallest_determinant(jacobians);

    const auto least = std::min_element(volumes.begin(), volumes.end());
    const std::string input = text("the determinants ", volumes, "; shown are value and index");
    expect(input, {found.value, double(found.index)}, {*least, double(least - volumes.begin())},
           "Without a reducer, partial results start from zero and are added.");
    expect_count(input, "reductions", n_reductions, 1, 2, "Leave the data on the device.");
  }
}

} // namespace course::marking
