#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"

#include <map>

namespace course::marking {

constexpr int stride = since_edition<2>(given::stride, 1);

/// Gives each part its numbers, from a random start, and wants them back.
void expect_indices(const double share_constrained)
{
  constexpr int p = given::degree, m = p + 1;
  static_assert(std::is_trivially_copyable_v<answer::Packed>, "Packed must hold plain numbers.");
  struct Part {
    int start, next;
    bool marked;
  };
  std::map<std::string, Part> parts;
  std::vector<int> indices;
  std::vector<std::string> names;
  for (int node = 0; node < m * m * m; ++node) {
    std::string part, name = "node";
    for (const int at : {node % m, node / m % m, node / m / m}) {
      part += at % p == 0 ? text(at) : "*";
      name += text(" ", at);
    }
    const int any = int(draw(1, 0, 1e6)[0]) * 1000;
    const Part if_new{any, any, draw(1, 0, 0.99)[0] < share_constrained};
    auto &[start, next, marked] = parts.emplace(part, if_new).first->second;
    indices.push_back(marked ? ~next : next);
    names.push_back(text("Q", p, ", ", name, "; the numbers of its part start at ", start));
    next += stride;
  }

  const answer::Packed packed = answer::pack(indices);
  const DeviceVector<double> found(m * m * m);
  found.set(KOKKOS_LAMBDA(const Offset node) {
    return answer::dof_index(packed, int(node % m), int(node / m % m), int(node / m / m));
  });
  const Numbers results = flat(found);
  for (int node = 0; node < m * m * m; ++node)
    expect(names[node], {results[node]}, {double(indices[node])},
           indices[node] < 0
               ? "~(i + 1) is one less than ~i: marked indices count downwards."
               : "Inside a part, count along its own axes only, x fastest, in steps of stride.",
           {}, 0);
  expect_count(text("Q", p), "bytes", sizeof(packed), 0, 108, "Store one int for each part.");
}

CHECK(free_cell)
{
  expect_indices(0);
}

CHECK(constrained_cell)
{
  expect_indices(1);
  expect_indices(0.5);
}

} // namespace course::marking
