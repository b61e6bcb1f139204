#include "support/problem/problem_size.h"

#include "support/core/text.h"
#include "support/problem/formula.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>

namespace course {
namespace {

/// What a GPU's driver takes for each process, before we allocate anything.
constexpr double gpu_runtime = 6e8;

/// The number after `key` in one of Linux's files, or else `fallback`.
double number_after(const std::string &path, const std::string &key, const double fallback)
{
  std::ifstream in(path);
  for (std::string word; word != key && in >> word;) {
  }
  double number = 0;
  return in >> number ? number : fallback;
}

/// The least limit of our control group and those above it: a container's, or a cluster job's.
double limit_of_group()
{
  std::string line;
  for (std::ifstream in("/proc/self/cgroup");
       std::getline(in, line) && line.rfind("0::", 0) != 0;) {
  }
  double limit = HUGE_VAL;
  for (std::filesystem::path group = line.empty() ? "/" : line.substr(3);;
       group = group.parent_path()) {
    limit = std::min(limit,
                     number_after("/sys/fs/cgroup" + group.string() + "/memory.max", "", HUGE_VAL));
    if (!group.has_relative_path())
      return limit;
  }
}

/// On a distributed mesh, the oracle of `--verify` works cell by cell.
bool stores_matrix(const Options &options, const Extent &extent)
{
  return options.verify && !extent.is_distributed;
}

/// The unknowns of one cell.
double dofs_of_cell(const Options &options)
{
  const int dim = options.dim, p = options.degree;
  if (options.method == Method::time_steps)
    return std::pow(p + 1, dim) * (options.model == "euler" ? dim + 2 : 1);
  return std::pow(p, dim) * (options.is_vector ? dim : 1) +
         (options.method == Method::saddle_point ? std::pow(p - 1, dim) : 0);
}

/// For step 13, which has three vectors, the indices and the geometry of cells and faces, and no solver.
Footprint memory_of_time_steps(const Options &options, const Extent &extent)
{
  const int dim = options.dim, n = options.degree + 1;
  const double dofs = dofs_of_cell(options), points = std::pow(n, dim), on_faces = 2. * dim / n;
  const double shape = 8 * dim * std::pow(extent.mapping_degree + 1, dim);
  const double device =
      dofs * (28 + 4 * on_faces) + points * 8 * (dim * dim + 2 * dim + 3 + on_faces * dim) + shape;
  const double host = (dim == 2 ? 400 : 800) + dofs * (24 + 16 * on_faces) +
                      points * (8 * dim + 32 * on_faces + (options.output.empty() ? 0 : 100)) +
                      shape;
  return {extent.n_cells * (host + (extent.on_gpu ? 0 : device)) +
              extent.n_ranks * ((extent.on_gpu ? 3.3e8 : 1.8e8) + 300 * extent.n_coarse_cells),
          extent.on_gpu ? extent.n_cells * device + extent.n_ranks * gpu_runtime : 0};
}

} // namespace

Footprint estimate_memory(const Options &options, const Extent &extent)
{
  if (options.method == Method::time_steps)
    return memory_of_time_steps(options, extent);
  // All in bytes for each cell. What is the device's is counted; deal.II's share is fitted.
  const int dim = options.dim, degree = options.degree;
  const auto points = [&](const int p) { return std::pow(p + 1, dim); };
  const int components = options.is_vector ? dim : 1;
  const bool is_nonlinear = options.method == Method::newton;
  const auto dofs = [&](const int p) { return components * std::pow(p, dim); };
  const double shape = 8 * dim * points(extent.mapping_degree);
  const auto varies = [&](const char *option) {
    return std::any_of(options.named.begin(), options.named.end(), [&](const NamedValue &given) {
      return given.option == option &&
             std::any_of(given.formulas.begin(), given.formulas.end(), names_a_coordinate);
    });
  };
  const bool has_shortcut = extent.is_affine && !varies("diffusion");
  const auto operator_of = [&](const int p, const int number) {
    const double metric = options.is_vector ? dim * dim * (extent.is_affine ? 1 : points(p)) +
                                                  (is_nonlinear ? dim * dim + 2
                                                   : varies("young") || varies("poisson") ? 2
                                                                                          : 0) *
                                                      points(p)
                          : is_nonlinear ? (dim * dim + dim + 2) * points(p)
                                         : dim * (dim + 1) / 2. * (has_shortcut ? 1 : points(p));
    return 4 * components * points(p) + (extent.is_affine ? 8 * dim * dim : shape) + 8 * dim + 18 +
           number * (points(p) + metric);
  };
  const bool has_levels =
      options.preconditioner == Preconditioner::multigrid && !options.time_operator;
  const bool has_formula = names_a_coordinate(options.coefficient) ||
                           names_a_coordinate(options.rhs) || varies("diffusion") ||
                           varies("coefficient") || varies("rhs") || varies("young") ||
                           varies("poisson") || varies("force") || varies("viscosity");

  // What lasts from the set-up to the end of the solve.
  double device = operator_of(degree, 8);
  double host = (dim == 2 ? 330 : 670) + 23 * dofs(degree) + 7 * components * points(degree);
  if (extent.is_distributed) // Its list of cells waits for multigrid.
    host += (options.is_vector || is_nonlinear ? 2 + int(is_nonlinear) : 1) *
            (8 * components * points(degree) + shape);
  if (is_nonlinear) // The state at the points, and the vectors of Newton's method.
    device += 8 * (dim + 1) * components * points(degree) + 8 * 8 * dofs(degree);

  // What comes and goes: the solve, a formula's table, and the matrix of --verify.
  const int n_vectors = options.method == Method::saddle_point && !options.time_operator
                            ? (varies("viscosity") ? 170 : 90) // FGMRES's
                        : options.time_operator                               ? 2
                        : options.preconditioner == Preconditioner::chebyshev ? 11
                                                                              : 8;
  double solve = 8 * n_vectors * dofs(degree), hierarchy = 0;
  if (has_levels) {
    const int number = options.mixed_precision ? 4 : 8;
    for (int p = degree; p > 1; p = (p + 1) / 2)
      solve += operator_of(p, number) + 7 * number * dofs(p) + 4 * components * points(p);
    solve += (operator_of(1, number) + 7 * number * components) / (1 - std::pow(0.5, dim));
    hierarchy = degree > 1 ? shape : 0; // The next level's list.
  }
  const double table = has_formula || options.time_operator ? 8 * (dim + 2) * points(degree) : 0;
  const double host_table = options.named.empty() ? 0 : table;
  const double matrix =
      stores_matrix(options, extent) ? 16 * std::pow(degree + 2, dim) * dofs(degree) : 0;
  const double output =
      options.output.empty() ? 0 : (options.is_vector ? 200 : 70) * points(degree);

  if (extent.on_gpu) {
    device += std::max(solve, table);
    host += hierarchy + std::max({12 * points(degree) + 2 * shape, 2 * host_table, matrix, output});
  } else {
    host += std::max(device + std::max({solve + hierarchy, table + host_table, matrix}), output);
    device = 0;
  }

  // Each rank has the libraries, the whole coarse mesh, and the factors of the coarsest level.
  const double n = extent.n_coarse_cells;
  const bool is_large = n > (dim == 2 ? 40000 : 6000); // Then the ranks share its matrix instead.
  const double factors = !has_levels ? 0
                         : is_large  ? (dim == 2 ? 600 : 2000) * n / extent.n_ranks
                         : dim == 2  ? 1000 * n
                                     : 85 * n * std::sqrt(n);
  const double each_rank =
      (extent.on_gpu ? 3.3e8 : 1.8e8) + 300 * n + components * components * factors;
  // A hanging DoF depends on those of a coarse face.
  const double hanging_face =
      std::pow(degree, dim - 1) * (200 + 20 * std::pow(degree + 1, dim - 1));
  return {extent.n_cells * host + extent.n_hanging_faces * (hanging_face + shape) +
              extent.n_ranks * each_rank,
          extent.on_gpu ? extent.n_cells * device + extent.n_ranks * gpu_runtime : 0};
}

double memory_of_machine()
{
  return std::min(limit_of_group(), static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                        static_cast<double>(sysconf(_SC_PAGESIZE)));
}

void limit_memory_to_what_is_free()
{
  const auto kilobytes = [](const char *path, const char *key, const double fallback) {
    return 1024 * number_after(path, key, fallback);
  };
  const double free = std::min(limit_of_group() - kilobytes("/proc/self/status", "VmRSS:", 0),
                               kilobytes("/proc/meminfo", "MemAvailable:", HUGE_VAL) +
                                   kilobytes("/proc/meminfo", "SwapFree:", 0));
  const double limit = kilobytes("/proc/self/status", "VmData:", HUGE_VAL) + free;
  if (rlimit data{}; getrlimit(RLIMIT_DATA, &data) == 0 && limit < double(data.rlim_cur)) {
    data.rlim_cur = static_cast<rlim_t>(limit);
    setrlimit(RLIMIT_DATA, &data);
  }
}

void check_size(const Options &options, const Extent &extent, const Resources &resources,
                const std::string &which)
{
  const double dofs = extent.n_cells * dofs_of_cell(options);
  const double index_limit = std::min(
      resources.max_global_index, 1. * extent.n_ranks * std::numeric_limits<std::int32_t>::max());
  const Footprint needed = estimate_memory(options, extent);
  std::string cause;
  if (needed.host > resources.bytes || dofs > index_limit)
    cause = printed("They need about %.3g GB, and the limit is %.3g GB of memory, and %.2g DoFs "
                    "for 32-bit indices",
                    needed.host / 1e9, resources.bytes / 1e9, index_limit);
  else if (needed.gpu > 0 && !resources.gpu_has_room(needed.gpu / extent.n_ranks - gpu_runtime))
    cause = printed("They need about %.3g GB on the GPU, and less is free there", needed.gpu / 1e9);
  if (!cause.empty())
    throw InputError(printed(
        "%s would be too large, with about %.2g DoFs. %s.\nLower --refinements, --cycles or "
        "--degree%s.",
        which.c_str(), dofs, cause.c_str(),
        stores_matrix(options, extent) ? ", or leave out --verify, which stores a matrix" : ""));
}

} // namespace course
