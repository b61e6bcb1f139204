/// @file
/// The values of a team's cells, in its scratch memory. Kokkos side.
//: ## A batch in scratch
//:
//: In `values_by_team` the array `t` held one 2D cell. A `CellArray` is that array for a whole
//: batch, in any dimension. Each slot has $n^d$ entries, and each entry is a pack.
//:
//: Four names in this file change only the speed, and [step 8](../step-08-performance/README.md)
//: opens them. `slots_per_team` chooses the number of slots, and `ScratchLayout` says at which
//: address each entry lies. `TunedPolicy<n>` is a `TeamPolicy` for lines of `n` entries, and
//: `share_out` is a loop that a team's threads share.
#pragma once

#include "machine.h"

#include "support/errors.h"

//> The headers of those four names
#include "support/tuning/banks.h"
#include "support/tuning/coalescing.h"
//<

namespace course {

//: Threads count their work with one integer, but an entry has a slot and three indices: a
//: `Position`. We count with $x$ running fastest, then $y$, then $z$, and call that order
//: *lexicographic*. The slots follow one another. So with 3 by 3 entries a slot, number 14 is
//: $9 + 3 \cdot 1 + 2$: in slot 1, at $y = 1$ and $x = 2$.
//:
//: `Box<dim, nx, ny, nz>` translates both ways for a block of that shape, and its `size` is the
//: number of entries in a slot. `Box<dim, m>` is `m` long on every axis. In 2D and 1D the missing
//: axes have the length 1, so one code serves all dimensions.
//:
//: The entries of a line lie at a fixed distance from each other in memory, its stride. `Strided`
//: lets us index them like an array, whatever the axis.

//> Position, Box and Strided: the index arithmetic
/// An entry of a CellArray.
struct Position {
  int slot;     ///< which of the team's cells
  int index[3]; ///< along x, y and z

  /// The entry at `i` along `axis`, on the same line as this one.
  KOKKOS_FORCEINLINE_FUNCTION Position along(const int axis, const int i) const
  {
    Position moved = *this;
    moved.index[axis] = i;
    return moved;
  }
};

/// A block of `nx` x `ny` x `nz` entries in each slot, of which `dim` axes count.
template <int dim, int nx, int ny = nx, int nz = nx>
struct Box {
  static constexpr unsigned x = nx;                ///< the length along x
  static constexpr unsigned y = dim > 1 ? ny : 1U; ///< the length along y
  static constexpr unsigned z = dim > 2 ? nz : 1U; ///< the length along z
  static constexpr int size = x * y * z;           ///< entries in one slot

  /// Entry number `i`, counted through all slots.
  KOKKOS_FORCEINLINE_FUNCTION static Position position(const unsigned i)
  {
    return {int(i / size), {int(i % x), int(i / x % y), int(i / (x * y) % z)}};
  }

  /// The number of the entry at `p`.
  KOKKOS_FORCEINLINE_FUNCTION static int number(const Position &p)
  {
    return p.slot * size + p.index[0] + int(x) * (p.index[1] + int(y) * p.index[2]);
  }
};

/// Entries at a fixed distance from each other: a line of a cell.
template <typename Value, int stride>
struct Strided {
  Value *first; ///< entry 0
  /// Entry `j`.
  KOKKOS_FORCEINLINE_FUNCTION Value &operator[](const int j) const { return first[j * stride]; }
};
//<

//: The array itself is a pointer into scratch. Its constructor claims the room with a scratch view,
//: as we did for `t`, and keeps the address. `Layout::size` is the number of packs that all slots
//: need.

/// `n` values a direction for each of a team's cells. Copies share their entries.
template <int dim_, int n_, typename Number, int slots_ = slots_per_team(dim_, n_)>
class CellArray {
  using Layout = ScratchLayout<dim_, n_, slots_>;
  using View = Kokkos::View<Pack<Number> *, Scratch, Kokkos::MemoryUnmanaged>;

public:
  using Value = Pack<Number>;                             ///< an entry
  static constexpr int dim = dim_;                        ///< the number of axes
  static constexpr int n = n_;                            ///< the room along each
  static constexpr int slots = slots_;                    ///< packs of cells side by side
  static constexpr int n_cells = slots * n_lanes<Number>; ///< the cells of a team: a batch

  /// No entries yet.
  CellArray() = default;

  /// Claims room in `scratch`.
  KOKKOS_FORCEINLINE_FUNCTION explicit CellArray(const Scratch &scratch)
      : data(View(scratch, Layout::size).data())
  {
  }

  //: There are three ways in: to an entry by its position, to an entry by its number, and to a
  //: whole line. Each asks `Layout` how far from `data` that entry or line starts. In this class
  //: `n` is the room along an axis, and `m` is how much of it is in use: an array with room for 3
  //: points a direction may hold only 2 nodes. The number of an entry depends on `m`.
  //:
  //: A line is known by its first entry. The first entries of all lines along one axis form a box
  //: that is one entry thick, `Starts`. The word `template` before a member's name only tells C++
  //: that the next `<` opens a list of arguments.

  /// The entry at `p`.
  KOKKOS_FORCEINLINE_FUNCTION Value &operator()(const Position &p) const
  {
    return data[Layout::of(p)];
  }

  /// Entry number `i`, if each cell uses `m` entries a direction.
  template <int m>
  KOKKOS_FORCEINLINE_FUNCTION Value &entry(const int i) const
  {
    return data[Layout::template in_box<Box<dim, m>>(i)];
  }

  /// Line number `i` of those along `axis`, which start at the entries of the Box `Starts`.
  template <int axis, typename Starts>
  KOKKOS_FORCEINLINE_FUNCTION auto line(const int i) const
  {
    constexpr int stride = Layout::template stride<axis>;
    return Strided<Value, stride>{data + Layout::template line_start<axis, Starts>(i)};
  }

  //: The policy is that of `values_by_team`, for many teams. A slot has $n^{d-1}$ lines, which
  //: gives the number of threads. A GPU has little scratch, about 40 kB for a team, so we check
  //: that the arrays fit.

  /// The launch of `n_teams` teams, each with room for `n_arrays` arrays like this one.
  static TunedPolicy<n> policy(const int n_teams, const int n_arrays)
  {
    const std::size_t bytes = n_arrays * View::shmem_size(Layout::size);
    TunedPolicy<n> teams(n_teams, threads_per_team(slots * power(n, dim - 1)));
    const std::size_t limit = teams.scratch_size_max(scratch_level);
    if (bytes > limit)
      throw InputError("a team needs " + std::to_string(bytes) + " bytes of scratch, and has " +
                       std::to_string(limit) + ". Use a lower degree or fewer points.");
    return teams.set_scratch_size(scratch_level, Kokkos::PerTeam(bytes));
  }

  //: To fill an array or to empty it, a team needs a loop over all entries. As with a
  //: `TeamThreadRange`, every thread must call it, and it has no barrier at its end. We give
  //: `share_out` the number of lines in the batch and their length, and it counts through their
  //: entries.

  /// Shares out the calls `f(i)` for all entries `i`, if each cell uses `m` a direction.
  template <int m, typename F>
  KOKKOS_FORCEINLINE_FUNCTION static void for_each_entry(const Team &team, const F &f)
  {
    share_out<slots * power(m, dim - 1), m>(team, f);
  }

private:
  Value *data = nullptr;
};

} // namespace course
