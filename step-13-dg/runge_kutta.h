/// @file
/// Steps through time with two vectors. deal.II side.
//: ## One step
//:
//: The numbers are Carpenter and Kennedy's, for order four in five stages. Our kernels all *add* to their result, which
//: is what such a method wants. We keep `k` as a residual, before the inverse of the mass matrix, and so need no third vector to put that in.
#pragma once

#include "dg_operator.h"

#include "support/output/report.h"

namespace course {

/// The numbers of one stage.
struct Stage {
  double a; ///< how much of `k` it keeps
  double b; ///< how far it moves `u` along the new `k`
  double c; ///< the share of the step at which it takes the residual
};

/// The method.
inline constexpr Stage stages[] = {{0, 1432997174477. / 9575080441755, 0},
                                   {-567301805773. / 1357537059087, 5161836677717. / 13612068292357,
                                    1432997174477. / 9575080441755},
                                   {-2404267990393. / 2016746695238, 1720146321549. / 2090206949498,
                                    2526269341429. / 6820363962896},
                                   {-3550918686646. / 2091501179385, 3134564353537. / 4481467310338,
                                    2006345519317. / 3224310063776},
                                   {-1275806237668. / 842570457699, 2277821191437. / 14882151754819,
                                    2802321613138. / 2924317926251}};

/// Takes `u` from the time `t` to `t + dt`. `k` may hold any finite numbers, before and after.
template <int dim>
void take_step(const DgOperator<dim> &op, SolverVector<double> &u, SolverVector<double> &k,
               const double t, const double dt)
{
  StageTime when(t, dt);
  for (const auto &[a, b, c] : stages) {
    k.equ(a, k);
    op.add_residual(k, u, when);
    op.kernels->add_inverse_mass(u, b * dt, k);
    when.advance(a, b, c);
  }
}

//: ## All steps
//:
//: Between two steps `k` is free, and holds the rates. All ranks must take the same step, so they agree on the largest. That is the only moment at which
//: each waits for all others.
//:
//: We do not go on at the longest step until a sliver is left. We count how many are needed, and divide what is left evenly. The `watch` shows
//: the progress, writes the files, and finds words for trouble.

/// Takes `u` from the time 0 to `--end-time`, or as far as it stays possible.
template <int dim, typename Watch>
TimeRecord march(const DgOperator<dim> &op, SolverVector<double> &u, const Options &options,
                 Watch &watch)
{
  SolverVector<double> k = op.make_vector();
  for (TimeRecord now;; ++now.steps) {
    const double rate = dealii::Utilities::MPI::max(
        op.kernels->find_rates(k, u, watch.limit(op.inflow)), MPI_COMM_WORLD);
    const double longest = options.courant / (std::pow(options.degree + 1, 1.5) * rate);
    const double left = options.end_time - now.time;
    const double n_steps = std::max(1., std::ceil(left / longest - 1e-6));

    now.cause = std::isinf(rate) ? watch.explain(u, k, now) : watch.note(u, now, n_steps);
    if (left == 0 || !now.cause.empty())
      return now;
    take_step(op, u, k, now.time, left / n_steps);
    now.time = n_steps == 1 ? options.end_time : now.time + left / n_steps;
  }
}

} // namespace course
