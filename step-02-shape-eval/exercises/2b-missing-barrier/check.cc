#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/polynomials.h"
#include "homework/marking/teams.h"
#include "support/races/counts.h"

namespace course::marking {

constexpr double drift = since_edition<2>(given::drift, 0.);
constexpr int n = 3;
using Array = CellArray<3, n, double>;

struct Transport {
  ShapeTables<n, n, double> shape;

  KOKKOS_FUNCTION void operator()(const Team &team, const Array &u, const Array &work) const
  {
    answer::transport(team, shape, u, work);
  }
};

/// Checks the result for one cell, and returns the number of the answer's barriers.
long expect_transport(const Polynomial &u)
{
  const Numbers nodes = uneven_nodes(n), points{0.2, 0.5, 0.8};
  Numbers found, exact = u.derivative(0).on_grid(points);
  const Numbers values = u.on_grid(points);
  for (std::size_t q = 0; q < exact.size(); ++q)
    exact[q] *= given::speed * values[q] + drift;
  const races::Counts counts = races::count([&] {
    found = on_cells<Array>(Transport{{nodes, points}}, u.on_grid(nodes))[0];
  });
  expect("u = " + u.name(), found, exact, "Keep all five loops, in their order.");
  return counts.barriers - 1; // One is the caller's.
}

CHECK(no_race)
{
  expect_transport({n, unit(2, 1)});
  expect_transport({n, draw(n * n * n)});
}

CHECK(no_spare_barrier)
{
  expect_count("one team", "barriers", expect_transport({n, draw(n * n * n)}), 0, 5,
               "A barrier is spare if nothing has been touched since the last one.");
}

} // namespace course::marking
