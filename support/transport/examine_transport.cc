// Times step 13's operator, and compares it with an oracle that shares none of its code. That takes each cell by
// itself, with deal.II's shape functions, and finds the neighbour's points by their places.
#include "step-01-tensor/runtime.h"
#include "step-09-boundaries/face_list.h"
#include "step-13-dg/runge_kutta.h"
#include "support/core/program.h"
#include "support/dealii_versions.h"
#include "support/transport/transport_results.h"

namespace course {
namespace {

using Components = std::vector<double>;

/// The two laws, written once more.
template <int dim>
struct OracleLaw {
  const Transport<dim> &data;
  std::vector<Expression<dim>> velocity;

  /// The flux across `n` at `x`, and then the speed of the fastest wave.
  Components flux(Components u, const dealii::Point<dim> &x, const dealii::Tensor<1, dim> &n) const
  {
    dealii::Tensor<1, dim> v;
    for (int d = 0; d < dim; ++d)
      v[d] = data.is_gas ? u[1 + d] / u[0] : velocity[d].value(x);
    const double p = data.is_gas ? (heat_ratio - 1) * (u.back() - u[0] * (v * v) / 2) : 0;
    const double sound = data.is_gas ? std::sqrt(std::abs(heat_ratio * p / u[0])) : 0;
    u.back() += p;
    for (std::size_t c = 0; c < u.size(); ++c)
      u[c] = u[c] * (v * n) + (c >= 1 && c <= dim ? p * n[c - 1] : 0);
    u.push_back(std::abs(v * n) + sound * n.norm());
    return u;
  }
};

/// The residual of one cell, and its product with the mass matrix.
template <int dim>
class CellOracle {
  using CellIterator = typename dealii::DoFHandler<dim>::cell_iterator;
  using HostVector = dealii::LinearAlgebra::distributed::Vector<double>;
  using Values = dealii::FEValuesBase<dim>;
  static constexpr auto flags = dealii::UpdateFlags(unsigned(dealii::update_values) |
                                                    unsigned(dealii::update_quadrature_points) |
                                                    unsigned(dealii::update_JxW_values));

public:
  CellOracle(const DgSpace<dim> &space, const Transport<dim> &data, const HostVector &u)
      : law{data, {}}, u(u), components(space.components), n(space.cells.nodes.size()),
        inner(space.mapping, space.dof_handler.get_fe(), dealii::QGauss<dim>(n),
              flags | dealii::update_gradients),
        faces{face_values<dealii::FEFaceValues<dim>>(space),
              face_values<dealii::FEFaceValues<dim>>(space)},
        subface(face_values<dealii::FESubfaceValues<dim>>(space))
  {
    for (const NamedValue &given : data.options.named)
      for (int d = 0; d < dim && given.option == "velocity"; ++d)
        law.velocity.emplace_back("--velocity", given.formulas[d]);
  }

  /// The residual of `cell` at the time 0, component by component.
  std::vector<double> residual(const CellIterator &cell)
  {
    inner.reinit(cell);
    std::vector<double> r(components * inner.dofs_per_cell);
    for (const unsigned q : inner.quadrature_point_indices())
      for (const unsigned i : inner.dof_indices()) {
        if (i == 0)
          here = state(u, cell, inner, q);
        const Components f = law.flux(here, inner.quadrature_point(q), inner.shape_grad(i, q));
        for (std::size_t c = 0; c < components; ++c)
          r[c * inner.dofs_per_cell + i] += f[c] * inner.JxW(q);
      }
    for (const unsigned side : cell->face_indices())
      add_face(cell, side, r);
    return r;
  }

  /// The product of the mass matrix of `cell` with `v`, after residual().
  std::vector<double> mass_times(const CellIterator &cell, const HostVector &v) const
  {
    std::vector<double> r(components * inner.dofs_per_cell);
    for (const unsigned q : inner.quadrature_point_indices())
      add_tested(state(v, cell, inner, q), inner, q, 1, r);
    return r;
  }

private:
  template <typename FE>
  static FE face_values(const DgSpace<dim> &space)
  {
    return FE(space.mapping, space.dof_handler.get_fe(),
              dealii::QGauss<dim - 1>(space.cells.nodes.size()),
              flags | dealii::update_normal_vectors);
  }

  Components state(const HostVector &v, const CellIterator &cell, const Values &fe,
                   const unsigned q) const
  {
    Components sums(components);
    const Index first = first_entry(cell, int(components));
    for (std::size_t c = 0; c < components; ++c)
      for (const unsigned i : fe.dof_indices())
        sums[c] += v(first + c * fe.dofs_per_cell + i) * fe.shape_value(i, q);
    return sums;
  }

  void add_tested(const Components &f, const Values &fe, const unsigned q, const double sign,
                  std::vector<double> &r) const
  {
    for (std::size_t c = 0; c < components; ++c)
      for (const unsigned i : fe.dof_indices())
        r[c * fe.dofs_per_cell + i] += sign * f[c] * fe.shape_value(i, q) * fe.JxW(q);
  }

  /// Moves `subface` to the part of the `large` cell's `side` that the `small` one's `facing` side touches.
  void move_to_subface(const CellIterator &large, const unsigned side, const CellIterator &small,
                       const unsigned facing, const Values &on_small)
  {
    const auto shift = large->face(side)->center() - small->parent()->face(facing)->center();
    std::map<double, unsigned> by_distance;
    for (unsigned part = 0; part < 1U << (dim - 1); ++part) {
      subface.reinit(large, side, part);
      by_distance[(mean_shift(on_small, subface) - shift).norm()] = part;
    }
    subface.reinit(large, side, by_distance.begin()->second);
  }

  static dealii::Tensor<1, dim> mean_shift(const Values &from, const Values &to)
  {
    dealii::Tensor<1, dim> sum;
    for (const unsigned q : from.quadrature_point_indices())
      sum += to.quadrature_point(q) - from.quadrature_point(q);
    return sum / from.n_quadrature_points;
  }

  void add_face(const CellIterator &cell, const unsigned side, std::vector<double> &r)
  {
    faces[0].reinit(cell, side);
    const bool is_periodic = cell->at_boundary(side) && cell->has_periodic_neighbor(side);
    if (cell->at_boundary(side) && !is_periodic)
      return add_fluxes(cell, faces[0], cell, nullptr, r);
    const CellIterator neighbor = cell->neighbor_or_periodic_neighbor(side);
    const unsigned theirs =
        is_periodic ? cell->periodic_neighbor_face_no(side) : cell->neighbor_face_no(side);
    if (neighbor->has_children())
      for (int corner = 0; corner < 1 << (dim - 1); ++corner) {
        const CellIterator child = neighbor->child(node_in_cell(theirs, corner, 2));
        faces[1].reinit(child, theirs);
        move_to_subface(cell, side, child, theirs, faces[1]);
        add_fluxes(cell, subface, child, &faces[1], r);
      }
    else if (neighbor->level() < cell->level()) {
      move_to_subface(neighbor, theirs, cell, side, faces[0]);
      add_fluxes(cell, faces[0], neighbor, &subface, r);
    } else {
      faces[1].reinit(neighbor, theirs);
      add_fluxes(cell, faces[0], neighbor, &faces[1], r);
    }
  }

  void add_fluxes(const CellIterator &cell, const Values &ours, const CellIterator &neighbor,
                  const Values *theirs, std::vector<double> &r) const
  {
    const auto shift = mean_shift(ours, theirs != nullptr ? *theirs : ours);
    for (const unsigned q : ours.quadrature_point_indices()) {
      const dealii::Point<dim> x = ours.quadrature_point(q);
      Components inside = state(u, cell, ours, q), outside(dim + 2);
      if (theirs == nullptr)
        law.data.inflow(x, 0, outside.data());
      else {
        const auto &points = theirs->get_quadrature_points();
        const auto nearest = std::min_element(points.begin(), points.end(), [&](auto &a, auto &b) {
          return a.distance(x + shift) < b.distance(x + shift);
        });
        outside = state(u, neighbor, *theirs, nearest - points.begin());
      }
      outside.resize(components);
      Components f = law.flux(inside, x, ours.normal_vector(q));
      const Components g = law.flux(outside, x, ours.normal_vector(q));
      for (std::size_t c = 0; c < components; ++c)
        f[c] = (f[c] + g[c] + std::max(f.back(), g.back()) * (inside[c] - outside[c])) / 2;
      add_tested(f, ours, q, -1, r);
    }
  }

  OracleLaw<dim> law;
  const HostVector &u;
  std::size_t components, n;
  Components here;
  dealii::FEValues<dim> inner;
  dealii::FEFaceValues<dim> faces[2];
  dealii::FESubfaceValues<dim> subface;
};

} // namespace

template <int dim>
double compare_with_dealii(const DgSpace<dim> &space, const Transport<dim> &data,
                           const DgOperator<dim> &op, const SolverVector<double> &u)
{
  // Noise makes the state jump at each face.
  const std::size_t n_owned = space.partitioner->locally_owned_size();
  std::vector<double> entries = u.to_host();
  const std::vector<double> noise = random_numbers(n_owned);
  for (std::size_t i = 0; i < n_owned; ++i)
    entries[i] += 0.1 * noise[i] * (data.is_gas || entries[i] != 0 ? entries[i] : 1);
  SolverVector<double> r = op.make_vector(), change = op.make_vector();
  op.add_residual(r, SolverVector<double>(entries), {0, 0});
  op.kernels->add_inverse_mass(change, 1, r);

  dealii::IndexSet ghosts(space.partitioner->size());
  const Index per_cell = Index(space.components * dofs_per_cell(space.cells));
  for (const Cell<dim> &cell : space.dof_handler.active_cell_iterators())
    if (const Index first = cell->is_ghost() ? first_entry(cell, space.components) : -1; first >= 0)
      ghosts.add_range(first, first + per_cell);
  dealii::LinearAlgebra::distributed::Vector<double> state(space.partitioner->locally_owned_range(),
                                                           ghosts, MPI_COMM_WORLD),
      slope(state);
  std::copy_n(entries.begin(), n_owned, state.begin());
  std::copy_n(change.to_host().begin(), n_owned, slope.begin());
  state.update_ghost_values();

  CellOracle<dim> oracle(space, data, state);
  std::vector<double> expected, found;
  for (const Cell<dim> &cell : owned_cells(space.dof_handler)) {
    const std::vector<double> residual = oracle.residual(cell),
                              ours = oracle.mass_times(cell, slope);
    expected.insert(expected.end(), residual.begin(), residual.end());
    found.insert(found.end(), ours.begin(), ours.end());
  }
  return dealii::Utilities::MPI::max(relative_error(found, expected), MPI_COMM_WORLD);
}

template <int dim>
double time_stages(const DgOperator<dim> &op, SolverVector<double> &u, const Cycle &cycle)
{
  namespace MPI = dealii::Utilities::MPI;
  SolverVector<double> k = op.make_vector();
  double t = 0;
  const double seconds = best_time(10, [&] {
    const double rate = MPI::max(op.kernels->find_rates(k, u, HUGE_VAL), MPI_COMM_WORLD);
    const double dt = rate > 0 ? 1e-3 / rate : 1;
    take_step(op, u, k, t, dt);
    t += dt;
    fence();
  });
  return double(cycle.dofs) * std::size(stages) / MPI::max(seconds, MPI_COMM_WORLD);
}

template decltype(compare_with_dealii<2>) compare_with_dealii<2>;
template decltype(compare_with_dealii<3>) compare_with_dealii<3>;
template decltype(time_stages<2>) time_stages<2>;
template decltype(time_stages<3>) time_stages<3>;

} // namespace course
