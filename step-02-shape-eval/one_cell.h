/// @file
/// The sweeps of one 2D cell: as plain loops, and for a team. Kokkos side.
//: ## Three loops
//:
//: Here are the two sums that take a 2D cell from its nodes to its points:
//: $$t_{qj} = \sum_i S_{qi} u_{ij}, \qquad v_{qr} = \sum_j S_{rj} t_{qj}.$$
//: Each is a sweep, and a sweep is three loops. The outer one picks a line. The two inside it
//: multiply that line by $S$. This is ordinary C++, and it runs on the host.
#pragma once

#include <Kokkos_Core.hpp>

namespace course::step02 {

/// From the values `u` at a cell's nodes to the values `v` at its points.
template <int n>
void values_by_loops(const double (&S)[n][n], const double (&u)[n][n], double (&v)[n][n])
{
  double t[n][n];

  for (int j = 0; j < n; ++j) // each line along x
    for (int q = 0; q < n; ++q) {
      t[q][j] = 0;
      for (int i = 0; i < n; ++i)
        t[q][j] += S[q][i] * u[i][j];
    }

  for (int q = 0; q < n; ++q) // each line along y
    for (int r = 0; r < n; ++r) {
      v[q][r] = 0;
      for (int j = 0; j < n; ++j)
        v[q][r] += S[r][j] * t[q][j];
    }
}

//: That is the whole algorithm. The rest of this step makes many threads run it, on many cells.
//:
//: ## Threads that work together
//:
//: Who should do the sweeps on a GPU? One thread for a whole 3D cell would need room for $4 n^3$
//: numbers: 500 at degree 4. A GPU thread has registers for little more than a hundred doubles. One
//: kernel for each sweep would send the cell through the device's memory six times, and bytes are
//: what we pay for.
//:
//: A GPU offers something in between. It is built of about a hundred small processors, each with a
//: little fast memory on the chip. Three ideas let us use it:
//:
//: - A *team* is a group of threads that run on one of those processors at the same time.
//: - *Scratch* is a piece of that fast memory. All threads of a team see it, and nobody else does.
//: - A *barrier* is a line of code that no thread passes until all of its team have reached it.
//:
//: | memory | who sees it | room for | we keep there |
//: |---|---|---|---|
//: | registers | one thread | a hundred numbers | a line |
//: | scratch | one team | thousands | a few cells |
//: | device memory | all threads | billions | the vectors and the mesh |
//:
//: So a cell gets a team. No line of a sweep needs another, so each thread takes one line. Between
//: two sweeps the values stay in scratch. If you have read about CUDA: it calls a team a *block*,
//: scratch *shared memory*, and the barrier `__syncthreads`.
//:
//: ![Four threads own the rows of a cell, wait, and then own its columns](figures/barrier.svg)
//:
//: *A cell of 4 by 4 entries in scratch, with the number of the thread that owns each. A column
//: needs the work of all four threads, and they do not keep in step by themselves.*
//:
//: Try the cell that we did by hand, with two threads and no barrier. Thread 0 turns the lower line
//: into $(4, 12)$, and hurries on to the left column. Thread 1 is late, and has not yet written 44
//: above the 4. If that entry happens to hold 0, thread 0 reads $(4, 0)$ and gets 3 where 14 is
//: right. Nothing crashes, and the next run may be correct.
//:
//: The rule is this. **If two threads touch the same entry, and one of them writes, a barrier must
//: lie between them.** That holds in both orders: do not read before the other has written, and do
//: not overwrite before the other has read.
//:
//: ## The same loops for a team
//:
//: Kokkos has long names for these things, so we give them short ones. A view with two stars has
//: two indices. A *scratch view* allocates nothing, which Kokkos calls unmanaged: it claims a piece
//: of the team's scratch. All threads of a team that construct it get the same piece. Its entries
//: start out as whatever the last team left there, and they are gone when the team ends.

/// A thread's handle on its team.
using Team = Kokkos::TeamPolicy<>::member_type;
/// A team's scratch memory.
using Scratch = Kokkos::DefaultExecutionSpace::scratch_memory_space;
/// A square array in the device's memory.
using Square = Kokkos::View<double **>;
/// A square array in scratch.
using ScratchSquare = Kokkos::View<double **, Scratch, Kokkos::MemoryUnmanaged>;

//: A *policy* is the shape of a launch. Ours asks for one team, and leaves its number of threads to
//: Kokkos: `AUTO`. It also asks for the bytes of scratch that `t` needs, which `shmem_size` counts.
//: The 0, there and in `team_scratch(0)`, picks the fast one of Kokkos's two levels of scratch.
//:
//: **Every thread of the team runs the whole lambda.** Where it meets a `parallel_for` over a
//: `TeamThreadRange`, it does only its share of that loop, and walks on without waiting for the
//: others. Hence the barrier. The inner lambdas may capture by reference, because they never leave
//: the device.
//:
//: Compare with `values_by_loops`. The outer loops are shared out, `t` lies in scratch, and a
//: barrier parts the sweeps. The two inner loops are as they were.

/// The same as values_by_loops(), by one team of threads on the device.
inline void values_by_team(const Square &S, const Square &u, const Square &v)
{
  const int n = S.extent(0);
  Kokkos::TeamPolicy<> one_team(1, Kokkos::AUTO);
  one_team.set_scratch_size(0, Kokkos::PerTeam(ScratchSquare::shmem_size(n, n)));

  Kokkos::parallel_for(
      "one cell", one_team, KOKKOS_LAMBDA(const Team &team) {
        const ScratchSquare t(team.team_scratch(0), n, n);

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](const int j) {
          for (int q = 0; q < n; ++q) {
            t(q, j) = 0;
            for (int i = 0; i < n; ++i)
              t(q, j) += S(q, i) * u(i, j);
          }
        });

        team.team_barrier();

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](const int q) {
          for (int r = 0; r < n; ++r) {
            v(q, r) = 0;
            for (int j = 0; j < n; ++j)
              v(q, r) += S(r, j) * t(q, j);
          }
        });
      });
}

} // namespace course::step02

//: On the `Serial` back end a team is one thread, which takes all the lines in turn. So delete the
//: barrier, and the program still passes there. `./course races 2` shows what a GPU would do.
//:
//: A 3D cell has $n^2$ lines along each axis, and so work for $n^2$ threads.
//:
//: ![A cube of values, cut into lines along x, y and z](figures/sweeps.svg)
//:
//: *The lines of a cell. On a screen you can step through the sweeps: choose a degree, follow one
//: thread, and see what it reads and writes.*
