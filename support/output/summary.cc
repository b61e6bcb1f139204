#include "support/output/summary.h"

#include "support/core/program.h"
#include "support/core/text.h"

#include <cstdio>

namespace course {
namespace {

void print_fluxes(const Cycle &cycle)
{
  const auto print = [&](const double heat, const std::string &name) {
    const bool is_noise = heat != 0 && std::abs(heat) <= cycle.flux_noise;
    std::printf(" %18s  %s\n", printed(is_noise ? "[%.0e]" : "%.9g", heat).c_str(), name.c_str());
  };
  std::printf("\n  The heat that enters, on the last mesh:\n");
  for (const auto &[name, flux] : cycle.fluxes)
    print(flux, "at " + printable(name, 200));
  print(*cycle.source, "inside");
  if (cycle.evened_out)
    print(*cycle.evened_out, "added evenly, so that the data balance on this mesh");
  std::printf(" %18s  in all\n\n", printed("[%.0e]", *cycle.imbalance).c_str());
}

/// Numbers in a row. One that is no more than `noise` counts as zero.
std::string row_of(const double *numbers, const std::size_t n, const double noise)
{
  std::string row;
  for (std::size_t i = 0; i < n; ++i)
    row += printed(" %15.7g", std::abs(numbers[i]) <= noise ? 0 : numbers[i]);
  return row;
}

void print_stresses(const Cycle &cycle)
{
  for (std::size_t p = 0; p < cycle.probes.size(); ++p) {
    const std::vector<double> &stress = cycle.probes[p].stress;
    const auto [least, most] = std::minmax_element(stress.begin(), stress.end());
    std::printf("\n  The stress at probe %zu, where von Mises's is %.7g:\n", p + 1,
                von_mises(stress.data()));
    for (std::size_t i = 0; i < 9; i += 3)
      std::printf("%s\n", row_of(&stress[i], 3, 1e-8 * std::max(-*least, *most)).c_str());
  }
}

void print_forces(const Forces &forces)
{
  const auto print = [&](const std::vector<double> &force, const std::string &name) {
    std::printf("%s  %s\n", row_of(force.data(), force.size(), forces.noise).c_str(), name.c_str());
  };
  std::printf("\n  The forces on the body, on the last mesh:\n");
  for (const auto &[name, reaction] : forces.reactions)
    print(reaction, "at " + printable(name, 200));
  print(forces.load, "all loads");
  for (const double sum : forces.imbalance)
    std::printf(" %15s", printed("[%.0e]", sum).c_str());
  std::printf("  in all\n\n");
}

void print_newton(const NewtonRecord &newton)
{
  std::printf("\n  Newton's residuals in the last of %u load step%s:", newton.load_steps,
              newton.load_steps == 1 ? "" : "s");
  for (const double residual : newton.residuals)
    std::printf(" [%.0e]", residual);
  std::printf("\n");
}

} // namespace

double von_mises(const double *stress)
{
  const double mean = (stress[0] + stress[4] + stress[8]) / 3;
  double norm = 0;
  for (int i = 0; i < 9; ++i)
    norm = std::hypot(norm, stress[i] - (i % 4 == 0 ? mean : 0));
  return std::sqrt(1.5) * norm;
}

void print_summary(const Cycle &cycle)
{
  if (cycle.newton && cycle.newton->load_steps > 0)
    print_newton(*cycle.newton);
  if (cycle.imbalance)
    print_fluxes(cycle);
  if (cycle.forces) {
    print_stresses(cycle);
    print_forces(*cycle.forces);
  } else if (!cycle.imbalance && (cycle.newton || !cycle.remarks.empty()))
    std::printf("\n");
  for (const std::string &remark : cycle.remarks)
    std::printf("  %s\n", remark.c_str());
  flush_output();
}

} // namespace course
