// deal.II asks for a boundary value by its place alone. So we list the normals at all nodes, and look
// them up. Each rank has the whole list, or two could give one node different values.
#include "support/boundaries/normals.h"

#include <deal.II/base/mpi.h>
#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_nothing.h>
#include <deal.II/fe/fe_values.h>

#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>

#include <map>

namespace course {
namespace {

template <int dim>
class Normals {
public:
  using Node = std::pair<dealii::Point<dim>, dealii::Tensor<1, dim>>;

  /// Nodes that lie within `blur` of each other are the same.
  Normals(const std::vector<std::vector<Node>> &lists, const double blur) : blur(blur)
  {
    for (const std::vector<Node> &list : lists)
      for (const Node &node : list)
        nodes.emplace(key(node.first), node);
  }

  /// The mean of the normals at the node that is nearest to `x`.
  dealii::Tensor<1, dim> at(const dealii::Point<dim> &x) const
  {
    double nearest = HUGE_VAL;
    around(x, nearest,
           [&](const Node &node) { nearest = std::min(nearest, x.distance(node.first)); });
    // A side counts once, however many of its faces meet there.
    std::vector<dealii::Tensor<1, dim>> sides;
    around(x, nearest += blur, [&](const Node &node) {
      const auto is_same = [&](const auto &side) { return (side - node.second).norm() < 1e-8; };
      if (x.distance(node.first) <= nearest && std::none_of(sides.begin(), sides.end(), is_same))
        sides.push_back(node.second);
    });
    const auto sum = std::accumulate(sides.begin(), sides.end(), dealii::Tensor<1, dim>());
    return sum.norm() > 1e-8 ? sum / sum.norm() : sum;
  }

private:
  /// The distance along a line that no grid is likely to follow. It is less than the true one.
  static double key(const dealii::Point<dim> &x)
  {
    return 0.5377 * x[0] + 0.6412 * x[1] + (dim == 3 ? 0.4729 * x[dim - 1] : 0);
  }

  /// Visits at least the nodes within `radius` of `x`. The visitor may shrink that.
  template <typename Visit>
  void around(const dealii::Point<dim> &x, const double &radius, const Visit &visit) const
  {
    auto up = nodes.lower_bound(key(x)), down = up;
    for (bool goes_on = true; std::exchange(goes_on, false);) {
      if (up != nodes.end() && up->first - key(x) <= radius + blur) {
        visit((up++)->second);
        goes_on = true;
      }
      if (down != nodes.begin() && key(x) - std::prev(down)->first <= radius + blur) {
        visit((--down)->second);
        goes_on = true;
      }
    }
  }

  std::multimap<double, Node> nodes;
  double blur;
};

template <int dim>
struct OnBoundary {
  const Expression<dim> &g;
  Normals<dim> normals;

  double operator()(const dealii::Point<dim> &x) const { return g.with_normal(x, normals.at(x)); }
};

} // namespace

template <int dim>
std::shared_ptr<const dealii::Function<dim>>
with_normals(const Expression<dim> &g, const Ids &ids, const dealii::Triangulation<dim> &mesh,
             const dealii::Mapping<dim> &mapping, const int degree)
{
  using namespace dealii;
  const FE_Nothing<dim> nothing;
  FEFaceValues<dim> fe(mapping, nothing, QGaussLobatto<dim - 1>(degree + 1),
                       update_quadrature_points | update_normal_vectors);
  std::vector<typename Normals<dim>::Node> mine;
  double shortest = HUGE_VAL;
  for (const auto &cell : mesh.active_cell_iterators())
    for (const unsigned side : cell->face_indices())
      if (cell->is_locally_owned() && ids.count(cell->face(side)->boundary_id()) > 0) {
        fe.reinit(cell, side);
        shortest = std::min(shortest, cell->minimum_vertex_distance());
        for (const unsigned q : fe.quadrature_point_indices())
          if (std::isfinite(fe.normal_vector(q).norm())) // A corner may be flat.
            mine.emplace_back(fe.quadrature_point(q), fe.normal_vector(q));
      }
  return std::make_shared<ScalarFunctionFromFunctionObject<dim>>(
      OnBoundary<dim>{g, Normals<dim>(Utilities::MPI::all_gather(MPI_COMM_WORLD, mine),
                                      1e-4 * Utilities::MPI::min(shortest, MPI_COMM_WORLD))});
}

template decltype(with_normals<2>) with_normals<2>;
template decltype(with_normals<3>) with_normals<3>;

} // namespace course
