/// @file
/// The materials and the boundary conditions of step 9, as the options give them. deal.II side.
#pragma once

#include "step-05-helmholtz/space.h"
#include "support/boundaries/by_name.h"
#include "support/output/report.h"

#include <deal.II/fe/fe_values.h>
#include <deal.II/lac/la_parallel_vector.h>

namespace course {

/// Where a solution's heat comes from. It all adds up to zero.
struct HeatBalance {
  std::map<unsigned, double> fluxes; ///< the integral of k du/dn, for each boundary id
  double source = 0;                 ///< the integral of f - a u
};

/// The data of -div(k grad u) + a u = f. Where u is not fixed, k du/dn = g - H u.
template <int dim>
class HeatData {
public:
  using Point = dealii::Point<dim>;                                      ///< a place
  using Normal = dealii::Tensor<1, dim>;                                 ///< out of the domain
  using HostVector = dealii::LinearAlgebra::distributed::Vector<double>; ///< a solution

  /// Throws an InputError at a name that the mesh lacks. `problem` must outlive it.
  explicit HeatData(const Problem<dim> &problem);

  const Problem<dim> &problem; ///< the mesh's names, and the options
  const ByRegion<dim> k;       ///< the conductivity
  const ByRegion<dim> a;       ///< the factor of u
  const ByRegion<dim> f;       ///< the source

  bool is_fixed(unsigned id) const;  ///< Whether that boundary has a Dirichlet condition.
  bool is_cooled(unsigned id) const; ///< Whether it has a Robin condition.
  bool is_heated(unsigned id) const; ///< Whether it has a Robin or a Neumann condition.
  bool H_is_constant() const;        ///< Whether each boundary has one H throughout.

  /// H on the boundary `id`. Throws an InputError if it is negative.
  double H(unsigned id, const Point &x, const Normal &normal) const;
  /// g there: Neumann's flux, or Robin's H U.
  double g(unsigned id, const Point &x, const Normal &normal) const;

  /// The Dirichlet conditions on `mesh` as it is now. All ranks must call it.
  std::vector<Dirichlet<dim>> fixed_values(const dealii::Triangulation<dim> &mesh) const;

  /// k du/dn at the points of the face that `fe` is on, from the gradient in its cell.
  std::vector<double> flux_of_slope(const dealii::FEFaceValuesBase<dim> &fe,
                                    const HostVector &u) const;
  /// g - H u there, on the boundary `id`.
  std::vector<double> given_flux(unsigned id, const dealii::FEFaceValuesBase<dim> &fe,
                                 const HostVector &u) const;
  /// k just inside `cell`, from the point `x` on its surface. A formula may jump at a face.
  double k_inside(const typename dealii::Triangulation<dim>::cell_iterator &cell,
                  const Point &x) const;

  /// Enters `balance` in `cycle`, by name. Throws a Failure if rounding has spoilt it, for a solution
  /// of at most the size `largest`.
  void enter(const HeatBalance &balance, double largest, Cycle &cycle) const;

  /// The materials and the heat flux, for a VTU file.
  VtuFields<dim> fields() const;

private:
  const Condition<dim> *condition_on(unsigned id, const char *option) const;

  std::vector<Condition<dim>> conditions;
  std::map<unsigned, std::size_t> condition_of_id;
  std::vector<std::string> remarks;
};

/// The constraints of the hanging nodes alone, closed.
template <int dim>
dealii::AffineConstraints<double> hanging_constraints(const dealii::DoFHandler<dim> &dof_handler)
{
  dealii::AffineConstraints<double> constraints;
  make_constraints(dealii::MappingQ<dim>(1), dof_handler, std::vector<Dirichlet<dim>>(),
                   constraints);
  return constraints;
}

/// The error indicators of indicators.h, for the flux k du/dn. All ranks must call it.
template <int dim>
void estimate_errors(const Space<dim> &space, const HeatData<dim> &data,
                     const typename HeatData<dim>::HostVector &u,
                     dealii::Vector<float> &indicators);

} // namespace course
