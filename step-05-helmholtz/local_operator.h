/// @file
/// The operator of any equation, on the cells of one process. For both sides.
//: ## The operator
//:
//: The kernels are templates on the equation, and on the degree. A solver should know neither. So
//: we put the three behind an interface, `Kernels`. A virtual call costs nothing beside a cell loop.
//:
//: To the rest of the course, an equation is then a `Factory`: give it cells, and it gives you its
//: kernels on them. Step 6 will hand it the cells of one rank, and step 7 those of each level.
//: Neither will ever learn which equation it solves.
#pragma once

#include "solver_vector.h"

#include "support/errors.h"

#include <functional>

namespace course {

//> `HostFunction`, a function of a place, and `CellValues`, for data that come cell by cell
/// A function that only the host can evaluate.
struct HostFunction {
  std::function<double(const double *x)> at; ///< the value at a point with `dim` coordinates
  bool is_constant = false;                  ///< whether one call is enough
  /// If given, a quicker way to the values at `n` points, whose coordinates follow each other.
  std::function<void(const double *x, std::size_t n, double *values)> at_many = {};
};

/// From a value for each active cell of the user's mesh, to one for each cell of a CellList. Empty
/// if those are the same cells.
using CellValues = std::function<std::vector<double>(const std::vector<double> &)>;
//<

/// An equation's three cell loops. Each adds to `dst`.
template <typename Number>
struct Kernels {
  using Vector = SolverVector<Number>; ///< what they act on
  virtual ~Kernels() = default;

  /// What the cells of `part` give to the product with `src`. Its fixed entries count as zero,
  /// unless `reads_fixed`.
  virtual void add_product(Vector &dst, const Vector &src, int part, bool reads_fixed) const = 0;
  /// The cells' shares of the diagonal.
  virtual void add_diagonal(Vector &dst) const = 0;
  /// The integrals of `f` times each shape function.
  virtual void add_load(Vector &dst, const HostFunction &f) const = 0;
};

/// Makes an equation's kernels on some cells, which it gets on the device and on the host.
template <int dim, typename Number = double>
using Factory = std::function<std::shared_ptr<const Kernels<Number>>(
    const MatrixFree<dim, Number> &, const CellList<dim> &, const CellValues &)>;

//: To a solver, a matrix is anything with a `vmult`, which is deal.II's name for the product with a
//: vector. Ours also gives its diagonal and a right-hand side. A constrained DoF has a row of the
//: identity, so the product copies its entry, and the diagonal gets a 1. The right-hand side is the
//: load vector, less the operator applied to the lift.
//:
//: What the equation stores holds all that it needs of the mapping, so `MatrixFree` keeps no
//: geometry.

/// An equation's matrix, with the rows of the identity for constrained DoFs.
template <int dim, typename Number = double>
class LocalOperator {
public:
  using Vector = SolverVector<Number>; ///< what it acts on

  /// Sets up on `cells`, with degree + 1 points.
  LocalOperator(const CellList<dim> &cells, const Factory<dim, Number> &equation,
                const CellValues &cell_values = {}, const Scatter scatter = Scatter::automatic)
  {
    matrix_free.reinit(cells, {scatter, /* store_geometry: */ false});
    kernels = equation(matrix_free, cells, cell_values);
  }

  /// Sets `dst` to the product with `src`.
  void vmult(Vector &dst, const Vector &src) const
  {
    require(&dst != &src, "dst and src are the same vector. vmult cannot work in place: use two.");
    dst = 0;
    kernels->add_product(dst, src, matrix_free.all_parts, /* reads_fixed: */ false);
    matrix_free.copy_constrained_values(dst.device(), src.device());
  }

  /// The matrix's diagonal.
  Vector diagonal() const
  {
    Vector result = make_vector();
    kernels->add_diagonal(result);
    matrix_free.set_constrained_values(result.device(), 1);
    return result;
  }

  /// The load of `f`, less the product with `g`, and with zeros for constrained DoFs.
  /// `g` holds the boundary values at the fixed DoFs, and zero at the free ones.
  Vector right_hand_side(const HostFunction &f, const Vector &g) const
  {
    Vector load = make_vector(), lift = make_vector();
    kernels->add_load(load, f);
    kernels->add_product(lift, g, matrix_free.all_parts, /* reads_fixed: */ true);
    load.add(-1, lift);
    return load;
  }

  /// A vector of zeros.
  Vector make_vector() const { return Vector(matrix_free.n_dofs()); }

  /// A vector with the entries `values`, from the host or the device, and zeros at constrained DoFs.
  template <typename Values>
  Vector make_free_vector(Values &&values) const
  {
    Vector vector(std::forward<Values>(values));
    matrix_free.set_constrained_values(vector.device(), 0);
    return vector;
  }

  MatrixFree<dim, Number> matrix_free;            ///< the cells
  std::shared_ptr<const Kernels<Number>> kernels; ///< the equation on them
};

} // namespace course
