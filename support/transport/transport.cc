#include "support/transport/transport.h"

#include "step-13-dg/device.h"
#include "support/boundaries/by_name.h"
#include "support/core/text.h"
#include "support/core/threads.h"
#include "support/problem/formula.h"

namespace course {
namespace {

constexpr std::size_t faces_per_piece = 64;

/// The last use of the first of the `wanted` options that has been given, or else `otherwise`.
NamedValue first_given(const Options &options, const std::vector<std::string> &wanted,
                       const std::vector<std::string> &otherwise)
{
  for (const std::string &option : wanted)
    for (const NamedValue &given : options.named)
      if (given.option == option)
        return given;
  return {"", "", otherwise};
}

bool has(const Options &options, const std::string &option)
{
  return !first_given(options, {option}, {}).option.empty();
}

/// Whether the vortex's own box is periodic along its path.
bool wraps_vortex(const Options &options)
{
  return options.mesh == "cube" &&
         std::any_of(options.periodic.begin(), options.periodic.end(), [](const auto &pair) {
           return lower_case(pair.first) == "xmin" || lower_case(pair.second) == "xmin";
         });
}

/// The density, velocity and pressure of a vortex that drifts along x.
template <int dim>
void vortex(const dealii::Point<dim> &x, const double t, const bool wraps, double *primitive)
{
  const double dx = wraps ? std::remainder(x[0] - 5 - t, 10) : x[0] - 5 - t, dy = x[1];
  const double g = 5 * std::exp(1 - dx * dx - dy * dy) / (2 * dealii::numbers::PI);
  const double temperature = 1 - (heat_ratio - 1) * g * g / (4 * heat_ratio);
  std::fill(primitive, primitive + dim + 2, 0.);
  primitive[0] = std::pow(temperature, 1 / (heat_ratio - 1));
  primitive[1] = 1 - g * dy;
  primitive[2] = g * dx;
  primitive[dim + 1] = primitive[0] * temperature;
}

} // namespace

bool is_vortex(const Options &options)
{
  return options.model == "euler" && !has(options, "exact") && !has(options, "initial");
}

template <int dim>
GivenState<dim>::GivenState(const NamedValue &given, const Problem<dim> &problem,
                            const bool is_frozen)
    : is_steady(is_frozen ||
                (!given.formulas.empty() &&
                 std::none_of(given.formulas.begin(), given.formulas.end(), names_the_time))),
      option("--" + given.option), length(problem.diameter()), wraps(wraps_vortex(problem.options))
{
  for (const std::string &formula : given.formulas)
    formulas.emplace_back(option, formula, length, Knows::time);
}

template <int dim>
GivenState<dim>::GivenState(const GivenState &other)
    : is_steady(other.is_steady), option(other.option), length(other.length), wraps(other.wraps)
{
  for (const Expression<dim> &formula : other.formulas)
    formulas.push_back(formula.twin());
}

template <int dim>
void GivenState<dim>::operator()(const dealii::Point<dim> &x, const double t, double *state) const
{
  for (std::size_t c = 0; c < formulas.size(); ++c)
    state[c] = formulas[c].at_time(x, is_steady ? 0 : t);
  if (formulas.size() == 1)
    return;
  if (formulas.empty())
    vortex(x, t, wraps, state);

  const double density = state[0], pressure = state[dim + 1];
  if (!(density > 0 && pressure > 0))
    throw InputError(printed("%s has a %s of %.4g at %s. A gas needs a positive one: give its "
                             "density, then its velocity, then its pressure.",
                             option.c_str(), density > 0 ? "pressure" : "density",
                             density > 0 ? pressure : density, coordinates(x, length).c_str()));
  state[dim + 1] = pressure / (heat_ratio - 1);
  for (int d = 1; d <= dim; ++d) {
    state[dim + 1] += density * state[d] * state[d] / 2;
    state[d] *= density;
  }
}

template <int dim>
template <int axes>
double GivenState<dim>::project(const double *x, const std::size_t n_points, const double t,
                                HostSweeps<axes> &to_nodes, double *nodes)
{
  const int components = formulas.size() == 1 ? 1 : dim + 2;
  double largest = 0;
  for (int c = 0; c < components; ++c)
    work[c].resize(n_points);
  for (std::size_t q = 0; q < n_points; ++q) {
    double state[dim + 2];
    (*this)(point_at<dim>(x + q * dim), t, state);
    for (int c = 0; c < components; ++c)
      work[c][q] = state[c];
    largest = std::max(largest, std::abs(state[0]));
  }
  for (int c = 0; c < components; ++c) {
    to_nodes.evaluate(work[c], -1, work.back());
    nodes = std::copy(work.back().begin(), work.back().end(), nodes);
  }
  return largest;
}

// Nothing comes in with the wind unless the user says so. A gas needs some state outside, and keeps its first.
template <int dim>
Transport<dim>::Transport(const Problem<dim> &problem)
    : problem(problem), options(problem.options), is_gas(options.model == "euler"),
      components(is_gas ? dim + 2 : 1),
      initial(first_given(options, {"initial", "exact"}, std::vector<std::string>(!is_gas, "0")),
              problem),
      inflow(first_given(options, {"inflow", "exact", is_gas ? "initial" : ""},
                         std::vector<std::string>(!is_gas, "0")),
             problem, has(options, "initial") && !has(options, "inflow") && !has(options, "exact"))
{
  require(is_gas || has(options, "velocity"), "advection needs a --velocity, such as '1; 0.5; 0'.");
  require(is_gas || options.named.size() > 1,
          "there is nothing to carry along. Give --exact, or --initial or --inflow.");
  const bool is_unhindered =
      !has(options, "inflow") && (options.periodic.empty() || options.mesh == "cube");
  if (has(options, "exact") || (is_vortex(options) && is_unhindered))
    exact.emplace(first_given(options, {"exact"}, {}), problem);
}

template <int dim>
std::vector<double> Transport<dim>::velocity_at(const std::vector<double> &x) const
{
  std::vector<double> velocity(x.size()), component(x.size() / dim);
  const NamedValue given = first_given(options, {"velocity"}, {});
  for (int d = 0; d < dim; ++d) {
    Expression<dim>("--velocity", given.formulas[d], problem.diameter())
        .values_at(x.data(), component.size(), component.data());
    for (std::size_t q = 0; q < component.size(); ++q)
      velocity[q * dim + d] = component[q];
  }
  return velocity;
}

template <int dim>
Inflow<dim>::Inflow(const GivenState<dim> &given, const DgSpace<dim> &space)
    : n_points(dofs_per_cell(space.faces.flat)), components(space.components)
{
  for (const Index face : space.faces.on_boundary) {
    const double *first = &space.faces.x[face * n_points * dim];
    x.insert(x.end(), first, first + n_points * dim);
  }
  const Piece piece{given, from_points_to_nodes<dim - 1>(space.dof_handler.get_fe().degree), 0};
  pieces = std::vector<Piece>(space.faces.on_boundary.size() / faces_per_piece + 1, piece);
}

template <int dim>
void Inflow<dim>::write(const StageTime &when, double *nodes)
{
  const bool is_steady = pieces[0].given.is_steady;
  if (step && is_steady)
    return;
  const std::size_t n_faces = x.size() / (n_points * dim), per_face = n_points * components;
  const int n_samples = is_steady ? 1 : StageTime::n_samples;
  if (const std::pair now(when.t, when.dt); std::exchange(step, now) != now) {
    for (int j = 0; j < n_samples; ++j)
      samples[j].resize(n_faces * per_face);
    in_pieces(n_faces, faces_per_piece, [&](std::size_t face, const std::size_t end) {
      for (Piece &mine = pieces[face / faces_per_piece]; face < end; ++face)
        for (int j = 0; j < n_samples; ++j)
          mine.largest = std::max(
              mine.largest, mine.given.project(&x[face * n_points * dim], n_points,
                                               when.t + when.dt * j / (StageTime::n_samples - 1),
                                               mine.to_nodes, &samples[j][face * per_face]));
    });
    for (const Piece &piece : pieces)
      largest = std::max(largest, piece.largest);
  }
  // The weights add up to 1. This way a constant keeps all of its digits.
  std::copy(samples[0].begin(), samples[0].end(), nodes);
  for (int j = 1; j < n_samples; ++j)
    for (std::size_t i = 0; i < samples[j].size(); ++i)
      nodes[i] += when.weights[j] * (samples[j][i] - samples[0][i]);
}

template class GivenState<2>;
template class GivenState<3>;
template double GivenState<2>::project(const double *, std::size_t, double, HostSweeps<2> &,
                                       double *);
template double GivenState<3>::project(const double *, std::size_t, double, HostSweeps<3> &,
                                       double *);
template struct Transport<2>;
template struct Transport<3>;
template class Inflow<2>;
template class Inflow<3>;

} // namespace course
