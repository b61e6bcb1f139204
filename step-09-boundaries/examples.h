/// @file
/// What step 9 solves if it gets no options. deal.II side.
//> The three examples, as the options that you would type
#pragma once

#include "example_meshes.h"

#include "support/cli/options.h"
#include "support/mesh/mesh_file.h"

namespace course::step09 {

/// The options of the lesson's examples. The program carries their mesh files.
inline std::vector<Options> examples(const Command &command)
{
  const auto on_file = [&](const char *name, const char *text,
                           const std::vector<std::string> &words) {
    Options options = parse_options(command, words);
    options.mesh = name;
    options.mesh_file = std::make_shared<MeshFile>(MeshFile::from_gmsh(text));
    return options;
  };
  return {
      parse_options(command, {"--dim=2", "--refinements=1", "--diffusion=if(x < 0.5, 1, 1000)",
                              "--dirichlet=xmin: 0", "--dirichlet=xmax: 1", "--probe=0.5,0.5"}),
      on_file("t4.msh", t4_msh,
              {"--dim=2", "--cycles=3", "--diffusion=52", "--dirichlet=heated: 100",
               "--robin=cooled: 750; 0", "--probe=0.6,0.2"}),
      on_file("pipe.msh", pipe_msh,
              {"--dim=2", "--cycles=2", "--diffusion=steel: 50", "--diffusion=mineral wool: 0.04",
               "--robin=bore: 1000; 150", "--robin=jacket: 10; 20", "--probe=0.1,0"})};
}

} // namespace course::step09
