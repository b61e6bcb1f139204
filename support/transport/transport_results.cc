#include "support/transport/transport_results.h"

#include "support/core/text.h"
#include "support/core/threads.h"
#include "support/output/status.h"

#include <deal.II/fe/fe_nothing.h>

namespace course {
namespace {

constexpr double most_steps = 1e8, most_growth = 5;

/// Turns what a gas conserves into its density, velocity and pressure.
template <int dim>
void make_primitive(double *state)
{
  for (int d = 1; d <= dim; ++d) {
    state[dim + 1] -= state[d] * state[d] / (2 * state[0]);
    state[d] /= state[0];
  }
  state[dim + 1] *= heat_ratio - 1;
}

/// The components of one of this rank's cells, at `n` Gauss points a direction.
template <int dim>
struct StatesInCell {
  StatesInCell(const DgSpace<dim> &space, const int n)
      : space(space), values(space.components),
        to_points(dealii::QGaussLobatto<1>(space.cells.nodes.size()).get_points(),
                  dealii::QGauss<1>(n).get_points())
  {
  }

  void reinit(const std::vector<double> &u, const std::size_t cell)
  {
    for (int c = 0; c < space.components; ++c) {
      const double *first = &u[*indices_of(space.cells, cell * space.components + c)];
      at_nodes.assign(first, first + dofs_per_cell(space.cells));
      to_points.evaluate(at_nodes, -1, values[c]);
    }
  }

  const DgSpace<dim> &space;
  std::vector<std::vector<double>> values;
  HostSweeps<dim> to_points;
  std::vector<double> at_nodes;
};

} // namespace

template <int dim>
TransportResults<dim>::TransportResults(const DgSpace<dim> &space, const Transport<dim> &data,
                                        const Report *report)
    : space(space), data(data), report(data.options.frames > 0 ? report : nullptr),
      cells(owned_cells(space.dof_handler)), probes(find_probes(space, data.options.probes))
{
}

template <int dim>
Cycle TransportResults<dim>::sizes() const
{
  Cycle cycle;
  cycle.cells = space.dof_handler.get_triangulation().n_global_active_cells();
  cycle.dofs = space.partitioner->size();
  cycle.footprint = data.problem.footprint();
  cycle.diameter = data.problem.diameter();
  return cycle;
}

template <int dim>
SolverVector<double> TransportResults<dim>::start(const std::vector<double> &x)
{
  constexpr std::size_t length = 4096;
  const std::size_t n = dofs_per_cell(space.cells);
  std::vector<double> u(space.cells.n_dofs), sizes(cells.size() / length + 1);
  in_pieces(cells.size(), length, [&](std::size_t cell, const std::size_t end) {
    GivenState<dim> initial = data.initial;
    HostSweeps<dim> to_nodes = from_points_to_nodes<dim>(data.options.degree);
    for (double &size = sizes[cell / length]; cell < end; ++cell)
      size = std::max(size, initial.project(&x[cell * n * dim], n, 0, to_nodes,
                                            &u[*indices_of(space.cells, cell * space.components)]));
  });
  largest = *std::max_element(sizes.begin(), sizes.end());
  first_mass = double(integrate(u, data.options.degree + 1, nullptr)[0]);
  clock = {};
  return SolverVector<double>(u);
}

// Where the wind converges, u may grow by right. So a step that we know to be safe has no limit.
template <int dim>
double TransportResults<dim>::limit(const Inflow<dim> &inflow) const
{
  if (data.is_gas || data.options.courant <= 1)
    return HUGE_VAL;
  const double size =
      dealii::Utilities::MPI::max(std::max(largest, inflow.largest), MPI_COMM_WORLD);
  return size > 0 ? most_growth * size : HUGE_VAL;
}

template <int dim>
std::string TransportResults<dim>::note(const Vector &u, const TimeRecord &now,
                                        const double steps_left)
{
  const Options &options = data.options;
  if (steps_left > most_steps) {
    const std::string count =
        printed("%.2g more steps, and the limit is %.0e", steps_left, most_steps);
    if (now.steps == 0)
      throw InputError("this run would take " + count + ". Lower --end-time, or check your units.");
    return printed("at t = %.6g the waves are so fast that the run would take %s.\n"
                   "Lower --courant, or make the data smoother.",
                   now.time, count.c_str());
  }

  // A frame is the first solution past its time, so that files change no step.
  const auto frame_of = [&](const double t) {
    return std::floor(t / options.end_time * options.frames + 1e-9);
  };
  if (report != nullptr && (now.steps == 0 || frame_of(now.time) > frame_of(frame_times.back()))) {
    Field field = components_of(u.to_host());
    VtuFields<dim> names{data.problem.names.region_numbers(), {}, {}, {}};
    if (data.is_gas) {
      for (unsigned i = 0; i < field[0].locally_owned_size(); ++i) {
        double state[dim + 2];
        for (int c = 0; c < dim + 2; ++c)
          state[c] = field[c].local_element(i);
        make_primitive<dim>(state);
        std::rotate(state, state + 1, state + dim + 1);
        for (int c = 0; c < dim + 2; ++c)
          field[c].local_element(i) = state[c];
      }
      names.scalars = {"density", "pressure"};
    }
    report->write_solution(space.mapping, space.dof_handler, field, int(frame_times.size()), names);
    frame_times.push_back(now.time);
    report->write_times(frame_times);
  }

  if (const double seconds = clock.seconds(); seconds > next_display && now.steps > 0) {
    next_display = seconds + 0.5;
    show_status(printed("t = %.4g of %.4g, after %.0f steps; about %.0f s to go", now.time,
                        options.end_time, double(now.steps),
                        seconds / double(now.steps) * steps_left));
  }
  return "";
}

template <int dim>
std::string TransportResults<dim>::explain(const Vector &u, const Vector &rates,
                                           const TimeRecord &now) const
{
  // Each rank offers its worst point, so that the place does not depend on their number.
  const std::vector<double> entries = u.to_host(), rate = rates.to_host();
  const dealii::QGauss<dim> gauss(data.options.degree + 1);
  StatesInCell<dim> states(space, data.options.degree + 1);
  std::pair<double, std::string> worst{HUGE_VAL, ""};
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    states.reinit(entries, cell);
    for (unsigned q = 0; q < gauss.size(); ++q) {
      if (!std::isinf(rate[indices_of(space.cells, cell * space.components)[q]]))
        continue;
      double state[dim + 2] = {};
      for (int c = 0; c < space.components; ++c)
        state[c] = states.values[c][q];
      const bool is_pressure = data.is_gas && state[0] > 0;
      if (is_pressure)
        make_primitive<dim>(state);
      const double value = state[is_pressure ? dim + 1 : 0];
      const double badness = std::isnan(value) ? DBL_MAX : data.is_gas ? value : -std::abs(value);
      if (badness < worst.first || worst.second.empty())
        worst = {badness,
                 printed("the %s is %s at %s",
                         is_pressure   ? "pressure"
                         : data.is_gas ? "density"
                                       : "solution",
                         std::isfinite(value) ? printed("%.3g", value).c_str() : "not finite",
                         coordinates(
                             space.mapping.transform_unit_to_real_cell(cells[cell], gauss.point(q)),
                             data.problem.diameter())
                             .c_str())};
    }
  }
  for (const auto &other : dealii::Utilities::MPI::all_gather(MPI_COMM_WORLD, worst))
    if (!other.second.empty() && (other <= worst || worst.second.empty()))
      worst = other;

  const bool is_too_long = data.options.courant > 1 && now.steps > 0;
  return printed(
      "at t = %.6g, after %.0f step%s, %s.\n%s", now.time, double(now.steps),
      now.steps == 1 ? "" : "s", worst.second.c_str(),
      is_too_long ? "The time step is too long. Lower --courant to 1 or less."
      : data.is_gas
          ? "The mesh is too coarse for this flow, or it has a shock or a near vacuum. Try more "
            "--refinements, a lower --courant, or smoother data: this step has no limiter."
          : "It has left the range of double. Scale the data down, or lower --courant.");
}

template <int dim>
auto TransportResults<dim>::components_of(const std::vector<double> &u) const -> Field
{
  const std::size_t n = dofs_per_cell(space.cells);
  Field field(space.components);
  for (auto &component : field)
    component.reinit(space.dof_handler.locally_owned_dofs(), MPI_COMM_WORLD);
  for (std::size_t i = 0; i < space.partitioner->locally_owned_size(); ++i)
    field[i / n % space.components].local_element(i / (n * space.components) * n + i % n) = u[i];
  return field;
}

// The error of a gas is that of its momentum.
template <int dim>
auto TransportResults<dim>::integrate(const std::vector<double> &u, const int n_points,
                                      const GivenState<dim> *known) const -> Sums
{
  constexpr std::size_t length = 4096;
  std::vector<Sums> pieces(cells.size() / length + 1);
  in_pieces(cells.size(), length, [&](std::size_t cell, const std::size_t end) {
    const auto exact = known != nullptr ? std::optional(*known) : std::nullopt;
    const dealii::FE_Nothing<dim> nothing;
    dealii::FEValues<dim> fe(space.mapping, nothing, dealii::QGauss<dim>(n_points),
                             dealii::update_JxW_values | dealii::update_quadrature_points);
    StatesInCell<dim> states(space, n_points);
    for (Sums &sums = pieces[cell / length]; cell < end; ++cell) {
      fe.reinit(typename dealii::Triangulation<dim>::cell_iterator(cells[cell]));
      states.reinit(u, cell);
      for (const unsigned q : fe.quadrature_point_indices()) {
        double wanted[dim + 2];
        if (exact)
          (*exact)(fe.quadrature_point(q), data.options.end_time, wanted);
        sums[0] += states.values[0][q] * fe.JxW(q);
        for (int c = 0; c < space.components; ++c) {
          const long double value = states.values[c][q];
          sums[1] += value * value * fe.JxW(q);
          if (exact && (!data.is_gas || (c >= 1 && c <= dim)))
            sums[2] += (value - wanted[c]) * (value - wanted[c]) * fe.JxW(q);
        }
      }
    }
  });
  Sums total{};
  for (std::size_t i = 0; i < total.size(); ++i) {
    for (const Sums &piece : pieces)
      total[i] += piece[i];
    total[i] = dealii::Utilities::MPI::sum(total[i], MPI_COMM_WORLD);
  }
  return total;
}

template <int dim>
void TransportResults<dim>::enter(const Vector &u, Cycle &cycle) const
{
  if (!cycle.time->cause.empty())
    return;
  const Options &options = data.options;
  const std::vector<double> entries = u.to_host();
  cycle.time->mass = double(integrate(entries, options.degree + 1, nullptr)[0]);
  cycle.time->mass_change = cycle.time->mass - first_mass;
  const Sums sums = integrate(entries, options.degree + 2, data.exact ? &*data.exact : nullptr);
  cycle.norm = double(std::sqrt(sums[1]));
  if (data.exact)
    cycle.error = double(std::sqrt(sums[2]));

  const Field field = probes.empty() ? Field() : components_of(entries);
  for (const Probe<dim> &probe : probes) {
    ProbeValue &found = cycle.probes.emplace_back();
    for (const auto &component : field)
      found.value.push_back(probe.value(component));
    if (data.is_gas) {
      make_primitive<dim>(found.value.data());
      found.pressure = found.value.back();
    }
  }
  if (options.courant > 1)
    cycle.remarks.emplace_back("Past --courant 1, noise may be growing. Compare with a run at 1.");
  if (report != nullptr)
    cycle.remarks.push_back("For an animation, open " + options.output +
                            "/solution.pvd in ParaView.");
}

template class TransportResults<2>;
template class TransportResults<3>;

} // namespace course
