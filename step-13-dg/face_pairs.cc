//: The cell outside may have turned the face any way. deal.II has flags for that, whose meaning has changed from one release to the
//: next. We need none of them: the corners tell all. Seen from the middle of the face, each of our corners has one of theirs in
//: the same place. That holds across a periodic boundary too.
#include "face_pairs.h"

#include "step-04-hanging-nodes/mask.h"
#include "step-09-boundaries/face_list.h"
#include "support/core/cell_lists.h"

namespace course {
namespace {

/// For each corner of the face on `side` of `cell`, the number of the same corner on `their_side` of
/// `neighbor`. The two faces have the same size.
template <int dim, typename CellIterator>
std::array<int, 4> same_corners(const CellIterator &cell, const int side,
                                const CellIterator &neighbor, const int their_side)
{
  const auto shift = neighbor->face(their_side)->center() - cell->face(side)->center();
  const auto distance = [&](const int ours, const int theirs) {
    return neighbor->vertex(node_in_cell(their_side, theirs, 2))
        .distance(cell->vertex(node_in_cell(side, ours, 2)) + shift);
  };
  std::array<int, 4> same{};
  for (int ours = 0; ours < 1 << (dim - 1); ++ours)
    for (int theirs = 1; theirs < 1 << (dim - 1); ++theirs)
      if (distance(ours, theirs) < distance(ours, same[ours]))
        same[ours] = theirs;
  return same;
}

//: Corner $k$ of a face lies at $(k \bmod 2, \lfloor k / 2 \rfloor)$. So our first axis runs from corner 0 to corner 1, and our second from 0
//: to 2. To find our node $(i, j)$ among theirs, start at their twin of our corner 0, and walk $i$ steps towards the twin of 1, and $j$ towards that of 2.

/// Their number for our node `i` of a face, with `n` nodes a direction.
int turned(const std::array<int, 4> &same, const int i, const int n)
{
  const auto step = [&](const int corner) { return same[corner] % 2 + same[corner] / 2 * n; };
  return (n - 1) * step(0) + i % n * (step(1) - step(0)) + i / n * (step(2) - step(0));
}

//: Each face must be listed once. A large cell leaves it to its small neighbours. Two of one size need a rule that both
//: of them follow, on whichever rank they live: the one with the higher side is inside.

/// Whether this rank lists the face on `side` of `cell`, with that cell inside.
template <typename CellIterator>
bool is_inside(const CellIterator &cell, const int side, const CellIterator &neighbor,
               const int their_side)
{
  if (neighbor->has_children() || !(cell->is_locally_owned() || neighbor->is_locally_owned()))
    return false;
  return neighbor->level() < cell->level() || side > their_side ||
         (side == their_side && cell->id() < neighbor->id());
}

} // namespace

//: Now the list. We turn the face once, here, by writing the outside's indices in our order. The gather then brings both sides
//: in alike, and no kernel knows of orientations.
//:
//: A small cell reads the whole face of its large neighbour, which is the size of its parent's. It has one corner in common with that face,
//: and the mask says which.

template <int dim>
FacePairs<dim> pair_faces(const std::vector<Cell<dim>> &cells, CellList<dim> shapes,
                          const int components)
{
  using CellIterator = typename dealii::DoFHandler<dim>::cell_iterator;
  const int n = int(shapes.nodes.size()), per_cell = int(dofs_per_cell(shapes));
  FacePairs<dim> pairs;
  const auto add_side = [&](const CellIterator &cell, const int side,
                            const std::array<int, 4> &same, const Mask mask) {
    const Index first = first_entry(cell, components);
    for (Index c = 0; c < components; ++c) {
      for (int i = 0; i < per_cell / n; ++i)
        pairs.flat.dof_indices.push_back(first + c * per_cell +
                                         node_in_cell(side, turned(same, i, n), n));
      pairs.flat.masks.push_back(mask);
    }
  };
  const std::array<int, 4> unturned{0, 1, 2, 3};

  for (std::size_t c = 0; c < cells.size(); ++c)
    for (int side = 0; side < 2 * dim; ++side) {
      const CellIterator cell = cells[c];
      const bool is_periodic = cell->at_boundary(side) && cell->has_periodic_neighbor(side);
      if (cell->at_boundary(side) && !is_periodic) {
        if (!cell->is_locally_owned())
          continue;
        pairs.on_boundary.push_back(Index(shapes.boundary_faces.size()));
        add_side(cell, side, unturned, 0);
        add_side(cell, side, unturned, 0);
      } else {
        const CellIterator neighbor = cell->neighbor_or_periodic_neighbor(side);
        const int their_side =
            is_periodic ? cell->periodic_neighbor_face_no(side) : cell->neighbor_face_no(side);
        if (!is_inside(cell, side, neighbor, their_side))
          continue;
        const bool hangs = neighbor->level() < cell->level();
        const CellIterator whole = hangs ? cell->parent() : cell;
        Mask where = 0;
        for (int corner = 0; hangs && corner < 1 << (dim - 1); ++corner)
          if (whole->child(node_in_cell(side, corner, 2)) == cell)
            where = mask::face | corner;
        add_side(cell, side, unturned, 0);
        add_side(neighbor, their_side, same_corners<dim>(whole, side, neighbor, their_side), where);
      }
      shapes.boundary_faces.push_back({Index(c), side, 0});
    }

  //: We have noted each face's inside as if it were on the boundary. Step 9 then finds its points for us.

  //> The points, and the rest of the list
  shapes.masks.resize(cells.size());
  shapes.dof_indices.resize(cells.size() * per_cell);
  for (const FacePoint &point : list_faces<dim>(shapes, [](unsigned) { return true; }).points)
    for (int d = 0; d < dim; ++d) {
      pairs.x.push_back(point.x[d]);
      pairs.normals.push_back(point.normal[d] * point.JxW);
    }
  pairs.flat.nodes = shapes.nodes;
  pairs.flat.points = shapes.points;
  pairs.flat.weights = shapes.weights;
  pairs.flat.components = 2 * components;
  pairs.flat.parts.resize(pairs.flat.size());
  //<
  return pairs;
}

template decltype(pair_faces<2>) pair_faces<2>;
template decltype(pair_faces<3>) pair_faces<3>;

} // namespace course
