/// @file
/// The loops of the gather and the scatter. Kokkos side.
//: ## Following the indices
//:
//: Step 3 says what to do with one index, and these two loops call that for all. A CPU must test
//: each lane's index for its mark. But most batches lie inside the domain, and have no marked
//: index. For those we compile the loop a second time, with an index of a type that is never
//: negative. The compiler then drops step 3's test by itself.
#pragma once

#include "calls.h"
#include "coalescing.h"
#include "prefetch.h"
#include "runs.h"

#include "step-01-tensor/device_vector.h"

namespace course {

/// An index that is known not to be negative.
struct Unmarked {
  std::ptrdiff_t index; ///< the number itself

  KOKKOS_FORCEINLINE_FUNCTION operator std::ptrdiff_t() const
  {
    return index;
  }                                                                       ///< For use as an index.
  KOKKOS_FORCEINLINE_FUNCTION bool operator>=(int) const { return true; } ///< Against zero.
};

/// The DoF indices of one batch, whose cells have `m` DoFs a direction and live in an `Array`.
template <typename Array, int m, typename Number>
class BatchIndices {
  static constexpr int lanes = n_lanes<Number>, per_cell = power(m, Array::dim);
  static constexpr int n_items = Array::slots * per_cell / m;
  static constexpr int shortest_run = 16 / sizeof(Number);
  static constexpr bool by_lines = has_runs && m > 3 && m > shortest_run;

public:
  /// Those of `batch`, in the CellData `cells`.
  template <typename Cells>
  KOKKOS_FORCEINLINE_FUNCTION BatchIndices(const Cells &cells, const int batch)
      : indices(&cells.dof_indices[Offset(batch) * Array::n_cells * per_cell]),
        to_next(batch + 2 < cells.all_free.size() ? Array::n_cells * per_cell : 0),
        all_free(!on_gpu && uses<Trick::free_batches> && cells.all_free[batch]),
        atomic(cells.atomic), batch(batch), range(cells.read_ahead)
  {
  }

  /// The index of DoF `i` in lane `l`.
  KOKKOS_FORCEINLINE_FUNCTION int operator()(const int i, const int l) const
  {
    return indices[i * lanes + l];
  }

  /// Sets each lane of each DoF of `values` to `fetch(index)`, which reads `u`. Has no barrier.
  template <typename Fetch>
  KOKKOS_FORCEINLINE_FUNCTION void gather(const Team &team, const Number *u, const Array &values,
                                          const Fetch &fetch) const
  {
    compiled_once<m>([&team, self = *this, u, values, fetch] {
      if constexpr (by_lines)
        self.gather_lines(u, values, fetch);
      else if (self.all_free)
        self.gather_all(team, u, values, [&](const int index) { return fetch(Unmarked{index}); });
      else
        self.gather_all(team, u, values, fetch);
    });
  }

  /// Calls `add(index, value, atomic)`, which writes to `v`, for each lane of each DoF of `values`.
  template <typename Add>
  KOKKOS_FORCEINLINE_FUNCTION void scatter(const Team &team, const Number *v, const Array &values,
                                           const Add &add) const
  {
    compiled_once<m>([&team, self = *this, v, values, add] {
      if constexpr (by_lines) {
        if (self.atomic)
          self.scatter_all(team, v, values, [&](int i, Number x) { add(i, x, true); });
        else
          self.scatter_lines(v, values, add);
      } else if (self.all_free && !self.atomic)
        self.scatter_all(team, v, values, [&](int i, Number x) { add(Unmarked{i}, x, false); });
      else
        self.scatter_all(team, v, values, [&](int i, Number x) { add(i, x, self.atomic); });
    });
  }

private:
  //: A CPU foresees a walk through an array, but not where an index will send it. So while we do
  //: DoF `i`, we name an entry that the next batch will want. One lane in turn is enough, because
  //: neighbouring entries come along. With small cells it does not pay. Those indices must be at
  //: hand by then, so the gather names the ones of the batch after.

  KOKKOS_FORCEINLINE_FUNCTION void look_ahead(const Number *vector, const int i) const
  {
    if (!on_gpu && uses<Trick::look_ahead> && per_cell >= 64) {
      const int index = indices[to_next + i * lanes + int(unsigned(i) % lanes)];
      prefetch(&vector[index ^ index >> 31]); // without its mark, and without a branch
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static void read_ahead(const char *stored, const int i)
  {
    if (uses<Trick::read_ahead> && stored != nullptr)
      prefetch(stored + i * sizeof(Pack<Number>));
  }

  KOKKOS_FORCEINLINE_FUNCTION void before_gather(const Number *u, const char *stored,
                                                 const int i) const
  {
    read_ahead(stored, i);
    if (uses<Trick::look_ahead>)
      prefetch(&indices[2 * to_next + i * lanes]);
    look_ahead(u, i);
  }

  template <typename Fetch>
  KOKKOS_FORCEINLINE_FUNCTION void gather_all(const Team &team, const Number *u,
                                              const Array &values, const Fetch &fetch) const
  {
    const char *stored = range.a_dof > 0 ? range.after(batch, n_items * m, 0) : nullptr;
    share_out<n_items, m>(team, [&](const int i) {
      before_gather(u, stored, i);
      values.template entry<m>(i) = make_pack<Number>([&](int l) { return fetch((*this)(i, l)); });
    });
  }

  //: In the scatter, a GPU's thread fetches all of its indices before it adds anything. It then waits for
  //: memory once, and not once for each.

  template <typename Add>
  KOKKOS_FORCEINLINE_FUNCTION void scatter_all(const Team &team, const Number *v,
                                               const Array &values, const Add &add) const
  {
    const char *stored =
        range.a_dof > 0 ? range.after(batch, n_items * m, range.a_point - range.a_dof) : nullptr;
    promise_size(team);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n_items), [&](const int item) {
      int mine[m][lanes];
      for (int step = 0; step < m; ++step)
        for (int l = 0; l < lanes; ++l)
          mine[step][l] = (*this)(deal(item, n_items, step, m), l);

      for (int step = 0; step < m; ++step) {
        const int i = deal(item, n_items, step, m);
        look_ahead(v, i);
        read_ahead(stored, i);
        const Pack<Number> value = values.template entry<m>(i);
        for (int l = 0; l < lanes; ++l)
          add(on_gpu && uses<Trick::indices_first> ? mine[step][l] : (*this)(i, l), lane(value, l));
      }
    });
  }

  //: With [runs](#runs-of-entries), a CPU goes line by line. It cuts each line into pieces of four
  //: DoFs or two, and tests whether a piece is a run in all lanes. What is left goes lane by lane.

  /// Calls `run(Runs, i)` or `single(i)` for the DoFs of the line that starts at `first`.
  template <int step = 1, typename Run, typename Single>
  KOKKOS_FORCEINLINE_FUNCTION void along_line(const int first, const Run &run,
                                              const Single &single) const
  {
    constexpr int length = step + 4 <= m ? 4 : step + shortest_run <= m ? shortest_run : 1;
    if constexpr (step == m)
      single(first);
    else {
      if constexpr (length == 1)
        single(first + step);
      else if (Runs<Number, length>::found_in(row(first + step)))
        run(Runs<Number, length>(), first + step);
      else
        Runs<Number, length>::one_by_one(first + step, single);
      along_line<step + length>(first, run, single);
    }
  }

  template <typename Fetch>
  KOKKOS_FORCEINLINE_FUNCTION void gather_lines(const Number *u, const Array &values,
                                                const Fetch &fetch) const
  {
    const char *stored = range.a_dof > 0 ? range.after(batch, n_items * m, 0) : nullptr;
    const auto unmarked = [&](const std::ptrdiff_t index) { return fetch(Unmarked{index}); };
    for (int first = 0; first < n_items * m; first += m) {
      for (int i = first; i < first + m; ++i)
        before_gather(u, stored, i);
      Pack<Number> *line = &values.template entry<m>(first);
      const auto run = [&](auto runs, int i) { runs.gather(row(i), line + (i - first), unmarked); };
      along_line(first, run, [&](const int i) {
        if (all_free)
          line[i - first] = make_pack<Number>([&](int l) { return unmarked(row(i)[l]); });
        else
          line[i - first] = make_pack<Number>([&](int l) { return fetch(row(i)[l]); });
      });
    }
  }

  template <typename Add>
  KOKKOS_FORCEINLINE_FUNCTION void scatter_lines(const Number *v, const Array &values,
                                                 const Add &add) const
  {
    const char *stored =
        range.a_dof > 0 ? range.after(batch, n_items * m, range.a_point - range.a_dof) : nullptr;
    const auto unmarked = [&](std::ptrdiff_t index, Number x) { add(Unmarked{index}, x, false); };
    for (int first = 0; first < n_items * m; first += m) {
      for (int i = first; i < first + m; ++i) {
        look_ahead(v, i);
        read_ahead(stored, i);
      }
      const Pack<Number> *line = &values.template entry<m>(first);
      const auto run = [&](auto runs, int i) {
        runs.scatter(row(i), line + (i - first), unmarked);
      };
      along_line(first, run, [&](const int i) {
        const Pack<Number> value = line[i - first];
        if (all_free)
          for (int l = 0; l < lanes; ++l)
            unmarked(row(i)[l], lane(value, l));
        else
          for (int l = 0; l < lanes; ++l)
            add(row(i)[l], lane(value, l), false);
      });
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION const int *row(const int i) const { return &indices[i * lanes]; }

  const int *indices;
  int to_next; // the distance to the next batch's, or zero near the end
  bool all_free, atomic;
  int batch;
  const StoredRange &range;
};

} // namespace course
