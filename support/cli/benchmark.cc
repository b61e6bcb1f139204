#include "support/cli/benchmark.h"

#include "support/cli/flags.h"
#include "support/core/program.h"
#include "support/core/text.h"
#include "support/output/result_files.h"
#include "support/problem/problem_size.h"

#include <algorithm>
#include <cstdio>

namespace course {
namespace {

const char *const help = R"(usage: %s [OPTION...]

Checks and times the Helmholtz operator in ten forms, from a sparse matrix upwards.

  --dofs N      the size of the large meshes (default: 1e6 on a CPU, 17e6 on a GPU)
  --only NAME   one experiment: ladder, degrees, sizes, hanging or set-up; may be
                given several times (default: all but set-up)
  --json FILE   write the results there too
)";

/// The number of DoFs that `text` asks for.
std::int64_t parse_size(const std::string &text)
{
  // At degree 1 a DoF is a cell, with its lists on the host and its geometry on the device.
  constexpr double bytes_per_dof = 1200;
  const double limit = std::min(memory_of_machine() / bytes_per_dof, 2e9);
  char *end = nullptr;
  const double size = std::strtod(text.c_str(), &end);
  if (*end != '\0' || !(size >= 100 && size <= limit))
    throw InputError(printed("--dofs '%s' is not a number from 100 to %.0f, the most that this "
                             "machine's memory holds.",
                             text.c_str(), limit));
  return std::int64_t(size);
}

} // namespace

Benchmark::Benchmark(const std::vector<std::string> &words)
{
  const std::set<std::string> usual{"ladder", "degrees", "sizes", "hanging"};
  const std::vector<Flag> flags{{"dofs", "N"}, {"only", "NAME"}, {"json", "FILE"}};
  const auto advice = [](const std::string &) { return "There are --dofs, --only and --json."; };
  for (const auto &[option, value] : parse_flags(words, flags, advice)) {
    if (option == "dofs")
      size = parse_size(value);
    else if (option == "json")
      json = value;
    else if (usual.count(value) > 0 || value == "set-up")
      experiments.insert(value);
    else
      throw InputError("--only '" + value +
                       "' is none of ladder, degrees, sizes, hanging, set-up.");
  }
  if (experiments.empty())
    experiments = usual;
}

void Benchmark::record(const std::string &table, const std::string &name,
                       const std::map<std::string, double> &numbers)
{
  JsonRow &row = tables[table].emplace_back();
  if (!name.empty())
    row.emplace_back("name", name);
  row.insert(row.end(), numbers.begin(), numbers.end());
  std::fflush(stdout);
}

std::string Benchmark::results() const
{
  return json_text(backend, tables);
}

int run_benchmark(const int argc, char **argv, const std::function<void(Benchmark &)> &body)
{
  return run_guarded([&] {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (asks_for_help(words)) {
      std::printf(help, argv[0]);
      return;
    }
    Benchmark benchmark(words);
    Options files;
    files.json = benchmark.json;
    ResultFiles results(files);
    body(benchmark);
    if (!files.json.empty())
      write_result(files.json, benchmark.results());
    results.publish();
  });
}

} // namespace course
