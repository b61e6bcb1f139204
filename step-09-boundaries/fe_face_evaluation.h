/// @file
/// A finite element function on one batch of boundary faces, and the loop over them. Kokkos side.
//: ## FEFaceEvaluation
//:
//: A face is a flat cell, so step 3 has written most of this class for us. It gathers, sweeps and
//: scatters as an `FEEvaluation` with one dimension less. What is new is where the face lies, and
//: which way it looks.
#pragma once

#include "face_list.h"

#include "step-04-hanging-nodes/hanging_nodes.h"

namespace course {

/// Where the points of all faces lie.
template <int dim, typename Number>
struct FaceGeometry {
  PointData<Number, dim> positions; ///< x
  PointData<Number, dim> normals;   ///< out of the domain
  PointData<Number> JxW;            ///< the area that each stands for
};

/// The constraint policy of a face with `axes` of its own. A line has no edge that could hang.
template <int axes, int degree, typename Number>
using HangingEdges = std::conditional_t<axes == 2, HangingNodes<axes, degree, Number>,
                                        NoConstraints<axes, degree, Number>>;

//: We inherit in private, and pass on only what makes sense here. The gradient does not: the flat
//: cell knows the derivatives along the face, and nothing of the one across it. A `Batch` of faces is
//: the flat cells' batch, and the geometry.

/// Evaluates and integrates the values of a scalar function on boundary faces of `dim`-D cells.
template <int dim, int degree, typename Number = double>
class FEFaceEvaluation : FEEvaluation<dim - 1, degree, degree + 1, Number, HangingEdges> {
public:
  using Flat = FEEvaluation<dim - 1, degree, degree + 1, Number, HangingEdges>; ///< does the work
  using Value = Pack<Number>;          ///< a value at one point of a pack of faces
  using Vector = DeviceVector<Number>; ///< a global vector

  /// What the loop over the faces hands to an operation.
  struct Batch : Flat::Batch {
    const FaceGeometry<dim, Number> &geometry; ///< of all faces
  };

  /// Claims room in the batch's scratch.
  KOKKOS_FORCEINLINE_FUNCTION explicit FEFaceEvaluation(const Batch &batch)
      : Flat(batch), geometry(batch.geometry)
  {
  }

  using Flat::apply_for_each_quad_point, Flat::get_value, Flat::submit_reference_value;
  using Flat::evaluate, Flat::integrate;
  using Flat::read_dof_values, Flat::read_dof_values_plain, Flat::distribute_local_to_global;
  //> What the diagonal needs
  using Flat::apply_for_each_dof, Flat::submit_dof_value, Flat::distribute_one_dof;
  using Flat::dofs_per_cell, Flat::resolve_constraints;
  //<

  /// Submits the factor of the test function at `q`. Once for each point.
  KOKKOS_FORCEINLINE_FUNCTION void submit_value(const Value &value, const QuadPoint &q) const
  {
    submit_reference_value(value * JxW(q), q);
  }

  /// The area that `q` stands for.
  KOKKOS_FORCEINLINE_FUNCTION Value JxW(const QuadPoint &q) const { return geometry.JxW(q); }

  /// The position of `q`.
  KOKKOS_FORCEINLINE_FUNCTION Tensor<1, dim, Value> quadrature_point(const QuadPoint &q) const
  {
    return look_up(geometry.positions, q);
  }

  /// The unit vector at `q` that points out of the domain.
  KOKKOS_FORCEINLINE_FUNCTION Tensor<1, dim, Value> normal_vector(const QuadPoint &q) const
  {
    return look_up(geometry.normals, q);
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION static Tensor<1, dim, Value>
  look_up(const PointData<Number, dim> &vectors, const QuadPoint &q)
  {
    Tensor<1, dim, Value> vector;
    for (int d = 0; d < dim; ++d)
      vector[d] = vectors(q, d);
    return vector;
  }

  const FaceGeometry<dim, Number> &geometry;
};

//: ## The loop over the boundary
//:
//: The loop is step 3's too. Faces that share an edge add to the same DoFs, just as cells do, and the
//: cell loop already knows when that needs atomics or colours. We only slip the geometry into each
//: batch on its way to the user's operation.

/// Makes an operation on faces one on flat cells.
template <typename Operation, int dim, typename Number>
struct OnFlatCells {
  using Evaluation = typename Operation::Evaluation::Flat;               ///< fixes all sizes
  using Vector = DeviceVector<Number>;                                   ///< what it acts on
  static constexpr const char *label = "boundary faces";                 ///< for profilers
  static constexpr int n_evaluations = course::n_evaluations<Operation>; ///< for the scratch

  Operation operation;                ///< the user's
  FaceGeometry<dim, Number> geometry; ///< of all faces

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    operation({batch, geometry}, dst, src);
  }
};

//: Stored numbers must lie in the loop's order, in packs. `evaluate_coefficients` of the flat cells
//: sees to that, and `AtFacePoints` swaps each of their points for our `FacePoint` of the same number.

//> `AtFacePoints`, and three functions of a `FacePoint`
/// Makes a function of a FacePoint, or an equation that stores for one, fit for the flat cells.
template <typename F>
struct AtFacePoints {
  F f;                            ///< the user's
  DeviceVector<FacePoint> points; ///< of all faces

  /// `f` at `point`.
  template <int dim>
  KOKKOS_FUNCTION auto operator()(const MappedPoint<dim> &point) const
  {
    return f(points[point.index]);
  }

  /// What `f` stores there.
  template <int dim>
  KOKKOS_FUNCTION auto store(const MappedPoint<dim> &point) const
  {
    return f.store(points[point.index]);
  }
};

/// The position of a FacePoint, or else its normal.
template <int dim, bool position>
struct VectorOfFacePoint {
  /// That of `point`.
  KOKKOS_FUNCTION Tensor<1, dim> operator()(const FacePoint &point) const
  {
    Tensor<1, dim> vector;
    for (int d = 0; d < dim; ++d)
      vector[d] = position ? point.x[d] : point.normal[d];
    return vector;
  }
};

/// The area that a FacePoint stands for.
struct AreaOfFacePoint {
  /// That of `point`.
  KOKKOS_FUNCTION double operator()(const FacePoint &point) const { return point.JxW; }
};
//<

/// A FaceList on the device, and the loop over it. Copies share their data.
template <int dim, typename Number = double>
struct BoundaryFaces {
  using Vector = DeviceVector<Number>; ///< what the operations act on

  /// Takes `list` to the device.
  explicit BoundaryFaces(const FaceList<dim> &list, const Scatter scatter = Scatter::automatic)
      : points(list.points)
  {
    flat.reinit(list.flat, {scatter, /* store_geometry: */ false});
    geometry = {evaluate_coefficients<dim>(VectorOfFacePoint<dim, true>()),
                evaluate_coefficients<dim>(VectorOfFacePoint<dim, false>()),
                evaluate_coefficients(AreaOfFacePoint())};
  }

  /// Calls `operation(batch, dst, src)` for each batch of faces in `part`. The operation names its
  /// FEFaceEvaluation as `Evaluation`, and how many it constructs as `n_evaluations` if that is
  /// not one. It adds to `dst`.
  template <typename Operation>
  void loop(const Operation &operation, const Vector &dst, const Vector &src,
            const int part = MatrixFree<dim>::all_parts) const
  {
    flat.cell_loop(OnFlatCells<Operation, dim, Number>{operation, geometry}, dst, src, part);
  }

  /// Stores `f(FacePoint)` for each point: a double or, if `n` > 1, a Tensor of `n` doubles.
  template <int n = 1, typename F>
  PointData<Number, n> evaluate_coefficients(const F &f) const
  {
    return flat.template evaluate_coefficients<n>(AtFacePoints<F>{f, points});
  }

  DeviceVector<FacePoint> points;     ///< in the order of the list
  MatrixFree<dim - 1, Number> flat;   ///< the faces, as cells
  FaceGeometry<dim, Number> geometry; ///< in the order of the loop
};

} // namespace course
