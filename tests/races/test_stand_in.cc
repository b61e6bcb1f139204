// The stand-in computes what Kokkos would, and the counts are those that one finds by hand.
#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/sum_factorization.h"
#include "support/races/counts.h"

#include <gtest/gtest.h>

using namespace course;
using races::Counted;
using races::Counts;
using Numbers = std::vector<double>;

TEST(StandIn, LaysViewsOutAsOnAGpu)
{
  const Kokkos::View<double *[3]> view("view", 2);
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 1}, {2, 3}),
      KOKKOS_LAMBDA(const int i, const int j) { view(i, j) = 10 * i + j; });
  const auto mirror = Kokkos::create_mirror_view(view);
  EXPECT_EQ(mirror(1, 2), 0);
  Kokkos::deep_copy(mirror, view);
  EXPECT_EQ(Numbers(mirror.data(), mirror.data() + 6), Numbers({0, 0, 1, 11, 2, 12}));
  EXPECT_TRUE(on_gpu);
}

TEST(StandIn, CutsSubviews)
{
  const Kokkos::View<double **> view("view", 3, 4);
  Kokkos::deep_copy(Kokkos::subview(view, 1, Kokkos::make_pair(1, 3)), 7);
  const Kokkos::View<double *> row("row", 4);
  Kokkos::deep_copy(row, Kokkos::subview(view, 1, Kokkos::ALL));
  EXPECT_EQ(to_host<double>(row), Numbers({0, 7, 7, 0}));
}

TEST(StandIn, SharesPinnedMemoryWithTheHost)
{
  const Kokkos::View<int, Kokkos::SharedHostPinnedSpace> counter("counter");
  counter() = 5;
  Kokkos::parallel_for(
      10, KOKKOS_LAMBDA(int) { Kokkos::atomic_add(&counter(), 2); });
  Kokkos::fence();
  EXPECT_EQ(counter(), 25);
}

TEST(StandIn, Reduces)
{
  EXPECT_EQ(reduce(101, [](const Offset i) { return double(i); }), 5050);
  int highest = 0;
  Kokkos::parallel_reduce(
      20, KOKKOS_LAMBDA(const int i, int &most) { most = std::max(most, -1 - i * i); },
      Kokkos::Max<int>(highest));
  EXPECT_EQ(highest, -1);
}

TEST(StandIn, FindsWhereTheExtremesAre)
{
  using Found = Kokkos::MinLoc<int, int>::value_type;
  Found least, most;
  Kokkos::parallel_reduce(
      20,
      KOKKOS_LAMBDA(const int i, Found &so_far) {
        if (const int value = (i - 12) * (i - 12); value < so_far.val)
          so_far = {value, i};
      },
      Kokkos::MinLoc<int, int>(least));
  Kokkos::parallel_reduce(
      20,
      KOKKOS_LAMBDA(const int i, Found &so_far) {
        if (const int value = -1 - (i - 9) * (i - 9); value > so_far.val)
          so_far = {value, i};
      },
      Kokkos::MaxLoc<int, int>(most));
  EXPECT_EQ(std::pair(least.val, least.loc), std::pair(0, 12));
  EXPECT_EQ(std::pair(most.val, most.loc), std::pair(-1, 9));
}

TEST(StandIn, ReducesAndBroadcastsInATeam)
{
  int total = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<Kokkos::LaunchBounds<64, 2>>(3, Kokkos::AUTO),
      KOKKOS_LAMBDA(const Team &team, int &sum) {
        int inner = -1, factor = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 1, 101), [](const int i, int &part) { part += i; },
            inner);
        Kokkos::single(
            Kokkos::PerTeam(team), [&](int &value) { value = team.league_rank(); }, factor);
        if (team.team_rank() == team.team_size() - 1)
          sum += factor * inner;
      },
      total);
  EXPECT_EQ(total, (0 + 1 + 2) * 5050);
}

TEST(StandIn, RefusesWhatAGpuRefuses)
{
  using Bounded = Kokkos::TeamPolicy<Kokkos::LaunchBounds<64>>;
  EXPECT_EXIT(Bounded(1, 65), testing::ExitedWithCode(1), "from 1 to 64 threads");
  EXPECT_EXIT(Bounded(1, 64).set_scratch_size(0, Kokkos::PerTeam(50000)),
              testing::ExitedWithCode(1), "48 kB");
}

TEST(Counts, OfAFlatKernel)
{
  const DeviceVector<Counted> x(100), y(100);
  const DeviceVector<float> sum(1);
  const Counts counts = races::count([&] {
    y.apply([](Counted &b, const Counted &a) { b += 2 * a; }, x);
    x.apply([=](const Counted &) { Kokkos::atomic_add(&sum[0], 1.F); });
  });
  EXPECT_EQ(counts.launches, 2);
  EXPECT_EQ(counts.operations, 200);
  EXPECT_EQ(counts.atomics, 100);
  EXPECT_EQ(counts.global_read, 100 * (8 + 8 + 4));
  EXPECT_EQ(counts.global_written, 100 * (8 + 4));
  EXPECT_EQ(counts.least_traffic, 100 * (8 + 8 + 8) + 4 + 4);
  EXPECT_EQ(counts.scratch_read + counts.scratch_written + counts.barriers, 0);
}

TEST(Counts, OfThreeSweeps)
{
  using Array = CellArray<3, 4, Counted>;
  const Matrix<4, 4, Counted> matrix;
  const Counts counts = races::count([&] {
    Kokkos::parallel_for(
        Array::policy(2, 1), KOKKOS_LAMBDA(const Team &team) {
          const Array u(team.team_scratch(scratch_level));
          Array::for_each_entry<4>(team, [&](const int i) { u.entry<4>(i) = 1; });
          team.team_barrier();
          interpolate(team, matrix, u);
        });
  });
  const int cells = 2 * Array::n_cells;
  EXPECT_EQ(counts.barriers, 2 * 4);
  EXPECT_EQ(counts.operations, cells * 3 * 16 * (16 + 12));
  EXPECT_EQ(counts.scratch_read, cells * 3 * 64 * 8);
  EXPECT_EQ(counts.scratch_written, cells * 4 * 64 * 8);
  EXPECT_EQ(counts.global_read + counts.global_written, 0);
}

TEST(Scratch, HoldsAnEvaluationAtEveryDegreeWithSyclsLimit)
{
  for (const int dim : {2, 3})
    for (int n = 2; n <= 10; ++n) {
      const int per_slot = dim == 2 ? padded(n * n) : padded(n * n) * n;
      EXPECT_LE((1 + dim) * slots_per_team(dim, n, 32768) * per_slot * 8, 32768) << dim << n;
      EXPECT_EQ(slots_per_team(dim, n), 128 / power(n, dim - 1)) << "CUDA needs no smaller team";
    }
}

[[gnu::noinline]] Tensor<1, 9> filled_with(const double x)
{
  Tensor<1, 9> t;
  for (int i = 0; i < 9; ++i)
    t[i] = x;
  return t;
}

TEST(Checker, TakesAReturnedStructAsWritten)
{
  double sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<>(1, 2).set_scratch_size(0, Kokkos::PerTeam(2 * sizeof(Tensor<1, 9>))),
      KOKKOS_LAMBDA(const Team &team, double &part) {
        auto *s =
            static_cast<Tensor<1, 9> *>(team.team_scratch(0).get_shmem(2 * sizeof(Tensor<1, 9>)));
        const int me = team.team_rank();
        s[me] = filled_with(1 + me);
        team.team_barrier();
        part += s[1 - me][8];
      },
      sum);
  EXPECT_EQ(sum, 3);
}
