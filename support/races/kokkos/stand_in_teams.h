// Reducers, and all that a thread does inside a team.
#pragma once

#include "stand_in_basics.h"

namespace Kokkos {

namespace Impl {

struct AnyReducer {};

template <typename Index>
inline constexpr Index nowhere = std::numeric_limits<Index>::max();

template <typename T>
struct Reducer : AnyReducer {
  using value_type = T;
  explicit Reducer(T &result) : result(&result) {}
  T &reference() const { return *result; }
  T *result;
};

} // namespace Impl

template <typename T>
struct Sum : Impl::Reducer<T> {
  using Impl::Reducer<T>::Reducer;
  static void init(T &x) { x = T(); }
  static void join(T &x, const T &y) { x += y; }
};

template <typename T>
struct Max : Impl::Reducer<T> {
  using Impl::Reducer<T>::Reducer;
  static void init(T &x) { x = std::numeric_limits<T>::lowest(); }
  static void join(T &x, const T &y) { x = std::max(x, y); }
};

template <typename T>
struct Min : Impl::Reducer<T> {
  using Impl::Reducer<T>::Reducer;
  static void init(T &x) { x = std::numeric_limits<T>::max(); }
  static void join(T &x, const T &y) { x = std::min(x, y); }
};

template <typename T, typename Index>
struct ValLocScalar {
  T val;
  Index loc;
};

template <typename T, typename Index>
struct MaxLoc : Impl::Reducer<ValLocScalar<T, Index>> {
  using Found = ValLocScalar<T, Index>;
  using Impl::Reducer<Found>::Reducer;
  static void init(Found &x) { x = {std::numeric_limits<T>::lowest(), Impl::nowhere<Index>}; }
  static void join(Found &x, const Found &y) { x = y.val > x.val ? y : x; }
};

template <typename T, typename Index>
struct MinLoc : Impl::Reducer<ValLocScalar<T, Index>> {
  using Found = ValLocScalar<T, Index>;
  using Impl::Reducer<Found>::Reducer;
  static void init(Found &x) { x = {std::numeric_limits<T>::max(), Impl::nowhere<Index>}; }
  static void join(Found &x, const Found &y) { x = y.val < x.val ? y : x; }
};

namespace Impl {

/// The reducer that the last argument of a parallel_reduce stands for.
template <typename Result>
auto reducer_for(Result &result)
{
  if constexpr (std::is_base_of_v<AnyReducer, Result>)
    return result;
  else
    return Sum<Result>(result);
}

/// A thread's handle on its team.
struct Member {
  using execution_space = Cuda;
  using scratch_memory_space = ScratchSpace;

  int league, n_teams, rank, size;
  ScratchSpace scratch;

  int league_rank() const { return league; }
  int league_size() const { return n_teams; }
  int team_size() const { return size; }
  int team_rank() const
  {
    races::note_rank_is_used();
    return rank;
  }
  const ScratchSpace &team_scratch(const int level) const { return scratch.at_level(level); }
  const ScratchSpace &team_shmem() const { return team_scratch(0); }

  void team_barrier(const char *file = __builtin_FILE(), const int line = __builtin_LINE()) const
  {
    races::barrier(file, line);
  }

  template <typename T>
  void team_broadcast(T &value, const int from) const
  {
    races::share(&value, sizeof(T));
    races::fetch(from, &value, sizeof(T));
    races::barrier(nullptr, 0);
  }

  template <typename Reducer>
  void team_reduce(const Reducer &reducer) const
  {
    typename Reducer::value_type &total = reducer.reference(), part = total;
    races::share(&part, sizeof(part));
    reducer.init(total);
    for (int other = 0; other < size; ++other) {
      races::fetch(other, &part, sizeof(part));
      reducer.join(total, part);
    }
    races::barrier(nullptr, 0);
  }
};

/// A loop inside a team. Its threads share it out if `shared`; if not, each does all of it.
template <typename Index, bool shared>
struct Nested {
  const Member &team;
  Index begin, end;
};

template <bool per_team>
struct Single {
  const Member &team;
};

} // namespace Impl

template <typename A, typename B>
auto TeamThreadRange(const Impl::Member &team, const A begin, const B end)
{
  using Index = std::common_type_t<A, B>;
  return Impl::Nested<Index, true>{team, Index(begin), Index(end)};
}

template <typename Index>
auto TeamThreadRange(const Impl::Member &team, const Index n)
{
  return TeamThreadRange(team, Index(0), n);
}

template <typename... Bounds>
auto TeamVectorRange(const Impl::Member &team, const Bounds... bounds)
{
  return TeamThreadRange(team, bounds...);
}

template <typename... Bounds>
auto ThreadVectorRange(const Impl::Member &team, const Bounds... bounds)
{
  const auto range = TeamThreadRange(team, bounds...);
  return Impl::Nested<decltype(range.end), false>{team, range.begin, range.end};
}

template <typename Index, bool shared, typename F>
void parallel_for(const Impl::Nested<Index, shared> &range, const F &f)
{
  const Index end = range.end, stride = shared ? range.team.size : 1;
  for (Index i = range.begin + (shared ? range.team.rank : 0); i < end; i += stride) {
    if (shared)
      Impl::races::begin_piece(i);
    f(i);
    if (shared)
      Impl::races::end_piece();
  }
}

template <typename Index, bool shared, typename F, typename Result>
void parallel_reduce(const Impl::Nested<Index, shared> &range, const F &f, Result &&result)
{
  const auto reducer = Impl::reducer_for(result);
  reducer.init(reducer.reference());
  parallel_for(range, [&](const Index i) { f(i, reducer.reference()); });
  if (shared)
    range.team.team_reduce(reducer);
}

inline Impl::Single<true> PerTeam(const Impl::Member &team)
{
  return {team};
}

inline Impl::Single<false> PerThread(const Impl::Member &team)
{
  return {team};
}

template <bool per_team, typename F, typename... Value>
void single(const Impl::Single<per_team> &who, const F &f, Value &...value)
{
  if (!per_team)
    return f(value...);
  if (who.team.rank == 0) {
    Impl::races::begin_piece(Impl::races::single_index);
    f(value...);
    Impl::races::end_piece();
  }
  (who.team.team_broadcast(value, 0), ...);
}

} // namespace Kokkos
