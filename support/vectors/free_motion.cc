// Without strain, each piece moves rigidly, by `n_modes` numbers. Each fixed component of a vertex is
// an equation for them, and so is each vertex that two pieces share. We look for a solution that is
// not zero. The unrefined mesh has all that this needs, and each rank has that mesh.
#include "support/vectors/free_motion.h"

#include "support/core/groups.h"
#include "support/core/text.h"

#include <deal.II/lac/lapack_full_matrix.h>

namespace course {
namespace {

template <int dim>
class Mechanism {
  static constexpr int n_modes = dim * (dim + 1) / 2; // The translations, and then the rotations.
  using Point = dealii::Point<dim>;
  using Arrow = dealii::Tensor<1, 3>;

  struct Piece {
    std::set<unsigned> vertices;
    Point centre, inside; // `inside` is the centre of one of its cells.
    double size = 0;
    bool is_held = false;
  };

public:
  Mechanism(const dealii::Triangulation<dim> &mesh, const std::vector<Support<dim>> &supports)
      : x(mesh.get_vertices())
  {
    find_pieces(mesh);
    for (const auto &[c, ids, stretches, g] : supports) {
      for (const auto &cell : mesh.cell_iterators_on_level(0))
        for (const auto &face : cell->face_iterators())
          if (ids.count(face->boundary_id()) > 0)
            for (const unsigned v : face->vertex_indices())
              fixed[face->vertex_index(v)].insert(c);
      for (const Stretch &stretch : stretches)
        for (const unsigned v : {stretch.from, stretch.to})
          fixed[dealii::CellAccessor<dim>(&mesh, 0, int(stretch.cell)).vertex_index(v)].insert(c);
    }
  }

  void require_held()
  {
    // A piece that is held is a support for its neighbours. That leaves only true linkages.
    for (bool has_grown = true; std::exchange(has_grown, false);)
      for (std::size_t p = 0; p < pieces.size(); ++p)
        if (!pieces[p].is_held && free_motion({p}).empty()) {
          pieces[p].is_held = has_grown = true;
          for (const unsigned v : pieces[p].vertices)
            for (int c = 0; c < dim && pieces.size() > 1; ++c)
              fixed[v].insert(c);
        }

    Groups joined(pieces.size());
    std::map<unsigned, std::size_t> first_at;
    for (std::size_t p = 0; p < pieces.size(); ++p)
      if (!pieces[p].is_held)
        for (const unsigned v : pieces[p].vertices)
          joined.join(p, first_at.emplace(v, p).first->second);
    std::map<std::size_t, std::vector<std::size_t>> linkages;
    for (std::size_t p = 0; p < pieces.size(); ++p)
      if (!pieces[p].is_held)
        linkages[joined.leader(p)].push_back(p);
    for (const auto &[leader, linkage] : linkages) {
      require(
          linkage.size() <= 100,
          "more than 100 pieces of the mesh are joined only by edges or vertices, and we cannot "
          "tell whether they can move. Let them share faces.");
      if (const std::vector<double> motion = free_motion(linkage); !motion.empty())
        throw InputError(describe(linkage, motion) + ". Hold that motion with --fix.");
    }
  }

private:
  void find_pieces(const dealii::Triangulation<dim> &mesh)
  {
    Groups groups(mesh.n_cells(0));
    for (const auto &cell : mesh.cell_iterators_on_level(0))
      for (const unsigned side : cell->face_indices())
        if (!cell->at_boundary(side))
          groups.join(cell->index(), cell->neighbor_index(side));
    std::map<std::size_t, std::size_t> places;
    for (const auto &cell : mesh.cell_iterators_on_level(0)) {
      const auto [place, is_new] = places.emplace(groups.leader(cell->index()), pieces.size());
      if (is_new)
        pieces.emplace_back().inside = cell->center();
      for (const unsigned v : cell->vertex_indices())
        pieces[place->second].vertices.insert(cell->vertex_index(v));
    }
    for (Piece &piece : pieces) {
      dealii::Tensor<1, dim> sum;
      for (const unsigned v : piece.vertices)
        sum += x[v] - piece.inside;
      piece.centre = piece.inside + sum / double(piece.vertices.size());
      for (const unsigned v : piece.vertices)
        piece.size = std::max(piece.size, x[v].distance(piece.centre));
    }
  }

  static Arrow arrow(const dealii::Tensor<1, dim> &v)
  {
    return Arrow({v[0], v[1], dim == 3 ? v[dim - 1] : 0});
  }

  /// The axis of the rotation that is mode `m`.
  static Arrow axis_of(const int m)
  {
    Arrow axis;
    axis[dim == 2 ? 2 : m - dim] = 1;
    return axis;
  }

  /// Component `c` of mode `m` of `piece`, at the vertex `v`.
  double mode(const Piece &piece, const int m, const unsigned v, const int c) const
  {
    return m < dim
               ? m == c
               : dealii::cross_product_3d(axis_of(m), arrow(x[v] - piece.centre))[c] / piece.size;
  }

  /// The modes' shares in a motion that these pieces can make together, or none. Of many, it is the
  /// nearest to a single mode.
  std::vector<double> free_motion(const std::vector<std::size_t> &linkage) const
  {
    const unsigned n = linkage.size() * n_modes;
    dealii::LAPACKFullMatrix<double> squares(n);
    const auto add_equation = [&](const unsigned v, const int c,
                                  const std::vector<unsigned> &ends) {
      for (const unsigned a : ends)
        for (const unsigned b : ends)
          for (int i = 0; i < n_modes * n_modes; ++i)
            squares(a * n_modes + i / n_modes, b * n_modes + i % n_modes) +=
                (a == b ? 1 : -1) * mode(pieces[linkage[a]], i / n_modes, v, c) *
                mode(pieces[linkage[b]], i % n_modes, v, c);
    };
    std::map<unsigned, unsigned> first_at;
    for (unsigned a = 0; a < linkage.size(); ++a)
      for (const unsigned v : pieces[linkage[a]].vertices) {
        if (const auto found = fixed.find(v); found != fixed.end())
          for (const int c : found->second)
            add_equation(v, c, {a});
        if (linkage.size() > 1 && !first_at.emplace(v, a).second)
          for (int c = 0; c < dim; ++c)
            add_equation(v, c, {a, first_at[v]});
      }

    squares.compute_svd();
    std::vector<double> best;
    double best_share = 0;
    for (unsigned k = 0; k < n; ++k) {
      std::vector<double> motion(n);
      for (unsigned s = 0; s < n; ++s)
        if (squares.singular_value(s) <= 1e-13 * squares.singular_value(0))
          for (unsigned i = 0; i < n; ++i)
            motion[i] += squares.get_svd_vt()(s, k) * squares.get_svd_vt()(s, i);
      if (motion[k] > best_share + 1e-6) {
        best_share = motion[k];
        best = motion;
      }
    }
    return best;
  }

  static std::string direction(Arrow along)
  {
    along /= along.norm();
    for (int d = 0; d < dim; ++d)
      if (std::abs(along[d]) > 1 - 1e-9)
        return {"xyz"[d]};
    Point rounded;
    for (int d = 0; d < dim; ++d)
      rounded[d] = std::round(1e4 * along[d]) / 1e4 + 0;
    return coordinates(rounded, 1);
  }

  std::string describe(const std::vector<std::size_t> &linkage,
                       const std::vector<double> &motion) const
  {
    const auto subject = [&](const Piece &piece) {
      return (pieces.size() == 1 ? "the body"
                                 : "the piece around " + coordinates(piece.inside, piece.size)) +
             " can still move: it may ";
    };
    std::set<int> held;
    for (const std::size_t p : linkage)
      for (const unsigned v : pieces[p].vertices)
        if (const auto found = fixed.find(v); found != fixed.end())
          held.insert(found->second.begin(), found->second.end());
    std::string axes;
    for (int c = 0; c < dim; ++c)
      if (held.count(c) == 0)
        axes += (axes.empty() ? "" : " and ") + std::string{"xyz"[c]};
    if (!axes.empty())
      return subject(pieces[linkage[0]]) + "slide along " + axes;

    const auto is_less = [](const double a, const double b) { return std::abs(a) < std::abs(b); };
    const std::size_t moves =
        (std::max_element(motion.begin(), motion.end(), is_less) - motion.begin()) / n_modes;
    const Piece &piece = pieces[linkage[moves]];
    Arrow shift, spin;
    for (int m = 0; m < n_modes; ++m)
      if (m < dim)
        shift[m] = motion[moves * n_modes + m];
      else
        spin += axis_of(m) * motion[moves * n_modes + m];
    if (spin.norm() < 1e-6 * shift.norm())
      return subject(piece) + "slide along " + direction(shift);

    const Arrow to_axis = dealii::cross_product_3d(spin, shift) * piece.size / spin.norm_square();
    Point pivot = piece.centre;
    for (int d = 0; d < dim; ++d)
      pivot[d] = std::abs(pivot[d] + to_axis[d]) < 1e-7 * piece.size ? 0 : pivot[d] + to_axis[d];
    return subject(piece) + "turn about the " +
           (dim == 2 ? "point " : "line along " + direction(spin) + " through ") +
           coordinates(pivot, piece.size);
  }

  const std::vector<Point> &x;
  std::vector<Piece> pieces;
  std::map<unsigned, std::set<int>> fixed; // the components, at each vertex that has any
};

} // namespace

template <int dim>
void require_held(const dealii::Triangulation<dim> &mesh, const std::vector<Support<dim>> &supports)
{
  Mechanism<dim>(mesh, supports).require_held();
}

template decltype(require_held<2>) require_held<2>;
template decltype(require_held<3>) require_held<3>;

} // namespace course
