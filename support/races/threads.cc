// Runs kernels. Each thread of a team has a stack of its own, and runs until it meets a barrier or
// ends. Then the next one has its turn, always in the order of their ranks.
#include "state.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <new>

namespace course::races {
namespace {

struct Fiber : Thread {
  jmp_buf resume_at{};
  bool ended = false;
  Access waits_at;               ///< the barrier, unless it has ended
  bool counts_barrier = false;   ///< whether the user wrote that barrier
  std::uint32_t pieces_done = 0; ///< since it began
  int open_pieces = 0;
  std::vector<char> shared;
};

std::deque<Fiber> fibers;
Fiber *current = nullptr;
jmp_buf scheduler;
std::vector<std::uint32_t> first_phases; ///< of the launch's teams so far
Site launched_at = 0;

// swapcontext would do, but it asks the operating system for the signal mask at each switch.
[[gnu::noinline]] void jump(jmp_buf from, jmp_buf to)
{
  if (_setjmp(from) == 0)
    _longjmp(to, 1);
}

/// Hands the turn back to the scheduler.
void yield()
{
  const Pause pause;
  jump(current->resume_at, scheduler);
}

/// The life of a fiber: one thread after another.
void work()
{
  while (true) {
    yield();
    running = current;
    if (kernel->team_size > 0)
      kernel->call(kernel->closure, kernel->begin + std::int64_t(first_phases.size()) - 1,
                   current->self.rank);
    else
      for (std::int64_t i = kernel->begin; i < kernel->end; ++i) {
        begin_piece(i);
        kernel->call(kernel->closure, i, 0);
        end_piece();
      }
    running = nullptr;
    current->ended = true;
  }
}

void add_fiber()
{
  // Below the stack lies a gap that may not be touched, so that an overflow is a clean crash.
  constexpr std::size_t gap = std::size_t(64) * 1024;
  void *memory = mmap(nullptr, gap + Thread::stack_size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    throw std::bad_alloc();
  mprotect(memory, gap, PROT_NONE);
  current = &fibers.emplace_back();
  current->stack = static_cast<char *>(memory) + gap;
  current->self.rank = fibers.size() - 1;

  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {current->stack, 0, Thread::stack_size};
  makecontext(&context, work, 0);
  if (_setjmp(scheduler) == 0)
    setcontext(&context);
}

[[noreturn]] void report_divergence(const std::string &paragraphs)
{
  fault("divergent barrier: only some threads of a team reach it.", paragraphs,
        "Every thread must reach the same barriers in the same order. Move this one out of the "
        "branch or loop, and let a thread with nothing to do skip the work instead of returning.");
}

/// Ends the program unless `a` and `b` have both ended, or wait at the same barrier.
void check_together(const Fiber &a, const Fiber &b)
{
  // A compiler may make two copies of one call, so in the end the source lines decide.
  if (a.ended == b.ended && (a.ended || a.waits_at.site == b.waits_at.site ||
                             describe(a.waits_at.site) == describe(b.waits_at.site)))
    return;
  const auto state = [](const Fiber &fiber) {
    return fiber.ended ? paragraph({now.phase, 0, 0, 0, fiber.self.rank}, "has left the kernel")
                       : paragraph(fiber.waits_at, "waits");
  };
  report_divergence(state(a) + state(b));
}

void run_team(const int size)
{
  first_phases.push_back(now.team_began = now.phase + 1);
  reset_scratch();
  for (int rank = 0; rank < size; ++rank) {
    fibers[rank].ended = false;
    fibers[rank].pieces_done = 0;
  }
  while (!fibers[0].ended) {
    ++now.phase;
    for (int rank = 0; rank < size; ++rank) {
      current = &fibers[rank];
      jump(scheduler, current->resume_at);
      check_together(fibers[0], *current);
    }
    end_phase();
    totals.barriers += int(!fibers[0].ended && fibers[0].counts_barrier);
  }
}

/// Whether COURSE_RACES_WITHOUT, which reads FILE:LINE, names this barrier.
bool is_left_out(const char *file, const int line)
{
  static const char *const place = std::getenv("COURSE_RACES_WITHOUT");
  if (place == nullptr || file == nullptr)
    return false;
  const std::string name = "/" + std::string(file) + ":" + std::to_string(line);
  const std::string end = "/" + std::string(place);
  return name.size() >= end.size() && name.substr(name.size() - end.size()) == end;
}

/// Adds a line on the launch to the file that COURSE_RACES_LOG names.
void log_launch(const Counts &before)
{
  static const char *const path = std::getenv("COURSE_RACES_LOG");
  static FILE *const log = path != nullptr ? std::fopen(path, "a") : nullptr;
  if (log == nullptr)
    return;
  const Counts n = counts_since(before);
  std::string line;
  for (const std::int64_t count : {n.launches, n.barriers, n.atomics, n.global_read,
                                   n.global_written, n.scratch_read, n.scratch_written})
    line += std::to_string(count) + " ";
  line += kernel->label.substr(0, kernel->label.find('\n'));
  std::fprintf(log, "%s\n", line.c_str());
  std::fflush(log); // One write for each line keeps those of several MPI ranks apart.
}

[[noreturn]] void stop(const std::string &message, const int status)
{
  std::fflush(nullptr);
  std::fputs(message.c_str(), stderr);
  std::_Exit(status);
}

} // namespace

void run(const Kernel &launch)
{
  if (running != nullptr)
    abort_program("A kernel cannot launch another. Inside a team, use a TeamThreadRange.");
  const Counts before = totals;
  const int size = std::max(launch.team_size, 1);
  while (int(fibers.size()) < size)
    add_fiber();

  kernel = &launch;
  launched_at = host_site();
  now.launch_began = now.phase + 1;
  ranks_matter = launch.team_size == 1;
  first_phases.clear();
  const std::int64_t n_teams = launch.team_size > 0 ? launch.end - launch.begin : 1;
  for (std::int64_t team = 0; team < n_teams; ++team)
    run_team(size);

  forget_accesses();
  ++totals.launches;
  log_launch(before);
  kernel = nullptr;
}

void barrier(const char *file, const int line)
{
  const Pause pause;
  if (is_left_out(file, line))
    return;
  current->waits_at = current->access(__builtin_return_address(0));
  current->counts_barrier = file != nullptr;
  if (current->open_pieces > 0 && kernel->team_size > 1)
    report_divergence(paragraph(current->waits_at, "waits, in work that it does alone"));
  yield();
}

void begin_piece(const std::int64_t index)
{
  if (current->open_pieces++ == 0) {
    current->self.piece = current->pieces_done++ % UINT16_MAX + 1;
    current->self.index = std::int32_t(index);
  }
}

void end_piece()
{
  if (--current->open_pieces == 0)
    current->self.index = current->self.piece = 0;
}

void note_rank_is_used()
{
  ranks_matter = true;
}

void share(const void *value, const std::size_t bytes)
{
  const Pause pause;
  const auto *begin = static_cast<const char *>(value);
  current->shared.assign(begin, begin + bytes);
  barrier(nullptr, 0);
}

void fetch(const int rank, void *value, const std::size_t bytes)
{
  const Pause pause;
  std::memcpy(value, fibers.at(rank).shared.data(), bytes);
}

std::string paragraph(const Access &access, const std::string &does)
{
  const std::string index = std::to_string(access.index);
  std::string who = "Iteration " + index;
  if (kernel->team_size > 0) {
    const auto after = std::upper_bound(first_phases.begin(), first_phases.end(), access.phase);
    who = "Thread " + std::to_string(access.rank) + " of team " +
          std::to_string(after - first_phases.begin() - 1);
    if (access.piece != 0)
      who += access.index == single_index ? ", in a single," : ", in iteration " + index + ",";
  }
  return "  " + who + " " + does + "\n" + (access.site != 0 ? describe(access.site) : "");
}

void fault(const std::string &headline, const std::string &paragraphs, const std::string &cure)
{
  std::string text = "fault: " + headline + "\n" + paragraphs;
  if (kernel != nullptr)
    text += "  The kernel \"" + kernel->label + "\" was launched\n" + describe(launched_at, 3);
  stop(text + "cure: " + cure + "\n", 3);
}

void abort_program(const char *message)
{
  const Pause pause;
  const std::string text = message;
  const std::string site =
      describe(pause.thread != nullptr ? pause.thread->access(__builtin_return_address(0)).site
                                       : host_site());
  // The reports of support/core/kernel_checks.h have our form already, and lack only the place.
  if (const std::size_t cure = text.find("\ncure: "); cure != std::string::npos)
    stop(text.substr(0, cure + 1) + site + text.substr(cure + 1), 3);
  stop("error: " + text + "\n" + site, 1);
}

Counts counts_so_far()
{
  return totals;
}

Counts counts_since(const Counts &before)
{
  Counts gained;
  for (const auto count : {&Counts::launches, &Counts::barriers, &Counts::atomics,
                           &Counts::operations, &Counts::global_read, &Counts::global_written,
                           &Counts::scratch_read, &Counts::scratch_written, &Counts::least_traffic})
    gained.*count = totals.*count - before.*count;
  return gained;
}

double count_operation(const double result)
{
  ++totals.operations;
  return result;
}

} // namespace course::races
