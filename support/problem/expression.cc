#include "support/problem/expression.h"

#include "support/core/text.h"
#include "support/core/threads.h"
#include "support/errors.h"
#include "support/mesh/words.h"
#include "support/problem/formula.h"

#ifdef DEAL_II_WITH_MUPARSER
#include <muParser.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <memory>
#include <mutex>

namespace course {
namespace {

#ifdef DEAL_II_WITH_MUPARSER
/// muParser, with our functions and a home for its variables. deal.II's `FunctionParser` has no room
/// for the normal.
struct Parser {
  explicit Parser(const Knows knows)
  {
    const char *const names[] = {"x", "y", "z", "nx", "ny", "nz"};
    for (int i = 0; i < (knows == Knows::normal ? 6 : 3); ++i)
      parser.DefineVar(names[i], &variables[i]);
    if (knows == Knows::time)
      parser.DefineVar("t", &variables[3]);
    parser.DefineConst("pi", dealii::numbers::PI);
    parser.DefineConst("e", dealii::numbers::E);
    parser.DefineFun(
        "if", +[](double c, double a, double b) { return c != 0 ? a : b; });
    parser.DefineFun(
        "pow", +[](double a, double b) { return std::pow(a, b); });
    parser.DefineFun(
        "log", +[](double a) { return std::log(a); });
    parser.DefineFun(
        "floor", +[](double a) { return std::floor(a); });
    parser.DefineFun(
        "ceil", +[](double a) { return std::ceil(a); });
    parser.DefineFun(
        "cot", +[](double a) { return 1 / std::tan(a); });
    parser.DefineFun(
        "csc", +[](double a) { return 1 / std::sin(a); });
    parser.DefineFun(
        "sec", +[](double a) { return 1 / std::cos(a); });
    parser.DefineFun(
        "erf", +[](double a) { return std::erf(a); });
    parser.DefineFun(
        "erfc", +[](double a) { return std::erfc(a); });
  }

  mu::Parser parser;
  double variables[6] = {};
};
#endif

/// The function that `text` describes.
template <int dim>
typename Expression<dim>::Formula parse(const std::string &label, const std::string &text,
                                        const Knows knows)
{
  const std::string spelling = spell_for_parser(label, text);
  if (const auto number = to_real(text); number && text.find_first_of("dD") == text.npos)
    return [number = *number](const auto &, const auto &) { return number; };
  if (knows != Knows::normal && names_the_normal(text))
    throw InputError(label +
                     " names the normal, which only a boundary condition of steps 9 to 12 has.");
  if (knows != Knows::time && names_the_time(text))
    throw InputError(
        label + " names the time t, which only step 13's --exact, --initial and --inflow have.");

#ifdef DEAL_II_WITH_MUPARSER
  const auto home = std::make_shared<Parser>(knows);
  std::string complaint;
  try {
    home->parser.SetExpr(spelling);
    home->parser.Eval(); // It reads the text on first use.
    return [home](const dealii::Point<dim> &p, const dealii::Tensor<1, dim> &normal) {
      for (int d = 0; d < dim; ++d) {
        home->variables[d] = p[d];
        home->variables[3 + d] = normal[d];
      }
      return home->parser.Eval();
    };
  } catch (const mu::ParserError &error) {
    complaint = error.GetMsg();
  }
  // Its positions count in our spelling, and not in the user's.
  for (const char *position : {" found at position", " at position", " at expression position"})
    complaint = complaint.substr(0, complaint.find(position));
  throw InputError(label + " does not parse: " + complaint +
                   "\nWrite it in x, y, z and pi, with every * spelt out, as in 2*sin(pi*x)+y^2.");
#else
  throw InputError(label + " needs muParser, and this deal.II was built without it. Give a plain "
                           "number, or use a deal.II with DEAL_II_WITH_MUPARSER=ON.");
#endif
}

/// The derivative of `f` at 0, from central differences with the steps h and 2h. Their gap measures
/// the error, and h shrinks until that is small or round-off takes over. NaN if no step works.
template <typename Function>
double derivative(const Function &f, const double length, const double coordinate)
{
  double best = std::numeric_limits<double>::quiet_NaN();
  double best_error = std::numeric_limits<double>::infinity();
  double size = 0;
  // A formula rounds the coordinate too. Far from the origin, only a longer step drowns that.
  const double blur = std::numeric_limits<double>::epsilon() * std::abs(coordinate);
  const int first = std::clamp((3 - std::ilogb(std::max(blur / length, 1e-30))) / 5, 4, 11);
  for (int halvings = first; halvings <= 41; halvings += 3) {
    // A power of two is added to a coordinate without rounding, unless it is below its last digit.
    const double h = std::max(std::ldexp(1., std::ilogb(length) - halvings),
                              coordinate == 0 ? 0 : std::ldexp(1., std::ilogb(coordinate) - 50));
    const std::array<double, 4> v{f(-2 * h), f(-h), f(h), f(2 * h)};
    const double narrow = (v[2] - v[1]) / (2 * h);
    const double wide = (v[3] - v[0]) / (4 * h);
    const double gap = std::abs(narrow - wide);
    if (!std::isfinite(gap))
      continue;
    size = std::max({size, std::abs(v[1]), std::abs(v[2])});
    const double noise =
        (4 * std::numeric_limits<double>::epsilon() * size + blur * std::abs(narrow)) / h;
    if (gap + noise < best_error) {
      best = narrow + (narrow - wide) / 3;
      best_error = gap + noise;
    }
    if (gap <= 1e-5 * std::abs(narrow) + noise)
      break;
  }
  return best;
}

template <int dim>
[[noreturn]] void refuse_value(const std::string &what, const double value,
                               const dealii::Point<dim> &p, const double length)
{
  throw InputError(what + " is " + (std::isnan(value) ? "NaN" : "infinite") + " at " +
                   coordinates(p, length) + ". Give one that is finite on the whole mesh.");
}

} // namespace

template <int dim>
Expression<dim>::Expression(const std::string &option, const std::string &text, const double length,
                            const Knows knows)
    : label(option + " '" + one_line(text) + "'"), length(length),
      make_formula(
          [label = label, text, knows] { return parse<dim>(label, one_line(text), knows); }),
      formula(make_formula()), has_normal(names_the_normal(one_line(text)))
{
  if (has_normal || names_a_coordinate(one_line(text)) || names_the_time(one_line(text)))
    return;
  constant = formula({}, {});
  if (!std::isfinite(*constant))
    throw InputError(label + " is " + (std::isnan(*constant) ? "NaN" : "infinite") +
                     " everywhere. Give an expression with finite values.");
}

template <int dim>
Expression<dim>::Expression(std::function<double(const dealii::Point<dim> &)> compiled)
    : label("a function"), make_formula([compiled = std::move(compiled)]() -> Formula {
        return [compiled](const auto &p, const auto &) { return compiled(p); };
      }),
      formula(make_formula())
{
}

template <int dim>
Expression<dim> Expression<dim>::twin() const
{
  Expression other = *this;
  if (!constant)
    other.formula = make_formula();
  return other;
}

template <int dim>
void Expression<dim>::values_at(const double *x, const std::size_t n, double *values) const
{
  std::mutex turns;
  const Expression model = *this;
  in_pieces(n, 1 << 15, [&](const std::size_t begin, const std::size_t end) {
    const Expression mine = model.twin();
    dealii::Point<dim> point;
    for (std::size_t q = begin; q < end; ++q) {
      for (int d = 0; d < dim; ++d)
        point[d] = x[q * dim + d];
      values[q] = mine.with_normal(point, {});
    }
    const std::lock_guard lock(turns);
    largest = std::max(largest, mine.largest);
  });
}

template <int dim>
double Expression<dim>::value(const dealii::Point<dim> &p, unsigned /*component*/) const
{
  return with_normal(p, {});
}

template <int dim>
double Expression<dim>::with_normal(const dealii::Point<dim> &p,
                                    const dealii::Tensor<1, dim> &normal) const
{
  const double result = constant ? *constant : formula(p, normal);
  if (!std::isfinite(result))
    refuse_value(label, result, p, length);
  largest = std::max(largest, result);
  return result;
}

template <int dim>
dealii::Tensor<1, dim> Expression<dim>::gradient(const dealii::Point<dim> &p,
                                                 unsigned /*component*/) const
{
  dealii::Tensor<1, dim> result;
  for (int d = 0; d < dim && !constant; ++d) {
    const auto along_axis = [&](const double step) {
      dealii::Point<dim> moved = p;
      moved[d] += step;
      return formula(moved, {});
    };
    result[d] = derivative(along_axis, length, p[d]);
    if (!std::isfinite(result[d]))
      refuse_value("the gradient of " + label, result[d], p, length);
  }
  return result;
}

template class Expression<2>;
template class Expression<3>;

} // namespace course
