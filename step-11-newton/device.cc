//: `any_law` is given a function that fills in a law's members. It derives the rest, with the kernels of
//: step 5 for a scalar and those of step 10 for a vector. A law of your own takes these few lines.
#include "gelfand.h"
#include "tangents.h"

#include "support/nonlinear/any_law.h"
#include "support/vectors/host_matrices.h"

namespace course {

template <int dim>
AnyLaw<dim> gelfand()
{
  return any_law<dim>([](const std::vector<Table> &given) { return Gelfand<dim>{given[0]}; });
}

template <int dim>
AnyLaw<dim> neo_hooke()
{
  return any_law<dim>([](const std::vector<Table> &given) {
    return NeoHooke<dim>{given[0], given[1]};
  });
}

//> The stress for the output, the two rivals, and all of it for 2D and 3D
Matrix3 neo_hooke_stress(const double young, const double poisson, const Matrix3 &gradient)
{
  return to_numbers(NeoHooke<3>::apply(NeoHooke<3>::moduli(young, poisson), to_tensor(gradient)));
}

template <int dim>
std::vector<std::pair<std::string, CellOperator>>
other_tangents(const MatrixFree<dim> &cells, const Parameters &parameters, const State &state)
{
  const std::vector<Table> given = tables_of(parameters, cells);
  const Linearised<NeoHooke<dim>> source{{given[0], given[1]}, table_of(state)};
  return {{"hand", vector_operator(cells, TangentByHand<dim>{source})},
          {"stored", vector_operator(cells, StoredTangent<dim>{source})}};
}

template AnyLaw<2> gelfand();
template AnyLaw<3> gelfand();
template AnyLaw<2> neo_hooke();
template AnyLaw<3> neo_hooke();
template decltype(other_tangents<2>) other_tangents<2>;
template decltype(other_tangents<3>) other_tangents<3>;
//<

} // namespace course
