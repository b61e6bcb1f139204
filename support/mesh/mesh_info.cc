// The program behind './course mesh FILE': what a mesh file holds.
#include "support/cli/flags.h"
#include "support/core/program.h"
#include "support/core/text.h"
#include "support/mesh/mesh_file.h"

#include <deal.II/base/quadrature_lib.h>

#include <cstdio>

namespace course {
namespace {

/// The volume of a cell, or with `side` >= 0 the area of that face.
template <int dim>
double measure(const CoarseMesh<dim> &mesh, const std::size_t cell, const int side = -1)
{
  static const dealii::QGauss<dim> gauss(4);
  double sum = 0;
  for (unsigned q = 0; q < gauss.size(); ++q) {
    dealii::Point<dim> unit = gauss.point(q);
    if (side >= 0)
      unit[side / 2] = side % 2;
    const dealii::Tensor<2, dim> J = mesh.jacobian(cell, unit);
    sum += gauss.weight(q) * determinant(J) * (side >= 0 ? invert(J)[side / 2].norm() : 1);
  }
  return sum;
}

/// How many cells or faces have one id, and their volume or area.
struct Total {
  std::size_t count = 0;
  double measure = 0;

  void add(const Total &more)
  {
    count += more.count;
    measure += more.measure;
  }
};

void print_parts(const char *kind, const char *members, const char *measure,
                 const std::vector<NamedPart> &parts, std::map<unsigned, Total> by_id,
                 const bool with_places)
{
  std::printf("\n%8s %9s %13s  %s\n", "number", members, measure, kind);
  const auto row = [&](const std::string &number, const Ids &ids, const std::string &name) {
    Total total;
    for (const unsigned id : ids)
      total.add(by_id[id]);
    std::printf("%8s %9zu %13.7g  %s\n", number.c_str(), total.count, total.measure, name.c_str());
  };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const NamedPart &part = parts[i];
    row(part.number > 0 ? std::to_string(part.number)
        : with_places   ? printed("(%zu)", i + 1)
                        : "",
        part.ids,
        printable(part.name, 200) +
            (part.inside > 0 ? printed(" (and %zu faces inside the mesh)", part.inside) : ""));
  }
  if (by_id.count(0) > 0)
    row("", {0}, "(without a name)");
}

/// The lengths of the edges, the most stretched cell and the most skewed one.
template <int dim>
void print_quality(const CoarseMesh<dim> &mesh)
{
  double shortest = HUGE_VAL, longest = 0, stretch = 0, quality = HUGE_VAL;
  std::string stretched, skewed;
  const auto samples = CoarseMesh<dim>::samples(3);
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    double least = HUGE_VAL, most = 0;
    for (unsigned v = 0; v < 1 << dim; ++v)
      for (int d = 0; d < dim; ++d) {
        const double edge = mesh.vertex(cell, v).distance(mesh.vertex(cell, v ^ 1 << d));
        least = std::min(least, edge);
        most = std::max(most, edge);
      }
    shortest = std::min(shortest, least);
    longest = std::max(longest, most);
    if (most / least > stretch * (1 + 1e-9)) {
      stretch = most / least;
      stretched = mesh.place(cell, mesh.diagonal(0.5));
    }
    for (const dealii::Point<dim> &unit : samples) {
      const dealii::Tensor<2, dim> axes = transpose(mesh.jacobian(cell, unit));
      double scaled = determinant(axes);
      for (int d = 0; d < dim && scaled != 0; ++d)
        scaled /= axes[d].norm();
      if (scaled < quality - 1e-9) {
        quality = scaled;
        skewed = mesh.place(cell, mesh.diagonal(0.5));
      }
    }
  }
  std::printf("  edges            from %.4g to %.4g long\n"
              "  worst cell       around %s: scaled Jacobian %.3f, of 1 at best\n"
              "  most stretched   around %s: edges in the ratio %.3g\n",
              shortest, longest, skewed.c_str(), quality, stretched.c_str(), stretch);
}

template <int dim>
void describe(const CoarseMesh<dim> &mesh, const MeshNames &names)
{
  std::map<unsigned, Total> materials, boundaries;
  Total whole;
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    const Total one{1, measure(mesh, cell)};
    materials[mesh.cells[cell].material_id].add(one);
    whole.add(one);
  }
  for (const auto &[face, id] : mesh.boundary_ids)
    boundaries[id].add({1, measure(mesh, face.cell, int(face.face))});

  std::printf("%zu %s %s in %dD, with %zu vertices\n", whole.count,
              mesh.bulges.empty() ? "straight" : "curved",
              dim == 2 ? "quadrilaterals" : "hexahedra", dim, mesh.vertices.size());
  for (int d = 0; d < dim; ++d) {
    const auto [low, high] = std::minmax_element(mesh.vertices.begin(), mesh.vertices.end(),
                                                 [d](auto &a, auto &b) { return a[d] < b[d]; });
    std::printf("  %-16c from %.10g to %.10g\n", "xyz"[d], (*low)[d], (*high)[d]);
  }
  const char *const measures[] = {"length", "area", "volume"};
  std::printf("  %-16s %.7g\n", measures[dim - 1], whole.measure);
  print_quality(mesh);
  print_parts("region", "cells", measures[dim - 1], names.regions, materials, true);
  print_parts("boundary", "faces", measures[dim - 2], names.boundaries, boundaries, false);
  if (!names.wires.empty())
    std::printf("\nCurves and points, which --fix takes:\n");
  for (const NamedPart &wire : names.wires)
    std::printf("  %s\n", printable(wire.name, 200).c_str());
  if (!names.others.empty())
    std::printf("\nWith neither a cell nor a face:\n");
  for (const std::string &name : names.others)
    std::printf("  %s\n", printable(name, 200).c_str());
}

} // namespace
} // namespace course

int main(int argc, char **argv)
{
  using namespace course;
  return run_guarded([&] {
    std::vector<std::string> words(argv + 1, argv + argc);
    if (asks_for_help(words)) {
      std::printf("usage: %s [--slits] FILE\n\nPrints what a mesh file holds: its cells, their "
                  "sizes, the worst one, and its names.\n",
                  argv[0]);
      return;
    }
    const auto rest = std::remove(words.begin(), words.end(), "--slits");
    require(rest == words.begin() + 1, "name one mesh file: ./course mesh part.msh");
    const MeshFile file(words[0], rest != words.end());
    std::visit([&](const auto &mesh) { describe(mesh, file.names); }, file.mesh);
  });
}
