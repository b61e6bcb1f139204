/// @file
/// What step 9 solves if it gets no options. deal.II side.
//> The three examples, as the options that you would type
#pragma once

#include "example_meshes.h"

#include "support/cli/example.h"

namespace course::step09 {

/// The options of the lesson's examples. The program carries their mesh files.
inline std::vector<Options> examples(const Command &command)
{
  return {parse_options(command, {"--dim=2", "--refinements=1", "--diffusion=if(x < 0.5, 1, 1000)",
                                  "--dirichlet=xmin: 0", "--dirichlet=xmax: 1", "--probe=0.5,0.5"}),
          example_on(command, "t4.msh", t4_msh,
                     {"--cycles=3", "--diffusion=52", "--dirichlet=heated: 100",
                      "--robin=cooled: 750; 0", "--probe=0.6,0.2"}),
          example_on(command, "pipe.msh", pipe_msh,
                     {"--cycles=2", "--diffusion=steel: 50", "--diffusion=mineral wool: 0.04",
                      "--robin=bore: 1000; 150", "--robin=jacket: 10; 20", "--probe=0.1,0"})};
}

} // namespace course::step09
