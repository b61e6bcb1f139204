/// @file
/// What step 11 solves if it gets no options. deal.II side.
//> The two examples, as the options that you would type
#pragma once

#include "rubber_meshes.h"

#include "support/cli/example.h"

namespace course::step11 {

/// The options of the lesson's examples. The program carries their mesh file.
inline std::vector<Options> examples(const Command &command)
{
  return {parse_options(command, {"--model=gelfand", "--dim=2", "--mesh=ball", "--degree=3",
                                  "--refinements=1", "--cycles=3", "--probe=0,0",
                                  "--exact=2*log((4-sqrt(8)) / (1 + (3-sqrt(8))*(x^2+y^2)))"}),
          example_on(command, "cook.msh", cook_msh,
                     {"--model=neo-hooke", "--cycles=4", "--young=1.0985", "--fix=clamped: 0; 0",
                      "--traction=loaded: 0; 1/16", "--probe=48,52"})};
}

} // namespace course::step11
