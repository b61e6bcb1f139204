// A node of second order belongs to an edge, a face or a cell. We file it under that part's corners,
// so that it does not matter how a cell was turned, and neighbours cannot disagree.
#include "support/mesh/file_cells.h"
#include "support/mesh/second_order.h"

#include <algorithm>

namespace course {
namespace {

using Corners = std::vector<unsigned>;

/// The corners between which Gmsh puts each further node of a quadrilateral, and of a hexahedron.
const std::vector<Corners> between[] = {{{0, 1}, {1, 2}, {2, 3}, {0, 3}, {0, 1, 2, 3}},
                                        {{0, 1},
                                         {0, 3},
                                         {0, 4},
                                         {1, 2},
                                         {1, 5},
                                         {2, 3},
                                         {2, 6},
                                         {3, 7},
                                         {4, 5},
                                         {4, 7},
                                         {5, 6},
                                         {6, 7},
                                         {0, 1, 2, 3},
                                         {0, 1, 4, 5},
                                         {0, 3, 4, 7},
                                         {1, 2, 5, 6},
                                         {2, 3, 6, 7},
                                         {4, 5, 6, 7},
                                         {0, 1, 2, 3, 4, 5, 6, 7}}};

/// The bulge at each node that the file has.
template <int dim>
std::map<Corners, dealii::Tensor<1, dim>> given_bulges(const CoarseMesh<dim> &mesh,
                                                       const RawMesh &raw, const Origins &origins)
{
  std::map<Corners, dealii::Tensor<1, dim>> bulges;
  for (std::size_t e = 0; e < raw.elements.size(); ++e) {
    const std::vector<std::size_t> &nodes = raw.elements[e].nodes;
    const unsigned cell = origins.cell_of_element[e];
    for (std::size_t i = 1 << dim; cell != Origins::none && i < nodes.size(); ++i) {
      Corners corners;
      dealii::Tensor<1, dim> bulge;
      for (const unsigned corner : between[dim - 2][i - (1 << dim)]) {
        corners.push_back(origins.vertex_of_node[nodes[corner]]);
        for (int d = 0; d < dim; ++d)
          bulge[d] += raw.nodes[nodes[i]][d] - raw.nodes[nodes[corner]][d];
      }
      bulge /= double(corners.size());
      std::sort(corners.begin(), corners.end());
      const double size = mesh.vertices[corners[0]].distance(mesh.vertices[corners[1]]);
      if (!((bulges.emplace(corners, bulge).first->second - bulge).norm() <= 1e-6 * size))
        throw MeshFlaw("has two cells that bend a shared edge or face in different ways, near " +
                       mesh.place(cell, mesh.diagonal(0.5)) +
                       ". Merge their nodes, or mesh again.");
    }
  }
  return bulges;
}

/// The bulge at `node` of `cell`. Cells of 8 and 20 nodes have none in the middle of a face or of
/// the cell, and there it follows from the border: it is the transfinite interpolation.
template <int dim>
dealii::Tensor<1, dim> bulge_at(const CoarseMesh<dim> &mesh, const std::size_t cell, const int node,
                                const std::map<Corners, dealii::Tensor<1, dim>> &given)
{
  const dealii::Point<dim> unit = quadratic_node<dim>(node);
  Corners corners;
  for (unsigned v = 0; v < 1 << dim; ++v)
    if (dealii::GeometryInfo<dim>::d_linear_shape_function(unit, v) > 0)
      corners.push_back(mesh.cells[cell].vertices[v]);
  std::sort(corners.begin(), corners.end());
  if (const auto found = given.find(corners); found != given.end())
    return found->second;

  dealii::Tensor<1, dim> sum;
  for (int other = 0; other < n_quadratic_nodes<dim> && corners.size() > 2; ++other) {
    double weight = other == node ? 0 : -1;
    for (int d = 0; d < dim; ++d)
      if (quadratic_node<dim>(other)[d] != unit[d])
        weight *= unit[d] == 0.5 ? -0.5 : 0;
    if (weight != 0)
      sum += weight * bulge_at(mesh, cell, other, given);
  }
  return sum;
}

} // namespace

template <int dim>
void bend_cells(CoarseMesh<dim> &mesh, const RawMesh &raw, const Origins &origins)
{
  const auto given = given_bulges(mesh, raw, origins);
  const bool is_straight = std::all_of(given.begin(), given.end(), [&](const auto &entry) {
    const dealii::Point<dim> &a = mesh.vertices[entry.first[0]], &b = mesh.vertices[entry.first[1]];
    return entry.second.norm() <= 1e-10 * a.distance(b) + 1e-15 * a.norm();
  });
  if (is_straight)
    return;

  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    for (int node = 0; node < n_quadratic_nodes<dim>; ++node)
      mesh.bulges.push_back(bulge_at(mesh, cell, node, given));
    const double volume = determinant(mesh.jacobian(cell, mesh.diagonal(0.5)));
    for (const dealii::Point<dim> &unit : CoarseMesh<dim>::samples(5))
      if (!(volume > 0 && determinant(mesh.jacobian(cell, unit)) >= -1e-8 * volume))
        throw MeshFlaw("is tangled: a curved cell is inverted at " + mesh.place(cell, unit) +
                       ". In Gmsh, set 'Mesh.HighOrderOptimize = 1;', or make the cells smaller.");
  }
}

template decltype(bend_cells<2>) bend_cells<2>;
template decltype(bend_cells<3>) bend_cells<3>;

} // namespace course
