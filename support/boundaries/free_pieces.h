/// @file
/// The pieces of a mesh on which a constant could be added to the solution. deal.II side.
#pragma once

#include "step-06-mpi/distributed_system.h"
#include "support/boundaries/heat_data.h"

namespace course {

/// The connected pieces that nothing holds. On each we want the solution with the mean zero. All
/// ranks must make the same calls.
template <int dim>
class FreePieces {
public:
  using Vector = DistributedVector<double>; ///< of the solver

  /// `held` says for each cell of this rank whether it has a fixed face, or a term in u itself.
  /// Throws an InputError if there are more than 100 free pieces.
  FreePieces(const DistributedSystem<dim> &A, const std::vector<bool> &held);

  /// Whether there are none.
  bool empty() const { return pieces.empty(); }
  /// Whether that cell of this rank lies in one.
  bool contains(std::size_t cell) const { return piece_of_cell[cell] >= 0; }

  /// How many there are.
  int size() const { return int(pieces.size()); }
  /// Which of them has that cell of this rank, or -1.
  int piece_of(std::size_t cell) const { return piece_of_cell[cell]; }
  /// Where piece `p` is, for a message.
  const std::string &place(int p) const { return pieces[p].place; }

  /// A sentence for the user on each.
  std::vector<std::string> remarks() const;

  /// Throws an InputError unless the heat that enters each piece adds up to zero, but for the errors
  /// of the quadrature and of the mapping. `load` is that of `data`.
  void require_balance(const Vector &load, const HeatData<dim> &data) const;

  /// Takes from `residual` the even source that makes it add up to zero on each piece. Returns
  /// how much that was in all.
  double balance(Vector &residual) const;
  /// Takes from `u` its mean on each piece.
  void centre(Vector &u) const;

private:
  struct Piece {
    Vector ones;    // 1 at its DoFs
    Vector weights; // their shares of its volume
    std::string place;
  };

  const Space<dim> &space;
  std::vector<int> piece_of_cell; // -1 if it is held
  std::vector<Piece> pieces;
};

} // namespace course
