/// @file
/// Keeps the files of a run apart from those of all others, until it has succeeded.
#pragma once

#include "support/cli/options.h"

#include <filesystem>
#include <list>
#include <string>

namespace course {

/// Holds the paths of `--output`, `--json` and `--timeline` for one run.
class ResultFiles {
public:
  /// Makes the folder of `--output`. Throws an InputError if a result could not be written, would
  /// replace a solution file that is not ours, or is being written by another run.
  explicit ResultFiles(Options options);
  ~ResultFiles();

  /// Gives the files of a run that has succeeded their real names. Earlier solutions go.
  void publish();

private:
  class Lock;
  void hold_file(const std::string &option, const std::string &path);

  Options options;
  std::list<Lock> locks;
};

/// Whether `path` is a device or a pipe, such as /dev/stdout. These are written to, not replaced.
bool is_stream(const std::string &path);

/// Writes `text` under a name beside `path`, which is that of `--json` or `--timeline`.
/// Throws a Failure if it cannot.
void write_result(const std::string &path, const std::string &text);

/// The folder inside that of `--output` in which the solutions wait.
std::filesystem::path unfinished_folder(const Options &options);

/// Removes the solutions that an earlier run has left there.
void clear_unfinished_folder(const Options &options);

} // namespace course
