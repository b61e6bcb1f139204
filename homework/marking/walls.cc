#include "walls.h"

namespace course::marking {
namespace {

/// A wrong or missing call of FEFaceEvaluation.
enum class Lapse { none, no_area, area_twice, no_integrate, raw_u, raw_w, free_u, plain_w };

const std::pair<Lapse, const char *> lapses[] = {
    {Lapse::no_area, "The area of each point is missing. One way to submit includes it."},
    {Lapse::area_twice, "The area counts twice: submit_value already multiplies by JxW."},
    {Lapse::no_integrate, "The numbers of the points went straight to the nodes: call integrate."},
    {Lapse::raw_u, "That is u at the nodes, and not at the points: call evaluate."},
    {Lapse::raw_w, "That is w at the nodes, and not at the points: call evaluate."},
    {Lapse::free_u, "The fixed DoFs of u were read as zero. Their boundary values must count."},
    {Lapse::plain_w, "The fixed DoFs of w were counted. They cannot change: read them as zero."}};

/// Index `axis` of entry `i` of a block with `n` entries a direction.
int digit(const int i, const int n, const int axis)
{
  return i / power(n, axis) % n;
}

/// Adds the boundary faces to `mesh`. If `fixed`, it constrains the DoFs on side 0 instead.
template <int dim>
Boxes<dim> with_faces(Boxes<dim> mesh, const bool fixed)
{
  CellList<dim> &cells = mesh.cells;
  for (int cell = 0; cell < int(cells.size()); ++cell)
    for (int side = fixed ? 1 : 0; side < 2 * dim; ++side)
      if (digit(cell, mesh.n, side / 2) == side % 2 * (mesh.n - 1))
        cells.boundary_faces.push_back({cell, side, unsigned(side)});

  if (fixed) {
    const int in_a_row = mesh.n * (int(cells.nodes.size()) - 1) + 1;
    for (Index dof = 0; dof < cells.n_dofs; dof += in_a_row)
      cells.constrained_dofs.push_back(dof);
    for (Index &dof : cells.dof_indices)
      dof = dof % in_a_row == 0 ? ~dof : dof;
    mesh.name += ", fixed on side 0";
  }
  return mesh;
}

/// Shape function `i` on `nodes`, at `xi`. Or its derivative, if `axis` is one of the cell's.
template <int dim>
double shape(const Numbers &nodes, const int i, const Point &xi, const int axis = -1)
{
  double product = 1;
  for (int d = 0; d < dim; ++d)
    product *= lagrange(d == axis ? Shape::derivative : Shape::value, nodes,
                        digit(i, int(nodes.size()), d), xi[d]);
  return product;
}

/// A quadrature point of a face, as its cell sees it.
struct WallPoint {
  Point xi;        ///< on the reference cell
  Point x;         ///< the position
  Point normal;    ///< out of the cell
  double area = 1; ///< that it stands for
  int node = 0;    ///< the node whose place it takes in the array of a face
};

/// Point `q` of `face`. Nanson's formula gives n dS as det J times J^-T N, for the reference normal N.
template <int dim>
WallPoint wall_point(const CellList<dim> &cells, const BoundaryFace &face, const int q)
{
  const int n = int(cells.nodes.size()), across = face.side / 2, end = face.side % 2;
  WallPoint point;
  for (int d = 0; d < dim; ++d) {
    const int i = d == across ? end * (n - 1) : digit(q, n, d - (d > across));
    point.xi[d] = d == across ? end : cells.points[i];
    point.area *= d == across ? 1 : cells.weights[i];
    point.node += i * power(n, d);
  }

  Tensor<2, 3> jacobian;
  jacobian[2][2] = dim == 2;
  for (int v = 0; v < 1 << dim; ++v)
    for (int c = 0; c < dim; ++c) {
      const double coordinate = cells.support_points[((face.cell << dim) + v) * dim + c];
      point.x[c] += coordinate * shape<dim>(cells.mapping_nodes, v, point.xi);
      for (int d = 0; d < dim; ++d)
        jacobian[c][d] += coordinate * shape<dim>(cells.mapping_nodes, v, point.xi, d);
    }
  const Point outward = invert(jacobian)[across] * determinant(jacobian) * (2 * end - 1);
  point.normal = outward / outward.norm();
  point.area *= outward.norm();
  return point;
}

/// The value at a point where the shape functions of `dofs` are `phi`. Fixed DoFs count if `plain`.
double value_of(const Numbers &values, const Index *dofs, const Numbers &phi, const bool plain)
{
  double sum = 0;
  for (std::size_t i = 0; i < phi.size() && !values.empty(); ++i)
    if (dofs[i] >= 0 || plain)
      sum += values[dofs[i] >= 0 ? dofs[i] : ~dofs[i]] * phi[i];
  return sum;
}

/// The loop over faces, points and all shape functions of the cell, with one `lapse` or none.
template <int dim>
Numbers integrate(const CellList<dim> &cells, const Integrand &integrand, const Numbers &u,
                  const Numbers &w, const Lapse lapse)
{
  const int n = int(cells.nodes.size()), size = power(n, dim);
  Numbers dst(cells.n_dofs);
  for (const BoundaryFace &face : cells.boundary_faces)
    for (int q = 0; q < power(n, dim - 1); ++q) {
      const WallPoint point = wall_point(cells, face, q);
      const Index *dofs = &cells.dof_indices[face.cell * size];
      const Numbers no_sweeps = unit(size, point.node);
      Numbers phi;
      for (int i = 0; i < size; ++i)
        phi.push_back(shape<dim>(cells.nodes, i, point.xi));

      const WallSample sample{
          point.x, point.normal,
          value_of(u, dofs, lapse == Lapse::raw_u ? no_sweeps : phi, lapse != Lapse::free_u),
          value_of(w, dofs, lapse == Lapse::raw_w ? no_sweeps : phi, lapse == Lapse::plain_w)};
      const int areas = lapse == Lapse::no_area ? 0 : lapse == Lapse::area_twice ? 2 : 1;
      const double factor = integrand(sample) * std::pow(point.area, areas);
      for (int i = 0; i < size; ++i)
        if (dofs[i] >= 0)
          dst[dofs[i]] += factor * (lapse == Lapse::no_integrate ? no_sweeps : phi)[i];
    }
  return dst;
}

} // namespace

template <int dim>
Walls<dim>::Walls(const int degree, const int n, const Cells kind, const bool fixed)
    : mesh(with_faces<dim>({degree, n, kind}, fixed)),
      faces(list_faces(mesh.cells, [](unsigned) { return true; }))
{
}

template <int dim>
Numbers Walls<dim>::integrals(const Integrand &integrand, const Numbers &u, const Numbers &w) const
{
  return integrate(mesh.cells, integrand, u, w, Lapse::none);
}

template <int dim>
std::vector<Slip> Walls<dim>::slips(const WallForm &form, const Numbers &u, const Numbers &w) const
{
  std::vector<Slip> all;
  for (const WrongIntegrand &wrong : form.slips)
    all.push_back({integrals(wrong.integrand, u, w), wrong.sentence});
  for (const auto &[lapse, sentence] : lapses)
    all.push_back({integrate(mesh.cells, form.integrand, u, w, lapse), sentence});
  return all;
}

template <int dim>
std::vector<Walls<dim>> test_walls(const int degree, const bool fixed)
{
  return {{degree, 1, Cells::regular, fixed},
          {degree, 2, Cells::regular, fixed},
          {degree, 3, Cells::distorted, fixed}};
}

template struct Walls<2>;
template struct Walls<3>;
template decltype(test_walls<2>) test_walls<2>;
template decltype(test_walls<3>) test_walls<3>;

} // namespace course::marking
