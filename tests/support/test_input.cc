// What users give: options, parameter files, expressions and meshes.
#include "helpers.h"

#include "support/cli/flags.h"
#include "support/cli/options.h"
#include "support/core/dispatch.h"
#include "support/mesh/mesh_file.h"
#include "support/problem/expression.h"
#include "support/problem/problem_size.h"

#include <deal.II/grid/grid_generator.h>
#include <deal.II/grid/grid_out.h>

namespace course::testing {
namespace {

using dealii::Point;
using Words = std::vector<std::string>;

TEST(Dispatch, ReachesEachDegreeAndRefusesTheRest)
{
  const auto square = [](auto p) { return std::array<char, p() * p()>().size(); };
  for (int degree = 1; degree <= max_degree; ++degree)
    EXPECT_EQ(with_degree(degree, square), degree * degree);
  EXPECT_TRUE(says({"degree 9", "1 to 8"}, [&] { with_degree(9, square); }));
  EXPECT_TRUE(says({"degree 0"}, [&] { with_degree(0, [](auto) {}); }));
  EXPECT_TRUE(says({"2 to 4"}, [&] { with_degree<2, 4>(1, square); }));
}

/// Each setting that `words` give, as name=value.
Words settings_of(const Words &words)
{
  Words found;
  for (const auto &[name, value] :
       parse_flags(words, {{"fast", ""}, {"fix", "NAME"}, {"fixed", "N"}},
                   [](const std::string &typed) { return "Not " + typed + "."; }))
    found.push_back(name + "=" + value);
  return found;
}

TEST(Flags, ComeInTheirOrderWithAllRepeats)
{
  EXPECT_EQ(settings_of({}), Words{});
  EXPECT_EQ(settings_of({"--fix", "a", "--fast", "--fixed", "-1", "--fix=b=c", "--fast=no",
                         "--fix=--d", "--fix", "a"}),
            (Words{"fix=a", "fast=true", "fixed=-1", "fix=b=c", "fast=no", "fix=--d", "fix=a"}));
}

TEST(Flags, AreSpeltInFullAndHaveTheirValues)
{
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"--fas"}, "unknown option '--fas'. Not fas."},
      {{"--f=1"}, "unknown option '--f'. Not f."},
      {{"--fixe"}, "unknown option '--fixe'."},
      {{"--fixe", "1"}, "unknown option '--fixe'."},
      {{"-fast"}, "unknown option '-fast'. Not fast."},
      {{"--fast", "no"}, "'no' belongs to no option"},
      {{"a", "--fast"}, "'a' belongs to no option"},
      {{"--", "--fast"}, "'--' belongs to no option"},
      {{"--=1"}, "'--=1' belongs to no option"},
      {{"-1"}, "'-1' belongs to no option"},
      {{""}, "'' belongs to no option"},
      {{"--fast", "--fix"}, "--fix needs a value: --fix NAME."},
      {{"--fix", "--fast"}, "--fix needs a value"},
      {{"--fix", " "}, "--fix needs a value"},
      {{"--fast="}, "--fast needs a value"}};
  for (const auto &mistake : mistakes)
    EXPECT_TRUE(says({mistake.second}, [&] { settings_of(mistake.first); })) << mistake.second;
  EXPECT_TRUE(asks_for_help({"--fix", "-h"}) && asks_for_help({"--help", "a"}));
  EXPECT_FALSE(asks_for_help({"--hel", "--fix=-h"}));
}

TEST(Options, HaveTheDocumentedDefaults)
{
  const Options o = parse_options(step_5(), {});
  EXPECT_EQ(std::tie(o.dim, o.degree, o.refinements, o.cycles), std::tuple(3, 3, 1, 4));
  EXPECT_EQ(std::tie(o.mesh, o.coefficient, o.rhs, o.boundary), std::tuple("cube", "", "1", "0"));
  EXPECT_EQ(o.tolerance, 1e-12);
  EXPECT_EQ(o.preconditioner, Preconditioner::chebyshev);
  EXPECT_EQ(parse_options(step_7(), {}).preconditioner, Preconditioner::multigrid);
}

TEST(Options, TakeValuesAfterASpaceOrAnEqualsSign)
{
  const Options o =
      parse_options(step_7(), {"--degree=4", "--dim", "2", "--rhs", "-1", "--verify", "--overlap",
                               "off", "--precision=double", "--tolerance", "1e-6", "--refine",
                               "adaptive", "--preconditioner=jacobi"});
  EXPECT_EQ(std::tie(o.degree, o.dim, o.rhs, o.tolerance), std::tuple(4, 2, "-1", 1e-6));
  EXPECT_TRUE(o.verify && o.adaptive && !o.overlap && !o.mixed_precision);
  EXPECT_EQ(o.preconditioner, Preconditioner::jacobi);
  EXPECT_EQ(parse_options(step_5(), {"--degree=99", "--degree=2"}).degree, 2);
  EXPECT_TRUE(says({"Did you mean '--overlap'"}, [] { parse_options(step_7(), {"-overlap"}); }));
}

TEST(Options, NameEachMistakeAndItsCure)
{
  const std::vector<std::pair<Words, Words>> mistakes{
      {{"--degre", "2"}, {"'--degre'", "'--degree'"}},
      {{"-degree", "2"}, {"'--degree'"}},
      {{"--refine_where=1"}, {"'--refine-where'"}},
      {{"--tol", "1e-3"}, {"'--tolerance'"}},
      {{"--xylophone"}, {"--help"}},
      {{"run.prm"}, {"--prm"}},
      {{"--rhs", "1", "-", "x"}, {"quotes"}},
      {{"--degree"}, {"needs a value"}},
      {{"--json", "--verify"}, {"needs a value"}},
      {{"--rhs="}, {"needs a value"}},
      {{"--degree", "9"}, {"1 to 8"}},
      {{"--degree", "2.5"}, {"whole number"}},
      {{"--cycles", "0"}, {"--cycles"}},
      {{"--refinements", "-1"}, {"from 0"}},
      {{"--refinements", "4294967297"}, {"from 0"}},
      {{"--tolerance", "nan"}, {"--tolerance"}},
      {{"--tolerance", "0,001"}, {"1e-8"}},
      {{"--refine", "local"}, {"adaptive or global"}},
      {{"--verify=maybe"}, {"true or false"}},
      {{"--preconditioner", "multigrid"}, {"step 7"}},
      {{"--overlap", "on"}, {"step 6"}},
      {{"--precision=double"}, {"step 7"}},
      {{"--mesh", "shel"}, {"'shell'"}},
      {{"--time-operator", "--refine", "adaptive"}, {"--refine-where"}},
      {{"--time-operator", "--output", "out"}, {"--output"}}};
  for (const auto &mistake : mistakes)
    EXPECT_TRUE(says(mistake.second, [&] { parse_options(step_5(), mistake.first); }))
        << mistake.first[0];
}

TEST(Options, OfAStepsOwnMayRepeatInFilesAndFlags)
{
  Words seen;
  Command command{"Step 12", "Holds."};
  command.defaults.degree = 2;
  for (const std::string name : {"fix", "load"}) {
    const auto note = [&seen, name](Options &, const std::string &value) {
      seen.push_back(name + " " + value);
      return value == "all" ? "a name" : "";
    };
    command.declare({name, "NAME", "a boundary", note, true});
  }
  const Folder folder;
  const std::string inner = folder.write("{b}.prm", "set load = c\n");
  const std::string prm = folder.write("a.prm", "set fix = a\nset fix = {b}\ninclude " + inner);
  const Options o = parse_options(command, {"--fix=d", "--prm", prm, "--load", "e", "--fix", "d"});
  EXPECT_EQ(seen, (Words{"fix a", "fix {b}", "load c", "fix d", "load e", "fix d"}));
  EXPECT_EQ(std::tie(o.program, o.degree), std::tuple("Step 12", 2));

  EXPECT_NE(describe_options(command).find("--load NAME"), std::string::npos);
  EXPECT_TRUE(says({"--fix cannot be 'all'"}, [&] { parse_options(command, {"--fix=all"}); }));
  EXPECT_TRUE(says({"'--load'"}, [&] { parse_options(command, {"--laod=a"}); }));
  EXPECT_TRUE(says({"unknown option"}, [&] { parse_options(command, {"--rhs=1"}); }));
}

TEST(Options, AreAllInTheManual)
{
  const std::string manual = contents(COURSE_SOURCE_DIR "/doc/options.md");
  std::istringstream help(describe_options(step_7()));
  int n_options = 0;
  for (std::string word; help >> word;)
    if (word.rfind("--", 0) == 0) {
      EXPECT_NE(manual.find("| `" + word), std::string::npos) << word;
      ++n_options;
    }
  EXPECT_GT(n_options, 15);
}

TEST(ParameterFile, WorksAsEditorsSaveItAndLosesToFlags)
{
  const std::string clean = "set degree = 5 # high\n\nset cycles = 2\nset verify = true\n"
                            "set refine-where = 1\n";
  const Folder folder;
  for (const std::string &text :
       {clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xef\xbb\xbf" + clean,
        replaced(clean, " ", "\t"), clean.substr(0, clean.size() - 1)}) {
    const Options o = parse_options(
        step_5(), {"--cycles", "3", "--prm", folder.write("a.txt", text), "--refine=global"});
    EXPECT_EQ(std::tie(o.degree, o.cycles, o.verify), std::tuple(5, 3, true));
    EXPECT_TRUE(o.refines_globally());
  }
}

TEST(ParameterFile, MayBeOneOfSeveralAndIncludeOthers)
{
  const Folder folder;
  const std::string inner = folder.write("c.prm", "\xef\xbb\xbfset rhs = 5\r\n");
  const Options o = parse_options(
      step_5(),
      {"--prm", folder.write("a.prm", "set dim = 2\nset degree = 2\nset refine-where = x\n"),
       "--prm", folder.write("b.prm", "set degree = 4\nset refine = adaptive\ninclude " + inner)});
  EXPECT_EQ(std::tie(o.dim, o.degree, o.adaptive, o.rhs), std::tuple(2, 4, true, "5"));
  folder.write("c.prm", "include " + inner);
  EXPECT_TRUE(says({"10 levels", "itself"}, [&] { parse_options(step_5(), {"--prm", inner}); }));
}

TEST(ParameterFile, NamesEachMistake)
{
  const std::vector<std::pair<std::string, Words>> mistakes{
      {"\nset Degre = 2\n", {"<2>", "'Degre'", "'degree'"}},
      {"set degree = 12\n", {"a.prm", "1 to 8"}},
      {"degree = 2\n", {"<1>", "set degree = 4"}},
      {"set cycles = 2\nset deg", {"<2>"}},
      {"set cycles = 2\nset degree =", {"degree", "no value"}},
      {"set overlap = on\n", {"'overlap'", "step 6"}},
      {"set prm = b.prm\n", {"include FILE"}},
      {"subsection Mesh\nend\n", {"subsection"}},
      {"set rhs = \"1+x\"\n", {"quotation marks"}},
      {std::string("\xff\xfes\0e\0t\0", 8), {"UTF-16"}},
      {"\r\n", {"empty"}}};
  const Folder folder;
  for (const auto &mistake : mistakes)
    EXPECT_TRUE(says(mistake.second, [&] {
      parse_options(step_5(), {"--prm", folder.write("a.prm", mistake.first)});
    })) << mistake.first;
  EXPECT_TRUE(says({"No such file"}, [&] {
    parse_options(step_5(), {"--prm", folder.path + "/b.prm"});
  }));
  EXPECT_TRUE(says({"folder"}, [&] { parse_options(step_5(), {"--prm", folder.path}); }));
}

#ifdef DEAL_II_WITH_MUPARSER

TEST(Expression, KnowsCoordinatesPiAndConstants)
{
  EXPECT_EQ(Expression<3>("--rhs", "x + 2*y + 3*z").value({1, 2, 3}), 14);
  EXPECT_EQ(Expression<2>("--rhs", "-x^2 + z + max(y, 1)").value({3, 2}), -7);
  EXPECT_EQ(Expression<2>("--rhs", "(x<=1) + (y==2) + (x!=1)").value({1, 2}), 2);
  EXPECT_FALSE(Expression<3>("--rhs", "exp(z)").is_constant());
  EXPECT_EQ(Expression<3>("--rhs", "2*pi*exp(0)").constant_value(), 2 * M_PI);
}

TEST(Expression, MeansWhatAMathematicianReads)
{
  const double x = 0.3, y = 2;
  const std::vector<std::pair<std::string, double>> formulas{{"if(0.3,1,2)", 1},
                                                             {"if(x,1,2)", 1},
                                                             {"if (x-0.3, 1, 2)", 2},
                                                             {"if(if(x,x,0),5,6)", 5},
                                                             {"if(max(x,0.1)<y,1,2)", 1},
                                                             {"x>0.25&&x<0.75", 1},
                                                             {"x>0.5||y>1", 1},
                                                             {"x>0.5&y>1", 0},
                                                             {"(x>0.5)|(y>1)", 1},
                                                             {"x>0||x>1&&y>3", 1},
                                                             {"(x<1)*(y<3)", 1},
                                                             {"x<1?y<1:y>1", 0},
                                                             {"-2^2", -4},
                                                             {"-y^2", -4},
                                                             {"2^3^2", 512},
                                                             {"y^3^2", 512},
                                                             {"y^-y^2", 1. / 16},
                                                             {"1/y*4", 2},
                                                             {"8/y/y", 2},
                                                             {"1-x-y", -1.3},
                                                             {"y*-3", -6},
                                                             {"e^x", std::exp(x)},
                                                             {"log(y)", std::log(y)},
                                                             {"_pi", M_PI},
                                                             {"1e-1*y", 0.2},
                                                             {"sin (x)", std::sin(x)},
                                                             {"floor(-x)", -1}};
  for (const auto &[text, value] : formulas)
    EXPECT_DOUBLE_EQ(Expression<2>("--rhs", text).value({x, y}), value) << text;
}

TEST(Expression, IsRefusedWithTheRightSpelling)
{
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"if(0.25<x<0.75,1,0)", "a<x && x<b"},
      {"1>=x+(y<1)>=0", "a<x && x<b"},
      {"x==y==z", "a<x && x<b"},
      {"2|x|+1", "abs(x)"},
      {"0.3&&x>0", "no comparison"},
      {"x>0 and y>0", "&&"},
      {"int(x)", "floor"},
      {"rand()", "no value"},
      {"x<>1", "!="},
      {"if(x>0)", "if(condition, then, else)"},
      {"1e-400*x", "range of double"},
      {"0x10", "every * spelt out"},
      {"1d0", "every * spelt out"},
      {"1 000", "does not parse"}};
  for (const auto &mistake : mistakes)
    EXPECT_TRUE(says({mistake.second}, [&] { Expression<3>("--rhs", mistake.first); }))
        << mistake.first;
}

TEST(Expression, QuotesWhatItCannotUse)
{
  for (const std::string text : {"sin(x", "2x", "t", "x +", "0,5", "x**2", "x=1", "1\xe2\x88\x92x",
                                 "sqrt(-1)", "1/0", "nan"})
    EXPECT_TRUE(says({"--rhs '" + text + "'"}, [&] { parse_options(step_5(), {"--rhs", text}); }));
  const Expression<2> f("--rhs", "log(x)");
  EXPECT_TRUE(says({"--rhs 'log(x)'", "NaN", "(-1, 2)"}, [&] { f.value({-1, 2}); }));
  EXPECT_TRUE(says({"infinite", "(0, 2)"}, [&] { f.value({0, 2}); }));
}

TEST(Expression, HasAnAccurateGradient)
{
  const Expression<2> smooth("--exact", "sin(pi*x)*exp(y)");
  for (double x = 0; x <= 1; x += 0.05) {
    const auto gradient = smooth.gradient({x, 0.3});
    EXPECT_NEAR(gradient[0], M_PI * std::cos(M_PI * x) * std::exp(0.3), 1e-11);
    EXPECT_NEAR(gradient[1], std::sin(M_PI * x) * std::exp(0.3), 1e-11);
  }
  // Next to a singularity, with no values beyond it, and next to a jump.
  EXPECT_NEAR(Expression<2>("--exact", "sqrt(x)").gradient({1e-8, 0})[0], 5000, 1e-4);
  EXPECT_NEAR(Expression<2>("--exact", "atan2(y,x)").gradient({-1, 1e-6})[1], -1, 1e-7);
}

#endif

TEST(Size, IsRefusedPastTheMemoryOrTheIndices)
{
  Options o;
  o.degree = 4; // 64 DoFs a cell.
  const auto check = [&](const double dofs, const Resources &resources, const int n_ranks = 1) {
    Extent extent{dofs / 64};
    extent.n_ranks = n_ranks;
    extent.on_gpu = bool(resources.gpu_has_room);
    check_size(o, extent, resources, "the mesh");
  };
  EXPECT_NO_THROW(check(17e6, {8e9}));
  EXPECT_TRUE(says({"1.4e+08 DoFs", "8 GB of memory"}, [&] { check(1.4e8, {8e9}); }));
  EXPECT_TRUE(says({"2.1e+09 DoFs for 32-bit"}, [&] { check(3e9, {1e15}); }));
  EXPECT_NO_THROW(check(3e9, {1e15}, 2));
  EXPECT_TRUE(says({"4.3e+09 DoFs for 32-bit"}, [&] { check(5e9, {1e15}, 64); }));

  const Resources small_gpu{1e15, 4e9, [](const double bytes) { return bytes < 8e9; }};
  EXPECT_NO_THROW(check(17e6, small_gpu));
  EXPECT_TRUE(says({"GB on the GPU"}, [&] { check(1.4e8, small_gpu); }));
  o.verify = true;
  EXPECT_TRUE(says({"--verify"}, [&] { check(17e6, {8e9}); }));
  Extent distributed{17e6 / 64};
  distributed.is_distributed = true;
  EXPECT_NO_THROW(check_size(o, distributed, {8e9}, "the mesh"));
}

TEST(Size, CountsTheLevelsOfMultigrid)
{
  const Options o = parse_options(step_7(), {"--degree=1"});
  Extent extent{0x1p21}; // Such a run peaks at 3.2 GB.
  extent.is_distributed = true;
  EXPECT_NO_THROW(check_size(o, extent, {4e9}, "the mesh"));
  EXPECT_TRUE(says({"too large"}, [&] { check_size(o, extent, {3.2e9}, "the mesh"); }));
  const Options without = parse_options(step_7(), {"--degree=1", "--preconditioner=chebyshev"});
  EXPECT_NO_THROW(check_size(without, extent, {3.2e9}, "the mesh"));
}

/// The dimension, the numbers of cells and of boundary faces, and the volume in millionths.
using Summary = std::array<long, 4>;

template <int dim>
Summary summarise(const std::string &path)
{
  dealii::Triangulation<dim> mesh;
  MeshFile(path).fill(mesh);
  double volume = 0;
  long n_faces = 0;
  for (const auto &cell : mesh.active_cell_iterators()) {
    volume += cell->measure();
    for (const auto &face : cell->face_iterators())
      n_faces += face->at_boundary();
  }
  return {dim, mesh.n_active_cells(), n_faces, std::lround(1e6 * volume)};
}

Summary summary(const std::string &path)
{
  return parse_options(step_5(), {"--mesh", path}).dim == 2 ? summarise<2>(path)
                                                            : summarise<3>(path);
}

const Summary two_squares{2, 8, 12, 2000000};

TEST(MeshFile, GivesOneMeshWhateverTheLineEnds)
{
  const Folder folder;
  for (const char *name : {"plate.msh", "plate-v2.msh", "wedge.msh", "wedge.inp"}) {
    const std::string text = contents(sample(name));
    for (const std::string &variant : {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
                                       "\xef\xbb\xbf" + text, "\n" + text + "\n\n"})
      EXPECT_EQ(summary(folder.write(name, variant)), summary(sample(name))) << name;
  }
}

template <int dim>
void read_what_dealii_writes(const Summary &expected)
{
  dealii::Triangulation<dim> mesh;
  dealii::GridGenerator::hyper_L(mesh, -1, 1, /*colorize*/ dim == 2);
  const Folder folder;
  for (const auto format : {dealii::GridOut::ucd, dealii::GridOut::vtk, dealii::GridOut::msh}) {
    std::ostringstream out;
    dealii::GridOut().write(mesh, out, format);
    const std::string name = "corner" + dealii::GridOut::default_suffix(format);
    EXPECT_EQ(summary(folder.write(name, replaced(out.str(), "\n", "\r\n"))), expected) << name;
  }
}

TEST(MeshFile, MayComeFromDealii)
{
  read_what_dealii_writes<2>({2, 3, 8, 3000000});
  read_what_dealii_writes<3>({3, 7, 24, 7000000});
}

TEST(MeshFile, IsRefusedWhenItIsNone)
{
  const Folder folder;
  const auto refuses = [&](const std::string &name, const std::string &text, const char *part) {
    return says({name, part}, [&] { summary(folder.write(name, text)); });
  };
  EXPECT_TRUE(refuses("a.msh", "", "empty"));
  EXPECT_TRUE(refuses("a.msh", contents(sample("plate.geo")), "$MeshFormat"));
  EXPECT_TRUE(refuses("a.geo", contents(sample("plate.geo")), "gmsh -2"));
  EXPECT_TRUE(refuses("a.stl", "solid a", ".msh"));
  EXPECT_TRUE(refuses("a.ucd", "3 1 0 0 0\n1 0 0 0\n2 1 0 0\n3 0 1 0\n1 0 tri 1 2 3\n", "triang"));
  EXPECT_TRUE(says({"No such file"}, [&] { summary(folder.path + "/b.msh"); }));
}

TEST(MeshFile, GivesOneMeshWhateverTheFormat)
{
  const Summary plate = summary(sample("plate.msh"));
  EXPECT_EQ(std::tie(plate[0], plate[1]), std::tuple(2, 260));
  for (const char *name : {"plate-v2.msh", "plate-crlf.msh", "plate-binary.msh"})
    EXPECT_EQ(summary(sample(name)), plate) << name;
  const Summary wedge = summary(sample("wedge.msh"));
  EXPECT_EQ(std::tie(wedge[0], wedge[1], wedge[3]), std::tuple(3, 44, 500000));
  EXPECT_EQ(summary(sample("wedge.inp")), wedge);
}

TEST(MeshFile, MayBeBinaryVtk)
{
  EXPECT_EQ(summary(sample("wedge-binary.vtk")), summary(sample("wedge.msh")));
}

TEST(MeshFile, MayHaveClockwiseCellsAndAnyPhysicalGroups)
{
  for (const char *name : {"groups.msh", "groups-v2.msh", "groups-v2-binary.msh", "squares.inp",
                           "squares.unv", "squares.vtk"})
    EXPECT_EQ(summary(sample(name)), two_squares) << name;
}

TEST(MeshFile, IsRefusedByTheNameOfItsFlaw)
{
  const std::vector<std::pair<std::string, Words>> flaws{
      {"plate-triangles.msh", {"triangles", "RecombineAll"}},
      {"square-order3.msh", {"third order", "ElementOrder = 2"}},
      {"tangled.msh", {"inverted", "(1.725, 1.725)"}},
      {"wedge-tetrahedra.msh", {"tetrahedra", "SubdivisionAlgorithm = 2"}},
      {"wedge-tetrahedra.inp", {"tetrahedra"}},
      {"wedge-surface.msh", {"plane", "gmsh -3"}},
      {"curves-only.msh", {"physical groups"}}};
  for (const auto &flaw : flaws)
    EXPECT_TRUE(says(flaw.second, [&] { summary(sample(flaw.first)); })) << flaw.first;

  const Folder folder;
  const std::string folded = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n6\n1 0 0 0\n2 1 0 0\n"
                             "3 0.5 0 0\n4 0 1 0\n5 1 1 0\n6 0.5 1 0\n$EndNodes\n$Elements\n2\n"
                             "1 3 2 0 1 1 2 5 4\n2 3 2 0 1 2 3 6 5\n$EndElements\n";
  EXPECT_TRUE(says({"overlap", "(0.75, 0.5)"}, [&] { summary(folder.write("a.msh", folded)); }));
  const std::string lost_node = replaced(folded, "2 3 6 5", "2 3 77 5");
  EXPECT_TRUE(says({"damaged", "77"}, [&] { summary(folder.write("a.msh", lost_node)); }));
}

TEST(MeshFile, IsRefusedWhereverItIsCutOff)
{
  const Folder folder;
  for (const char *name : {"plate.msh", "plate-v2.msh", "plate-binary.msh", "squares.vtk",
                           "wedge-binary.vtk", "squares.unv", "squares.inp", "wedge.inp"}) {
    const std::string bytes = contents(sample(name));
    for (std::size_t k = 1; k < 40; ++k) {
      const std::size_t size = bytes.size() * k / 40;
      // Whole lines of an Abaqus file are a smaller mesh.
      if (bytes[0] == '*' && (bytes[size - 1] == '\n' || bytes[size] == '\n'))
        continue;
      const std::string path = folder.write(name, bytes.substr(0, size));
      EXPECT_TRUE(says({name}, [&] { summary(path); })) << name << " cut at " << k << "/40";
    }
  }
}

} // namespace
} // namespace course::testing
