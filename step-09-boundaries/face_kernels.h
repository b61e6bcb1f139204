/// @file
/// The product and the diagonal of an equation with a term on faces. Kokkos side.
//: ## The face matrix
//:
//: Step 5 built its product and its diagonal around one class, `CellMatrix`. Here is its twin for
//: faces. Put the two side by side: only the gradients are gone.
#pragma once

#include "fe_face_evaluation.h"

#include "step-05-helmholtz/kernels_of.h"

namespace course {

/// Multiplies by the face matrices of `Term`.
template <typename Term, int dim, int degree, typename Number>
struct FaceMatrix {
  using Evaluation = FEFaceEvaluation<dim, degree, Number>; ///< fixes all sizes

  StoredData<Term, Number> stored; ///< for all points

  /// Replaces the DoF values of `phi` by their product with the face matrix.
  KOKKOS_FORCEINLINE_FUNCTION void apply(const typename Evaluation::Batch &,
                                         const Evaluation &phi) const
  {
    phi.evaluate(Evaluate::values);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      phi.submit_reference_value(Term::apply(stored(q), phi.get_value(q)), q);
    });
    phi.integrate(Evaluate::values);
  }
};

//: Step 5's `ProductKernel` and `DiagonalKernel` take any such class, so we write no kernel. Each
//: loop over the cells is followed by one over the faces, which adds to the same vector. Behind the
//: interface `Kernels`, the two are one operator. MPI, the smoother and the coarse solver get their
//: Robin terms without knowing of them.

/// The Kernels of `Equation` in the cells, plus `Term` on some faces. For degrees up to `highest`.
template <typename Equation, typename Term, int dim, typename Number, int highest>
struct KernelsWithFaces : KernelsOf<Equation, dim, Number, highest> {
  using InCells = KernelsOf<Equation, dim, Number, highest>; ///< step 5's
  using Vector = SolverVector<Number>;                       ///< what they act on

  /// Calls the two `store` functions at all points.
  KernelsWithFaces(const MatrixFree<dim, Number> &cells, const Equation &equation,
                   const FaceList<dim> &list, const Term &term)
      : InCells(cells, equation), faces(list),
        stored(faces.flat, AtFacePoints<Term>{term, faces.points})
  {
  }

  void add_product(Vector &dst, const Vector &src, const int part,
                   const bool reads_fixed) const override
  {
    InCells::add_product(dst, src, part, reads_fixed);
    visit([&](auto face_matrix) {
      const ProductKernel<decltype(face_matrix)> kernel{face_matrix, reads_fixed};
      faces.loop(kernel, dst.device(), src.device(), part);
    });
  }

  void add_diagonal(Vector &dst) const override
  {
    InCells::add_diagonal(dst);
    visit([&](auto face_matrix) {
      const DiagonalKernel<decltype(face_matrix)> kernel{face_matrix};
      faces.loop(kernel, dst.device(), DeviceVector<Number>(faces.flat.n_dofs()));
    });
  }

  /// Calls `f` with the FaceMatrix of the mesh's degree, if there are any faces.
  template <typename F>
  void visit(const F &f) const
  {
    if (faces.points.size() > 0)
      with_degree<1, highest>(faces.flat.degree(), [&](const auto p) {
        f(FaceMatrix<Term, dim, decltype(p)::value, Number>{stored});
      });
  }

  BoundaryFaces<dim, Number> faces; ///< those that have the term
  StoredData<Term, Number> stored;  ///< what it has stored there
};

//: Given heat, $\int g v \, dS$, belongs to the right-hand side. This operation shows the class as you
//: will use it in the exercises: submit, integrate, scatter.

/// Adds the integrals of g times each shape function over the faces to `dst`.
template <int dim, int degree>
struct FaceLoad {
  using Evaluation = FEFaceEvaluation<dim, degree>; ///< fixes all sizes
  using Vector = DeviceVector<double>;              ///< of the result

  PointData<double> g; ///< at all points

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    Evaluation phi(batch);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) { phi.submit_value(g(q), q); });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course
