/// @file
/// A lesson's example on a mesh that its program carries. Link `driver`.
#pragma once

#include "support/cli/options.h"
#include "support/mesh/mesh_file.h"

namespace course {

/// The options `words`, on the mesh whose Gmsh file is called `name` and holds `text`.
inline Options example_on(const Command &command, const char *name, const char *text,
                          std::vector<std::string> words)
{
  const auto file = std::make_shared<MeshFile>(MeshFile::from_gmsh(text));
  words.push_back("--dim=" + std::to_string(file->dim()));
  Options options = parse_options(command, words);
  options.mesh = name;
  options.mesh_file = file;
  return options;
}

} // namespace course
