#include "support/output/result_files.h"

#include "support/output/vtu_file.h"

#include "support/core/program.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <vector>

namespace course {
namespace {

namespace fs = std::filesystem;

fs::path unfinished_file(const std::string &path)
{
  return fs::weakly_canonical(path) += ".unfinished";
}

[[noreturn]] void refuse(const std::string &option, const std::string &path,
                         const std::string &reason)
{
  throw InputError(option + " '" + path + "' cannot be written: " + reason +
                   ". Choose another path.");
}

/// The cycle of a file that is named like a solution, or -1.
int cycle_of(const fs::path &file)
{
  const std::string name = file.filename();
  if (name == "solution.pvd")
    return 0;
  int cycle = -1, rank = 0;
  std::sscanf(name.c_str(), "solution-%4d.%9d", &cycle, &rank);
  const std::string stem = "solution-" + std::to_string(cycle);
  return name == stem + ".vtu" || name == stem + ".pvtu" ||
                 name == stem + "." + std::to_string(rank) + ".vtu"
             ? cycle
             : -1;
}

std::vector<fs::path> named_like_solutions(const fs::path &folder)
{
  std::vector<fs::path> files;
  if (!fs::exists(folder))
    return files;
  for (const fs::path &file : fs::directory_iterator(folder))
    if (cycle_of(file) >= 0)
      files.push_back(file);
  return files;
}

/// With `or_cut_off`, a run may have been killed while it wrote the file's header.
bool is_ours(const fs::path &file, const bool or_cut_off = false)
{
  if (!fs::is_regular_file(fs::symlink_status(file)))
    return false;
  const std::string header = solution_file_header(file.filename());
  std::string start(header.size(), '\0');
  std::ifstream in(file, std::ios::binary);
  start.resize(in.read(start.data(), std::streamsize(start.size())).gcount());
  return start == header || (or_cut_off && in.is_open() && header.rfind(start, 0) == 0);
}

/// Throws an InputError if someone else's file has the name of one of this run's cycles.
void require_free_names(const Options &options)
{
  for (const fs::path &folder : {fs::path(options.output), unfinished_folder(options)})
    for (const fs::path &file : named_like_solutions(folder))
      if ((file.extension() == ".pvd"
               ? options.frames > 0
               : cycle_of(file) < (options.frames > 0 ? options.frames + 1 : options.cycles)) &&
          !is_ours(file, folder != options.output))
        throw InputError("--output would replace '" + file.string() + "', which this program did " +
                         "not write. Move that file away, or choose another folder.");
}

} // namespace

/// Holds a file against other runs, and makes it if it is missing. The system lets go of it when
/// the process ends, in whatever way.
class ResultFiles::Lock {
public:
  Lock(const std::string &option, const std::string &given, const fs::path &path) : path(path)
  {
    std::error_code ignored;
    is_spare = !fs::exists(path, ignored);
    file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0)
      refuse(option, given, errno == ENOENT ? "its folder does not exist" : std::strerror(errno));
    if ((flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !is_in_place()) {
      close(file);
      refuse(option, given, "another run is writing there");
    }
  }

  ~Lock()
  {
    if (std::error_code ignored; is_spare && is_in_place() && fs::is_empty(path, ignored))
      fs::remove(path, ignored);
    close(file);
  }

  Lock(const Lock &) = delete;
  Lock &operator=(const Lock &) = delete;

  bool is_spare; ///< whether the file may go, if it is still empty at the end

private:
  /// Whether the path still names the file that we have opened.
  bool is_in_place() const
  {
    struct stat held = {}, named = {};
    return fstat(file, &held) == 0 && stat(path.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
  }

  fs::path path;
  int file;
};

ResultFiles::ResultFiles(Options given) : options(std::move(given))
{
  if (!options.output.empty()) {
    std::error_code error;
    fs::create_directories(options.output, error);
    if (error)
      refuse("--output", options.output, error.message());
  }
  if (!options.json.empty() && !options.timeline.empty() && !is_stream(options.json) &&
      fs::weakly_canonical(fs::absolute(options.json)) ==
          fs::weakly_canonical(fs::absolute(options.timeline)))
    refuse("--timeline", options.timeline, "--json writes there");
  hold_file("--json", options.json);
  hold_file("--timeline", options.timeline);
  if (!options.output.empty()) {
    locks.emplace_back("--output", options.output, fs::path(options.output) / ".solution.lock");
    require_free_names(options);
  }
}

ResultFiles::~ResultFiles() = default;

void ResultFiles::hold_file(const std::string &option, const std::string &path)
{
  if (path.empty() || is_stream(path))
    return;
  std::error_code error;
  if (fs::is_directory(path, error) || !fs::path(path).has_filename())
    refuse(option, path, "it is a folder");
  if (options.mesh_is_file() && fs::equivalent(path, options.mesh, error))
    refuse(option, path, "it is the mesh file");
  for (const std::string &prm : options.parameter_files)
    if (fs::equivalent(path, prm, error))
      refuse(option, path, "it is a parameter file");
  if (cycle_of(path) >= 0)
    refuse(option, path, "it is named like a solution");
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT)
    refuse(option, path, std::strerror(errno));
  locks.emplace_back(option, path, unfinished_file(path));
}

void ResultFiles::publish()
{
  flush_output();
  if (const fs::path folder = unfinished_folder(options);
      !options.output.empty() && fs::exists(folder)) {
    require_free_names(options);
    for (const fs::path &file : named_like_solutions(options.output))
      if (is_ours(file))
        fs::remove(file);
    for (const fs::path &file : named_like_solutions(folder))
      if (is_ours(file))
        fs::rename(file, options.output / file.filename());
    if (fs::is_empty(folder))
      fs::remove(folder);
  }
  for (const std::string &path : {options.json, options.timeline})
    if (!path.empty() && !is_stream(path) && !fs::is_empty(unfinished_file(path)))
      fs::rename(unfinished_file(path), fs::weakly_canonical(path));
  for (Lock &lock : locks)
    lock.is_spare = true;
}

bool is_stream(const std::string &path)
{
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout";
}

void write_result(const std::string &path, const std::string &text)
{
  if (path == "/dev/stdout") { // Opened again, a redirected output would overwrite itself.
    std::fputs(text.c_str(), stdout);
    return;
  }
  std::ofstream out =
      is_stream(path) ? std::ofstream(path, std::ios::app) : std::ofstream(unfinished_file(path));
  out << text;
  if (out.close(); !out)
    throw Failure("'" + path + "' could not be written: " + std::strerror(errno) + ".");
}

fs::path unfinished_folder(const Options &options)
{
  return fs::path(options.output) / "solution.unfinished";
}

void clear_unfinished_folder(const Options &options)
{
  fs::create_directories(unfinished_folder(options));
  for (const fs::path &file : named_like_solutions(unfinished_folder(options)))
    if (is_ours(file, true))
      fs::remove(file);
}

} // namespace course
