/// @file
/// The values of a team's cells, in its scratch memory. Kokkos side.
//: ## Teams and their scratch
//:
//: In step 1 each thread worked alone. Now several must share a cell's values, so we launch
//: *teams*. A `TeamPolicy` says how many teams there are, how many threads each has, and how much
//: scratch. Kokkos then calls our kernel once for every thread of every team, and hands it a
//: `Team`, through which it learns where it stands and reaches its team mates.
#pragma once

#include "machine.h"

#include "support/errors.h"
#include "support/tuning/banks.h"
#include "support/tuning/coalescing.h"

namespace course {

//: Threads count their work with one integer, and a cell's entries have three indices and a slot.
//: `Box` translates, with $x$ running fastest. We call that order *lexicographic*. In 2D and 1D the
//: missing axes have the length 1, so one code serves all dimensions.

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

//: A *scratch view* is a view that allocates nothing: it claims a piece of the team's scratch. All
//: threads of a team that construct it get the same piece. Its entries start out as whatever the
//: last team left there, and they are gone when the team ends.

/// `n` values a direction for each of a team's cells. Copies share their entries.
template <int dim_, int n_, typename Number>
class CellArray {
  using Layout = ScratchLayout<dim_, n_>;
  using View = Kokkos::View<Pack<Number> *, Scratch, Kokkos::MemoryUnmanaged>;

public:
  using Value = Pack<Number>;                             ///< an entry
  static constexpr int dim = dim_;                        ///< the number of axes
  static constexpr int n = n_;                            ///< the room along each
  static constexpr int slots = slots_per_team(dim, n);    ///< packs of cells side by side
  static constexpr int n_cells = slots * n_lanes<Number>; ///< the cells of a team: a batch

  /// No entries yet.
  CellArray() = default;

  /// Claims room in `scratch`.
  KOKKOS_FORCEINLINE_FUNCTION explicit CellArray(const Scratch &scratch)
      : data(View(scratch, Layout::size).data())
  {
  }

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

  //: Scratch must be asked for at the launch. A GPU has little of it: about 40 kB for a team.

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

  //: A `parallel_for` over a `TeamThreadRange` shares a loop out among the threads of one team. All
  //: of them must call it. It has no barrier at its end: a thread that has done its share walks on.
  //: The lambda may capture by reference here, because it never leaves the device.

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
