/// @file
/// The materials, supports and loads of steps 10 and 11, as the options give them. deal.II side.
#pragma once

#include "step-10-elasticity/device.h"
#include "step-10-elasticity/vector_space.h"
#include "support/boundaries/by_name.h"
#include "support/output/report.h"
#include "support/problem/progress.h"

namespace course {

/// A material law, for the results on the host.
struct StressLaw {
  /// The force on a unit of undeformed area, from E, nu and the gradient of the displacement.
  std::function<Matrix3(double, double, const Matrix3 &)> stress;
  bool is_finite; ///< whether the deformed area differs from that one
};

/// The data of -div(stress) = f. Where a component is not fixed, its traction is given.
template <int dim>
class Solid {
public:
  using Point = dealii::Point<dim>;     ///< a place
  using Arrow = dealii::Tensor<1, dim>; ///< a normal, a force or a gradient
  using MeshCell = typename dealii::Triangulation<dim>::cell_iterator; ///< of the mesh

  /// Throws an InputError at a name that the mesh lacks, or if a solve is asked for and the body can
  /// still move. `problem` and its `mesh` must outlive it.
  Solid(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh, StressLaw law);

  const Problem<dim> &problem;        ///< the mesh's names, and the options
  const ByRegion<dim> young;          ///< E
  const ByRegion<dim> poisson;        ///< nu
  std::vector<ByRegion<dim>> force;   ///< f, component by component
  std::vector<Expression<dim>> exact; ///< likewise, if it is known
  std::vector<std::string> remarks;   ///< on options that have no effect

  /// One for each component of each `--fix`, on the mesh as it is now. All ranks must call it.
  std::vector<Support<dim>> supports() const;
  /// The name that the user gave for that one of them.
  const std::string &name_of(const std::size_t support) const { return fixes[support].name; }
  /// Whether component `c` is fixed on the boundary `id`.
  bool is_fixed(unsigned id, int c) const;

  /// The force on a unit of area of the boundary `id`. Its fixed components are zero.
  Arrow traction(unsigned id, const Point &x, const Arrow &normal) const;

  /// The shares of `cells`, which `matrix_free` holds, in the load on the volume.
  SolverVector<double> volume_load(const MatrixFree<dim> &matrix_free,
                                   const CellList<dim> &cells) const;
  /// The same, with the load on the boundary.
  SolverVector<double> load(const MatrixFree<dim> &matrix_free, const CellList<dim> &cells) const;

  /// The law's stress at `x`, in or on `cell`, for the `gradients` of all components.
  Matrix3 stress(const MeshCell &cell, const Point &x, const std::vector<Arrow> &gradients) const;
  /// Cauchy's stress there: the force on a unit of deformed area.
  Matrix3 true_stress(const MeshCell &cell, const Point &x,
                      const std::vector<Arrow> &gradients) const;

  /// The materials and the stresses, for a VTU file.
  VtuFields<dim> fields() const;

  /// The watch on a solve in `space`, whose preconditioner may underrate an error by `contrast`.
  Progress progress(const VectorSpace<dim> &space, double contrast) const;

private:
  struct Fix {
    std::string name;
    Support<dim> support;
    std::shared_ptr<const Expression<dim>> g;
  };
  bool is_clamped(const unsigned id) const
  {
    return is_fixed(id, 0) && is_fixed(id, 1) && is_fixed(id, dim - 1);
  }
  void add_fix(const NamedValue &given);
  void add_load(const NamedValue &given);

  const dealii::Triangulation<dim> &mesh;
  StressLaw law;
  std::vector<Fix> fixes;
  std::map<unsigned, std::shared_ptr<const std::vector<Expression<dim>>>>
      loads; // One is a pressure.
};

} // namespace course
