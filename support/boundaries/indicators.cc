// Kelly's indicator, for a conductivity that jumps. deal.II's takes one k for both sides of a face.
#include "support/boundaries/indicators.h"

#include <deal.II/base/quadrature_lib.h>

namespace course {

// A face adds h / k times the integral of the squared jump to each of its cells. With the larger k of
// the two sides, the sum measures the error in the energy, whatever the contrast.
template <int dim>
void estimate_errors(
    const Space<dim> &space, const FluxLaw<dim> &law,
    const std::vector<const dealii::LinearAlgebra::distributed::Vector<double> *> &components,
    dealii::Vector<float> &indicators)
{
  using namespace dealii;
  const QGauss<dim - 1> gauss(space.degree() + 1);
  const UpdateFlags flags = update_values | update_gradients | update_JxW_values |
                            update_quadrature_points | update_normal_vectors;
  const FiniteElement<dim> &element = space.dof_handler.get_fe();
  FEFaceValues<dim> here(space.mapping, element, gauss, flags),
      there(space.mapping, element, gauss, flags);
  FESubfaceValues<dim> part(space.mapping, element, gauss, flags);

  // Squares need twice the range of the numbers. The noise is what rounding u would explain.
  std::vector<long double> squares(indicators.size());
  long double noise = 0;
  std::vector<double> values(gauss.size());
  const auto add = [&](const FEFaceValuesBase<dim> &fe, const FEFaceValuesBase<dim> &other,
                       const std::vector<double> &leaving) {
    const std::vector<double> entering = law.of_slope(fe);
    const auto cell = fe.get_cell(), neighbor = other.get_cell();
    const double h = std::min(cell->diameter(), neighbor->diameter());
    long double sum = 0;
    for (std::size_t i = 0; i < entering.size(); ++i) {
      const unsigned q = i % gauss.size();
      if (q == 0)
        fe.get_function_values(*components[i / gauss.size()], values);
      const auto [least, most] = std::minmax({law.stiffness(cell, fe.quadrature_point(q)),
                                              law.stiffness(neighbor, other.quadrature_point(q))});
      const long double jump = entering[i] + leaving[i], blur = 1e-11L * values[q] / h;
      sum += jump * jump * h / most * fe.JxW(q);
      noise += blur * blur * h * (least + 1e-6 * most) * fe.JxW(q);
    }
    squares[cell->active_cell_index()] += sum;
    if (neighbor != cell)
      squares[neighbor->active_cell_index()] += sum;
  };

  // A face between two cells is done once: from the coarse side, or else from the earlier cell.
  for (const auto &cell : space.dof_handler.active_cell_iterators()) {
    if (cell->is_artificial())
      continue;
    const auto matters = [&](const auto &other) {
      return cell->is_locally_owned() || other->is_locally_owned();
    };
    for (const unsigned side : cell->face_indices()) {
      const auto face = cell->face(side);
      if (face->at_boundary()) {
        if (!cell->is_locally_owned())
          continue;
        here.reinit(cell, side);
        std::vector<double> given = law.given(face->boundary_id(), here);
        for (double &flux : given)
          flux = -flux;
        if (!given.empty())
          add(here, here, given);
      } else if (face->has_children()) {
        for (unsigned s = 0; s < face->n_children(); ++s)
          if (const auto child = cell->neighbor_child_on_subface(side, s);
              child->is_active() && matters(child)) {
            part.reinit(cell, side, s);
            there.reinit(child, cell->neighbor_of_neighbor(side));
            add(part, there, law.of_slope(there));
          }
      } else if (const auto neighbor = cell->neighbor(side); neighbor->level() == cell->level() &&
                                                             cell->index() < neighbor->index() &&
                                                             matters(neighbor)) {
        here.reinit(cell, side);
        there.reinit(neighbor, cell->neighbor_of_neighbor(side));
        add(here, there, law.of_slope(there));
      }
    }
  }

  long double total = 0;
  for (const auto &cell : space.dof_handler.active_cell_iterators())
    total += cell->is_locally_owned() ? squares[cell->active_cell_index()] : 0;
  total = Utilities::MPI::sum(total, MPI_COMM_WORLD);
  if (!(total > Utilities::MPI::sum(noise, MPI_COMM_WORLD)))
    return;
  for (const auto &cell : space.dof_handler.active_cell_iterators())
    if (const unsigned c = cell->active_cell_index(); cell->is_locally_owned())
      indicators[c] = float(std::sqrt(squares[c] / total));
}

template decltype(estimate_errors<2>) estimate_errors<2>;
template decltype(estimate_errors<3>) estimate_errors<3>;

} // namespace course
