// The Abaqus reader: one mesh in many spellings, and each thing that it refuses.
#include "support/core/text.h"
#include "support/mesh/raw_mesh.h"
#include "tests/support/helpers.h"

#include <cmath>
#include <numeric>
#include <random>

namespace course::testing {
namespace {

using Numbers = std::vector<std::size_t>;

RawMesh read(const std::string &text)
{
  const Folder folder;
  return read_abaqus(folder.write("a.inp", text));
}

const std::string nodes = "*Node\n1, 0, 0\n2, 1, 0\n3, 1, 1\n4, 0, 1\n";
const std::string square = nodes + "*Element, type=CPS4\n1, 1, 2, 3, 4\n";
const std::string part = "*Part, name=P\n" + square + "*End Part\n";

std::string instance(const std::string &lines)
{
  return part + "*Assembly, name=A\n*Instance, name=I, part=P\n" + lines +
         "*End Instance\n*End Assembly\n";
}

void expect_near(const Place &found, const Place &expected)
{
  for (int d = 0; d < 3; ++d)
    EXPECT_NEAR(found[d], expected[d], 1e-12);
}

/// Writes a random assembly in a random style, and knows where its cells' corners must end up.
class Writer {
public:
  Writer(const unsigned seed, const Folder &folder) : random(seed), folder(folder)
  {
    const int n_parts = 1 + pick(3), n_corners = pick(2) == 0 ? 4 : 8;
    std::vector<std::vector<Place>> parts;
    for (int p = 0; p < n_parts; ++p) {
      keyword("Part", {"name=\"Part, no. " + std::to_string(p) + "\""});
      parts.push_back(write_cells(n_corners));
      keyword("End Part");
    }
    keyword("Assembly", {"name=A"});
    for (int i = 0, n = 1 + pick(4); i < n; ++i) {
      const int p = pick(n_parts);
      keyword("Instance",
              {"name=I" + std::to_string(i), "part=\"PART, no. " + std::to_string(p) + "\""});
      place_instance(parts[p]);
      keyword("End Instance");
    }
    keyword("Node");
    data({"1", real(-7), real(-7), real(-7)});
    keyword("End Assembly");
    keyword("Step");
    keyword("Node Output");
    data({"U", "RF"});
  }

  std::string text;
  std::vector<Place> corners;

private:
  int pick(const int n) { return int(random() % n); }
  double number() { return (pick(20001) - 10000) / 7. * (pick(5) == 0 ? 0 : 1); }

  std::string real(const double x)
  {
    const std::string spellings[] = {printed("%.17g", x), printed("%+.17E", x),
                                     replaced(printed("%.17e", x), "e", "D")};
    return x == 0 && pick(2) == 0 ? "" : spellings[pick(3)];
  }

  void end_line()
  {
    const char *const endings[] = {"\n", "\n", " \t\n", "\n\n", "\n** *Node, 1, 2\n"};
    text += endings[pick(5)];
  }

  void keyword(const std::string &name, const std::vector<std::string> &parameters = {})
  {
    text += "*" + (pick(2) == 0 ? name : lower_case(name));
    for (const std::string &parameter : parameters)
      text += (pick(4) == 0 ? ",\n" : ", ") + replaced(parameter, "=", pick(2) == 0 ? "=" : " = ");
    end_line();
  }

  void data(const std::vector<std::string> &fields, const bool may_continue = false)
  {
    for (std::size_t i = 0; i < fields.size(); ++i)
      text += std::string(pick(3), ' ') + fields[i] +
              (i + 1 < fields.size() ? (may_continue && pick(5) == 0 ? ",\n" : ",") : "");
    text += pick(4) == 0 ? "," : "";
    end_line();
  }

  /// Moves what `write` adds into a file of its own, now and then.
  void maybe_included(const std::function<void()> &write)
  {
    const std::size_t start = text.size();
    write();
    if (pick(3) > 0)
      return;
    const std::string name = "More " + std::to_string(n_files++) + ".inp";
    folder.write(name, replaced(text.substr(start), "\n", "\r\n"));
    text.erase(start);
    keyword("Include", {"input=" + name});
  }

  std::vector<Place> write_cells(const int n_corners)
  {
    const int n_cells = 1 + pick(4), first = 1 + pick(1000), step = 1 + pick(9);
    std::vector<Place> places(n_cells * n_corners);
    std::vector<int> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    keyword("Node");
    maybe_included([&] {
      for (const int i : order) {
        places[i] = {number(), number(), number()};
        data({std::to_string(first + step * i), real(places[i][0]), real(places[i][1]),
              real(places[i][2])});
      }
    });
    const char *const types[2][6] = {{"CPS4R", "cpe4h", "CAX4P", "S4R5", "DC2D4", "M3D4"},
                                     {"C3D8", "c3d8rh", "DC3D8", "SC8R", "COH3D8", "C3D8I"}};
    for (int c = 0; c < n_cells; ++c)
      maybe_included([&] {
        keyword("Element", {std::string("type=") + types[n_corners / 8][pick(6)], "elset=all"});
        std::vector<std::string> fields{std::to_string(c + 1)};
        for (int v = 0; v < n_corners; ++v)
          fields.push_back(std::to_string(first + step * (c * n_corners + v)));
        data(fields, true);
      });
    return places;
  }

  /// The shift comes first. The turn is about a line along one of the axes.
  void place_instance(const std::vector<Place> &places)
  {
    const int n_lines = pick(3), axis = pick(3), i = (axis + 1) % 3, j = (axis + 2) % 3;
    const Place shift = n_lines > 0 ? Place{number(), number(), number()} : Place{};
    const Place a{number(), number(), number()};
    Place b = a;
    b[axis] += 3;
    const double degrees = n_lines > 1 ? number() : 0, angle = degrees * M_PI / 180;
    if (n_lines > 0)
      data({real(shift[0]), real(shift[1]), real(shift[2])});
    if (n_lines > 1)
      data({real(a[0]), real(a[1]), real(a[2]), real(b[0]), real(b[1]), real(b[2]), real(degrees)});
    for (Place x : places) {
      for (int d = 0; d < 3; ++d)
        x[d] += shift[d];
      const double u = x[i] - a[i], v = x[j] - a[j];
      x[i] = a[i] + std::cos(angle) * u - std::sin(angle) * v;
      x[j] = a[j] + std::sin(angle) * u + std::cos(angle) * v;
      corners.push_back(x);
    }
  }

  std::mt19937 random;
  const Folder &folder;
  int n_files = 0;
};

TEST(Abaqus, GivesTheCellsOfAnyAssemblyInAnySpelling)
{
  for (unsigned seed = 0; seed < 500; ++seed) {
    const Folder folder;
    const Writer writer(seed, folder);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + writer.text);
    const RawMesh mesh = read_abaqus(folder.write("a.inp", writer.text));
    std::size_t n = 0;
    for (const Element &element : mesh.elements)
      for (const std::size_t node : element.nodes) {
        for (int d = 0; d < 3; ++d)
          ASSERT_NEAR(mesh.nodes[node][d], writer.corners.at(n)[d], 1e-9);
        ++n;
      }
    ASSERT_EQ(n, writer.corners.size());
  }
}

TEST(Abaqus, TurnsAboutASlantedAxis)
{
  expect_near(read(instance("0, 0, 0\n0, 0, 0, 2, 2, 2, 120\n")).nodes[1], {0, 1, 0});
}

TEST(Abaqus, FollowsALocalSystemUntilItEnds)
{
  expect_near(read("*System\n5, 6, 7\n" + square).nodes[2], {6, 7, 7});
  expect_near(read("*System\n5, 0, 0, 5, 3, 9\n" + square).nodes[2], {4, 1, 0});
  expect_near(read("*System\n0, 0, 0, 0, 2, 0\n0, 5, 1\n" + square).nodes[3], {0, 0, 1});
  expect_near(read("*System\n5, 6, 7\n*System\n" + square).nodes[2], {1, 1, 0});
}

TEST(Abaqus, TakesAnInstanceThatHasItsOwnMesh)
{
  const RawMesh mesh =
      read("*Part, name=P\n*End Part\n*Assembly\n*Instance, name=I, part=P\n1, 2\n" + square +
           "*End Instance\n*End Assembly\n");
  ASSERT_EQ(mesh.elements.size(), 1);
  expect_near(mesh.nodes[2], {2, 3, 0});
}

TEST(Abaqus, LeavesOutAPartThatHasNoInstance)
{
  EXPECT_EQ(read(replaced(part, "=P", "=Q") + instance("")).elements.size(), 1);
}

TEST(Abaqus, KeepsTheSets)
{
  const RawMesh mesh = read("*Part, name=P\n" + square + R"(*Element, type=T2D2, elset=Edge
2, 1, 2
*Nset, nset=Odd, generate
1, 2000000000, 2
*End Part
*Assembly
*Instance, name=I, part=P
*End Instance
*Instance, name=J, part=P
5
*End Instance
*Nset, nset="hot wall", instance=J
2, odd
*Nset, nset=Ends,
I.1, j.4
*Nset, nset=Rim, elset=J.edge
*Elset, elset=Both
I.1, J.1
*End Assembly
)");
  EXPECT_EQ(mesh.sets.at("I.Odd").nodes, (Numbers{0, 2}));
  EXPECT_EQ(mesh.sets.at("J.Edge").elements, (Numbers{3}));
  EXPECT_EQ(mesh.sets.at("hot wall").nodes, (Numbers{4, 5, 6}));
  EXPECT_EQ(mesh.sets.at("Ends").nodes, (Numbers{0, 7}));
  EXPECT_EQ(mesh.sets.at("Rim").nodes, (Numbers{4, 5}));
  EXPECT_EQ(mesh.sets.at("Both").elements, (Numbers{0, 2}));
}

TEST(Abaqus, RefusesByName)
{
  const std::vector<std::pair<std::string, std::vector<std::string>>> flaws{
      {square + "*NGEN\n1, 4\n", {"line 8", "*NGEN"}},
      {square + "*Nfill\n", {"*Nfill"}},
      {square + "*Ncopy, change number=4\n", {"*Ncopy"}},
      {square + "*Nmap, type=cylindrical\n", {"*Nmap"}},
      {square + "*Elcopy\n", {"*Elcopy"}},
      {square + "*Symmetric Model Generation\n", {"*Symmetric Model Generation"}},
      {square + "*Elem, type=CPS4\n", {"*Elem", "in full"}},
      {square + "*Elemnet, type=CPS4\n", {"*Elemnet"}},
      {square + "*Element, type=U1\n", {"'U1'"}},
      {square + "*Element, type=C3D9\n", {"'C3D9'"}},
      {square + "*Element\n", {"no TYPE"}},
      {square + "2, 1, 2, 3\n", {"line 8", "3 nodes"}},
      {square + "2, 1, 2, 3, 4, 1\n", {"5 nodes"}},
      {square + "2, 1, 2, 3, 9\n", {"node 9"}},
      {square + "1, 4, 3, 2, 1\n", {"second element"}},
      {square + "2, 1, 2, 3, four\n", {"'four'"}},
      {square + "2 1 2 3 4\n", {"commas"}},
      {nodes + "4, 2, 2\n", {"second node"}},
      {nodes + "5, <width>, 0\n", {"'<width>'", "no number"}},
      {nodes + "5, 1.0.0, 0\n", {"'1.0.0'"}},
      {nodes + "5, nan, 0\n", {"'nan'"}},
      {nodes + "5, 0,5, 1,5\n", {"point"}},
      {"*Node, system=C\n", {"SYSTEM=C"}},
      {"*Part, name=P\n" + square, {"without *End Part"}},
      {replaced(instance(""), "part=P", "part=Q"), {"'Q'"}},
      {replaced(instance(""), "part=P", "library=old"), {"'library'"}},
      {instance("0\n1, 1, 1, 1, 1, 1, 90\n"), {"no direction"}},
      {"*Include, input=lost.inp\n", {"'lost.inp'"}},
      {"*Include, input=/dev/zero\n", {"no such file"}},
      {"*Include, input=a.inp\n", {"10 levels", "itself"}}};
  for (const auto &flaw : flaws)
    EXPECT_TRUE(says<MeshFlaw>(flaw.second, [&] { read(flaw.first); })) << flaw.first;
}

TEST(Abaqus, IncludesTenLevelsDeep)
{
  const Folder folder;
  folder.write("11.inp", square);
  for (int level = 0; level <= 10; ++level)
    folder.write(printed("%d.inp", level), printed("*Include, input=%d.inp\n", level + 1));
  EXPECT_EQ(read_abaqus(folder.path + "/1.inp").elements.size(), 1);
  EXPECT_TRUE(says<MeshFlaw>({"10 levels"}, [&] { read_abaqus(folder.path + "/0.inp"); }));
}

} // namespace
} // namespace course::testing
