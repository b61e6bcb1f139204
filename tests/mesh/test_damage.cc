// Whatever is done to a file, a reader gives a mesh whose numbers are in range, or says what is
// wrong. ROUNDS in the environment asks for a longer run, as under the preset `sanitize`.
#include "support/mesh/raw_mesh.h"
#include "tests/support/helpers.h"

#include <cmath>
#include <random>
#include <regex>

namespace course::testing {
namespace {

std::string damaged(std::string bytes, std::mt19937 &random)
{
  const char *const scraps[] = {",", "\n", "*",          "-1",    "0",    "\"", "=", ".",
                                "$", "99", "4294967297", "1e999", "\n**", "\r", " ", "I."};
  for (int n = 1 + int(random() % 3); n > 0 && !bytes.empty(); --n) {
    const std::size_t at = random() % bytes.size(), length = 1 + random() % 30;
    switch (random() % 4) {
    case 0:
      bytes.erase(at, length);
      break;
    case 1:
      bytes.insert(at, scraps[random() % std::size(scraps)]);
      break;
    case 2:
      bytes.insert(random() % bytes.size(), bytes.substr(at, length));
      break;
    default:
      bytes[at] = char(random());
    }
  }
  return bytes;
}

TEST(Damage, GivesASoundMeshOrAMessage)
{
  const char *const asked = std::getenv("ROUNDS");
  const int rounds = asked != nullptr ? std::atoi(asked) : 400;
  const Folder folder;
  for (const char *name :
       {"two-parts.inp", "reference-point.inp", "continued-line.inp", "squares.inp", "squares.unv",
        "groups.msh", "groups-v2.msh", "groups-v2-binary.msh", "plate-binary.msh"}) {
    const std::string bytes = contents(sample(name));
    int n_refused = 0;
    for (int seed = 0; seed < rounds; ++seed)
      try {
        std::mt19937 random(seed);
        const RawMesh mesh = read_raw_mesh(folder.write(name, damaged(bytes, random)));
        for (const Element &element : mesh.elements)
          for (const std::size_t node : element.nodes)
            ASSERT_LT(node, mesh.nodes.size()) << name << ", seed " << seed;
      } catch (const MeshFlaw &) {
        ++n_refused;
      } catch (const InputError &) {
        ++n_refused;
      }
    EXPECT_GT(n_refused, rounds / 4) << name;
  }
}

// The lines that match hold nothing but counts. Each, made one larger or smaller, must be noticed.
TEST(Damage, ACountThatDisagreesIsRefused)
{
  const Folder folder;
  const std::string ucd = "4 2 0 0 0\n1 0 0 0\n2 1 0 0\n3 1 1 0\n4 0 1 0\n"
                          "1 0 quad 1 2 3 4\n2 0 line 1 2\n";
  const std::vector<std::array<std::string, 3>> counts{
      {"a.ucd", ucd, R"(^()(\d+))"},
      {"a.ucd", ucd, R"(^(\d+ )(\d+))"},
      {"a.msh", contents(sample("groups-v2.msh")), R"((\$(?:Nodes|Elements)\n)(\d+))"},
      {"a.msh", contents(sample("groups-v2-binary.msh")), R"((\$(?:Nodes|Elements)\n)(\d+))"},
      {"a.msh", contents(sample("groups.msh")), R"((\$(?:Nodes|Elements)\n)(\d+))"},
      {"a.msh", contents(sample("groups.msh")), R"((\$(?:Nodes|Elements)\n\d+ )(\d+))"},
      {"a.msh", contents(sample("groups.msh")), R"((\n2 \d 3 )(\d)(?=\n))"}};
  for (const auto &[name, bytes, pattern] : counts) {
    const std::string path = folder.write(name, bytes);
    EXPECT_NO_THROW(read_raw_mesh(path));
    const std::regex count(pattern);
    const std::sregex_iterator first(bytes.begin(), bytes.end(), count), end;
    EXPECT_TRUE(first != end) << pattern;
    for (auto match = first; match != end; ++match)
      for (const int change : {-1, 1, 2000000000}) {
        std::string changed = bytes;
        changed.replace(match->position(2), match->length(2),
                        std::to_string(std::stoi(match->str(2)) + change));
        folder.write(name, changed);
        EXPECT_TRUE(says<MeshFlaw>({}, [&] { read_raw_mesh(path); })) << match->str() << change;
      }
  }
}

} // namespace
} // namespace course::testing
