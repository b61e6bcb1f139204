/// @file
/// The options of the steps that take their data by the names of a mesh. Link `driver`.
#pragma once

#include "support/cli/options.h"

namespace course {

/// A solver with MPI, multigrid and `--probe`. It starts from one Q2 solve on the unrefined mesh.
/// Its `--boundary` is `--dirichlet` on all boundaries.
Command named_command(std::string name, std::string summary);

/// The option `--name '[REGION:] EXPR'`. Each use goes into Options::named.
Declaration by_region(const std::string &name, const std::string &help);

/// The option `--name 'NAME: formulas'`, likewise. `formulas` has a `;` between any two.
Declaration on_boundary(const std::string &name, const std::string &formulas,
                        const std::string &help);

} // namespace course
