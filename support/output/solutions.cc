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
  write_vtu<dim>(
      unfinished_folder(options), printed("solution-%d", cycle), mapping, dof_handler,
      [&](const dealii::types::global_dof_index i) { return solution(i); }, fields);
}

#define COURSE_INSTANTIATE(dim)                                                                    \
  template void Report::write_solution(                                                            \
      const dealii::Mapping<dim> &, const dealii::DoFHandler<dim> &,                               \
      const dealii::Vector<double> &, int, const VtuFields<dim> &) const;                          \
  template void Report::write_solution(const dealii::Mapping<dim> &,                               \
                                       const dealii::DoFHandler<dim> &,                            \
                                       const dealii::LinearAlgebra::distributed::Vector<double> &, \
                                       int, const VtuFields<dim> &) const;
COURSE_INSTANTIATE(2)
COURSE_INSTANTIATE(3)
#undef COURSE_INSTANTIATE

} // namespace course
