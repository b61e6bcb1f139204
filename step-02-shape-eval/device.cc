//: `Pile` moves one block of each cell between such an array and scratch. Its `m` is the length of
//: a block's side: the number of nodes or of points.
//:
//: All teams of a launch form its *league*. A team's `league_rank` is its number there, and picks
//: its batch. Within the batch, the slot and the lane pick the cell.
//:
//: This is the one place where we look into a pack, since each lane has an address of its own. The
//: last team may have more room than there are cells left. Its spare lanes compute with zeros, and
//: store nothing.
#include "device.h"
#include "one_cell.h"
#include "sum_factorization.h"

#include "step-01-tensor/device_vector.h"

namespace course::step02 {

/// Cells in device memory, each with `n_blocks` blocks of `m` numbers a direction.
template <typename Array, int m, int n_blocks>
struct Pile {
  static constexpr int block_size = power(m, Array::dim);
  DeviceVector<double> numbers;

  Offset n_cells() const { return numbers.size() / block_size / n_blocks; }
  int n_teams() const { return int((n_cells() + Array::n_cells - 1) / Array::n_cells); }

  /// Where lane `l` of entry `i` of the team's `block` lies; past the end if there is no such cell.
  KOKKOS_FUNCTION Offset offset(const Team &team, const int block, const int i, const int l) const
  {
    const int slot = i / block_size;
    const Offset first_cell = Offset(team.league_rank()) * Array::n_cells;
    const Offset cell = first_cell + slot * n_lanes<double> + l;
    return (cell * n_blocks + block) * block_size + i % block_size;
  }

  KOKKOS_FUNCTION void load(const Team &team, const int block, const Array &u) const
  {
    Array::template for_each_entry<m>(team, [&](const int i) {
      u.template entry<m>(i) = make_pack<double>([&](const int l) {
        const Offset at = offset(team, block, i, l);
        return at < numbers.size() ? numbers[at] : 0.;
      });
    });
  }

  KOKKOS_FUNCTION void store(const Team &team, const int block, const Array &u) const
  {
    Array::template for_each_entry<m>(team, [&](const int i) {
      for (int l = 0; l < n_lanes<double>; ++l)
        if (const Offset at = offset(team, block, i, l); at < numbers.size())
          numbers[at] = lane(u.template entry<m>(i), l);
    });
  }
};

//: Here is $B$ as a kernel, in the form that the rest of the course uses. There are `n` nodes and
//: `m` points a direction, so the arrays need room for `m`. A team claims `1 + dim` of them in
//: scratch, loads its cells, sweeps, and stores. So each number passes through the device's memory
//: once. A thread sweeps entries that others have loaded, so a barrier follows the load.
//:
//: A barrier holds one team only. Different teams cannot wait for each other, because a GPU may not
//: start one until another has ended. Here they have no need to, since each has cells of its own.

template <int dim, int n, int m>
std::vector<double> Cells<dim, n, m>::evaluate(const std::vector<double> &at_nodes) const
{
  using Array = CellArray<dim, m, double>;
  const Pile<Array, n, 1> in{DeviceVector<double>(at_nodes)};
  const Pile<Array, m, 1 + dim> out{DeviceVector<double>(in.n_cells() * (1 + dim) * power(m, dim))};
  const ShapeTables<m, n, double> shape(nodes, points);

  Kokkos::parallel_for(
      "evaluate", Array::policy(in.n_teams(), 1 + dim), KOKKOS_LAMBDA(const Team &team) {
        const Array u(team.team_scratch(scratch_level));
        Array gradient[dim];
        for (int d = 0; d < dim; ++d)
          gradient[d] = Array(team.team_scratch(scratch_level));

        in.load(team, 0, u);
        team.team_barrier();

        interpolate(team, shape.S, u);
        differentiate(team, shape.D, u, gradient);

        out.store(team, 0, u);
        for (int d = 0; d < dim; ++d)
          out.store(team, 1 + d, gradient[d]);
      });
  return to_host<double>(out.numbers.view());
}

//: And here is $B^T$: the same moves in reverse order, each transposed. `u` starts with the block
//: of values, so the derivatives add to it.

template <int dim, int n, int m>
std::vector<double> Cells<dim, n, m>::integrate(const std::vector<double> &at_points) const
{
  using Array = CellArray<dim, m, double>;
  const Pile<Array, m, 1 + dim> in{DeviceVector<double>(at_points)};
  const Pile<Array, n, 1> out{DeviceVector<double>(in.n_cells() * power(n, dim))};
  const ShapeTables<m, n, double> shape(nodes, points);

  Kokkos::parallel_for(
      "integrate", Array::policy(in.n_teams(), 1 + dim), KOKKOS_LAMBDA(const Team &team) {
        const Array u(team.team_scratch(scratch_level));
        Array gradient[dim];
        for (int d = 0; d < dim; ++d)
          gradient[d] = Array(team.team_scratch(scratch_level));

        in.load(team, 0, u);
        for (int d = 0; d < dim; ++d)
          in.load(team, 1 + d, gradient[d]);
        team.team_barrier();

        differentiate_transposed<Write::add>(team, shape.Dt, gradient, u);
        interpolate(team, shape.St, u);

        out.store(team, 0, u);
      });
  return to_host<double>(out.numbers.view());
}

//: `OneCell` copies its numbers into square arrays, calls `values_by_loops` or `values_by_team`,
//: and copies the result back. Sizes are template parameters, so the file ends by naming each case
//: that `main.cc` tries.

//> The copies of OneCell, and the list of sizes
template <int n>
std::vector<double> OneCell<n>::by_loops(const std::vector<double> &at_nodes) const
{
  const auto S = shape_matrix<n, n, double>(Shape::value, nodes, points);
  double u[n][n], v[n][n];
  for (int j = 0; j < n; ++j)
    for (int i = 0; i < n; ++i)
      u[i][j] = at_nodes[i + n * j];

  values_by_loops(S.entries, u, v);

  std::vector<double> at_points(n * n);
  for (int r = 0; r < n; ++r)
    for (int q = 0; q < n; ++q)
      at_points[q + n * r] = v[q][r];
  return at_points;
}

template <int n>
std::vector<double> OneCell<n>::by_team(const std::vector<double> &at_nodes) const
{
  const auto matrix = shape_matrix<n, n, double>(Shape::value, nodes, points);
  const Square S("S", n, n), u("u", n, n), v("v", n, n);
  const auto S_on_host = Kokkos::create_mirror_view(S);
  const auto u_on_host = Kokkos::create_mirror_view(u);
  for (int j = 0; j < n; ++j)
    for (int i = 0; i < n; ++i) {
      S_on_host(i, j) = matrix.entries[i][j];
      u_on_host(i, j) = at_nodes[i + n * j];
    }
  Kokkos::deep_copy(S, S_on_host);
  Kokkos::deep_copy(u, u_on_host);

  values_by_team(S, u, v);

  const auto v_on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  std::vector<double> at_points(n * n);
  for (int r = 0; r < n; ++r)
    for (int q = 0; q < n; ++q)
      at_points[q + n * r] = v_on_host(q, r);
  return at_points;
}

template struct OneCell<4>;

template struct Cells<1, 3, 3>;
template struct Cells<2, 2, 2>;
template struct Cells<2, 4, 4>;
template struct Cells<2, 3, 6>;
template struct Cells<3, 5, 5>;
template struct Cells<3, 4, 5>;
//<

} // namespace course::step02
