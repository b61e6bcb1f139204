//: A fine node on a face lies in several patches. The coarse function is continuous, so they all
//: find the same value there, and one of them is enough. The set-up picks it, and marks the node
//: with -1 in the others. So the prolongation needs no atomics, and the restriction counts nothing
//: twice.
#include "device.h"

#include "step-04-hanging-nodes/hanging_nodes.h"
#include "support/core/dispatch.h"

namespace course {

/// Prolongates to the fine `degree`, or restricts from it.
template <int dim, int degree, typename Number, bool prolongates>
struct TransferKernel {
  using Evaluation = FEEvaluation<dim, coarser_degree(degree), degree + 1, Number, HangingNodes>;
  static constexpr const char *label = prolongates ? "prolongate" : "restrict";

  DeviceVector<int> fine_indices; ///< pack by pack, point by point, lane by lane
  DeviceVector<Number> fine;

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &coarse_dst,
                                  const DeviceVector<Number> &coarse_src) const
  {
    const auto index = [&](const QuadPoint &q, int l) {
      return fine_indices[q.scheduled_point * n_lanes<Number> + l];
    };
    Evaluation phi(batch);
    if constexpr (prolongates) {
      phi.read_dof_values(coarse_src);
      phi.evaluate(Evaluate::values);
      phi.apply_for_each_quad_point([&](const QuadPoint &q) {
        Pack<Number> value = phi.get_value(q);
        for (int l = 0; l < n_lanes<Number>; ++l)
          if (index(q, l) >= 0)
            fine[index(q, l)] += lane(value, l);
      });
    } else {
      phi.apply_for_each_quad_point([&](const QuadPoint &q) {
        const auto read = [&](int l) { return index(q, l) >= 0 ? fine[index(q, l)] : Number(0); };
        phi.submit_reference_value(make_pack<Number>(read), q);
      });
      phi.integrate(Evaluate::values);
      phi.distribute_local_to_global(coarse_dst);
    }
  }
};

//: The rest hands the patches to a `MatrixFree`, and puts the fine indices in its order. A cell
//: loop has a source and a destination, and a transfer has only one vector on the coarse level, so
//: a spare one stands in for the other.

template <int dim, typename Number>
struct PatchTransfer<dim, Number>::Stored {
  MatrixFree<dim, Number> patches;
  DeviceVector<int> fine_indices;
  DeviceVector<Number> spare;

  template <bool prolongates>
  void run(const DeviceVector<Number> &fine, const DeviceVector<Number> &dst,
           const DeviceVector<Number> &src) const
  {
    with_degree<2>(int(patches.device().points.size()) - 1, [&](const auto p) {
      using Kernel = TransferKernel<dim, decltype(p)::value, Number, prolongates>;
      patches.cell_loop(Kernel{fine_indices, fine}, dst, src);
    });
  }
};

template <int dim, typename Number>
PatchTransfer<dim, Number>::PatchTransfer(const CellList<dim> &patches,
                                          const std::vector<int> &fine_indices)
{
  MatrixFree<dim, Number> matrix_free;
  matrix_free.reinit(patches, {Scatter::automatic, /* store_geometry: */ false});
  const Offset n_points = power(int(patches.points.size()), dim);
  stored = std::make_shared<Stored>(
      Stored{matrix_free, interleave<Number>(fine_indices, n_points, matrix_free.device().schedule),
             DeviceVector<Number>(patches.n_dofs)});
}

template <int dim, typename Number>
void PatchTransfer<dim, Number>::prolongate_and_add(const Vector &fine, const Vector &coarse) const
{
  stored->template run<true>(fine.device(), stored->spare, coarse.device());
}

template <int dim, typename Number>
void PatchTransfer<dim, Number>::restrict_and_add(const Vector &coarse, const Vector &fine) const
{
  stored->template run<false>(fine.device(), coarse.device(), stored->spare);
}

//: Two plain loops remain. One finds the range of a vector's entries, and the other copies between
//: vectors of two layouts or two precisions.

std::pair<double, double> positive_range(const SolverVector<double> &v)
{
  const DeviceVector<double> x = v.device();
  double least = 0, most = 0;
  Kokkos::parallel_reduce(
      "least", Range(0, x.size()),
      KOKKOS_LAMBDA(const Offset i, double &m) { m = x[i] > 0 && x[i] < m ? x[i] : m; },
      Kokkos::Min<double>(least));
  Kokkos::parallel_reduce(
      "most", Range(0, x.size()),
      KOKKOS_LAMBDA(const Offset i, double &m) { m = x[i] > m ? x[i] : m; },
      Kokkos::Max<double>(most));
  return {least, most};
}

template <typename To, typename From>
void copy_entries(const SolverVector<To> &dst, const SolverVector<From> &src, const Index n,
                  const double factor)
{
  const DeviceVector<To> to = dst.device();
  const DeviceVector<From> from = src.device();
  Kokkos::parallel_for(
      "copy entries", Range(0, n), KOKKOS_LAMBDA(const Offset i) { to[i] = To(factor * from[i]); });
}

template class PatchTransfer<2, double>;
template class PatchTransfer<3, double>;
template class PatchTransfer<2, float>;
template class PatchTransfer<3, float>;
template void copy_entries(const SolverVector<double> &, const SolverVector<double> &, Index,
                           double);
template void copy_entries(const SolverVector<double> &, const SolverVector<float> &, Index,
                           double);
template void copy_entries(const SolverVector<float> &, const SolverVector<double> &, Index,
                           double);
template void copy_entries(const SolverVector<float> &, const SolverVector<float> &, Index, double);

} // namespace course
