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

/// Where the option of a vector applies. The last is everywhere too, and knows the time.
enum class Applies { by_region, on_boundary, everywhere, in_time };

/// The option `--name 'E; E[; E]'`, likewise. With `may_be_free`, a component may be that word.
Declaration of_vector(const std::string &name, Applies where, const std::string &help,
                      bool may_be_free = false);

/// Throws an InputError unless each use of the `vectors` has `n` formulas. In 2D a third may be
/// given if it is `0` or `free`, and is dropped.
void check_vectors(Options &options, const std::vector<std::string> &vectors, int n);

/// A named_command() for a solid, with step 10's options.
Command solid_command(std::string name, std::string summary);

} // namespace course
