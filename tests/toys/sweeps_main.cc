// Prints what the sweep toy must reproduce: a line of JSON for each dimension and degree.
#include "sweeps.h"

#include "step-01-tensor/runtime.h"
#include "support/core/dispatch.h"
#include "support/core/program.h"

#include <deal.II/base/quadrature_lib.h>

#include <cstdio>

namespace course::toys {

void print(const char *name, const std::vector<double> &numbers)
{
  std::printf(", \"%s\": [", name);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    std::printf("%s%.17g", i == 0 ? "" : ", ", numbers[i]);
  std::printf("]");
}

void run()
{
  const Runtime runtime;
  for (const int dim : {2, 3})
    for (int n = 2; n <= max_degree + 1; ++n) {
      const dealii::QGaussLobatto<1> lobatto(n);
      const dealii::QGauss<1> gauss(n);
      std::vector<double> nodes(n), points(n);
      for (int i = 0; i < n; ++i) {
        nodes[i] = lobatto.point(i)[0];
        points[i] = gauss.point(i)[0];
      }
      const std::vector<double> u = random_numbers(dim == 2 ? n * n : n * n * n);
      std::printf(R"({"dim": %d, "degree": %d)", dim, n - 1);
      print("nodes", nodes);
      print("points", points);
      print("u", u);
      print("stages", sweep_stages(dim, nodes, points, u));
      std::printf("}\n");
    }
}

} // namespace course::toys

int main(int argc, char **argv)
{
  return course::run_program(argc, argv, "Prints the output of each sweep on one cell.",
                             course::toys::run);
}
