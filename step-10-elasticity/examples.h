/// @file
/// What step 10 solves if it gets no options. deal.II side.
//> The four examples, as the options that you would type
#pragma once

#include "solid_meshes.h"

#include "support/cli/example.h"

namespace course::step10 {

/// The options of the lesson's examples. The program carries their mesh files.
inline std::vector<Options> examples(const Command &command)
{
  const auto cook = [&](const char *degree) {
    return example_on(command, "cook.msh", cook_msh,
                      {degree, "--refinements=2", "--young=250", "--poisson=0.499",
                       "--fix=clamped: 0; 0", "--traction=loaded: 0; 100/16", "--probe=48,52"});
  };
  return {parse_options(command,
                        {"--refinements=1", "--young=200", "--poisson=0.25",
                         "--fix=xmin: 0; free; free", "--fix=ymin: free; 0; free",
                         "--fix=zmin: free; free; 0", "--traction=xmax: 8; 0; 0", "--probe=1,1,1"}),
          example_on(command, "le10.msh", le10_msh,
                     {"--young=210e3", "--pressure=top: 1", "--fix=y0: free; 0; free",
                      "--fix=x0: 0; free; free", "--fix=outer: 0; 0; free",
                      "--fix=midline: free; free; 0", "--probe=2,0,0.3"}),
          cook("--degree=1"), cook("--degree=4")};
}

} // namespace course::step10
