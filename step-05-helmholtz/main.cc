//: ## The main file
//:
//: The system for one process is the operator plus three short functions. The boundary values enter
//: twice. Before the solve they are the lift: deal.II calls a constraint a line, and the value that
//: it gives its DoF the *inhomogeneity*. After the solve, `distribute` writes them into the
//: solution, and fills in the hanging DoFs, which no kernel has ever touched.
//:
//: `run_solver` is step 1's `run_program` for a solver: it also reads the command line into
//: `Options`.
#include "solve.h"

namespace course::step05 {

/// The linear system on one process.
template <int dim>
class System : public HelmholtzOperator<dim> {
public:
  using Vector = SolverVector<double>;
  using HostVector = dealii::Vector<double>;

  explicit System(const Discretization<dim> &space)
      : HelmholtzOperator<dim>(space.cells(), space.coefficient()), space(space)
  {
  }

  Vector lift() const
  {
    std::vector<double> g(space.dof_handler.n_dofs());
    for (const auto &line : space.constraints.get_lines())
      g[line.index] = line.inhomogeneity;
    return Vector(g);
  }

  AnyPreconditioner<Vector> preconditioner(const Vector &inverse_diagonal) const
  {
    return make_preconditioner(*this, inverse_diagonal, space.problem.options.preconditioner);
  }

  HostVector to_host(const Vector &u) const
  {
    const std::vector<double> entries = u.to_host();
    HostVector solution(entries.begin(), entries.end());
    space.constraints.distribute(solution);
    return solution;
  }

private:
  const Discretization<dim> &space;
};

/// The whole of step 5, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const Runtime runtime;
  print_heading(options, backend_name());
  dealii::Triangulation<dim> mesh;
  run_cycles<System<dim>>(options, mesh);
}

} // namespace course::step05

int main(int argc, char **argv)
{
  using namespace course;
  const auto command = helmholtz_command("Step 5", "Solves -Laplace u + a u = f without a matrix.");
  return run_solver(argc, argv, command, [](const Options &options) {
    options.dim == 2 ? step05::run<2>(options) : step05::run<3>(options);
  });
}
