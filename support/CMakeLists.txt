course_library(support DEALII cli/flags.cc core/program.cc core/text.cc)
course_library(oracle DEALII oracle/assembled.cc USES support)

course_library(output DEALII core/ranks.cc output/vtu_file.cc USES support)
find_package(ZLIB REQUIRED)
target_link_libraries(course-output-dealii PRIVATE ZLIB::ZLIB)

course_library(mesh-readers USES support DEALII mesh/raw_mesh.cc mesh/words.cc mesh/gmsh.cc
  mesh/universal.cc mesh/ucd.cc mesh/vtk.cc mesh/abaqus.cc mesh/abaqus_deck.cc mesh/abaqus_types.cc)
# The programs carry the script that reads VTK files, so that they can be moved.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mesh/vtk_to_gmsh.py)
file(READ mesh/vtk_to_gmsh.py script)
file(CONFIGURE OUTPUT vtk_to_gmsh.h CONTENT "const char vtk_to_gmsh[] = R\"py(@script@)py\";\n" @ONLY)
target_include_directories(course-mesh-readers-dealii PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Only a program that uses this library needs nlohmann-json, so it is json.cc that complains.
course_library(json DEALII output/json.cc)
find_package(nlohmann_json 3.9 QUIET)
if(nlohmann_json_FOUND)
  target_link_libraries(course-json-dealii PRIVATE nlohmann_json::nlohmann_json)
endif()

course_library(driver KOKKOS core/gpu_memory.cc USES mesh-readers output json DEALII
  core/huge_pages.cc
  cli/declarations.cc cli/named_options.cc cli/options.cc cli/parameter_file.cc cli/run_solver.cc
  mesh/bend_cells.cc mesh/coarse_mesh.cc mesh/contacts.cc mesh/mesh_file.cc mesh/name_parts.cc
  mesh/names.cc
  output/cycles_json.cc output/heading.cc output/report.cc output/result_files.cc
  output/solutions.cc output/status.cc output/summary.cc output/table.cc
  problem/expression.cc problem/formula.cc problem/problem.cc problem/problem_size.cc
  problem/progress.cc)
course_library(benchmark DEALII cli/benchmark.cc USES driver)
course_program(mesh-info DEALII mesh/mesh_info.cc USES driver)

# Parsing deal.II's headers is most of the work of compiling these, and this way it is done once.
set_target_properties(course-output-dealii course-mesh-readers-dealii course-driver-dealii
  PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
