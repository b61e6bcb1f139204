//> Each of its functions is one loop
#include "advection.h"
#include "cell_kernels.h"
#include "euler.h"
#include "face_kernel.h"

#include "support/equation/system_degrees.h"

namespace course {

/// `vectors`, which has `dim` numbers for each point of `loop`, in the order of that loop.
template <int dim, int axes>
PointData<double, dim> at_points(const MatrixFree<axes> &loop, const std::vector<double> &vectors)
{
  const DeviceVector<double> numbers(vectors);
  return loop.template evaluate_coefficients<dim>(KOKKOS_LAMBDA(const MappedPoint<axes> &point) {
    Tensor<1, dim> vector;
    for (int d = 0; d < dim; ++d)
      vector[d] = numbers[point.index * dim + d];
    return vector;
  });
}

/// The largest entry of `v`, or zero.
static double largest_entry(const DeviceVector<double> &v)
{
  double largest = 0;
  Kokkos::parallel_reduce(
      "largest", Range(0, v.size()),
      KOKKOS_LAMBDA(const Offset i, double &so_far) { so_far = v[i] > so_far ? v[i] : so_far; },
      Kokkos::Max<double>(largest));
  return largest > 0 ? largest : 0;
}

/// The DgKernels of a `Law`.
template <typename Law, int dim, int degree>
struct KernelsOfLaw : DgKernels {
  DgLoops<dim> loops;                                     ///< over cells and faces
  CellTerm<Law, dim, degree> cell_term;                   ///< with the law at the cells' points
  FaceTerm<Law, dim, degree> face_term;                   ///< with the law at the faces' points
  InverseMass<dim, degree, Law::components> inverse_mass; ///< without its factor

  /// `normals` are those of the faces.
  KernelsOfLaw(const DgLoops<dim> &loops, const Law &in_cells, const Law &on_faces,
               const std::vector<double> &normals)
      : loops(loops), cell_term{in_cells}, face_term{on_faces,
                                                     at_points<dim>(loops.faces, normals)},
        inverse_mass(loops.cells)
  {
  }

  void add_cell_terms(Vector &r, const Vector &u) const override
  {
    loops.cells.cell_loop(cell_term, r.device(), u.device());
  }

  void add_face_terms(Vector &r, const Vector &u, const int part) const override
  {
    loops.faces.cell_loop(face_term, r.device(), u.device(), part);
  }

  void add_inverse_mass(Vector &u, const double factor, const Vector &r) const override
  {
    auto scaled = inverse_mass;
    scaled.factor = factor;
    loops.cells.cell_loop(scaled, u.device(), r.device());
  }

  double find_rates(Vector &rates, const Vector &u, const double limit) const override
  {
    rates = 0;
    loops.cells.cell_loop(Rates<Law, dim, degree>{cell_term.law, limit}, rates.device(),
                          u.device());
    return largest_entry(rates.device());
  }
};

/// Those for the degree of `loops`.
template <int dim, typename Law>
std::unique_ptr<DgKernels> kernels_of(const DgLoops<dim> &loops, const Law &in_cells,
                                      const Law &on_faces, const std::vector<double> &normals)
{
  require_system_degree<dim>(loops.cells.degree());
  return with_degree<1, highest_system_degree<dim>>(
      loops.cells.degree(), [&](const auto degree) -> std::unique_ptr<DgKernels> {
        return std::make_unique<KernelsOfLaw<Law, dim, decltype(degree)::value>>(loops, in_cells,
                                                                                 on_faces, normals);
      });
}

template <int dim>
std::unique_ptr<DgKernels> advection(const DgLoops<dim> &loops, const std::vector<double> &normals,
                                     const std::vector<double> &velocity_in_cells,
                                     const std::vector<double> &velocity_on_faces)
{
  return kernels_of(loops, Advection<dim>{at_points<dim>(loops.cells, velocity_in_cells)},
                    Advection<dim>{at_points<dim>(loops.faces, velocity_on_faces)}, normals);
}

template <int dim>
std::unique_ptr<DgKernels> euler(const DgLoops<dim> &loops, const std::vector<double> &normals)
{
  return kernels_of(loops, Euler<dim>(), Euler<dim>(), normals);
}

template decltype(advection<2>) advection<2>;
template decltype(advection<3>) advection<3>;
template decltype(euler<2>) euler<2>;
template decltype(euler<3>) euler<3>;

} // namespace course
