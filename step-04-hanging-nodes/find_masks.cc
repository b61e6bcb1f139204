//: deal.II numbers a cell's vertices so that bit $d$ of the number is the coordinate along axis
//: $d$, and its children in the same way. So child `c` shares vertex `c` with its parent, and
//: flipping bit $d$ walks along one edge.
//:
//: The neighbour's axes may be turned or mirrored against ours. To match them we need no table of
//: orientations, because a vertex has one number in the whole mesh. Find our corner among the
//: neighbour's vertices. Then find the vertex one edge away along our axis $d$. The bit in which
//: the two differ is the neighbour's name for that axis, and its sign is the direction. A `Frame`
//: holds the result.
#include "find_masks.h"

#include "support/errors.h"

#include <unordered_map>

namespace course {
namespace {

/// Where a node lies in a cell's lexicographic list: at `origin + sum of distance[d] * stride[d]`,
/// given its distances from one corner along the fine cell's axes.
struct Frame {
  int origin = 0;
  int stride[3] = {};
};

/// The number that `cell` has for the mesh's vertex `vertex`.
template <typename CellIterator>
int local_vertex(const CellIterator &cell, const unsigned vertex)
{
  for (const unsigned v : cell->vertex_indices())
    if (cell->vertex_index(v) == vertex)
      return int(v);
  throw InputError("a cell is two levels finer than its neighbour. Keep the mesh balanced.");
}

/// The frame of `cell` at the vertex `corner` of `parent`, for their shared `axes` (as bits).
template <int dim, typename CellIterator, typename ParentIterator>
Frame frame_of(const CellIterator &cell, const ParentIterator &parent, const int corner,
               const int axes, const int degree)
{
  const auto position = [&](const int parents_vertex) {
    const int v = local_vertex(cell, parent->vertex_index(parents_vertex));
    return (v & 1) + (degree + 1) * ((v >> 1 & 1) + (degree + 1) * (v >> 2));
  };
  Frame frame{degree * position(corner)};
  for (int d = 0; d < dim; ++d)
    if (axes & 1 << d)
      frame.stride[d] = position(corner ^ 1 << d) - position(corner);
  return frame;
}

//: deal.II tells us when the neighbour across a face is coarser. It keeps no neighbours across
//: edges, so we collect them first: every edge of an active cell that has been split is one that
//: other cells hang on. (An *artificial* cell belongs to a distant process. There are none before
//: step 6.)

/// The Substitution for hanging nodes.
template <int dim>
class MaskFinder {
public:
  MaskFinder(const dealii::DoFHandler<dim> &dof_handler,
             const dealii::AffineConstraints<double> &constraints)
      : lexicographic(dof_handler), constraints(constraints),
        degree(int(dof_handler.get_fe().degree)), coarse_indices(dof_handler.get_fe().dofs_per_cell)
  {
    if constexpr (dim == 3)
      for (const auto &cell : dof_handler.active_cell_iterators())
        if (!cell->is_artificial())
          for (const unsigned l : cell->line_indices())
            if (cell->line(l)->has_children())
              cell_of_split_edge[cell->line(l)->index()] = cell;
  }

  Mask operator()(const Cell<dim> &cell, Index *indices)
  {
    if (cell->level() == 0)
      return 0;
    const auto parent = cell->parent();
    const int corner = child_number(cell);
    constexpr int all_axes = (1 << dim) - 1;

    int bits = 0;
    for (int d = 0; d < dim; ++d)
      if (const int f = 2 * d + (corner >> d & 1);
          !cell->at_boundary(f) && cell->neighbor_level(f) < cell->level()) {
        bits |= mask::face << d;
        substitute(cell->neighbor(f), parent, corner, all_axes ^ 1 << d, indices);
      }

    if (!cell_of_split_edge.empty())
      for (int d = 0; d < dim; ++d) {
        const bool in_hanging_face = bits & mask::face * (all_axes ^ 1 << d);
        const auto coarse = cell_of_split_edge.find(parent->line_index(edge_at(corner, d)));
        if (!in_hanging_face && coarse != cell_of_split_edge.end()) {
          bits |= mask::edge << d;
          substitute(coarse->second, parent, corner, 1 << d, indices);
        }
      }
    return bits == 0 ? 0 : bits | mask::upper * corner;
  }

  //: With a frame for each of the two cells, the substitution is a loop over the distances from the
  //: corner. Afterwards a hanging DoF appears in no cell's list at all.

private:
  /// Replaces `indices` by those of `coarse` on the face or edge that `axes` span at `corner`.
  void substitute(const Cell<dim> &coarse,
                  const typename dealii::DoFHandler<dim>::cell_iterator &parent, const int corner,
                  const int axes, Index *indices)
  {
    lexicographic.get(coarse, coarse_indices.data());
    const Frame from = frame_of<dim>(coarse, parent, corner, axes, degree);
    const Frame to = frame_of<dim>(parent, parent, corner, axes, degree);
    const auto last = [&](const int d) { return axes & 1 << d ? degree : 0; };
    for (int k = 0; k <= last(2); ++k)
      for (int j = 0; j <= last(1); ++j)
        for (int i = 0; i <= last(0); ++i) {
          const auto at = [&](const Frame &f) {
            return f.origin + i * f.stride[0] + j * f.stride[1] + k * f.stride[2];
          };
          Index &index = indices[at(to)];
          require(index == coarse_indices[at(from)] || constraints.is_constrained(index),
                  "a hanging node has no constraint. Call make_hanging_node_constraints first.");
          index = coarse_indices[at(from)];
        }
  }

  //: Two small searches translate between deal.II's numbers and ours. Then we hand the finder to
  //: step 3's `list_cells`, which calls it for each cell.

  /// Which child of its parent `cell` is.
  static int child_number(const Cell<dim> &cell)
  {
    int c = 0;
    while (cell->parent()->child_index(c) != cell->index())
      ++c;
    return c;
  }

  /// A cell's number for the edge that leaves the vertex `corner` along `axis`.
  static int edge_at(const int corner, const int axis)
  {
    const auto end = [](const int l, const int v) {
      return int(dealii::GeometryInfo<dim>::line_to_cell_vertices(l, v));
    };
    int l = 0;
    while (end(l, 0) != (corner & ~(1 << axis)) || end(l, 1) != (corner | 1 << axis))
      ++l;
    return l;
  }

  LexicographicIndices<dim> lexicographic;
  const dealii::AffineConstraints<double> &constraints;
  int degree;
  std::vector<Index> coarse_indices;
  std::unordered_map<int, Cell<dim>> cell_of_split_edge;
};

} // namespace

//: The constraints join the two sides of a hanging face node by node. That is right only if the two
//: sides lie in the same place, and on a curved mesh they may not. A gap would spoil the solution
//: in silence, so we look for one first.

template <int dim>
CellList<dim> list_cells_with_masks(const dealii::MappingQ<dim> &mapping,
                                    const dealii::DoFHandler<dim> &dof_handler,
                                    const dealii::AffineConstraints<double> &constraints,
                                    const dealii::Quadrature<1> &quadrature)
{
  require_watertight(mapping, dof_handler.get_triangulation());
  return list_cells<dim>(mapping, dof_handler, constraints, quadrature,
                         MaskFinder<dim>(dof_handler, constraints));
}

template decltype(list_cells_with_masks<2>) list_cells_with_masks<2>;
template decltype(list_cells_with_masks<3>) list_cells_with_masks<3>;

} // namespace course
