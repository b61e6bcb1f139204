/// @file
/// From a user's functions of a point to an AnyEquation. Kokkos side. Link `equations`.
#pragma once

#include "probe.h"

namespace course {

/// @cond
namespace own {

template <typename Equation, typename Point>
using SourceOf = decltype(double(std::declval<Equation &>().source(std::declval<Point>())));
template <typename Equation, typename Point>
using StoreOf = decltype(std::declval<Equation &>().store(std::declval<Point>()));
template <typename Equation, typename U>
using ApplyOf = decltype(Equation::apply(
    std::declval<const typename Equation::template Stored<double> &>(), std::declval<U>()));

template <typename Equation, int dim>
inline constexpr bool has_store = compiles_with<void, StoreOf, Equation, const MappedPoint<dim> &>;

/// Whether `Equation` has all that it needs. If not, the compiler says what is missing.
template <typename Equation, int dim>
constexpr bool is_complete()
{
  using Point = const MappedPoint<dim> &;
  constexpr bool any = has_weak_form<Equation, dim> || has_store<Equation, dim>;
  static_assert(any, "The equation needs `Terms<dim> weak_form(const MappedPoint<dim> &, const "
                     "Terms<dim> &) const`, in public and with make_equation's dim.");
  constexpr bool are_const = has_weak_form<Equation, dim> == has_weak_form<const Equation, dim> &&
                             has_store<Equation, dim> == has_store<const Equation, dim>;
  static_assert(are_const, "`weak_form` and `store` need `const` after their parameters.");
  constexpr bool source = compiles_with<void, SourceOf, const Equation, Point>;
  static_assert(source || !any,
                "The equation needs `double source(const MappedPoint<dim> &) const`.");
  constexpr bool apply =
      !has_store<Equation, dim> || compiles_with<void, ApplyOf, Equation, const Terms<dim> &>;
  static_assert(apply, "`store` needs a template `Stored<Value>`, and a static template `apply`.");
  if constexpr (has_weak_form<const Equation, dim>) {
    constexpr bool terms =
        std::is_convertible_v<WeakFormOf<const Equation, Point, const Terms<dim> &>, Terms<dim>>;
    static_assert(terms, "`weak_form` must return Terms<dim>: the factors of v and of grad v.");
    return terms && are_const && source && apply;
  }
  return any && are_const && source && apply;
}

template <typename Equation>
struct Source {
  Equation equation;

  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return equation.source(point) * point.JxW();
  }
};

/// The kernels of `Form`, with the numbers of the equation that `make` gives for their cells.
template <typename Form, int dim, typename Number, typename Make>
Factory<dim, Number> factory(const Make &make)
{
  return [make](const MatrixFree<dim, Number> &cells, const CellList<dim> &,
                const CellValues &cell_values) {
    using Made = KernelsOf<Form, dim, Number, COURSE_MAX_DEGREE>;
    const auto equation = make(Tables(cells, cell_values));
    using Equation = std::remove_const_t<decltype(equation)>;
    std::shared_ptr<Made> made;
    if constexpr (std::is_same_v<Form, Equation>)
      made = std::make_shared<Made>(cells, equation);
    else
      made = std::make_shared<Made>(cells, Probed<Form, Equation>{{}, equation});
    made->matrices.allow_for_contrast();
    return made;
  };
}

template <int dim, typename Equation, typename Make>
AnyEquation<dim> from(const Make &make)
{
  AnyEquation<dim> any;
  any.whole = factory<GeneralForm<dim>, dim, double>(make);
  any.definite_part = {factory<DefiniteForm<dim>, dim, double>(make),
                       factory<DefiniteForm<dim>, dim, float>(make)};
  if constexpr (has_store<Equation, dim>)
    any.own = {factory<Equation, dim, double>(make), factory<Equation, dim, float>(make)};
  any.inspect = [make](const MatrixFree<dim> &cells, const CellValues &values, const bool tables) {
    require_compiled_degree(cells.degree());
    return inspect(make(Tables(cells, values)), cells, tables);
  };
  any.load = [make](const MatrixFree<dim> &cells, const CellValues &values) {
    const Source<Equation> source{make(Tables(cells, values))};
    return integrate_load(cells, cells.evaluate_coefficients(source));
  };
  return any;
}

} // namespace own
/// @endcond

/// The equation whose functions of a point are those of `given`: `weak_form` and `source`, as
/// doc/package.md describes them. If it holds a Table, `given` is instead a function that makes it
/// from the `Tables` of one level's cells.
template <int dim, typename Given>
AnyEquation<dim> make_equation(const Given &given)
{
  static_assert(dim == 2 || dim == 3, "An equation has 2 or 3 dimensions.");
  if constexpr (std::is_invocable_v<const Given &, const Tables &>) {
    using Equation = std::invoke_result_t<const Given &, const Tables &>;
    if constexpr (own::is_complete<Equation, dim>()) {
      // Named here, an `apply` that does not compile for packs is the first error.
      if constexpr (own::has_store<Equation, dim>)
        (void)&Equation::template apply<Pack<double>>;
      return own::from<dim, Equation>(given);
    }
  } else if constexpr (own::is_complete<Given, dim>()) {
    return make_equation<dim>([given](const Tables &) { return given; });
  }
  return {};
}

} // namespace course
