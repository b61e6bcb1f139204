#include "support/core/program.h"

#include "support/cli/flags.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <limits>
#include <random>

namespace course {

void flush_output()
{
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Failure("standard output could not be written. Is its disk full, or its pipe closed?");
}

static void prepare_output()
{
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // If it is closed, the next file that we open takes its place.
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
    throw Failure("standard output is closed. Send it to /dev/null instead.");
}

int run_guarded(const std::function<void()> &body)
{
  try {
    prepare_output();
    body();
    flush_output();
    return 0;
  } catch (const std::exception &error) {
    std::fflush(stdout);
    std::fprintf(stderr, "error: %s\n", error.what());
    return dynamic_cast<const InputError *>(&error) != nullptr ? 2 : 1;
  }
}

int run_program(const int argc, char **argv, const std::string &summary,
                const std::function<void()> &body)
{
  return run_guarded([&] {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (asks_for_help(words)) {
      std::printf("usage: %s\n\n%s\nIt takes no options.\n", argv[0], summary.c_str());
      return;
    }
    parse_flags(words, {}, [](const auto &) { return "This step takes none: run it without."; });
    body();
  });
}

void check(const std::string &what, const double error, const double tolerance)
{
  const bool passed = error <= tolerance;
  std::printf("  %-62s %s [%.0e]\n", what.c_str(), passed ? "ok" : "FAILED", error);
  if (!passed)
    throw Failure("the check '" + what + "' failed.");
}

double relative_error(const std::vector<double> &found, const std::vector<double> &expected)
{
  if (found.size() != expected.size())
    return std::numeric_limits<double>::quiet_NaN();
  double error = 0;
  double scale = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const double difference = std::abs(found[i] - expected[i]);
    if (std::isnan(difference))
      return difference;
    error = std::max(error, difference);
    scale = std::max(scale, std::abs(expected[i]));
  }
  return scale > 0 ? error / scale : error;
}

std::vector<double> random_numbers(const std::size_t n, const unsigned seed)
{
  // The standard fixes this engine's output, but not that of its distributions.
  std::mt19937 engine(seed);
  std::vector<double> numbers(n);
  for (double &x : numbers)
    x = 2. * static_cast<double>(engine()) / std::mt19937::max() - 1.;
  return numbers;
}

} // namespace course
