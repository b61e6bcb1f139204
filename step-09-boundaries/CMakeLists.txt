if(NOT TARGET course-multigrid)
  message(STATUS "Skipping step 9: this deal.II lacks p4est or UMFPACK. Debian's has both.")
  return()
endif()
set(shared ../support/boundaries)
course_library(faces KOKKOS face_list.cc ${shared}/face_load.cc USES solver)
course_library(conditions USES faces multigrid discretization solution
  DEALII ${shared}/by_name.cc ${shared}/indicators.cc ${shared}/normals.cc)
course_library(heat KOKKOS device.cc USES conditions
  DEALII ${shared}/free_pieces.cc ${shared}/heat_data.cc ${shared}/heat_system.cc)
set_target_properties(course-conditions-dealii course-heat-dealii PROPERTIES UNITY_BUILD ON)
course_program(step-09 DEALII main.cc USES heat)
_course_carry(step-09 example_meshes.h t4.msh pipe.msh)
