// VTK's own library reads its files, through vtk_to_gmsh.py. The build turns that into a string.
#include "support/core/text.h"
#include "support/mesh/raw_mesh.h"
#include "vtk_to_gmsh.h"

#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <new>

namespace course {
namespace {

/// `text` as one word of a shell's command, whatever it holds.
std::string shell_word(const std::string &text)
{
  std::string word = "'";
  for (const char c : text)
    word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

} // namespace

RawMesh read_vtk(const std::string &path)
{
  const char *const chosen = std::getenv("COURSE_PYTHON");
  const std::string python = chosen != nullptr ? chosen : "/usr/bin/python3";
  // With -I, Python loads no module from the folder that we run in.
  const std::string command = "exec 2>/dev/null " + shell_word(python) + " -I -c " +
                              shell_word(vtk_to_gmsh) + " " + shell_word(path) + " " +
                              std::to_string(max_elements);
  std::FILE *const pipe = popen(command.c_str(), "r");
  if (pipe == nullptr)
    throw std::bad_alloc();
  std::string text;
  char buffer[1 << 16];
  while (const std::size_t n = std::fread(buffer, 1, sizeof(buffer), pipe))
    text.append(buffer, n);
  const int ending = pclose(pipe);

  switch (WIFEXITED(ending) ? WEXITSTATUS(ending) : -1) {
  case 0:
    return read_gmsh(text);
  case 3:
    refuse_damaged(printable(one_line(text.substr(text.rfind('\n', text.size() - 2) + 1)), 150));
  case 4:
  case 126: // These two are the shell's: there is no such program.
  case 127:
    throw MeshFlaw("needs VTK's library for " + python +
                   ". Install python3-vtk9, or set COURSE_PYTHON to a Python that has it.");
  case 5:
    require_few_elements(max_elements + 1);
    [[fallthrough]];
  default:
    refuse_damaged("VTK's library gave up on it");
  }
}

} // namespace course
