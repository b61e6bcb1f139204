/// @file
/// The data of step 13 as the options give them. deal.II side. Link `dg`.
#pragma once

#include "step-13-dg/dg_space.h"
#include "step-13-dg/stage_time.h"
#include "support/problem/cell_samples.h"
#include "support/problem/problem.h"

#include <deal.II/distributed/tria.h>

namespace course {

/// A named_command() with step 13's options.
Command transport_command(std::string name, std::string summary);

/// Whether the options leave the state of a gas to its default, the vortex.
bool is_vortex(const Options &options);

/// Gives the cube the size of the vortex, and joins the pairs of `--periodic`. `mesh` is not yet refined.
/// Throws an InputError if a pair does not match.
template <int dim>
void shape_mesh(const Options &options, const MeshNames &names,
                dealii::parallel::distributed::Triangulation<dim> &mesh);

/// A state as a function of the place and the time. It serves one thread, and a copy another.
template <int dim>
class GivenState {
public:
  /// The formulas of `given`: for a gas its density, velocity and pressure. With none, the vortex.
  /// If it `is_frozen`, its time stays 0.
  GivenState(const NamedValue &given, const Problem<dim> &problem, bool is_frozen = false);
  GivenState(const GivenState &other);
  GivenState &operator=(const GivenState &) = delete;

  /// Writes what is conserved to `state`. Throws an InputError if a gas cannot be in that state.
  void operator()(const dealii::Point<dim> &x, double t, double *state) const;

  /// Sets `nodes`, component by component, to the polynomials that have these states at the Gauss points `x` of
  /// one cell or face. `to_nodes` goes from those points to its nodes. Returns the largest first component in size.
  template <int axes>
  double project(const double *x, std::size_t n_points, double t, HostSweeps<axes> &to_nodes,
                 double *nodes);

  bool is_steady; ///< whether it is the same at all times

private:
  std::string option;
  double length;
  bool wraps; // whether the vortex comes in again as it leaves
  std::vector<Expression<dim>> formulas;
  std::array<std::vector<double>, dim + 3> work;
};

/// The data of a conservation law.
template <int dim>
struct Transport {
  /// `problem` must outlive it.
  explicit Transport(const Problem<dim> &problem);

  /// The velocity of advection at the points with the coordinates `x`.
  std::vector<double> velocity_at(const std::vector<double> &x) const;

  const Problem<dim> &problem;          ///< the mesh's names and size
  const Options &options;               ///< the problem's
  const bool is_gas;                    ///< whether the law is Euler's
  const int components;                 ///< of a state
  const GivenState<dim> initial;        ///< at the time 0
  const GivenState<dim> inflow;         ///< outside the boundary
  std::optional<GivenState<dim>> exact; ///< if it is known
};

/// The states outside the boundary faces of one rank.
template <int dim>
class Inflow {
public:
  /// `given` at the faces of `space`.
  Inflow(const GivenState<dim> &given, const DgSpace<dim> &space);

  /// Sets `nodes` to those of one stage, in the order of DgSpace::outside. It must be the same array in each
  /// call, for a steady state is written once.
  void write(const StageTime &when, double *nodes);

  double largest = 0; ///< the size of the largest first component that it has written

private:
  struct Piece {
    GivenState<dim> given;
    HostSweeps<dim - 1> to_nodes;
    double largest;
  };
  std::vector<Piece> pieces; // of the faces, each for one thread
  std::vector<double> x;
  std::size_t n_points, components;
  std::array<std::vector<double>, StageTime::n_samples> samples;
  std::optional<std::pair<double, double>> step; // that they are of
};

/// The sweeps from the Gauss points of a cell of that `degree` to its nodes.
template <int axes>
HostSweeps<axes> from_points_to_nodes(const int degree)
{
  return {dealii::QGauss<1>(degree + 1).get_points(),
          dealii::QGaussLobatto<1>(degree + 1).get_points()};
}

} // namespace course
