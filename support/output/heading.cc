// The lines above a Report's table.
#include "support/core/program.h"
#include "support/core/ranks.h"
#include "support/core/text.h"
#include "support/output/report.h"

#include <cstdio>
#include <filesystem>

namespace course {

void print_heading(const Options &options, const std::string &machine)
{
  if (!is_first_rank())
    return;
  std::printf("%s: Q%d elements in %dD on the mesh %s [%s]\n", options.program.c_str(),
              options.degree, options.dim, std::filesystem::path(options.mesh).filename().c_str(),
              machine.c_str());
  if (!options.equation.empty()) {
    std::printf("  %s\n", options.equation.c_str());
    for (const auto &[option, name, formulas] : options.named) {
      std::printf("  %-11s %s:", option.c_str(), printable(name, 200).c_str());
      for (const std::string &formula : formulas)
        std::printf(" %s%s",
                    (formula.size() > 60 ? formula.substr(0, 20) + " ..." : formula).c_str(),
                    &formula == &formulas.back() ? "\n" : ";");
    }
    for (const auto &[first, second] : options.periodic)
      std::printf("  %-11s %s; %s\n", "periodic", printable(first, 200).c_str(),
                  printable(second, 200).c_str());
    std::printf("\n");
  } else
    std::printf("  -Laplace u + a u = f, and u = g on the whole boundary\n"
                "  a = %s\n  f = %s\n  g = %s\n\n",
                options.coefficient.empty() ? default_coefficient
                                            : one_line(options.coefficient).c_str(),
                one_line(options.rhs).c_str(), one_line(options.boundary).c_str());
  flush_output();
}

} // namespace course
