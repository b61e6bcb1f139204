#include "support/boundaries/by_name.h"

#include "support/core/text.h"
#include "support/core/threads.h"

namespace course {

template <int dim>
ByRegion<dim>::ByRegion(const Problem<dim> &problem, const std::string &name,
                        const std::string &otherwise, const Bounds bounds, const int component)
    : option("--" + name), bounds(bounds), length(problem.diameter())
{
  const auto set = [&](const std::string &region, const std::string &text) {
    const auto function = std::make_shared<const Expression<dim>>(option, text, length);
    for (const unsigned id : problem.names.region(option, region))
      functions[id] = function;
  };
  set("all", otherwise);
  fallback = functions.begin()->second;
  for (const NamedValue &given : problem.options.named)
    if (given.option == name) {
      set(given.name, given.formulas[component]);
      is_given = true;
    }
}

template <int dim>
double ByRegion<dim>::operator()(const unsigned material, const dealii::Point<dim> &x) const
{
  const Expression<dim> &function = *functions.at(material);
  const double value = function.value(x);
  if (!(value > bounds.lower && value < bounds.upper))
    throw InputError(
        printed("%s is %.9g%s, and must be %s %g in the whole mesh.", option.c_str(), value,
                function.is_constant() ? "" : (" at " + coordinates(x, length)).c_str(),
                value > bounds.lower ? "below" : "above",
                value > bounds.lower ? bounds.upper : bounds.lower));
  return value;
}

template <int dim>
bool ByRegion<dim>::leaves_default() const
{
  return is_given && std::any_of(functions.begin(), functions.end(),
                                 [&](const auto &entry) { return entry.second == fallback; });
}

template <int dim>
bool ByRegion<dim>::is_constant() const
{
  return std::all_of(functions.begin(), functions.end(),
                     [](const auto &entry) { return entry.second->is_constant(); });
}

template <int dim>
template <typename Number>
std::vector<double> ByRegion<dim>::at_points(const MatrixFree<dim, Number> &matrix_free,
                                             const CellList<dim> &cells) const
{
  const std::vector<double> x =
      is_constant() ? std::vector<double>(cells.size() * dim) : matrix_free.quadrature_points();
  std::vector<double> values(x.size() / dim);
  in_pieces(values.size(), 1 << 16, [&](const std::size_t begin, const std::size_t end) {
    ByRegion mine = *this; // A parser serves one thread.
    std::set<unsigned> parsed;
    for (std::size_t q = begin; q < end; ++q) {
      const unsigned material = cells.materials[q / (values.size() / cells.size())];
      if (parsed.insert(material).second)
        mine.functions[material] =
            std::make_shared<const Expression<dim>>(functions.at(material)->twin());
      values[q] = mine(material, point_at<dim>(&x[q * dim]));
    }
  });
  return values;
}

template <int dim>
std::vector<Condition<dim>> conditions_of(const Problem<dim> &problem,
                                          const std::set<std::string> &options)
{
  std::vector<Condition<dim>> conditions;
  for (const NamedValue &given : problem.options.named) {
    if (options.count(given.option) == 0)
      continue;
    Condition<dim> condition{
        given.option, {}, problem.names.boundary("--" + given.option, given.name)};
    for (const std::string &text : given.formulas)
      condition.data.emplace_back("--" + given.option, text, problem.diameter(), Knows::normal);
    for (Condition<dim> &earlier : conditions)
      for (const unsigned id : condition.ids)
        earlier.ids.erase(id);
    conditions.push_back(std::move(condition));
  }
  return conditions;
}

template <int dim>
std::vector<std::string> covered_options(const Problem<dim> &problem,
                                         const std::vector<std::set<std::string>> &groups,
                                         const bool in_cells)
{
  std::vector<std::string> remarks;
  const std::vector<NamedValue> &named = problem.options.named;
  for (const std::set<std::string> &group : groups) {
    Ids later;
    for (auto given = named.rbegin(); given != named.rend(); ++given) {
      if (group.count(given->option) == 0)
        continue;
      const std::string option = "--" + given->option;
      const Ids ids = in_cells ? problem.names.region(option, given->name)
                               : problem.names.boundary(option, given->name);
      if (std::includes(later.begin(), later.end(), ids.begin(), ids.end()))
        remarks.push_back(option + " on " + excerpt(given->name) +
                          " has no effect: later options cover all of it.");
      later.insert(ids.begin(), ids.end());
    }
  }
  return remarks;
}

/// @cond
#define COURSE_INSTANTIATE(dim)                                                                    \
  template class ByRegion<dim>;                                                                    \
  template std::vector<double> ByRegion<dim>::at_points(const MatrixFree<dim, double> &,           \
                                                        const CellList<dim> &) const;              \
  template std::vector<double> ByRegion<dim>::at_points(const MatrixFree<dim, float> &,            \
                                                        const CellList<dim> &) const;              \
  template decltype(covered_options<dim>) covered_options<dim>;                                    \
  template decltype(conditions_of<dim>) conditions_of<dim>;
COURSE_INSTANTIATE(2)
COURSE_INSTANTIATE(3)
#undef COURSE_INSTANTIATE
/// @endcond

} // namespace course
