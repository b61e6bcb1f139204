/// @file
/// Step 8's options and its JSON file. Link `benchmark`.
#pragma once

#include "support/output/json.h"

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace course {

/// What the user asked step 8 for, and what it has measured so far.
class Benchmark {
public:
  /// From the words of a command line. Throws an InputError.
  explicit Benchmark(const std::vector<std::string> &words);

  std::int64_t size = 0; ///< `--dofs`, or zero if it was not given
  std::string json;      ///< `--json`, or empty
  std::string backend;   ///< for the JSON file

  /// Whether the experiment `name` is to run.
  bool wants(const std::string &name) const { return experiments.count(name) > 0; }

  /// Adds a row to the list `table` of the JSON file. An empty `name` is left out.
  void record(const std::string &table, const std::string &name,
              const std::map<std::string, double> &numbers);

  /// The text of the JSON file.
  std::string results() const;

private:
  std::set<std::string> experiments;
  std::map<std::string, std::vector<JsonRow>> tables;
};

/// The whole of step 8's `main`. Returns the exit status, as `run_guarded` does.
int run_benchmark(int argc, char **argv, const std::function<void(Benchmark &)> &body);

} // namespace course
