/// @file
/// What step 13 solves if it gets no options. deal.II side.
//> The three examples, as the options that you would type
#pragma once

#include "support/cli/options.h"

namespace course::step13 {

/// The options of the lesson's examples.
inline std::vector<Options> examples(const Command &command)
{
  return {parse_options(command,
                        {"--dim=2", "--mesh=shell", "--degree=3", "--refinements=1", "--cycles=3",
                         "--velocity=-y; x", "--exact=sin(4*(x*cos(t) + y*sin(t)))"}),
          parse_options(command, {"--refinements=2", "--cycles=2", "--refine-where=0.5 - x",
                                  "--velocity=1; 0.5; 0.25", "--periodic=xmin; xmax",
                                  "--periodic=ymin; ymax", "--periodic=zmin; zmax",
                                  "--exact=1 + sin(2*pi*(x + y + z - 1.75*t))"}),
          parse_options(command, {"--model=euler", "--dim=2", "--degree=3", "--refinements=3",
                                  "--cycles=3", "--end-time=4"})};
}

} // namespace course::step13
