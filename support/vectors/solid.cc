#include "support/vectors/solid.h"

#include "support/boundaries/normals.h"
#include "support/boundaries/samples.h"
#include "support/core/text.h"
#include "support/output/summary.h"
#include "support/vectors/free_motion.h"

namespace course {
namespace {

template <int dim>
Matrix3 padded_matrix(const std::vector<dealii::Tensor<1, dim>> &rows)
{
  Matrix3 matrix{};
  for (int i = 0; i < dim * dim; ++i)
    matrix[i / dim * 3 + i % dim] = rows[i / dim][i % dim];
  return matrix;
}

} // namespace

template <int dim>
Solid<dim>::Solid(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh,
                  StressLaw law)
    : problem(problem), young(problem, "young", "1", {0}),
      poisson(problem, "poisson", "0.3", {-1, 0.5}),
      remarks(covered_options(problem, {{"young"}, {"poisson"}, {"force"}}, true)), mesh(mesh),
      law(std::move(law))
{
  for (int c = 0; c < dim; ++c)
    force.emplace_back(problem, "force", "0", Bounds(), c);
  for (const NamedValue &given : problem.options.named)
    if (given.option == "fix")
      add_fix(given);
    else if (given.option == "traction" || given.option == "pressure")
      add_load(given);
    else if (given.option == "exact")
      for (const std::string &formula : given.formulas)
        exact.emplace_back("--exact", formula, problem.diameter());

  for (const std::string &remark : covered_options(problem, {{"traction", "pressure"}}, false))
    remarks.push_back(remark);
  for (const NamedValue &given : problem.options.named)
    if (given.option == "traction" || given.option == "pressure")
      if (const Ids ids = problem.names.boundary("", given.name);
          std::all_of(ids.begin(), ids.end(), [&](const unsigned id) { return is_clamped(id); }))
        remarks.push_back("--" + given.option + " on " + excerpt(given.name) +
                          " has no effect: all of it is fixed.");
  if (young.leaves_default())
    remarks.emplace_back("Some cells have no --young, and so E = 1.");
  if (poisson.leaves_default())
    remarks.emplace_back("Some cells have no --poisson, and so nu = 0.3.");
  if (problem.options.time_operator)
    return;
  try {
    require_held(mesh, supports());
  } catch (const InputError &error) {
    std::string message = error.what();
    for (const std::string &remark : remarks)
      message += contains(remark, "--fix") ? "\n" + remark : "";
    throw InputError(message);
  }
}

template <int dim>
void Solid<dim>::add_fix(const NamedValue &given)
{
  const NamedPart part = problem.names.support("--fix", given.name);
  for (int c = 0; c < dim; ++c)
    if (given.formulas[c] != "free") {
      const auto g = std::make_shared<const Expression<dim>>("--fix", given.formulas[c],
                                                             problem.diameter(), Knows::normal);
      if (g->needs_normal() && !part.stretches.empty())
        throw InputError("--fix uses the normal on " + excerpt(given.name) +
                         ", and a curve or a point has none. Write it with x, y and z.");
      fixes.push_back({given.name, {c, part.ids, part.stretches, g}, g});
    }
}

// The later option wins. So a load frees the faces on which nothing else would let it act.
template <int dim>
void Solid<dim>::add_load(const NamedValue &given)
{
  const std::string option = "--" + given.option;
  const auto formulas = std::make_shared<std::vector<Expression<dim>>>();
  for (const std::string &formula : given.formulas)
    formulas->emplace_back(option, formula, problem.diameter(), Knows::normal);
  std::set<std::string> silenced;
  for (const unsigned id : problem.names.boundary(option, given.name)) {
    loads[id] = formulas;
    if (is_clamped(id))
      for (Fix &fix : fixes)
        if (fix.support.ids.erase(id) > 0 && fix.support.ids.empty() &&
            fix.support.stretches.empty())
          silenced.insert(fix.name);
  }
  for (const std::string &name : silenced)
    remarks.push_back("--fix on " + excerpt(name) +
                      " has no effect: later options cover all of it.");
}

template <int dim>
std::vector<Support<dim>> Solid<dim>::supports() const
{
  std::vector<Support<dim>> list;
  for (const auto &[name, support, g] : fixes) {
    list.push_back(support);
    if (g->needs_normal() && !support.ids.empty())
      list.back().g = with_normals(*g, support.ids, mesh,
                                   WatertightMapping<dim>(mesh, problem.mapping_degree()),
                                   problem.options.degree);
  }
  return list;
}

template <int dim>
bool Solid<dim>::is_fixed(const unsigned id, const int c) const
{
  return std::any_of(fixes.begin(), fixes.end(), [&](const Fix &fix) {
    return fix.support.component == c && fix.support.ids.count(id) > 0;
  });
}

template <int dim>
auto Solid<dim>::traction(const unsigned id, const Point &x, const Arrow &normal) const -> Arrow
{
  Arrow t;
  if (const auto found = loads.find(id); found != loads.end())
    for (int c = 0; c < dim; ++c)
      if (const auto &given = *found->second; !is_fixed(id, c))
        t[c] = given.size() == 1 ? -given[0].with_normal(x, normal) * normal[c]
                                 : given[c].with_normal(x, normal);
  return t;
}

template <int dim>
SolverVector<double> Solid<dim>::volume_load(const MatrixFree<dim> &matrix_free,
                                             const CellList<dim> &cells) const
{
  std::vector<Samples> samples;
  for (const ByRegion<dim> &component : force)
    samples.push_back(component.at_points(matrix_free, cells));
  return force_load(matrix_free, samples);
}

// On faces the components have nothing to do with each other, so each is step 9's load.
template <int dim>
SolverVector<double> Solid<dim>::load(const MatrixFree<dim> &matrix_free,
                                      const CellList<dim> &cells) const
{
  SolverVector<double> sum = volume_load(matrix_free, cells);
  const auto is_loaded = [&](const unsigned id) { return loads.count(id) > 0; };
  for (int c = 0; c < dim && !loads.empty(); ++c)
    add_face_load(on_faces(component_of(cells, c), is_loaded,
                           [&](const auto &...at) { return traction(at...)[c]; }),
                  sum);
  return sum;
}

template <int dim>
Matrix3 Solid<dim>::stress(const MeshCell &cell, const Point &x,
                           const std::vector<Arrow> &gradients) const
{
  const Point inside = young.is_constant() && poisson.is_constant() ? x : just_inside(cell, x);
  return law.stress(young(cell->material_id(), inside), poisson(cell->material_id(), inside),
                    padded_matrix(gradients));
}

template <int dim>
Matrix3 Solid<dim>::true_stress(const MeshCell &cell, const Point &x,
                                const std::vector<Arrow> &gradients) const
{
  Matrix3 result = stress(cell, x, gradients);
  if (!law.is_finite)
    return result;
  const Matrix3 gradient = padded_matrix(gradients);
  dealii::Tensor<2, 3> P, F;
  for (int i = 0; i < 9; ++i) {
    P[i / 3][i % 3] = result[i];
    F[i / 3][i % 3] = gradient[i] + int(i % 4 == 0);
  }
  for (int i = 0; i < 9; ++i)
    result[i] = P[i / 3] * F[i % 3] / determinant(F);
  return result;
}

template <int dim>
VtuFields<dim> Solid<dim>::fields() const
{
  return {
      problem.names.region_numbers(), {{"stress", 9}, {"von_mises", 1}}, [this](const auto &...at) {
        const Matrix3 sigma = true_stress(at...);
        std::vector<double> numbers(sigma.begin(), sigma.end());
        numbers.push_back(von_mises(sigma.data()));
        return numbers;
      }};
}

template <int dim>
Progress Solid<dim>::progress(const VectorSpace<dim> &space, const double contrast) const
{
  Progress progress(problem, space.nodes.mapping, space.cells.partitioner->size());
  progress.set_tolerance(problem.options.tolerance / std::max(1., contrast / 100));
  progress.likely_cause = [] {
    return "Likely causes are a --poisson very near 0.5, a body that is very thin or barely held, "
           "or "
           "a --young that jumps by many orders. Try a larger --tolerance, or cells that are less "
           "flat.";
  };
  return progress;
}

template class Solid<2>;
template class Solid<3>;

} // namespace course
