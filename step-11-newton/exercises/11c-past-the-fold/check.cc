#include "answer.h"

#include "homework/marking/marking.h"

namespace course::marking {

using rod::h, rod::middle, rod::n, rod::State;

constexpr double beta = given::beta;
constexpr double fold = 1.19967864; ///< the theta at which lambda is largest
constexpr double mesh_error = 2e-3; ///< how far 99 nodes may be from the known solution
constexpr long any_cost = 10000;

/// The known solution.
State known(const double theta)
{
  State state;
  state.lambda = 8 / beta * std::pow(theta / std::cosh(theta), 2);
  for (int i = 0; i < n; ++i)
    state.u[i] = 2 / beta * std::log(std::cosh(theta) / std::cosh(theta * (2 * (i + 1) * h - 1)));
  return state;
}

/// The centre and the load: what we show of a state.
Numbers summary(const State &state)
{
  return {state.u[middle], state.lambda};
}

/// The heat that the reaction makes at node `i`.
double made(const State &state, const int i)
{
  return state.lambda * std::pow(std::exp(state.u[i]), beta);
}

/// What flows away from node `i`, less what is made there.
double imbalance(const State &state, const int i)
{
  double outflow = 0;
  for (const int j : {i - 1, i + 1})
    outflow += (state.u[i] - (j < 0 || j == n ? 0 : state.u[j])) / h;
  return outflow / h - made(state, i);
}

/// The slope of `f` at node `i`, as we set out on the straight line `from` one state `to` another.
template <typename F>
double slope(const F &f, const int i, const State &from, const State &to)
{
  const auto at = [&](const double t) {
    State state = from;
    state.lambda += t * (to.lambda - from.lambda);
    for (int j = 0; j < n; ++j)
      state.u[j] += t * (to.u[j] - from.u[j]);
    return f(state, i);
  };
  return (at(1e-4) - at(-1e-4)) / 2e-4;
}

template <typename F>
Numbers at_nodes(const F &f)
{
  Numbers values;
  for (int i = 0; i < n; ++i)
    values.push_back(f(i));
  return values;
}

/// Along a Newton step, the residual starts to fall at the rate that would take it to zero.
void expect_step(const State &start, const double centre)
{
  const std::string input = text("(u[middle], lambda) = ", summary(start), ", centre = ", centre);
  rod::n_solves = 0;
  const State next = answer::newton_step(start, centre);
  expect(input + "; u[middle] after the step", {next.u[middle]}, {centre},
         "Choose the change of lambda so that the middle node lands on centre.", {}, 1e-8);
  expect_count(input, "solves", rod::n_solves, 0, 2, "One solve is for r, and one for r_lambda.");

  // The slope of the residual, if J holds only this share of the reaction's derivative.
  const auto with_share = [&](const double share) {
    return at_nodes([&](const int i) {
      return -imbalance(start, i) - (1 - share) * slope(made, i, start, {next.u, start.lambda});
    });
  };
  expect(input + "; the slope of r along your step, which must be -r",
         at_nodes([&](const int i) { return slope(imbalance, i, start, next); }), with_share(1),
         next.lambda == start.lambda
             ? "lambda is an unknown now. The step must change it too."
             : "Check the signs of r, of r_lambda and of both changes, and beta in the exponent.",
         {{with_share(1 / beta), "The derivative of exp(beta u) has a factor beta."},
          {with_share(1 / start.lambda), "The diagonal of J needs the factor lambda."},
          {with_share(0), "That J is A alone. The reaction adds a diagonal."},
          {with_share(-1), "The reaction has a minus sign in r, and so it has in J."}},
         1e-5);
}

void expect_balance(const std::string &input, const State &state)
{
  expect(input + "; the residual", at_nodes([&](const int i) { return imbalance(state, i); }),
         Numbers(n), "That is close, but no solution yet. Go on until the steps are tiny.", {},
         1e-6);
}

void expect_equilibria(const long budget)
{
  for (const double theta : {0.8, fold, 2., draw(1, 0.8, 3)[0]}) {
    const State goal = known(theta);
    const State start = known(std::acosh(std::cosh(theta) * std::exp(-0.25)));
    const std::string input =
        text("from (u[middle], lambda) = ", summary(start), " to centre = ", goal.u[middle]);
    rod::n_solves = 0;
    const State found = answer::equilibrium(start, goal.u[middle]);
    expect(input + "; (u[middle], lambda)", summary(found), summary(goal),
           "Pass the check step first. Then repeat the step.",
           {{summary(start), "That is the start. Return the state after the last step."}},
           mesh_error);
    expect(input + "; u[middle]", {found.u[middle]}, {goal.u[middle]},
           "The last step must land on centre too.", {}, 1e-8);
    expect_balance(input, found);
    expect_count(input, "solves", rod::n_solves, 0, budget,
                 "Each step should double the right digits. That takes the exact J and r_lambda, "
                 "at the present state. Stop as soon as a step is below 1e-8.");
  }
}

CHECK(step)
{
  expect_step(known(0.5), 0.5 / beta);
  for (const double theta : {0.7, 2.}) {
    // A start that is no solution, and is not symmetric.
    State start = known(theta);
    const Numbers off = draw(3, 0.1, 0.2);
    start.lambda *= 1 - off[0];
    for (int i = 0; i < n; ++i)
      start.u[i] *= 1 + off[1] * i * h;
    expect_step(start, start.u[middle] + off[2]);
  }
}

CHECK(branches)
{
  expect_equilibria(any_cost);
}

CHECK(quadratic)
{
  expect_equilibria(12);
}

CHECK(upper)
{
  for (const double theta : {2., 1.6, 3., draw(1, 1.6, 3)[0]}) {
    const State hot = known(theta);
    double cool = 0; // The other theta with the same lambda.
    for (int i = 0; i < 200; ++i)
      cool = theta * std::cosh(cool) / std::cosh(theta);

    const std::string input = text("lambda = ", hot.lambda);
    rod::n_solves = 0;
    const State found = answer::upper_solution(hot.lambda);
    expect(input + "; (u[middle], lambda)", summary(found), summary(hot),
           "Raise the centre in small steps, until lambda has fallen to its goal. Then close in.",
           {{summary(known(cool)), "That is the lower branch. lambda passes its goal twice: walk "
                                   "on, until it does so on the way down."}},
           mesh_error);
    expect(input + "; your lambda", {found.lambda}, {hot.lambda},
           "That is a neighbour on the right branch. Close in on the given lambda.", {}, 1e-7);
    expect_balance(input, found);
  }
}

} // namespace course::marking
