// The library `driver` as one translation unit. Parsing deal.II's headers is most of the work of
// compiling its parts, so this takes less than half their time. Each also compiles alone.
#include "support/expression.cc"
#include "support/mesh_file.cc"
#include "support/mesh_formats.cc"
#include "support/options.cc"
#include "support/problem.cc"
#include "support/problem_size.cc"
#include "support/report.cc"
#include "support/result_files.cc"
#include "support/run_solver.cc"
#include "support/text.cc"
