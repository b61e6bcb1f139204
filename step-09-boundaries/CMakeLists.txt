if(NOT TARGET course-multigrid)
  message(STATUS "Skipping step 9: this deal.II lacks p4est or UMFPACK. Debian's has both.")
  return()
endif()
course_library(faces KOKKOS face_list.cc USES solver)

set(shared ../support/boundaries)
course_library(heat KOKKOS device.cc USES faces multigrid discretization solution DEALII
  ${shared}/by_name.cc ${shared}/free_pieces.cc ${shared}/heat_data.cc ${shared}/heat_system.cc
  ${shared}/indicators.cc ${shared}/normals.cc)
set_target_properties(course-heat-dealii PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
course_program(step-09 DEALII main.cc USES heat)

# The program carries the meshes of its examples, so that it can be moved.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS t4.msh pipe.msh)
file(READ t4.msh t4)
file(READ pipe.msh pipe)
file(CONFIGURE OUTPUT example_meshes.h @ONLY CONTENT
  "const char t4_msh[] = R\"msh(@t4@)msh\";\nconst char pipe_msh[] = R\"msh(@pipe@)msh\";\n")
target_include_directories(step-09 PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
