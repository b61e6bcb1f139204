// Remembers who last read and wrote each entry of each view and of scratch, and judges each access.
#include "accesses.h"

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <new>
#include <optional>

namespace course::races {
namespace {

/// Bytes that the checker watches.
struct Region {
  char *begin = nullptr;
  std::size_t size = 0;
  int shift = 3; ///< a grain has 2^shift bytes

  /// For each Kind that this launch has seen, one access to each grain. Within a phase the threads
  /// run one after another, so the first of each kind is all that a later thread needs to see.
  std::array<std::vector<Access>, 3> history;

  bool holds(const char *address) const { return std::size_t(address - begin) < size; }

  const Access &earlier(const int kind, const std::size_t grain) const
  {
    static constexpr Access never;
    return history[kind].empty() ? never : history[kind][grain];
  }

  /// Makes room for a `kind` of access, and splits the grains until it covers a whole number.
  void prepare(const Kind kind, const std::size_t offset, const std::size_t bytes)
  {
    for (; ((offset | bytes) & ((1U << shift) - 1)) != 0; --shift)
      for (std::vector<Access> &grains : history) {
        grains.resize(2 * grains.size());
        for (std::size_t i = grains.size(); i-- > 0;)
          grains[i] = grains[i / 2];
      }
    if (history[kind].empty())
      history[kind].resize((size >> shift) + 1);
  }
};

/// Unused bytes on both sides of a region, so that a small overrun lands in no other.
constexpr std::size_t margin = 4096;

/// Fills memory that nothing has written. As a float or a double it is NaN.
constexpr char poison = '\xff';

bool is_poison(const char byte)
{
  return byte == poison;
}

void obtain(Region &region, const std::size_t size)
{
  region = {static_cast<char *>(operator new(size + 2 * margin, std::align_val_t(64))) + margin,
            size,
            3,
            {}};
}

void give_up(const Region &region)
{
  if (region.begin != nullptr)
    operator delete(region.begin - margin, std::align_val_t(64));
}

} // namespace

struct Allocation : Region {
  std::string label;
  Place place;
  std::size_t entry_size;
  int owners;
};

namespace {

/// By their first byte, highest first. Never destroyed, as views may be static too.
std::map<const char *, Allocation *, std::greater<>> &allocations()
{
  static auto *const all = new std::map<const char *, Allocation *, std::greater<>>;
  return *all;
}

std::array<Region, 2> scratch;

/// A read of scratch that nothing had written. It is a race if another thread writes in this phase.
struct EarlyRead {
  std::size_t offset;
  Access access;
};
std::optional<EarlyRead> early_read;

/// Two accesses to one grain of `view`, or else of scratch, that nothing orders.
struct Race {
  const Allocation *view;
  std::size_t offset;
  Access first;
  int first_kind;
  Access second;
  int second_kind;
};
std::optional<Race> possible_race;

Thread *in_atomic = nullptr;

const std::array<std::string, 3> verbs{"reads", "writes", "atomically updates"};

std::string name_of(const Allocation *allocation)
{
  return allocation != nullptr ? "the view \"" + allocation->label + "\"" : "a view";
}

bool same_thread(const Access &a, const Access &b)
{
  return a.rank == b.rank && (ranks_matter || (a.piece == b.piece && a.index == b.index));
}

/// Whether nothing orders `earlier` before `access`. Phases before `horizon` are over for all.
bool unordered(const Access &earlier, const Access &access, const std::uint32_t horizon)
{
  return earlier.phase >= horizon &&
         (earlier.phase < now.team_began ||
          (earlier.phase == now.phase && !same_thread(earlier, access)));
}

[[noreturn]] void report(const Race &race)
{
  const auto &[view, offset, first, first_kind, second, second_kind] = race;
  std::string both =
      paragraph(first, verbs[first_kind] + " it") + paragraph(second, verbs[second_kind] + " it");
  const std::string entry = view == nullptr ? "byte " + std::to_string(offset) + " of scratch"
                                            : "entry " + std::to_string(offset / view->entry_size) +
                                                  " of " + name_of(view);
  const std::string headline =
      (view == nullptr ? "scratch" : "global") + (" race: two threads touch " + entry) + ", and ";
  if (kernel->team_size == 0)
    fault(headline + "nothing orders them.", both,
          "Give each iteration entries of its own. To add to a shared one, use Kokkos::atomic_add "
          "or parallel_reduce. To read what others write, use a second vector or a second kernel.");
  if (first.phase < now.team_began)
    fault(headline + "they are in different teams.", both,
          "No barrier reaches across teams. Add with Kokkos::atomic_add, or colour the cells so "
          "that those which share an entry run in different launches.");
  if (first.rank == second.rank)
    both += "  Here one thread did both, but Kokkos may give each iteration to any thread.\n";
  fault(headline + "no barrier lies between.", both,
        view == nullptr
            ? "Put team.team_barrier() between the two, where every thread reaches it. If they "
              "are in one loop, give each iteration entries of its own."
            : "Add with Kokkos::atomic_add, or colour the cells. If one access must come first, "
              "put team.team_barrier() between the two.");
}

/// Reports `race` now if it is between two threads. If not, a plainer one may yet turn up.
void suspect(const Race &race)
{
  if (kernel->team_size == 0 || race.first.phase < now.team_began ||
      race.first.rank != race.second.rank)
    report(race);
  if (!possible_race)
    possible_race = race;
}

/// Checks one access to `region`, which is `view` or else scratch, and records it.
void record(Region &region, const Allocation *view, const char *address, const std::size_t bytes,
            const Kind kind, const Access &access)
{
  const std::size_t offset = address - region.begin;
  const std::uint32_t horizon = view != nullptr ? now.launch_began : now.team_began;
  region.prepare(kind, offset, bytes);
  const std::size_t first = offset >> region.shift, last = (offset + bytes) >> region.shift;

  // The first grain speaks for a whole struct, whose padding nobody writes. GCC hides the store of
  // a struct that a call returns, so the bytes must also be as reset_scratch left them.
  const bool unwritten = view == nullptr && region.earlier(Kind::write, first).phase < horizon &&
                         std::all_of(address, address + (1 << region.shift), is_poison);
  if (unwritten && kind != Kind::write && !early_read)
    early_read = {offset, access};

  for (std::size_t grain = first; grain < last; ++grain) {
    for (const int other : {Kind::write, Kind::update, Kind::read})
      if (const Access &earlier = region.earlier(other, grain);
          (other != kind || kind == Kind::write) && unordered(earlier, access, horizon))
        suspect({view, grain << region.shift, earlier, other, access, kind});
    if (view != nullptr && region.earlier(kind, grain).phase < horizon)
      totals.least_traffic += (kind == Kind::update ? 2 : 1) << region.shift;
    if (Access &kept = region.history[kind][grain]; !unordered(kept, access, horizon))
      kept = access;
  }

  if (kind != Kind::write)
    (view != nullptr ? totals.global_read : totals.scratch_read) += std::int64_t(bytes);
  if (kind != Kind::read)
    (view != nullptr ? totals.global_written : totals.scratch_written) += std::int64_t(bytes);
}

[[noreturn]] void report_host_memory(const std::string &what, const std::string &paragraphs)
{
  fault("wrong memory: a kernel touches " + what + ".", paragraphs,
        "A GPU cannot reach the host's memory. Capture by value, copy members to local variables "
        "so that `this` is not captured, and bring arrays over with Kokkos::deep_copy.");
}

/// Ends the program if `address` lies in the margin of `region`.
void check_margin(const Region &region, const std::string &name, const char *address,
                  const Kind kind, const Access &access)
{
  if (std::size_t(address + margin - region.begin) < region.size + 2 * margin)
    fault("out of bounds: " + name + " has " + std::to_string(region.size) + " bytes.",
          paragraph(access, verbs[kind] + " byte " + std::to_string(address - region.begin)),
          "Check the index, and the size that was asked for.");
}

} // namespace

void touch(const char *address, const std::size_t bytes, const Kind kind, const void *from)
{
  const Pause pause;
  const Access access = pause.thread->access(from);
  const char *last = address + bytes - 1;
  for (Region &region : scratch)
    if (region.holds(address) && region.holds(last))
      return record(region, nullptr, address, bytes, kind, access);

  if (const auto found = allocations().lower_bound(address); found != allocations().end())
    if (Allocation &view = *found->second; view.holds(address) && view.holds(last)) {
      if (view.place == Place::host)
        report_host_memory(name_of(&view) + ", which is on the host",
                           paragraph(access, verbs[kind] + " it"));
      return record(view, &view, address, bytes, kind, access);
    }

  // Tables of constants lie in the program's own image, and a GPU has its copy of them.
  if (Dl_info info; kind == Kind::read && dladdr(address, &info) != 0)
    return;
  for (const Region &region : scratch)
    check_margin(region, "the team's scratch", region.holds(address) ? last : address, kind,
                 access);
  for (const auto &[begin, view] : allocations())
    check_margin(*view, name_of(view), view->holds(address) ? last : address, kind, access);
  report_host_memory("memory that is in no view", paragraph(access, verbs[kind] + " it"));
}

void reset_scratch()
{
  for (int level = 0; level < 2; ++level) {
    Region &region = scratch[level];
    if (region.begin == nullptr || region.size != kernel->scratch[level]) {
      give_up(region);
      obtain(region, kernel->scratch[level]);
    }
    std::memset(region.begin, poison, region.size);
  }
}

void forget_accesses()
{
  for (const auto &[begin, view] : allocations())
    view->history = {};
}

void end_phase()
{
  if (possible_race)
    report(*possible_race);
  if (early_read)
    fault("unwritten scratch: no thread of the team has written byte " +
              std::to_string(early_read->offset) + " of scratch.",
          paragraph(early_read->access, "reads it"),
          "Scratch starts out with what another team left there. Write each entry before you read "
          "it or add to it.");
}

void *claim_scratch(const int level, std::size_t &used, const std::size_t bytes,
                    const std::size_t alignment)
{
  const std::size_t offset = (used + alignment - 1) / alignment * alignment;
  used = offset + bytes;
  if (used > scratch.at(level).size) {
    const Pause pause;
    fault("out of bounds: the launch asked for " + std::to_string(scratch[level].size) +
              " bytes of scratch at level " + std::to_string(level) + ".",
          paragraph(pause.thread->access(__builtin_return_address(0)),
                    "claims " + std::to_string(used) + " in all"),
          "Give set_scratch_size room for all arrays. In a cell loop, set n_evaluations.");
  }
  return scratch[level].begin + offset;
}

void check_index(const Allocation *allocation, const Place place, const int axis,
                 const std::int64_t index, const std::size_t extent)
{
  const bool reachable = running != nullptr || place != Place::device;
  if (reachable && std::size_t(index) < extent)
    return;
  const Pause pause;
  const void *from = __builtin_return_address(0);
  const auto culprit = [&](const std::string &does) {
    return pause.thread != nullptr ? paragraph(pause.thread->access(from), does)
                                   : "  The host " + does + "\n" + describe(host_site());
  };
  if (!reachable)
    fault("wrong memory: " + name_of(allocation) + " is on the device.", culprit("touches it"),
          "Make a mirror with Kokkos::create_mirror_view, and move data with Kokkos::deep_copy.");
  fault("out of bounds: " + name_of(allocation) + " has " + std::to_string(extent) +
            " entries along axis " + std::to_string(axis) + ".",
        culprit("asks for number " + std::to_string(index)),
        "Check the index. The last team may have more room than there is work left.");
}

void begin_atomic(const void *address, const std::size_t bytes)
{
  if (running != nullptr) {
    ++totals.atomics;
    notice(address, bytes, Kind::update, __builtin_return_address(0));
  }
  in_atomic = std::exchange(running, nullptr);
}

void end_atomic()
{
  running = std::exchange(in_atomic, nullptr);
}

Allocation *allocate(const std::string &label, const Place place, const std::size_t n_entries,
                     const std::size_t entry_size, const bool zeroed)
{
  if (running != nullptr)
    abort_program("A kernel cannot allocate a view. Make it before the launch, or use scratch.");
  auto *allocation = new Allocation{{}, label, place, entry_size, 1};
  obtain(*allocation, n_entries * entry_size);
  std::memset(allocation->begin, zeroed ? 0 : poison, allocation->size);
  return allocations()[allocation->begin] = allocation;
}

void retain(Allocation *allocation)
{
  if (allocation != nullptr)
    ++allocation->owners;
}

void release(Allocation *allocation)
{
  if (allocation != nullptr && --allocation->owners == 0) {
    allocations().erase(allocation->begin);
    give_up(*allocation);
    delete allocation;
  }
}

void *data_of(const Allocation *allocation)
{
  return allocation->begin;
}

std::string label_of(const Allocation *allocation)
{
  return allocation != nullptr ? allocation->label : "";
}

} // namespace course::races
