/// @file
/// Every difference between the versions of deal.II that the course supports.
#pragma once

#include <deal.II/base/config.h>
#include <deal.II/base/index_set.h>
#include <deal.II/base/mpi.h>
#include <deal.II/lac/vector_operation.h>

namespace course {

/// The communicator of a triangulation or a DoFHandler: MPI_COMM_SELF unless it is distributed.
template <typename Mesh>
MPI_Comm communicator(const Mesh &mesh)
{
#if DEAL_II_VERSION_GTE(9, 7, 0)
  return mesh.get_mpi_communicator();
#else
  return mesh.get_communicator();
#endif
}

/// The size of a communicator. deal.II 9.4 asks MPI even if that has not been started.
inline int n_ranks(const MPI_Comm ranks)
{
  return ranks == MPI_COMM_SELF ? 1 : int(dealii::Utilities::MPI::n_mpi_processes(ranks));
}

/// Empties `constraints`, and tells them which of the DoFs of `dof_handler` this process knows.
template <typename Constraints, typename DoFHandler>
void reinit_constraints(Constraints &constraints, [[maybe_unused]] const DoFHandler &dof_handler,
                        const dealii::IndexSet &locally_relevant)
{
  constraints.clear();
#if DEAL_II_VERSION_GTE(9, 6, 0)
  constraints.reinit(dof_handler.locally_owned_dofs(), locally_relevant);
#else
  constraints.reinit(locally_relevant);
#endif
}

#if DEAL_II_VERSION_GTE(9, 6, 0)

/// Runs MPI and p4est while it lives, with one thread of deal.II's a rank. `MPI_InitFinalize` would
/// start deal.II's Kokkos too, and hand it that limit.
struct MpiSession : dealii::InitFinalize {
  /// Takes the arguments of `main`.
  MpiSession(int &argc, char **&argv)
      : InitFinalize(argc, argv, dealii::InitializeLibrary::MPI | dealii::InitializeLibrary::P4EST,
                     1)
  {
  }
};

#else

/// Runs MPI and p4est while it lives, with one thread of deal.II's a rank.
struct MpiSession : dealii::Utilities::MPI::MPI_InitFinalize {
  /// Takes the arguments of `main`.
  MpiSession(int &argc, char **&argv) : MPI_InitFinalize(argc, argv, 1) {}
};

#endif

/// A `Vector` in the form that `dealii::SolverCG` and `dealii::SolverFGMRES` accept.
///
/// From 9.6 on, a deal.II that is built as C++20 asks of a solver's vector all that any of its
/// solvers might use. This class passes on what those two use, and only declares the rest.
template <typename Vector>
class CgVector {
public:
  using value_type = typename Vector::value_type; ///< the type of an entry
  using real_type = value_type;                   ///< the type of a norm
  using size_type = std::size_t;                  ///< the type of an index

  /// A new, empty vector.
  CgVector() = default;
  /// Stands for `other`, which must outlive it.
  explicit CgVector(Vector &other) : vector(other) {}
  /// The same, for reading only.
  static const CgVector of(const Vector &other) { return CgVector(const_cast<Vector &>(other)); }

  operator Vector &() { return vector; }             ///< For an operator's `vmult`.
  operator const Vector &() const { return vector; } ///< For an operator's `vmult`.

  void reinit(const CgVector &v, bool = false) { vector.reinit(v.vector); }
  void swap(CgVector &v) { vector.swap(v.vector); }
  void operator=(const value_type a) { vector = a; }
  void operator=(const CgVector &v) { vector.equ(1, v.vector); }
  void equ(const value_type a, const CgVector &v) { vector.equ(a, v.vector); }
  void add(const value_type a, const CgVector &v) { vector.add(a, v.vector); }
  void sadd(const value_type s, const value_type a, const CgVector &v)
  {
    vector.sadd(s, a, v.vector);
  }
  void operator*=(const value_type a) { vector.equ(a, vector); }
  void operator/=(const value_type a) { vector.equ(1 / a, vector); }
  double operator*(const CgVector &v) const { return vector * v.vector; }
  double l2_norm() const { return vector.l2_norm(); }
  bool all_zero() const { return vector.all_zero(); }
  double add_and_dot(const value_type a, const CgVector &v, const CgVector &w)
  {
    return vector.add_and_dot(a, v.vector, w.vector);
  }

  /// For the statistics of deal.II's pool of vectors. It leaves out the entries.
  std::size_t memory_consumption() const { return sizeof(*this); }

  /// @cond
  CgVector(const CgVector &) = delete;
  void operator+=(const CgVector &);
  void operator-=(const CgVector &);
  void scale(const CgVector &);
  void add(value_type);
  void add(value_type, const CgVector &, value_type, const CgVector &);
  void compress(dealii::VectorOperation::values);
  value_type mean_value() const;
  real_type l1_norm() const;
  real_type linfty_norm() const;
  size_type size() const;
  MPI_Comm get_mpi_communicator() const;
  /// @endcond

private:
  Vector own;
  Vector &vector = own;
};

/// The options for a `SolverFGMRES` that starts afresh after `basis_size` iterations.
///
/// From 9.6 on, its own choice of Gram-Schmidt loses half the digits if the basis comes to span a
/// small system's whole space. The modified one keeps them.
template <typename Solver>
typename Solver::AdditionalData fgmres_options(const unsigned basis_size)
{
  typename Solver::AdditionalData options(basis_size);
#if DEAL_II_VERSION_GTE(9, 6, 0)
  using Strategy = decltype(options.orthogonalization_strategy);
  options.orthogonalization_strategy = Strategy::modified_gram_schmidt;
#endif
  return options;
}

#if DEAL_II_VERSION_GTE(9, 7, 0)

/// Has the team of a `Portable::FEEvaluation` call `f(q)` for each quadrature point, and then wait.
template <typename Evaluation, typename F>
DEAL_II_HOST_DEVICE void for_each_quad_point(Evaluation &phi, const F &f)
{
#if DEAL_II_VERSION_GTE(9, 8, 0)
  phi.get_matrix_free_data()->for_each_quad_point(f);
#else
  phi.apply_for_each_quad_point([&](Evaluation *, const int q) { f(q); });
#endif
}

/// The number of point `q` of `cell` among all those of a `Portable::MatrixFree`.
template <unsigned n_q_points, typename Data>
DEAL_II_HOST_DEVICE unsigned local_q_point_id(const Data *data, const unsigned cell,
                                              const unsigned q)
{
#if DEAL_II_VERSION_GTE(9, 8, 0)
  return data->local_q_point_id(cell, q);
#else
  return data->local_q_point_id(cell, n_q_points, q);
#endif
}

#endif

} // namespace course
