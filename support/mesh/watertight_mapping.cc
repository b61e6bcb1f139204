#include "support/mesh/watertight_mapping.h"

#include "support/core/text.h"
#include "support/errors.h"
#include "support/mesh/second_order.h"
#include "support/mesh/support_points.h"

#include <deal.II/base/polynomial.h>
#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_tools.h>

#include <limits>
#include <optional>
#include <unordered_map>

namespace course {
namespace {

/// How far the nodes of one cell's mapping lie from where its coarse neighbours put them.
template <int dim>
struct Gaps {
  std::vector<dealii::Point<dim>> points;                    ///< lexicographic
  std::vector<std::optional<dealii::Tensor<1, dim>>> shifts; ///< for those that hang
  double widest = 0;                                         ///< less what rounding explains
  dealii::Point<dim> place;                                  ///< of the widest
};

template <int dim>
class GapFinder {
  using Cell = typename dealii::Triangulation<dim>::cell_iterator;
  using Point = dealii::Point<dim>;
  using Info = dealii::GeometryInfo<dim>;

public:
  GapFinder(const dealii::MappingQ<dim> &mapping, const dealii::Triangulation<dim> &mesh)
      : mapping(mapping), n(mapping.get_degree() + 1), nodes(n),
        polynomials(dealii::Polynomials::generate_complete_Lagrange_basis(nodes.get_points())),
        numbering(dealii::FETools::lexicographic_to_hierarchic_numbering<dim>(n - 1))
  {
    // Other cells hang on an active cell that has a split edge.
    for (const auto &cell : mesh.active_cell_iterators()) {
      bool is_coarse = false;
      if (cell->level() + 1 < int(mesh.n_levels()) && !cell->is_artificial())
        for (const unsigned l : cell->line_indices())
          is_coarse = is_coarse || cell->line(l)->has_children();
      if (is_coarse)
        for (const unsigned v : cell->vertex_indices())
          coarse_cells.emplace(cell->vertex_index(v), cell);
    }
  }

  /// The gaps of `cell`, or nothing if it cannot hang.
  std::optional<Gaps<dim>> operator()(const Cell &cell)
  {
    std::optional<Gaps<dim>> gaps;
    if (cell->level() == 0 || coarse_cells.empty() || cell->parent()->n_children() != 1U << dim)
      return gaps;
    // A child hangs only on cells that meet its parent at the vertex that the two share.
    for (const unsigned corner : cell->vertex_indices())
      if (cell->vertex_index(corner) == cell->parent()->vertex_index(corner))
        for (auto [i, end] = coarse_cells.equal_range(cell->vertex_index(corner)); i != end; ++i)
          if (i->second->level() == cell->level() - 1) {
            if (!gaps)
              gaps = Gaps<dim>{lexicographic_points(cell), {numbering.size(), std::nullopt}, 0, {}};
            compare(cell->parent(), corner, i->second, *gaps);
          }
    return gaps;
  }

  /// The points of `gaps` after the shifts, in deal.II's order. Each edge, face and interior that
  /// does not hang follows its own border, as in Gordon and Hall's transfinite interpolation.
  std::vector<Point> closed(Gaps<dim> gaps) const
  {
    std::vector<Point> points(numbering.size());
    for (unsigned i = 0; i < points.size(); ++i)
      points[numbering[i]] = gaps.points[i] + shift(gaps, i);
    return points;
  }

private:
  unsigned stride(const int d) const { return d == 0 ? 1 : d == 1 ? n : n * n; }
  unsigned index(const unsigned node, const int d) const { return node / stride(d) % n; }

  std::vector<Point> lexicographic_points(const Cell &cell) const
  {
    const std::vector<Point> by_kind = support_points(mapping, cell);
    std::vector<Point> points;
    for (const unsigned i : numbering)
      points.push_back(by_kind[i]);
    return points;
  }

  /// Enters the nodes of the child at `corner` that lie on what `parent` shares with `coarse`.
  void compare(const Cell &parent, const unsigned corner, const Cell &coarse, Gaps<dim> &gaps)
  {
    std::vector<Point> &coarse_points = known[coarse->active_cell_index()];
    if (coarse_points.empty())
      coarse_points = lexicographic_points(coarse);
    std::vector<std::pair<unsigned, unsigned>> shared;
    for (const unsigned v : parent->vertex_indices())
      for (const unsigned w : coarse->vertex_indices())
        if (parent->vertex_index(v) == coarse->vertex_index(w))
          shared.emplace_back(v, w);

    for (unsigned i = 0; i < gaps.points.size(); ++i) {
      Point in_parent, in_coarse;
      for (int d = 0; d < dim; ++d)
        in_parent[d] = ((corner >> d & 1) + nodes.point(index(i, d))[0]) / 2;
      double total = 0;
      for (const auto &[v, w] : shared) {
        const double weight = Info::d_linear_shape_function(in_parent, v);
        in_coarse += weight * Info::unit_cell_vertex(w);
        total += weight;
      }
      if (total < 1 - 1e-9 || gaps.shifts[i])
        continue;

      const Point &x = gaps.points[i];
      gaps.shifts[i] = evaluate(coarse_points, in_coarse, x);
      const double rounding = 32 * std::numeric_limits<double>::epsilon() * x.norm();
      if (const double width = gaps.shifts[i]->norm() - rounding; width > gaps.widest) {
        gaps.widest = width;
        gaps.place = x;
      }
    }
  }

  /// From `origin` to the point `unit` of the cell that has these support `points`.
  dealii::Tensor<1, dim> evaluate(const std::vector<Point> &points, const Point &unit,
                                  const Point &origin) const
  {
    std::vector<double> values(dim * n);
    for (unsigned j = 0; j < values.size(); ++j)
      values[j] = polynomials[j % n].value(unit[j / n]);
    dealii::Tensor<1, dim> sum;
    for (unsigned i = 0; i < points.size(); ++i) {
      double weight = 1;
      for (int d = 0; d < dim; ++d)
        weight *= values[d * n + index(i, d)];
      sum += weight * (points[i] - origin);
    }
    return sum;
  }

  dealii::Tensor<1, dim> shift(Gaps<dim> &gaps, const unsigned node) const
  {
    if (gaps.shifts[node])
      return *gaps.shifts[node];
    // Along each axis on which the node is inside, we stay, or go to one of the two ends.
    dealii::Tensor<1, dim> sum;
    for (int choice = 1; choice < (dim == 2 ? 9 : 27); ++choice) {
      double weight = -1;
      unsigned other = node;
      for (int d = 0, digits = choice; d < dim; ++d, digits /= 3)
        if (const unsigned i = index(node, d), end = digits % 3 == 1 ? 0 : n - 1; digits % 3 != 0) {
          const double x = nodes.point(i)[0];
          weight *= i == 0 || i == n - 1 ? 0 : end == 0 ? x - 1 : -x;
          other += (end - i) * stride(d);
        }
      if (weight != 0)
        sum += weight * shift(gaps, other);
    }
    return *(gaps.shifts[node] = sum);
  }

  const dealii::MappingQ<dim> &mapping;
  unsigned n;
  dealii::QGaussLobatto<1> nodes;
  std::vector<dealii::Polynomials::Polynomial<double>> polynomials;
  std::vector<unsigned> numbering;
  std::unordered_multimap<unsigned, Cell> coarse_cells;   // by vertex
  std::unordered_map<unsigned, std::vector<Point>> known; // their points, by active cell
};

} // namespace

template <int dim>
WatertightMapping<dim>::WatertightMapping(const dealii::Triangulation<dim> &mesh, const int degree,
                                          const bool may_flatten)
    : dealii::MappingQ<dim>(Bulges<dim>::of(mesh) && !may_flatten ? std::max(degree, 2) : degree),
      moved(std::make_shared<Moved>())
{
  if (Bulges<dim>::of(mesh) && this->get_degree() > 1) {
    const dealii::QGaussLobatto<dim> nodes(this->get_degree() + 1);
    for (const unsigned i :
         dealii::FETools::hierarchic_to_lexicographic_numbering<dim>(this->get_degree()))
      moved->nodes.push_back(nodes.point(i));
  } else {
    const dealii::MappingQ<dim> plain(degree);
    GapFinder<dim> finder(plain, mesh);
    for (const auto &cell : mesh.active_cell_iterators())
      if (cell->is_locally_owned())
        if (const auto gaps = finder(cell); gaps && gaps->widest > 0)
          moved->points[cell->active_cell_index()] = finder.closed(*gaps);
  }

  moved->mesh = &mesh;
  // The signal any_change is silent on a mesh that has been through std::move.
  const auto forget = [state = moved.get()] { state->mesh = nullptr; };
  moved->listeners[0] = mesh.signals.post_refinement.connect(forget);
  moved->listeners[1] = mesh.signals.mesh_movement.connect(forget);
  moved->listeners[2] = mesh.signals.clear.connect(forget);
}

/// @cond
template <int dim>
std::unique_ptr<dealii::Mapping<dim>> WatertightMapping<dim>::clone() const
{
  return std::make_unique<WatertightMapping>(*this);
}

template <int dim>
bool WatertightMapping<dim>::preserves_vertex_locations() const
{
  return moved->points.empty() && moved->nodes.empty();
}

template <int dim>
auto WatertightMapping<dim>::get_vertices(const CellIterator &cell) const -> Vertices
{
  if (moved->nodes.empty() &&
      (!cell->is_active() || moved->points.count(cell->active_cell_index()) == 0))
    return dealii::MappingQ<dim>::get_vertices(cell);
  const std::vector<dealii::Point<dim>> points = compute_mapping_support_points(cell);
  return Vertices(points.begin(), points.begin() + (1 << dim));
}

template <int dim>
std::vector<dealii::Point<dim>>
WatertightMapping<dim>::compute_mapping_support_points(const CellIterator &cell) const
{
  require(&cell->get_triangulation() == moved->mesh,
          "this WatertightMapping is for another mesh. Make a new one after each refinement.");
  if (const Bulges<dim> *const bulges =
          moved->nodes.empty() ? nullptr : Bulges<dim>::of(*moved->mesh)) {
    std::vector<dealii::Point<dim>> points;
    for (const dealii::Point<dim> &node : moved->nodes)
      points.push_back(bulges->place(cell, node));
    return points;
  }
  if (cell->is_active())
    if (const auto found = moved->points.find(cell->active_cell_index());
        found != moved->points.end())
      return found->second;
  return dealii::MappingQ<dim>::compute_mapping_support_points(cell);
}
/// @endcond

template <int dim>
void require_watertight(const dealii::MappingQ<dim> &mapping,
                        const dealii::Triangulation<dim> &mesh)
{
  GapFinder<dim> finder(mapping, mesh);
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->is_locally_owned())
      if (const auto gaps = finder(cell); gaps && gaps->widest > 1e-10 * cell->diameter())
        throw InputError(printed(
            "the mesh is torn: a hanging node at %s lies %.1e away from where its constraint puts "
            "it. Use course::WatertightMapping(mesh, degree) in place of dealii::MappingQ(degree).",
            coordinates(gaps->place, 10 * cell->diameter()).c_str(), gaps->widest));
}

template class WatertightMapping<2>;
template class WatertightMapping<3>;
template decltype(require_watertight<2>) require_watertight<2>;
template decltype(require_watertight<3>) require_watertight<3>;

} // namespace course
