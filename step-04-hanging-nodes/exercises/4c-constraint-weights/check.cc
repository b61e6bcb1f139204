#include "answer.h"

#include "homework/marking/block.h"
#include "homework/marking/editions.h"
#include "homework/marking/polynomials.h"

namespace course::marking {

constexpr double cut = since_edition<2>(given::cut, 0.5);
constexpr int n = given::degree + 1, size = n * n * n;
const Numbers nodes = uneven_nodes(n);

answer::Node node(const int i)
{
  return {i % n, i / n % n, i / n / n};
}

/// Where node `i` lies in its own cell.
std::array<double, 3> position(const int i)
{
  return {nodes[node(i)[0]], nodes[node(i)[1]], nodes[node(i)[2]]};
}

/// The value of `u` at node `i` of a `child`, which reaches from one corner to the point `middle`.
double in_child(const Polynomial &u, const int i, const int child, const double middle = cut)
{
  std::array<double, 3> x = position(i);
  for (int d = 0; d < 3; ++d) {
    const double corner = child >> d & 1;
    x[d] = corner + std::abs(x[d] - corner) * (middle - corner);
  }
  return u(x);
}

/// Calls `f(cell, mask, i, input)` for each node i of one cell of each mask.
template <typename F>
void for_each_node(const F &f)
{
  for (const FineCell &cell : one_of_each_mask())
    for (int i = 0; i < size; ++i) {
      const auto [a, b, c] = node(i);
      f(cell, cell.bits, i, text(in_words(cell.bits), "; node (", a, ", ", b, ", ", c, ")"));
    }
}

CHECK(hanging)
{
  for_each_node([](const FineCell &cell, const Mask bits, const int i, const std::string &input) {
    expect(input, {double(answer::hangs(bits, node(i)))},
           {double(cell.touches_coarse_cell(position(i)))},
           "Faces and edges meet at the corner, whose index is 0 or degree along each axis.");
  });
}

CHECK(free_rows)
{
  for_each_node([](const FineCell &cell, const Mask bits, const int i, const std::string &input) {
    if (cell.touches_coarse_cell(position(i)))
      return;
    Numbers row;
    for (int j = 0; j < size; ++j)
      row.push_back(answer::weight(nodes, bits, node(i), node(j)));
    expect(input, row, unit(size, i), "This node does not hang, so it keeps its value.");
  });
}

CHECK(polynomials)
{
  const Polynomial u{n, draw(size)};
  const Numbers at_parent = u.on_grid(nodes);
  for_each_node([&](const FineCell &cell, const Mask bits, const int i, const std::string &input) {
    if (!cell.touches_coarse_cell(position(i)))
      return;
    double sum = 0;
    for (int j = 0; j < size; ++j)
      sum += answer::weight(nodes, bits, node(i), node(j)) * at_parent[j];
    expect(input + "; w holds a random polynomial at the parent's nodes", {sum},
           {in_child(u, i, cell.child)},
           "Where does this node lie in the parent? Each axis gives one Lagrange factor.",
           {{{in_child(u, i, 0)}, "This child lies in its parent's upper half along some axis."},
            {{in_child(u, i, cell.child, 0.5)}, "The halves meet at cut, and not at 1/2."}});
  });
}

} // namespace course::marking
