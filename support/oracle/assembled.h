/// @file
/// The oracle: the matrix that the matrix-free operators stand for, assembled by deal.II.
///
/// The matrices exist for dim 1, 2 and 3. Rows and columns of constrained DoFs are those of the
/// identity, and the constraints' inhomogeneities count only in the lift. Link the library `oracle`.
#pragma once

#include <deal.II/base/point.h>
#include <deal.II/dofs/dof_handler.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace dealii {
template <typename Number>
class AffineConstraints;
template <int dim, int spacedim>
class MappingQ;
} // namespace dealii

namespace course {

/// The bilinear form (mass u, v) + laplace (grad u, grad v).
template <int dim>
struct Form {
  /// The coefficient of u v. If it is empty, there is no such term.
  std::function<double(const dealii::Point<dim> &)> mass;
  /// The factor of grad u . grad v.
  double laplace = 0;
  /// If this is not empty, it is the form instead. It has a matrix of dim + 1 rows for each point of
  /// each locally owned cell. That takes the gradient and the value of u, in this order, to the
  /// factors of those of v.
  std::vector<double> matrices = {};
  /// The coefficient of u v on the boundary, from its id, the place and the normal. It may be empty.
  std::function<double(unsigned, const dealii::Point<dim> &, const dealii::Tensor<1, dim> &)>
      on_boundary = {};
};

/// A sparse matrix as three arrays. Row i holds the entries from `row_starts[i]` up to
/// `row_starts[i + 1]`, in the order of their columns.
struct CsrArrays {
  std::vector<std::size_t> row_starts;
  std::vector<int> columns;
  std::vector<double> values;
};

/// A `dealii::SparseMatrix`, filled the classical way, on a mesh that is not distributed.
class AssembledMatrix {
public:
  /// Assembles `form` with `n_q_points_1d` Gauss points per direction.
  template <int dim>
  AssembledMatrix(const dealii::MappingQ<dim, dim> &mapping,
                  const dealii::DoFHandler<dim, dim> &dof_handler,
                  const dealii::AffineConstraints<double> &constraints, int n_q_points_1d,
                  const Form<dim> &form);

  /// The matrix times `src`.
  std::vector<double> vmult(const std::vector<double> &src) const;

  /// The entries on the diagonal.
  std::vector<double> diagonal() const;

  /// The number of rows, and of columns.
  std::size_t size() const;

  /// The number of entries that are stored.
  std::size_t n_nonzero_elements() const;

  /// A copy of the matrix as plain arrays.
  CsrArrays csr() const;

private:
  struct Storage;
  std::shared_ptr<Storage> storage;
};

/// The assembled matrix times `src`.
///
/// On a distributed mesh all ranks call it, `src` and the result hold the locally owned entries,
/// and the cells' matrices are applied one by one instead of being added up first.
template <int dim>
std::vector<double> assembled_product(const dealii::MappingQ<dim, dim> &mapping,
                                      const dealii::DoFHandler<dim, dim> &dof_handler,
                                      const dealii::AffineConstraints<double> &constraints,
                                      int n_q_points_1d, const Form<dim> &form,
                                      const std::vector<double> &src);

/// The assembled matrix's diagonal. On a distributed mesh, its locally owned entries.
template <int dim>
std::vector<double> assembled_diagonal(const dealii::MappingQ<dim, dim> &mapping,
                                       const dealii::DoFHandler<dim, dim> &dof_handler,
                                       const dealii::AffineConstraints<double> &constraints,
                                       int n_q_points_1d, const Form<dim> &form);

/// The two parts of a right-hand side, with zeros for constrained DoFs.
struct LoadAndLift {
  std::vector<double> load; ///< the integrals of f times each shape function
  std::vector<double> lift; ///< the form of the boundary values and each shape function
  double lift_scale = 0;    ///< the largest term in `lift`, before any cancelled
};

/// Both, for the locally owned DoFs. f is the factor of u v in `source`. The boundary values are the constraints' own, plus `shift`.
template <int dim>
LoadAndLift assembled_load_and_lift(const dealii::MappingQ<dim, dim> &mapping,
                                    const dealii::DoFHandler<dim, dim> &dof_handler,
                                    const dealii::AffineConstraints<double> &constraints,
                                    int n_q_points_1d, const Form<dim> &form,
                                    const Form<dim> &source, double shift);

} // namespace course
