// Chains of calls, and the source lines that they stand for.
#include "state.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/auxv.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace course::races {
namespace {

/// Sites form a tree, with the empty chain at its root.
struct Node {
  const void *return_address;
  Site caller, first_callee, next_sibling;
};

std::vector<Node> &tree()
{
  static std::vector<Node> nodes(1);
  return nodes;
}

/// The executable or shared object that holds `address`.
const link_map *module_of(const void *address)
{
  Dl_info info;
  void *module = nullptr;
  dladdr1(address, &info, &module, RTLD_DL_LINKMAP);
  return static_cast<const link_map *>(module);
}

/// "file:line" for each call along `site`, inlined ones included.
std::vector<std::string> look_up(Site site)
{
  const link_map *module = module_of(&now);
  const auto *executable = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  // The path goes through the environment, where the shell takes it as one word.
  setenv("CHECKED_FILE", *module->l_name != 0 ? module->l_name : executable, 1);
  std::string command = "addr2line --inlines --exe \"$CHECKED_FILE\" 0";
  for (; site != 0; site = tree()[site].caller)
    if (const void *address = tree()[site].return_address; module_of(address) == module) {
      std::array<char, 24> word{};
      std::snprintf(word.data(), word.size(), " %zx", std::size_t(address) - module->l_addr - 1);
      command += word.data();
    }

  std::vector<std::string> places;
  if (FILE *pipe = popen(command.c_str(), "r")) {
    for (std::array<char, PATH_MAX> text{}; std::fgets(text.data(), text.size(), pipe) != nullptr;)
      places.emplace_back(text.data());
    pclose(pipe);
  }
  return places;
}

/// `path` without links and dots; empty if there is no such file.
std::string resolved(const std::string &path)
{
  std::array<char, PATH_MAX> result{};
  return realpath(path.c_str(), result.data()) != nullptr ? result.data() : "";
}

/// Line `number` of `file`, without its indentation.
std::string source_line(const std::string &file, const long number)
{
  std::ifstream in(file);
  std::string text;
  for (long i = 0; i < number; ++i)
    std::getline(in, text);
  text.erase(text.find_last_not_of(" \t\r") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

} // namespace

Site extend(const Site caller, const void *return_address)
{
  std::vector<Node> &nodes = tree();
  for (Site site = nodes[caller].first_callee; site != 0; site = nodes[site].next_sibling)
    if (nodes[site].return_address == return_address)
      return site;
  nodes.push_back({return_address, caller, 0, nodes[caller].first_callee});
  return nodes[caller].first_callee = Site(nodes.size() - 1);
}

Site host_site()
{
  std::array<void *, 12> calls{};
  Site site = 0;
  for (int i = backtrace(calls.data(), calls.size()); i-- > 0;)
    site = extend(site, calls[i]);
  return site;
}

Access Thread::access(const void *return_address)
{
  const int n = std::min(depth, max_depth);
  int known = n;
  while (known > 0 && frames[known - 1].site == 0)
    --known;
  Site site = known > 0 ? frames[known - 1].site : 0;
  for (; known < n; ++known)
    site = frames[known].site = extend(site, frames[known].return_address);
  return {now.phase, extend(site, return_address), self.index, self.piece, self.rank};
}

std::string describe(const Site site, int max_lines)
{
  const char *top = std::getenv("COURSE_RACES_TOP");
  const std::string here = resolved(top != nullptr ? top : ".") + "/";
  std::string text, previous;
  for (const std::string &place : look_up(site)) {
    const std::size_t colon = place.rfind(':');
    const std::string file = resolved(place.substr(0, colon));
    const long line = std::strtol(&place[colon + 1], nullptr, 10);
    const auto holds = [&](const char *part) { return file.find(part) != std::string::npos; };
    if (file.empty() || line == 0 || holds("/support/races/") || holds("/include/c++/"))
      continue;
    const std::string name =
        file.substr(file.rfind(here, 0) == 0 ? here.size() : 0) + ":" + std::to_string(line);
    if (std::exchange(previous, name) != name && max_lines-- > 0)
      text += (text.empty() ? "    at   " : "    from ") + name + ":  " + source_line(file, line) +
              "\n";
  }
  return text.empty() ? "    at a line that addr2line, of GNU binutils, could not find\n" : text;
}

} // namespace course::races
