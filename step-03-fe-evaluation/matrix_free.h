/// @file
/// The cells of a mesh on the device, and the loop over them. For both sides.
//: ## MatrixFree
//:
//: `MatrixFree` is what a program holds in place of a sparse matrix. Both sides see this header, so
//: it only declares. The first `reinit` is defined on the deal.II side; all that launches a kernel
//: is defined on the Kokkos side; and the views hide behind a pointer to a `Device`.
#pragma once

#include "cell_list.h"

#include <memory>

namespace course {

template <typename T>
class DeviceVector;
template <typename Number, int n>
struct PointData;

/// How cells that share a DoF avoid adding to it at the same moment.
enum class Scatter {
  automatic, ///< atomics on a GPU, colours on several CPU threads, and neither on one
  atomics,   ///< each addition is indivisible
  colors     ///< cells that share a DoF run in different launches
};

/// Choices for MatrixFree::reinit.
struct Settings {
  Scatter scatter = Scatter::automatic; ///< see there
  /// Whether to store the position, inverse Jacobian and weight of each quadrature point.
  /// FEEvaluation needs them, unless a kernel stays in reference coordinates.
  bool store_geometry = true;
};

/// Where MatrixFree::evaluate_coefficients samples a cell.
enum class Where { points, centers };

//: `reinit` sets up from four objects of deal.II's. A `MappingQ` is the mapping. A `DoFHandler`
//: numbers the DoFs of an element on a mesh: ours is `FE_Q`, which is $Q_p$, and a mesh is a
//: `Triangulation`, whatever the shape of its cells. An `AffineConstraints` lists the DoFs that are
//: not free, such as those on the boundary. A `Quadrature<1>` has the points and weights along one
//: axis.
//:
//: `cell_loop` can also take one *part* of the cells at a time, which step 6 will want.

/// All that a cell loop needs to know of a mesh, on the device. Copies share their data.
template <int dim, typename Number = double>
class MatrixFree {
public:
  using Vector = DeviceVector<Number>; ///< what the operators act on
  static constexpr int all_parts = -1; ///< for cell_loop

  /// Sets up from a `MappingQ`, a `DoFHandler` with `FE_Q`, `AffineConstraints` and a
  /// `Quadrature<1>`. Include list_cells.h for it.
  template <typename Mapping, typename DoFHandler, typename Constraints, typename Quadrature>
  void reinit(const Mapping &mapping, const DoFHandler &dof_handler, const Constraints &constraints,
              const Quadrature &quadrature, const Settings &settings = {});

  /// Sets up from a list of cells.
  void reinit(const CellList<dim> &cells, const Settings &settings = {});

  /// Calls `operation(batch, dst, src)` for each batch of cells in `part`. The operation names its
  /// FEEvaluation as `Evaluation`, and how many it constructs as `n_evaluations` if that is not
  /// one. It adds to `dst`. Include cell_loop.h for it.
  template <typename Operation>
  void cell_loop(const Operation &operation, const Vector &dst, const Vector &src,
                 int part = all_parts) const;

  /// Stores `f(MappedPoint)` for each quadrature point or each cell. `f` runs on the device, and
  /// gives a double or, if `n` > 1, a Tensor of `n` doubles. Include cell_loop.h for it.
  template <int n = 1, typename F>
  PointData<Number, n> evaluate_coefficients(const F &f, Where where = Where::points) const;

  /// The `dim` coordinates of each quadrature point, in the order of MappedPoint::index.
  std::vector<double> quadrature_points() const;

  /// Copies the constrained entries of `src` to `dst`.
  void copy_constrained_values(const Vector &dst, const Vector &src) const;
  /// Sets the constrained entries of `dst` to `value`.
  void set_constrained_values(const Vector &dst, Number value) const;

  //> Small questions that it answers
  Index n_dofs() const;        ///< The length of a vector.
  int degree() const;          ///< The element's polynomial degree.
  int n_launches() const;      ///< The kernels that one cell loop launches: one for each colour.
  bool is_affine() const;      ///< Whether every cell's Jacobian is constant.
  bool is_rectangular() const; ///< Whether, besides, its edges are at right angles.
  //<

  struct Device;
  /// The arrays on the device. Throws an InputError before the first reinit.
  const Device &device() const;

private:
  std::shared_ptr<const Device> data;
};

} // namespace course
