#include "support/output/vtu_file.h"

#include "support/core/text.h"
#include "support/dealii_versions.h"
#include "support/errors.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/base/utilities.h>
#include <deal.II/dofs/dof_accessor.h>
#include <deal.II/fe/fe_values.h>

#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace course {
namespace {

/// The lexicographic numbers of a Lagrange cell's points, in the order of a file of version 0.1:
/// the corners, and then the insides of the edges, of the faces and of the cell.
std::vector<std::int64_t> lagrange_order(const int dim, const int degree)
{
  // Along each axis, a part lies at the start (0), at the end (1), or runs between them (~).
  const std::string parts = dim == 2 ? "000 100 110 010 ~00 1~0 ~10 0~0 ~~0"
                                     : "000 100 110 010 001 101 111 011 "
                                       "~00 1~0 ~10 0~0 ~01 1~1 ~11 0~1 00~ 10~ 01~ 11~ "
                                       "0~~ 1~~ ~0~ ~1~ ~~0 ~~1 ~~~";
  const int n = degree + 1;
  std::vector<std::int64_t> order;
  for (std::size_t part = 0; part < parts.size(); part += 4)
    for (int i = 0; i < n * n * n; ++i) {
      const auto along = [&](const int j) { return j == 0 ? '0' : j == degree ? '1' : '~'; };
      if (parts.substr(part, 3) == std::string{along(i % n), along(i / n % n), along(i / (n * n))})
        order.push_back(i);
    }
  return order;
}

/// Writes an array as VTK compresses it: the sizes of its blocks, and then the blocks.
template <typename T>
void write_array(std::ostream &out, const std::string &attributes, const std::vector<T> &values)
{
  constexpr std::size_t block = 1 << 24;
  const std::size_t size = values.size() * sizeof(T);
  std::vector<std::uint32_t> sizes{std::uint32_t((size + block - 1) / block), block,
                                   std::uint32_t(size % block)};
  std::vector<unsigned char> packed;
  for (std::size_t first = 0; first < size; first += block) {
    const std::size_t start = packed.size(), length = std::min(block, size - first);
    uLongf room = compressBound(length);
    packed.resize(start + room);
    if (compress2(&packed[start], &room, reinterpret_cast<const Bytef *>(values.data()) + first,
                  length, Z_BEST_SPEED) != Z_OK)
      throw std::bad_alloc();
    packed.resize(start + room);
    sizes.push_back(room);
  }
  const auto *const header = reinterpret_cast<const unsigned char *>(sizes.data());
  out << "<DataArray " << attributes << " format=\"binary\">\n"
      << dealii::Utilities::encode_base64({header, header + 4 * sizes.size()})
      << dealii::Utilities::encode_base64(packed) << "\n</DataArray>\n";
}

const std::string points_array = R"(type="Float64" NumberOfComponents="3")";
const std::string rank_array = R"(type="Int32" Name="rank")";
const std::string material_array = R"(type="Int32" Name="material")";

/// `n` points a direction at equal distances, which keep `margin` away from the faces.
template <int dim>
dealii::Quadrature<dim> even_points(const int n, const double margin)
{
  std::vector<dealii::Point<1>> steps;
  steps.reserve(n);
  for (int i = 0; i < n; ++i)
    steps.emplace_back(margin + (1 - 2 * margin) * i / (n - 1));
  return dealii::Quadrature<dim>(dealii::Quadrature<1>(steps, std::vector<double>(n)));
}

/// Writes a file whose one element has the `type`, and what `contents` writes inside it.
void write_file(const std::filesystem::path &path, const std::string &type,
                const std::function<void(std::ostream &)> &contents)
{
  std::ofstream out(path);
  out << solution_file_header(path.filename()) << "<VTKFile type=\"" << type
      << R"(" version="0.1" compressor="vtkZLibDataCompressor" byte_order="LittleEndian">)"
      << "\n<" << type << ">\n";
  contents(out);
  out << "</" << type << ">\n</VTKFile>\n";
  if (out.close(); !out)
    throw Failure("'" + path.string() + "' could not be written: " + std::strerror(errno) + ".");
}

} // namespace

/// An array with `n` numbers at each point.
struct PointArray {
  std::string name;
  int n;
  std::vector<double> values = {};

  std::string attributes() const
  {
    return R"(type="Float64" Name=")" + name +
           (n > 1 ? printed(R"(" NumberOfComponents="%d")", n) : "\"");
  }
};

std::string solution_file_header(const std::string &name)
{
  return "<?xml version=\"1.0\"?>\n<!-- " + name + ", from Matrix-Free, Step by Step -->\n";
}

void write_pvd(const std::filesystem::path &folder, const std::vector<double> &times)
{
  write_file(folder / "solution.pvd", "Collection", [&](std::ostream &out) {
    for (std::size_t i = 0; i < times.size(); ++i)
      out << printed("<DataSet timestep=\"%.17g\" file=\"solution-%zu.pvtu\"/>\n", times[i], i);
  });
}

template <int dim>
void write_vtu(const std::filesystem::path &folder, const std::string &name,
               const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
               const std::function<double(dealii::types::global_dof_index, int)> &value,
               const int components, const VtuFields<dim> &fields)
{
  // Each cell has its own points, at equal distances.
  const int degree = int(dof_handler.get_fe().degree);
  dealii::FEValues<dim> fe(mapping, dof_handler.get_fe(), even_points<dim>(degree + 1, 0),
                           dealii::update_values | dealii::update_quadrature_points);
  const std::vector<std::int64_t> order = lagrange_order(dim, degree);

  // A cell may have a flat corner, where the gradient is infinite.
  dealii::FEValues<dim> inside(mapping, dof_handler.get_fe(), even_points<dim>(degree + 1, 1e-10),
                               fields.derive ? dealii::update_gradients : dealii::update_default);

  std::vector<PointArray> arrays{{"solution", components > 1 ? 3 : 1}};
  for (const std::string &scalar : fields.scalars)
    arrays.push_back({scalar, 1});
  for (const auto &[array, n] : fields.arrays)
    arrays.push_back({array, n});
  std::vector<double> points, &values = arrays[0].values;
  const std::size_t width = arrays[0].n;
  std::vector<std::int32_t> materials;
  std::vector<std::int64_t> connectivity, ends;
  std::vector<dealii::types::global_dof_index> dofs(fe.dofs_per_cell);
  for (const auto &cell : dof_handler.active_cell_iterators()) {
    if (!cell->is_locally_owned())
      continue;
    fe.reinit(cell);
    cell->get_dof_indices(dofs);
    const std::size_t first = connectivity.size();
    values.resize((first + order.size()) * width);
    std::vector<double> at_nodes;
    for (int c = 0; c < components; ++c)
      for (const unsigned i : fe.dof_indices()) {
        const double u = at_nodes.emplace_back(value(dofs[i], c));
        for (const unsigned q : fe.quadrature_point_indices())
          values[(first + q) * width + c] += u * fe.shape_value(i, q);
      }
    for (std::size_t s = 0; s < fields.scalars.size(); ++s) {
      std::vector<double> &scalar = arrays[1 + s].values;
      scalar.resize(first + order.size());
      for (const unsigned i : fe.dof_indices())
        for (const unsigned q : fe.quadrature_point_indices())
          scalar[first + q] += value(dofs[i], components + int(s)) * fe.shape_value(i, q);
    }
    for (const unsigned q : fe.quadrature_point_indices()) {
      for (int d = 0; d < 3; ++d)
        points.push_back(d < dim ? fe.quadrature_point(q)[d] : 0);
      connectivity.push_back(std::int64_t(first) + order[q]);
    }
    ends.push_back(std::int64_t(connectivity.size()));
    if (!fields.materials.empty())
      materials.push_back(fields.materials.at(cell->material_id()));
    if (!fields.derive)
      continue;
    inside.reinit(cell);
    for (const unsigned q : fe.quadrature_point_indices()) {
      std::vector<dealii::Tensor<1, dim>> gradients(components);
      for (int c = 0; c < components; ++c)
        for (const unsigned i : fe.dof_indices())
          gradients[c] += at_nodes[c * dofs.size() + i] * inside.shape_grad(i, q);
      const std::vector<double> numbers = fields.derive(cell, fe.quadrature_point(q), gradients);
      auto next = numbers.begin();
      for (auto array = arrays.end() - std::ptrdiff_t(fields.arrays.size()); array != arrays.end();
           next += array++->n)
        array->values.insert(array->values.end(), next, next + array->n);
    }
  }
  const std::uint8_t cell_type = degree == 1 ? (dim == 2 ? 9 : 12) : (dim == 2 ? 70 : 72);

  const std::string active = components > 1 ? R"(Vectors="solution")" : R"(Scalars="solution")";
  const MPI_Comm ranks = communicator(dof_handler);
  const bool in_pieces = ranks != MPI_COMM_SELF;
  const unsigned rank = in_pieces ? dealii::Utilities::MPI::this_mpi_process(ranks) : 0;
  const auto piece = [&](const unsigned r) {
    return name + (in_pieces ? printed(".%u.vtu", r) : ".vtu");
  };
  write_file(folder / piece(rank), "UnstructuredGrid", [&](std::ostream &out) {
    out << "<Piece NumberOfPoints=\"" << connectivity.size() << "\" NumberOfCells=\"" << ends.size()
        << "\">\n<Points>\n";
    write_array(out, points_array, points);
    out << "</Points>\n<Cells>\n";
    write_array(out, R"(type="Int64" Name="connectivity")", connectivity);
    write_array(out, R"(type="Int64" Name="offsets")", ends);
    write_array(out, R"(type="UInt8" Name="types")", std::vector(ends.size(), cell_type));
    out << "</Cells>\n<PointData " << active << ">\n";
    for (const PointArray &array : arrays)
      write_array(out, array.attributes(), array.values);
    if (in_pieces)
      write_array(out, rank_array, std::vector(connectivity.size(), std::int32_t(rank)));
    if (!fields.materials.empty()) {
      out << "</PointData>\n<CellData>\n";
      write_array(out, material_array, materials);
    }
    out << (fields.materials.empty() ? "</PointData>" : "</CellData>") << "\n</Piece>\n";
  });

  if (in_pieces && rank == 0)
    write_file(folder / (name + ".pvtu"), "PUnstructuredGrid", [&](std::ostream &out) {
      out << "<PPoints><PDataArray " << points_array << "/></PPoints>\n"
          << "<PPointData " << active << ">";
      for (const PointArray &array : arrays)
        out << "<PDataArray " << array.attributes() << "/>";
      out << "<PDataArray " << rank_array << "/></PPointData>\n";
      if (!fields.materials.empty())
        out << "<PCellData><PDataArray " << material_array << "/></PCellData>\n";
      for (unsigned r = 0; r < dealii::Utilities::MPI::n_mpi_processes(ranks); ++r)
        out << "<Piece Source=\"" << piece(r) << "\"/>\n";
    });
}

template decltype(write_vtu<2>) write_vtu<2>;
template decltype(write_vtu<3>) write_vtu<3>;

} // namespace course
