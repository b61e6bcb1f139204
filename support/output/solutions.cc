// The solutions that a Report writes for ParaView.
#include "support/core/ranks.h"
#include "support/core/text.h"
#include "support/dealii_versions.h"
#include "support/output/report.h"
#include "support/output/result_files.h"
#include "support/output/status.h"
#include "support/output/vtu_file.h"

#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/lac/vector.h>

namespace course {
namespace {

using Distributed = dealii::LinearAlgebra::distributed::Vector<double>;

template <typename Vector>
std::vector<const Vector *> components_of(const Vector &solution)
{
  return {&solution};
}

std::vector<const Distributed *> components_of(const std::vector<Distributed> &solution)
{
  std::vector<const Distributed *> components;
  for (const Distributed &component : solution)
    components.push_back(&component);
  return components;
}

} // namespace

template <int dim, typename Vector>
void Report::write_solution(const dealii::Mapping<dim> &mapping,
                            const dealii::DoFHandler<dim> &dof_handler, const Vector &solution,
                            const int cycle, const VtuFields<dim> &fields) const
{
  if (options.output.empty())
    return;
  show_stage("writing the solution", double(dof_handler.n_dofs()));
  if (cycle == 0) {
    if (is_first_rank())
      clear_unfinished_folder(options);
    dealii::Utilities::MPI::max(0, communicator(dof_handler)); // The others wait for that.
  }
  const auto components = components_of(solution);
  write_vtu<dim>(
      unfinished_folder(options), printed("solution-%d", cycle), mapping, dof_handler,
      [&](const dealii::types::global_dof_index i, const int c) { return (*components[c])(i); },
      int(components.size() - fields.scalars.size()), fields);
}

void Report::write_times(const std::vector<double> &times) const
{
  if (!options.output.empty() && is_first_rank())
    write_pvd(unfinished_folder(options), times);
}

#define COURSE_INSTANTIATE(dim, Vector)                                                            \
  template void Report::write_solution(const dealii::Mapping<dim> &,                               \
                                       const dealii::DoFHandler<dim> &, const Vector &, int,       \
                                       const VtuFields<dim> &) const;
COURSE_INSTANTIATE(2, dealii::Vector<double>)
COURSE_INSTANTIATE(2, Distributed)
COURSE_INSTANTIATE(2, std::vector<Distributed>)
COURSE_INSTANTIATE(3, dealii::Vector<double>)
COURSE_INSTANTIATE(3, Distributed)
COURSE_INSTANTIATE(3, std::vector<Distributed>)
#undef COURSE_INSTANTIATE

} // namespace course
