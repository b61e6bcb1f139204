/// @file
/// Tells whether a problem will fit, before any memory is spent on it.
#pragma once

#include "support/cli/options.h"

#include <string>

namespace course {

/// What the memory of a run depends on, beside its options.
struct Extent {
  double n_cells = 0;
  double n_coarse_cells = 1; ///< Before any refinement.
  bool is_affine = true;     ///< Whether all cells are parallelograms or parallelepipeds.
  int mapping_degree = 1;
  int n_ranks = 1;
  bool on_gpu = false;
  double n_hanging_faces = 0;
  bool is_distributed =
      false; ///< Whether the mesh is of the kind that ranks share, even if on one.
};

/// The most bytes that all ranks together hold at one time.
struct Footprint {
  double host = 0;
  double gpu = 0; ///< Zero on a CPU.
};

/// A model of what the solvers allocate. tools/measure_memory.py compares it with real runs.
Footprint estimate_memory(const Options &options, const Extent &extent);

/// What a run may use.
struct Resources {
  double bytes = 0;                      ///< Of the hosts, for all ranks together.
  double max_global_index = 4294967295.; ///< Of deal.II's `types::global_dof_index`.
  /// Whether the GPUs have room if each rank asks for that many bytes.
  std::function<bool(double)> gpu_has_room = {};
};

/// The bytes of this machine's memory, or the limit of its container if that is lower.
double memory_of_machine();

/// From now on, to ask for more memory than is free throws std::bad_alloc. Without this, Linux
/// grants it, and later kills the program without a word.
void limit_memory_to_what_is_free();

/// Throws an InputError that states the limits unless the run fits into the memory, and its DoFs
/// into the index types. `which` begins the message: "the last mesh".
void check_size(const Options &options, const Extent &extent, const Resources &resources,
                const std::string &which);

} // namespace course
