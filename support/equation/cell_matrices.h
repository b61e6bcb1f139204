/// @file
/// An equation's cell matrices, for a degree that is chosen at run time. Kokkos side.
#pragma once

#include "step-05-helmholtz/kernels.h"
#include "support/core/dispatch.h"
#include "support/tuning/shortcuts.h"

namespace course {

/// Whether to look for a Shortcut. An equation can spare itself the time that they take to compile.
template <typename Equation>
inline constexpr bool tries_shortcut = true;

/// What `Equation` stores on a mesh, in the shortest form that it allows. The mesh's degree
/// is at most `highest`.
template <typename Equation, int dim, typename Number, int highest>
class CellMatrices {
public:
  /// Stores what `equation` needs on the cells of `matrix_free`.
  template <typename Storer>
  CellMatrices(const MatrixFree<dim, Number> &matrix_free, const Storer &equation)
      : matrix_free(matrix_free)
  {
    if constexpr (tries_shortcut<Equation>)
      shortcut = find_shortcut(matrix_free, equation);
    if (!shortcut)
      stored.emplace(matrix_free, equation);
  }

  /// Calls `f(cell_matrix)`, with a CellMatrix or a ShortcutMatrix of the mesh's degree.
  template <typename F>
  void visit(const F &f) const
  {
    with_degree<1, highest>(matrix_free.degree(), [&](const auto p) {
      constexpr int degree = decltype(p)::value;
      if constexpr (tries_shortcut<Equation>)
        if (shortcut)
          return f(ShortcutMatrix<dim, degree, Number>(matrix_free, *shortcut));
      f(CellMatrix<Equation, dim, degree, Number>{*stored});
    });
  }

  /// Keeps off the shortest way, which rectangular cells allow. Its rounding leaks a little of a
  /// constant u. In a good conductor that floats in a poor one, the leak outweighs the true flux.
  void allow_for_contrast()
  {
    if (shortcut)
      shortcut->rectangular = false;
  }

private:
  MatrixFree<dim, Number> matrix_free;
  std::optional<Shortcut<dim, Number>> shortcut;
  std::optional<StoredData<Equation, Number>> stored;
};

} // namespace course
