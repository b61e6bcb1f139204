/// @file
/// What step 12 solves if it gets no options. deal.II side.
//> The three examples, as the options that you would type
#pragma once

#include "flow_files.h"

#include "support/cli/options.h"
#include "support/core/text.h"

#include <sstream>

namespace course::step12 {

/// `words`, after the flags that manufactured.prm stands for. The program carries that file.
inline std::vector<std::string> manufactured(std::vector<std::string> words)
{
  std::istringstream file(manufactured_prm);
  for (std::string line, more; std::getline(file, line);) {
    while (line.back() == '\\' && std::getline(file, more))
      line.replace(line.size() - 1, 1, more);
    if (const std::size_t equals = line.find(" = "); line[0] != '#')
      words.push_back("--" + line.substr(4, equals - 4) + "=" + line.substr(equals + 3));
  }
  return words;
}

/// The options of the lesson's examples.
inline std::vector<Options> examples(const Command &command)
{
  return {
      parse_options(command,
                    {"--dim=2", "--refinements=1", "--velocity=xmin: 4*y*(1-y); 0",
                     "--velocity=ymin: 0; 0", "--velocity=ymax: 0; 0", "--probe=0.25,0.5"}),
      parse_options(command, manufactured({"--refinements=1", "--cycles=3", "--tolerance=1e-10"})),
      parse_options(command, {"--dim=2", "--refinements=3", "--cycles=3", "--velocity=ymax: 1; 0",
                              "--velocity=xmin: 0; 0", "--velocity=xmax: 0; 0",
                              "--velocity=ymin: 0; 0", "--probe=0.5,0.5"})};
}

} // namespace course::step12
