#include "support/cli/benchmark.h"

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
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t equals = words[i].find('=');
    const std::string option = words[i].substr(0, equals);
    if (option != "--dofs" && option != "--only" && option != "--json")
      throw InputError("unknown option '" + option + "'. There are --dofs, --only and --json.");
    std::string value;
    if (equals != std::string::npos)
      value = words[i].substr(equals + 1);
    else if (i + 1 < words.size())
      value = words[++i];

    if (value.empty())
      throw InputError(option + " needs a value. See --help.");
    if (option == "--dofs")
      size = parse_size(value);
    else if (option == "--json")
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
  std::string row = name.empty() ? "" : printed(R"("name": "%s")", name.c_str());
  for (const auto &[key, number] : numbers)
    row += printed(R"(%s"%s": %.9g)", row.empty() ? "" : ", ", key.c_str(), number);
  std::string &rows = tables[table];
  rows += (rows.empty() ? "\n    {" : ",\n    {") + row + "}";
  std::fflush(stdout);
}

std::string Benchmark::results() const
{
  std::string text = "{\n  \"backend\": \"" + backend + "\"";
  for (const auto &[table, rows] : tables)
    text += printed(",\n  \"%s\": [%s\n  ]", table.c_str(), rows.c_str());
  return text + "\n}\n";
}

int run_benchmark(const int argc, char **argv, const std::function<void(Benchmark &)> &body)
{
  return run_guarded([&] {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (std::count(words.begin(), words.end(), "--help") +
            std::count(words.begin(), words.end(), "-h") >
        0) {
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
