#include "sweeps.h"

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/sum_factorization.h"
#include "support/core/dispatch.h"

#include <algorithm>

namespace course::test {

/// Loads `n_arrays` arrays of each cell into scratch, lets `work` act on them, and stores them.
template <int dim, int n, typename Number, int n_arrays, typename Work>
struct InScratch {
  using Array = CellArray<dim, n, Number>;
  static constexpr int size = power(n, dim);

  Work work;
  DeviceVector<Number> numbers;

  KOKKOS_FUNCTION void copy(const Team &team, const Array *arrays, const bool load) const
  {
    Array::template for_each_entry<n>(team, [&](const int i) {
      const int first_cell = team.league_rank() * Array::n_cells + i / size * n_lanes<Number>;
      for (int k = 0; k < n_arrays * n_lanes<Number>; ++k) {
        const int at = (first_cell * n_arrays + k) * size + i % size;
        auto &pack = arrays[k % n_arrays].template entry<n>(i);
        if (load)
          lane(pack, k / n_arrays) = at < numbers.size() ? numbers[at] : Number(0);
        else if (at < numbers.size())
          numbers[at] = lane(pack, k / n_arrays);
      }
    });
  }

  KOKKOS_FUNCTION void operator()(const Team &team) const
  {
    Array arrays[n_arrays];
    for (Array &array : arrays)
      array = Array(team.team_scratch(scratch_level));
    copy(team, arrays, true);
    team.team_barrier();
    work(team, arrays);
    copy(team, arrays, false);
  }
};

template <int dim, int n, typename Number, int n_arrays, typename Work>
std::vector<double> run_in_scratch(const Work &work, const std::vector<double> &arrays)
{
  using Kernel = InScratch<dim, n, Number, n_arrays, Work>;
  const Kernel kernel{work, DeviceVector<Number>(arrays)};
  const int per_team = Kernel::Array::n_cells * n_arrays * Kernel::size;
  const int n_teams = (int(arrays.size()) + per_team - 1) / per_team;
  Kokkos::parallel_for("in scratch", Kernel::Array::policy(n_teams, n_arrays), kernel);
  return to_host<double>(kernel.numbers.view());
}

template <int rows, int columns, typename Number>
struct DoSweep {
  OneSweep choice;
  Matrix<rows, columns, Number> matrix;

  DoSweep(const OneSweep &choice, const std::vector<double> &entries) : choice(choice)
  {
    for (int i = 0; i < rows * columns; ++i)
      matrix.entries[i / columns][i % columns] = Number(entries.at(i));
  }

  template <int axis = 0, typename Array>
  KOKKOS_FUNCTION void operator()(const Team &team, const Array *arrays) const
  {
    const Array &out = arrays[choice.in_place ? 0 : 1];
    if (choice.axis == axis && choice.add)
      sweep<axis, Write::add>(team, matrix, arrays[0], out);
    else if (choice.axis == axis)
      sweep<axis>(team, matrix, arrays[0], out);
    if constexpr (axis + 1 < Array::dim)
      operator()<axis + 1>(team, arrays);
    else
      team.team_barrier();
  }
};

template <int dim, int rows, int columns, typename Number>
SweepKernel sweep_kernel()
{
  return {dim, rows, columns, std::is_same_v<Number, float>,
          [](const OneSweep &choice, const std::vector<double> &matrix,
             const std::vector<double> &arrays) {
            return run_in_scratch<dim, std::max(rows, columns), Number, 2>(
                DoSweep<rows, columns, Number>(choice, matrix), arrays);
          }};
}

std::vector<SweepKernel> sweep_kernels()
{
  return {sweep_kernel<1, 4, 4, float>(), sweep_kernel<1, 3, 5, double>(),
          sweep_kernel<2, 6, 4, float>(), sweep_kernel<2, 4, 5, double>(),
          sweep_kernel<3, 2, 2, float>(), sweep_kernel<3, 4, 3, double>(),
          sweep_kernel<3, 3, 4, double>()};
}

/// Gives a strided view the face that sweep() expects of an array.
struct StridedArray {
  using Value = double;
  static constexpr int dim = 3, n = 4, slots = 1;

  Kokkos::View<double ***, Kokkos::LayoutStride> view;

  template <int axis, typename Starts>
  KOKKOS_FUNCTION auto line(const int i) const
  {
    const Position p = Starts::position(i);
    if constexpr (axis == 0)
      return Kokkos::subview(view, Kokkos::ALL(), p.index[1], p.index[2]);
    else if constexpr (axis == 1)
      return Kokkos::subview(view, p.index[0], Kokkos::ALL(), p.index[2]);
    else
      return Kokkos::subview(view, p.index[0], p.index[1], Kokkos::ALL());
  }
};

std::vector<double> sweep_strided(const OneSweep &choice, const std::vector<double> &matrix,
                                  const std::vector<double> &block)
{
  const DeviceVector<double> numbers(block);
  const Kokkos::View<double ****, Kokkos::LayoutRight> whole(numbers.view().data(), 4, 6, 4, 2);
  const auto inner = Kokkos::make_pair(1, 5);
  const StridedArray first{Kokkos::subview(whole, Kokkos::ALL(), inner, Kokkos::ALL(), 0)};
  const StridedArray second{Kokkos::subview(whole, Kokkos::ALL(), inner, Kokkos::ALL(), 1)};
  const DoSweep<4, 3, double> work(choice, matrix);
  Kokkos::parallel_for(
      "strided", Kokkos::TeamPolicy<>(1, threads_per_team(16)), KOKKOS_LAMBDA(const Team &team) {
        const StridedArray arrays[2] = {first, second};
        work(team, arrays);
      });
  return to_host<double>(numbers.view());
}

template <int n_nodes, int n_points, typename Number>
struct DoChain {
  Chain chain;
  ShapeTables<n_points, n_nodes, Number> shape;

  template <typename Array>
  KOKKOS_FUNCTION void operator()(const Team &team, const Array *arrays) const
  {
    Array gradient[Array::dim];
    for (int d = 0; d < Array::dim; ++d)
      gradient[d] = arrays[1 + d];
    if (chain == Chain::evaluate) {
      interpolate(team, shape.S, arrays[0]);
      differentiate(team, shape.D, arrays[0], gradient);
      return;
    }
    if (chain == Chain::integrate)
      differentiate_transposed<Write::add>(team, shape.Dt, gradient, arrays[0]);
    else
      differentiate_transposed<Write::overwrite>(team, shape.Dt, gradient, arrays[0]);
    interpolate(team, shape.St, arrays[0]);
  }
};

template <int dim, int degree, int n_points, typename Number>
ShapeKernel shape_kernel()
{
  return {dim, degree + 1, n_points, std::is_same_v<Number, float>,
          [](const Chain chain, const std::vector<double> &nodes, const std::vector<double> &points,
             const std::vector<double> &arrays) {
            return run_in_scratch<dim, n_points, Number, 1 + dim>(
                DoChain<degree + 1, n_points, Number>{chain, {nodes, points}}, arrays);
          }};
}

std::vector<ShapeKernel> shape_kernels()
{
  return {shape_kernel<1, 1, 2, double>(), shape_kernel<1, 8, 16, double>(),
          shape_kernel<1, 7, 9, float>(),  shape_kernel<2, 4, 8, float>(),
          shape_kernel<2, 5, 7, double>(), shape_kernel<2, 6, 7, double>(),
          shape_kernel<3, 1, 3, float>(),  shape_kernel<3, 2, 4, double>(),
          shape_kernel<3, 3, 6, double>()};
}

/// A number that has no value, and counts the operations that it takes part in.
struct Counted {
  int *count = nullptr;

  KOKKOS_FUNCTION Counted counted() const { return ++*count, *this; }
  KOKKOS_FUNCTION Counted operator+(const Counted &) const { return counted(); }
  KOKKOS_FUNCTION Counted operator-(const Counted &) const { return counted(); }
  KOKKOS_FUNCTION void operator+=(const Counted &) { counted(); }
  KOKKOS_FUNCTION friend Counted operator*(double, const Counted &x) { return x.counted(); }
};

template <typename Matrix1D>
OperationCount count_product(const Matrix1D &matrix)
{
  int count = 0;
  Tensor<1, Matrix1D::columns, Counted> line;
  line = Counted{&count};
  static_cast<void>(matrix * line);
  return {Matrix1D::operations, count};
}

template <int rows, int columns>
void count_size(std::vector<OperationCount> &counts)
{
  const Matrix<rows, columns, double> zero;
  counts.push_back(count_product(zero));
  counts.push_back(count_product(EvenOdd<rows, columns, double, Shape::value>(zero)));
  counts.push_back(count_product(EvenOdd<rows, columns, double, Shape::derivative>(zero)));
}

std::vector<OperationCount> operation_counts()
{
  std::vector<OperationCount> counts;
  count_size<2, 2>(counts);
  count_size<5, 5>(counts);
  count_size<5, 4>(counts);
  count_size<4, 3>(counts);
  return counts;
}

void request_scratch(const int n_arrays)
{
  CellArray<3, max_degree + 1, double>::policy(1, n_arrays);
}

} // namespace course::test
