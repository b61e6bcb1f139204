#include "sweeps.h"

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/sum_factorization.h"
#include "support/core/dispatch.h"

namespace course::toys {

/// Gives every cell of one team the same values, and keeps those of the first after each sweep.
template <int dim, int n>
struct Stages {
  using Array = CellArray<dim, n, double>;
  static constexpr int size = power(n, dim);

  ShapeTables<n, n, double> shape;
  DeviceVector<double> input;
  DeviceVector<double> stages;

  template <int stage = 0>
  KOKKOS_FUNCTION void sweep_from(const Team &team, const Array &u, const Array &derivative) const
  {
    team.team_barrier();
    const Array &out = stage < dim ? u : derivative;
    if constexpr (stage < dim)
      sweep<stage>(team, shape.S, u, out);
    else
      sweep<stage - dim>(team, shape.D, u, out);
    team.team_barrier();
    Array::template for_each_entry<n>(team, [&](const int i) {
      if (i < size)
        stages[stage * size + i] = lane(out.template entry<n>(i), 0);
    });
    if constexpr (stage + 1 < 2 * dim)
      sweep_from<stage + 1>(team, u, derivative);
  }

  KOKKOS_FUNCTION void operator()(const Team &team) const
  {
    const Array u(team.team_scratch(scratch_level));
    const Array derivative(team.team_scratch(scratch_level));
    Array::template for_each_entry<n>(
        team, [&](const int i) { u.template entry<n>(i) = input[i % size]; });
    sweep_from(team, u, derivative);
  }

  std::vector<double> run() const
  {
    Kokkos::parallel_for("stages", Array::policy(1, 2), *this);
    return to_host<double>(stages.view());
  }
};

std::vector<double> sweep_stages(const int dim, const std::vector<double> &nodes,
                                 const std::vector<double> &points, const std::vector<double> &u)
{
  const DeviceVector<double> input(u), stages(input.size() * 2 * dim);
  return with_degree(int(nodes.size()) - 1, [&](const auto p) {
    constexpr int n = decltype(p)::value + 1;
    const ShapeTables<n, n, double> shape(nodes, points);
    return dim == 2 ? Stages<2, n>{shape, input, stages}.run()
                    : Stages<3, n>{shape, input, stages}.run();
  });
}

} // namespace course::toys
