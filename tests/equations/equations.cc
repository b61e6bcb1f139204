#include "equations.h"

#include "support/equation/equation.h"

namespace course::test {

template <int dim>
struct InMedium {
  Medium m;
  Table cell_k, point_k;

  KOKKOS_FUNCTION Terms<dim> weak_form(const MappedPoint<dim> &point, const Terms<dim> &u) const
  {
    const double inside = fabs(point.x[0] - 0.5) < 0.25 ? m.beyond : 1;
    Tensor<1, dim> flux = u.gradient + m.fibres * point.x * (point.x * u.gradient);
    flux[0] += m.skew * u.gradient[1];
    flux[1] -= m.skew * u.gradient[0];
    flux *= inside * cell_k(point) * point_k(point);
    flux[1] -= m.drift * u.value;
    double value = m.wind * u.gradient[0] + m.c * u.value;
    if (m.slip == Slip::square)
      value += u.value * u.value;
    if (m.slip == Slip::cut_off && u.value > 100)
      flux *= 2;
    if (m.slip == Slip::constant)
      value -= 1;
    return {m.unit * value, m.unit * flux};
  }

  KOKKOS_FUNCTION double source(const MappedPoint<dim> &point) const
  {
    return m.slip == Slip::not_a_number ? sqrt(point.x[0] - 0.25) : m.unit * m.f;
  }
};

template <int dim>
AnyEquation<dim> in_medium(const Medium &medium, const std::vector<double> &cell_k,
                           const std::function<double(const double *)> &point_k)
{
  return make_equation<dim>([=](const Tables &tables) {
    const Table one = tables.of({[](const double *) { return 1.; }, true});
    return InMedium<dim>{medium, cell_k.empty() ? one : tables.per_cell(cell_k),
                         point_k ? tables.per_point(point_k) : one};
  });
}

template decltype(in_medium<2>) in_medium<2>;
template decltype(in_medium<3>) in_medium<3>;

struct StoredPoisson {
  double factor;

  KOKKOS_FUNCTION Terms<2> weak_form(const MappedPoint<2> &, const Terms<2> &u) const
  {
    return {0, u.gradient};
  }

  KOKKOS_FUNCTION double source(const MappedPoint<2> &) const { return 1; }

  template <typename Value>
  struct Stored {
    Tensor<1, 3, Value> K;
  };

  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<2> &point) const
  {
    return {factor * Metric()(point)};
  }

  template <typename Value>
  KOKKOS_FUNCTION static Terms<2, Value> apply(const Stored<Value> &stored,
                                               const Terms<2, Value> &u)
  {
    return {0, symmetric_times(stored.K, u.gradient)};
  }
};

AnyEquation<2> stored_poisson(const double factor)
{
  return make_equation<2>(StoredPoisson{factor});
}

} // namespace course::test
