course_library(support DEALII program.cc text.cc)
course_library(oracle DEALII assembled.cc USES support)

course_library(mesh-readers USES support DEALII mesh/raw_mesh.cc mesh/words.cc mesh/gmsh.cc
  mesh/universal.cc mesh/ucd.cc mesh/vtk.cc mesh/abaqus.cc mesh/abaqus_deck.cc mesh/abaqus_types.cc)
set_target_properties(course-mesh-readers-dealii PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The programs carry the script that reads VTK files, so that they can be moved.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mesh/vtk_to_gmsh.py)
file(READ mesh/vtk_to_gmsh.py script)
file(CONFIGURE OUTPUT vtk_to_gmsh.h CONTENT "const char vtk_to_gmsh[] = R\"py(@script@)py\";\n" @ONLY)
target_include_directories(course-mesh-readers-dealii PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

course_library(driver DEALII driver.cc KOKKOS gpu_memory.cc USES mesh-readers)
find_package(ZLIB REQUIRED)
target_link_libraries(course-driver-dealii PRIVATE ZLIB::ZLIB)
course_library(benchmark DEALII benchmark.cc USES driver)
