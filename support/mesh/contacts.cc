// Finds parts of a mesh that touch or overlap without sharing nodes. Where parts overlap, their
// boundaries cross, or the boundary of one lies in a cell of the other. So only the boundary asks
// questions, and a tree of boxes tells it whom to ask.
#include "support/mesh/coarse_mesh.h"
#include "support/mesh/raw_mesh.h"

#include <deal.II/numerics/rtree.h>

#include <boost/container/static_vector.hpp>

#include <algorithm>
#include <limits>
#include <optional>

namespace course {
namespace {

/// Faces touch if they are closer than this share of the shortest edge that meets them.
constexpr double closeness = 1e-4;

enum class Contact { none, touch, overlap };

/// A convex polygon, a segment or a point.
template <int dim>
using Polygon = boost::container::static_vector<dealii::Tensor<1, dim>, 24>;

/// A flat piece of a face: in 2D all of it, in 3D the triangle between an edge and the middle.
template <int dim>
struct Facet {
  Polygon<dim> corners;
  dealii::Tensor<1, dim> normal; ///< of length 1, and out of the cell

  /// The least and the greatest height above this facet, of what lies over it of `other`. The facet
  /// counts as wider by `margin`.
  std::optional<std::pair<double, double>> heights(Polygon<dim> other, const double margin) const
  {
    for (int i = 0; i < dim && !other.empty(); ++i) {
      const dealii::Tensor<1, dim> start = corners[i], edge = corners[(i + 1) % dim] - start;
      dealii::Tensor<1, dim> inward = edge;
      if constexpr (dim == 3) {
        inward = cross_product_3d(normal, edge);
        inward *= inward * (corners[(i + 2) % dim] - start) < 0 ? -1 : 1;
      }
      inward /= inward.norm();

      Polygon<dim> kept;
      for (std::size_t j = 0; j < other.size(); ++j) {
        const auto &from = other[j], &to = other[(j + 1) % other.size()];
        const double a = (from - start) * inward + margin, b = (to - start) * inward + margin;
        if (a >= 0)
          kept.push_back(from);
        if ((a >= 0) != (b >= 0))
          kept.push_back(from + (to - from) * (a / (a - b)));
      }
      other = kept;
    }
    if (other.empty())
      return std::nullopt;
    std::pair range(HUGE_VAL, -HUGE_VAL);
    for (const auto &x : other)
      range = {std::min(range.first, (x - corners[0]) * normal),
               std::max(range.second, (x - corners[0]) * normal)};
    return range;
  }
};

/// A face of the boundary, seen from a point nearby.
template <int dim>
struct Patch {
  Patch(const CoarseMesh<dim> &mesh, const CellFace &face, const dealii::Point<dim> &origin)
      : numbers(mesh.face_vertices(face))
  {
    for (const unsigned v : numbers) {
      corners.push_back(mesh.vertices[v] - origin);
      middle += corners.back() / double(numbers.size());
    }
    for (const auto &corner : corners)
      radius = std::max(radius, (corner - middle).norm());
    const dealii::Tensor<1, dim> outward = mesh.outward(face);
    if constexpr (dim == 2)
      facets.push_back({corners, outward / outward.norm()});
    else {
      warp = std::abs((corners[0] - middle) * outward) / outward.norm();
      for (const auto &[i, j] : {std::pair(0, 1), {1, 3}, {3, 2}, {2, 0}}) {
        const auto normal = cross_product_3d(corners[i] - middle, corners[j] - middle);
        if (normal.norm() > 0)
          facets.push_back({{corners[i], corners[j], middle},
                            normal / (normal * outward < 0 ? -normal.norm() : normal.norm())});
      }
    }
  }

  /// How far `x` is from the face itself, warped as it may be. Exact only if it is close.
  double distance(const dealii::Tensor<1, dim> &x) const
  {
    const auto &c = corners;
    double u = 0.5, v = dim == 3 ? 0.5 : 0;
    const auto along_u = [&] { return (1 - v) * (c[1] - c[0]) + v * (c.back() - c[c.size() - 2]); };
    const auto along_v = [&] { return (1 - u) * (c[c.size() - 2] - c[0]) + u * (c.back() - c[1]); };
    const auto miss = [&] { return x - c[0] - u * (c[1] - c[0]) - v * along_v(); };
    for (int step = 0; step < 8; ++step) {
      const dealii::Tensor<1, dim> a = along_u() / radius, b = along_v() / radius;
      const dealii::Tensor<1, dim> r = miss() / radius;
      const double aa = a * a, ab = a * b, bb = dim == 3 ? b * b : 1;
      u = std::clamp(u + (bb * (a * r) - ab * (b * r)) / (aa * bb - ab * ab), 0., 1.);
      v = std::clamp(v + (aa * (b * r) - ab * (a * r)) / (aa * bb - ab * ab), 0., 1.);
    }
    return miss().norm();
  }

  std::array<unsigned, 1 << (dim - 1)> numbers;
  Polygon<dim> corners;
  dealii::Tensor<1, dim> middle;
  double radius = 0;
  double warp = 0; ///< the facets are closer than this to the face
  boost::container::static_vector<Facet<dim>, 4> facets;
};

/// What `other` does to `patch`. Distances below `tolerance` count as none.
template <int dim>
Contact contact(const Patch<dim> &patch, const Patch<dim> &other, const double tolerance)
{
  Contact found = Contact::none;
  const double depth = tolerance + patch.warp + other.warp;
  for (const Facet<dim> &facet : patch.facets)
    for (const Facet<dim> &piece : other.facets)
      if (const auto range = facet.heights(piece.corners, -depth)) {
        const double alignment = facet.normal * piece.normal;
        const bool is_flush = std::max(-range->first, range->second) <= tolerance;
        if (std::min(-range->first, range->second) > depth || (is_flush && alignment > 0.9))
          return Contact::overlap;
        if (is_flush && alignment < -0.9)
          found = Contact::touch;
      }
  for (std::size_t v = 0; v < other.corners.size(); ++v)
    if (std::count(patch.numbers.begin(), patch.numbers.end(), other.numbers[v]) == 0 &&
        (other.corners[v] - patch.middle).norm() <= patch.radius + tolerance &&
        patch.distance(other.corners[v]) <= tolerance)
      found = Contact::touch;
  return found;
}

/// Whether `cell` holds the point at `target` from its first vertex, by Newton's method.
template <int dim>
bool holds(const CoarseMesh<dim> &mesh, const std::size_t cell,
           const dealii::Tensor<1, dim> &target)
{
  dealii::Point<dim> unit = mesh.diagonal(0.5);
  for (int step = 0; step < 20; ++step) {
    const auto change = invert(mesh.jacobian(cell, unit)) * (target - mesh.offset(cell, unit));
    unit += change;
    if (change.norm() < 1e-8)
      return dealii::GeometryInfo<dim>::is_inside_unit_cell(unit, 1e-7);
    if (!dealii::GeometryInfo<dim>::is_inside_unit_cell(unit, 10))
      break;
  }
  return false;
}

/// A tree of the boxes around `vertices(0)`, `vertices(1)` ..., each wider by its `margin`.
template <int dim>
class Boxes {
public:
  template <typename Vertices, typename Margin>
  Boxes(const CoarseMesh<dim> &mesh, const std::size_t n, const Vertices &vertices,
        const Margin &margin)
  {
    for (std::size_t i = 0; i < n; ++i) {
      std::vector<dealii::Point<dim>> points;
      for (const unsigned v : vertices(i))
        points.push_back(mesh.vertices[v]);
      boxes.emplace_back(dealii::BoundingBox<dim>(points), i);
      boxes.back().first.extend(margin(i));
    }
    tree = dealii::pack_rtree(boxes);
  }

  const dealii::BoundingBox<dim> &operator[](const std::size_t i) const { return boxes[i].first; }

  /// The boxes that meet `box`, with their numbers.
  auto near(const dealii::BoundingBox<dim> &box) const
  {
    std::vector<Entry> found;
    tree.query(boost::geometry::index::intersects(box), std::back_inserter(found));
    return found;
  }

private:
  using Entry = std::pair<dealii::BoundingBox<dim>, std::size_t>;
  std::vector<Entry> boxes;
  dealii::RTree<Entry> tree;
};

/// For each face, the distance that counts as none.
template <int dim>
std::vector<double> tolerances(const CoarseMesh<dim> &mesh, const std::vector<CellFace> &boundary)
{
  // The thickness of the thinnest cell at each vertex. On a box, that is its shortest edge.
  std::vector<double> thinnest(mesh.vertices.size(), HUGE_VAL);
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    const dealii::Tensor<2, dim> inverse = invert(mesh.jacobian(cell, mesh.diagonal(0.5)));
    for (const unsigned v : mesh.cells[cell].vertices)
      for (int d = 0; d < dim; ++d)
        thinnest[v] = std::min(thinnest[v], 1 / inverse[d].norm());
  }
  std::vector<double> result;
  for (const CellFace &face : boundary) {
    result.push_back(HUGE_VAL);
    for (const unsigned v : mesh.face_vertices(face))
      result.back() = std::min(result.back(), closeness * thinnest[v]);
  }
  return result;
}

} // namespace

template <int dim>
void check_contacts(const CoarseMesh<dim> &mesh, const std::vector<CellFace> &boundary,
                    const bool slits)
{
  const std::vector<double> tolerance = tolerances(mesh, boundary);
  const Boxes<dim> faces(
      mesh, boundary.size(), [&](const std::size_t i) { return mesh.face_vertices(boundary[i]); },
      [&](const std::size_t i) { return tolerance[i]; });
  const Boxes<dim> cells(
      mesh, mesh.cells.size(), [&](const std::size_t i) { return mesh.cells[i].vertices; },
      [](std::size_t) { return 0.; });
  const std::string join = "Join them and mesh again: in Gmsh with BooleanFragments or Coherence, "
                           "in Abaqus with Merge/Cut Instances.";

  std::string touching;
  for (std::size_t i = 0; i < boundary.size(); ++i) {
    const auto [cell, face] = boundary[i];
    const auto below_face = [face = face](const double depth) {
      dealii::Point<dim> unit = CoarseMesh<dim>::diagonal(0.5);
      unit[face / 2] = face % 2 == 0 ? depth : 1 - depth;
      return unit;
    };
    const dealii::Point<dim> &origin = mesh.vertex(cell, 0);
    Contact worst = Contact::none;

    const Patch<dim> patch(mesh, boundary[i], origin);
    for (const auto &[box, j] : faces.near(faces[i]))
      if (boundary[j].cell != cell)
        worst = std::max(worst, contact(patch, Patch<dim>(mesh, boundary[j], origin),
                                        std::min(tolerance[i], tolerance[j])));

    const dealii::Tensor<1, dim> inside = mesh.offset(cell, below_face(0.2));
    for (const auto &[box, other] :
         cells.near(dealii::BoundingBox<dim>(std::pair(origin + inside, origin + inside))))
      if (other != cell && holds(mesh, other, origin - mesh.vertex(other, 0) + inside))
        worst = Contact::overlap;

    if (worst == Contact::overlap)
      throw MeshFlaw("has parts that overlap near " + mesh.place(cell, below_face(0)) + ". " +
                     join);
    if (worst == Contact::touch && touching.empty())
      touching = mesh.place(cell, below_face(0));
  }
  if (!touching.empty() && !slits)
    throw MeshFlaw("has parts that touch near " + touching + " and share no nodes there, so a " +
                   "wall would stand between them.\n" + join +
                   " If they are meant to be apart, give --slits.");
}

template void check_contacts(const CoarseMesh<2> &, const std::vector<CellFace> &, bool);
template void check_contacts(const CoarseMesh<3> &, const std::vector<CellFace> &, bool);

} // namespace course
