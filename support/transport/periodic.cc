// Joins the boundaries that --periodic names.
#include "support/core/text.h"
#include "support/transport/transport.h"

#include <deal.II/grid/grid_tools.h>

namespace course {
namespace {

template <int dim>
using Mesh = dealii::parallel::distributed::Triangulation<dim>;

/// Moves each vertex to `f` of itself, and tells nobody.
template <int dim, typename F>
void move_vertices(Mesh<dim> &mesh, const F &f)
{
  std::vector<bool> is_moved(mesh.n_vertices());
  for (const auto &cell : mesh.cell_iterators_on_level(0))
    for (const unsigned v : cell->vertex_indices())
      if (!is_moved[cell->vertex_index(v)]) {
        is_moved[cell->vertex_index(v)] = true;
        cell->vertex(v) = f(cell->vertex(v));
      }
}

/// The vertices of the boundary faces that have one of the `ids`. Those faces get the id `joined`.
template <int dim>
std::vector<dealii::Point<dim>> relabel(Mesh<dim> &mesh, const Ids &ids, const unsigned joined)
{
  std::vector<dealii::Point<dim>> vertices;
  for (const auto &cell : mesh.cell_iterators_on_level(0))
    for (const auto &face : cell->face_iterators())
      if (face->at_boundary() && ids.count(face->boundary_id()) > 0) {
        face->set_boundary_id(joined);
        for (const unsigned v : face->vertex_indices())
          vertices.push_back(face->vertex(v));
      }
  return vertices;
}

/// Adds the pairs of faces between two boundaries. Returns whether all have found their partner.
template <int dim, typename Pairs>
bool add_pairs(Mesh<dim> &mesh, const Ids &first, const Ids &second, const unsigned id,
               Pairs &pairs)
{
  const auto from = relabel(mesh, first, id), to = relabel(mesh, second, id + 1);
  if (from.empty() || from.size() != to.size())
    return false;
  const dealii::BoundingBox<dim> box(from);
  const dealii::Tensor<1, dim> shift = dealii::BoundingBox<dim>(to).center() - box.center();
  // deal.II ignores one coordinate as it compares. We give it the one that tells the least.
  unsigned across = 0;
  for (unsigned d = 1; d < dim; ++d)
    if (box.side_length(d) < box.side_length(across))
      across = d;
  const std::size_t n_earlier = pairs.size();
  try {
    dealii::GridTools::collect_periodic_faces(mesh, id, id + 1, across, pairs, shift);
  } catch (const dealii::ExceptionBase &) {
    return false;
  }
  return std::all_of(pairs.begin() + n_earlier, pairs.end(), [&](const auto &pair) {
    const auto a = pair.cell[0]->face(pair.face_idx[0]), b = pair.cell[1]->face(pair.face_idx[1]);
    for (const unsigned v : a->vertex_indices()) {
      double nearest = HUGE_VAL;
      for (const unsigned w : b->vertex_indices())
        nearest = std::min(nearest, b->vertex(w).distance(a->vertex(v) + shift));
      if (nearest > 2e-10)
        return false;
    }
    return true;
  });
}

} // namespace

template <int dim>
void shape_mesh(const Options &options, const MeshNames &names, Mesh<dim> &mesh)
{
  using Point = dealii::Point<dim>;
  if (is_vortex(options) && options.mesh == "cube")
    move_vertices(mesh, [](const Point &x) { return Point(10 * x - 5 * Point::unit_vector(1)); });
  if (options.periodic.empty())
    return;

  // deal.II takes two vertices for the same within 1e-10. A power of two makes that 1e-8 of the mesh, and rounds nothing.
  const auto corners = dealii::BoundingBox<dim>(mesh.get_vertices()).get_boundary_points();
  const double scale = std::ldexp(1., -7 - std::ilogb(corners.first.distance(corners.second)));
  move_vertices(mesh, [&](const Point &x) { return x * scale; });
  std::vector<dealii::GridTools::PeriodicFacePair<typename Mesh<dim>::cell_iterator>> pairs;
  Ids taken;
  unsigned id = *names.boundary_ids.rbegin() + 1;
  for (const auto &[first, second] : options.periodic) {
    const Ids from = names.boundary("--periodic", first), to = names.boundary("--periodic", second);
    const std::string both = excerpt(first) + " and " + excerpt(second);
    for (const Ids &ids : {from, to})
      for (const unsigned one : ids)
        if (!taken.insert(one).second)
          throw InputError("--periodic cannot join " + both +
                           ": a face would be in two of its "
                           "boundaries. Name each face once.");
    if (!add_pairs(mesh, from, to, id, pairs))
      throw InputError("--periodic cannot join " + both +
                       ": no translation takes the faces of one "
                       "to those of the other, to within 1e-8 of the mesh's size. In Gmsh, use "
                       "'Periodic Curve' or 'Periodic Surface'.");
    id += 2;
  }
  move_vertices(mesh, [&](const Point &x) { return x / scale; });
  mesh.add_periodicity(pairs);
}

template decltype(shape_mesh<2>) shape_mesh<2>;
template decltype(shape_mesh<3>) shape_mesh<3>;

} // namespace course
