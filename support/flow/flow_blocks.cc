#include "support/flow/flow_blocks.h"

#include "step-12-stokes/device.h"

#include <deal.II/fe/fe_nothing.h>

namespace course {
namespace {

/// For each of this rank's cells, whether it has a face with a given velocity, or else one without.
template <int dim>
std::vector<bool> cells_at(const FlowSpaces<dim> &spaces, const bool given_velocity)
{
  const CellList<dim> &cells = spaces.pressure.cells.cells;
  std::vector<bool> touches(cells.size());
  for (const BoundaryFace &face : cells.boundary_faces)
    if ((spaces.flow.velocity_on(face.id) != nullptr) == given_velocity)
      touches[face.cell] = true;
  return touches;
}

template <int dim>
FaceSamples<dim> no_faces(const CellList<dim> &cells)
{
  return {list_faces<dim>(cells, [](unsigned) { return false; }), {}};
}

template <int dim>
Factory<dim> mass_over_viscosity(const Flow<dim> &flow)
{
  return
      [&flow](const MatrixFree<dim> &matrix_free, const CellList<dim> &cells, const CellValues &) {
        Samples fluidity = flow.viscosity.at_points(matrix_free, cells);
        for (double &value : fluidity)
          value = 1 / value;
        return conduction(matrix_free, Samples(cells.size()), fluidity, no_faces(cells));
      };
}

template <typename Number, int dim>
Factory<dim, Number> viscous_form(const OnLevels<dim> &viscosity)
{
  return [&viscosity](const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
                      const CellValues &from_finest) {
    return conduction(matrix_free, viscosity.on(matrix_free, cells, from_finest),
                      Samples(cells.size()), no_faces(cells));
  };
}

template <int dim>
std::vector<Support<dim>> of_first_component(std::vector<Support<dim>> supports)
{
  const auto is_other = [](const Support<dim> &support) { return support.component > 0; };
  supports.erase(std::remove_if(supports.begin(), supports.end(), is_other), supports.end());
  return supports;
}

/// The pressure sets the number of iterations, so on a tame problem a long smoother is wasted. But if the samples of
/// `nu` jump inside a cell, no level below sees that, and the smoother has to.
template <int dim>
CycleSettings cycle_for(const FlowSpaces<dim> &spaces, const Samples &nu)
{
  const int jump_level = spaces.viscosity.jump_level();
  const std::size_t n_cells = spaces.velocity.cells.cells.size();
  int is_cut = 0;
  for (std::size_t c = 0; c < n_cells; ++c) {
    const auto [begin, end] = entries_of(nu, c, n_cells);
    is_cut |= int(*std::max_element(begin, end) > 10 * *std::min_element(begin, end));
  }
  CycleSettings settings = cycle_settings(spaces.nodes, jump_level);
  const Options &options = spaces.flow.problem.options;
  if (dealii::Utilities::MPI::max(is_cut, MPI_COMM_WORLD) > 0) {
    settings.smoother_degree = 12;
    settings.smoother_range = 50;
  } else if (jump_level == 0 && !options.mesh_is_file() &&
             spaces.flow.problem.mapping_degree() == 1) {
    settings.smoother_degree = options.degree;
    settings.smoother_range = 3 * options.degree;
  }
  return settings;
}

} // namespace

template <int dim>
FlowBlocks<dim>::FlowBlocks(const FlowSpaces<dim> &spaces)
    : spaces(spaces), mass(spaces.pressure_nodes, mass_over_viscosity(spaces.flow), {},
                           spaces.flow.problem.options.overlap),
      closed(mass, cells_at(spaces, /* given_velocity: */ false)),
      component(spaces.nodes, 1, of_first_component(spaces.velocity.supports)),
      viscous(component.cells, viscous_form<double>(spaces.viscosity), {}, mass.overlap)
{
  if (const FreePieces<dim> afloat(mass, cells_at(spaces, /* given_velocity: */ true));
      !afloat.empty())
    throw InputError(
        "nothing holds the fluid in " + afloat.place(0) +
        ": any constant velocity could be added. Give it a --velocity on some boundary.");

  const Options &options = spaces.flow.problem.options;
  Jacobi<DistributedSystem<dim>> of_mass(mass);
  const DistributedVector<double> of_viscous =
      Jacobi<DistributedOperator<dim>>(viscous).inverse_diagonal;
  const Index n = viscous.partitioner->locally_owned_size();
  const SolverVector<double> roots = of_viscous.over_root({1.});
  for (BlockVector *factors : {&scale, &unscale}) {
    factors->u =
        DistributedVector<double>(SolverVector<double>(spaces.velocity.cells.cells.n_dofs));
    factors->p = DistributedVector<double>(of_mass.inverse_diagonal.over_root({1.}));
    for (int c = 0; c < dim; ++c)
      copy_block(factors->u, c * n, roots, 0, n);
  }
  scale.u.invert();
  scale.p.invert();

  // A Q1 mass matrix over its diagonal has eigenvalues that differ by 3 along each axis.
  mass_inverse = Inverse::from(std::make_shared<Chebyshev<DistributedSystem<dim>>>(
      mass, std::move(of_mass), 4 * dim - 2, 1.2 * std::pow(3, dim)));
  if (options.preconditioner != Preconditioner::multigrid) {
    viscous_inverse = make_preconditioner(viscous, of_viscous, options.preconditioner);
    return;
  }
  const CycleSettings settings =
      cycle_for(spaces, spaces.viscosity.on(viscous.matrix_free, component.cells.cells, {}));
  viscous_inverse = Inverse::from(make_v_cycle(
      viscous, component.hierarchy(), of_viscous, viscous_form<double>(spaces.viscosity),
      options.mixed_precision ? viscous_form<float>(spaces.viscosity) : nullptr, settings));
}

template <int dim>
unsigned FlowBlocks<dim>::basis_size() const
{
  return spaces.flow.viscosity.is_constant() ? 40 : 80;
}

template <int dim>
std::vector<std::string> FlowBlocks<dim>::remarks() const
{
  std::vector<std::string> sentences = spaces.flow.remarks;
  for (int p = 0; p < closed.size(); ++p)
    sentences.push_back("There is no outflow from " + closed.place(p) +
                        ", so its pressure has the mean 0.");
  if (spaces.flow.problem.options.equal_degrees)
    sentences.emplace_back("The pair is not stable: trust none of these numbers.");
  return sentences;
}

// A formula may jump inside a face. Three rules of quadrature show how far the sum can be trusted. And a
// mesh only fits its curves, so a velocity along the wall may seem to cross it a little.
template <int dim>
void require_balance(const FlowSpaces<dim> &spaces, const FreePieces<dim> &closed)
{
  using namespace dealii;
  const Flow<dim> &flow = spaces.flow;
  const auto is_zero = [](const Expression<dim> &g) {
    return g.is_constant() && g.constant_value() == 0;
  };
  const std::vector<Cell<dim>> cells = owned_cells(spaces.nodes.dof_handler);
  if (closed.empty())
    return;
  const WatertightMapping<dim> mapping(flow.mesh, flow.problem.options.mesh_is_file() ||
                                                          flow.problem.mapping_degree() == 1
                                                      ? 1
                                                      : spaces.nodes.degree() + 3);
  const FE_Nothing<dim> nothing;
  std::vector<std::array<double, 5>> sums(closed.size()); // by each rule; then of |g.n|, and of |g|
  for (int rule = 0; rule < 3; ++rule) {
    FEFaceValues<dim> fe(mapping, nothing, QGauss<dim - 1>(6 + 3 * rule),
                         update_quadrature_points | update_JxW_values | update_normal_vectors);
    for (const auto &[c, side, id] : spaces.pressure.cells.cells.boundary_faces) {
      if (!closed.contains(c) || std::all_of(flow.velocity_on(id)->data.begin(),
                                             flow.velocity_on(id)->data.end(), is_zero))
        continue;
      fe.reinit(typename Triangulation<dim>::cell_iterator(cells[c]), side);
      for (const unsigned q : fe.quadrature_point_indices()) {
        dealii::Tensor<1, dim> g;
        for (int d = 0; d < dim; ++d)
          g[d] = flow.velocity_on(id)->data[d].with_normal(fe.quadrature_point(q),
                                                           fe.normal_vector(q)) *
                 fe.JxW(q);
        std::array<double, 5> &sum = sums[closed.piece_of(c)];
        sum[rule] -= g * fe.normal_vector(q);
        sum[3] += std::abs(g * fe.normal_vector(q)) / 3;
        sum[4] += g.norm() / 3;
      }
    }
  }
  MPI_Allreduce(MPI_IN_PLACE, sums.data(), 5 * closed.size(), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  for (int p = 0; p < closed.size(); ++p) {
    const auto [a, b, net, across, along] = sums[p];
    const auto flow_of = [across = across](const double twice) {
      return std::round(1e6 * twice / across) * across / 2e6;
    };
    if (!(std::abs(net) <=
          1e-3 * across + 1e-4 * along + 3 * std::max(std::abs(a - net), std::abs(b - net))))
      throw InputError(
          printed("the velocities on the boundary of %s let %.4g in and %.4g out, and the fluid "
                  "cannot be compressed.\n"
                  "Make them balance, or leave a boundary without --velocity as an outflow.",
                  closed.place(p).c_str(), std::abs(flow_of(across + net)),
                  std::abs(flow_of(across - net))));
  }

  for (std::size_t c = 0; c < cells.size(); ++c) {
    const auto faces = cells[c]->face_iterators();
    if (closed.contains(c) && std::all_of(faces.begin(), faces.end(),
                                          [](const auto &face) { return face->at_boundary(); }))
      throw InputError(closed.place(closed.piece_of(c)) +
                       " is one cell with no outflow, which has too few "
                       "free velocities to fix its pressure. Give it --refinements 1 or more.");
  }
}

template struct FlowBlocks<2>;
template struct FlowBlocks<3>;
template decltype(require_balance<2>) require_balance<2>;
template decltype(require_balance<3>) require_balance<3>;

} // namespace course
