if(NOT TARGET course-conditions)
  message(STATUS "Skipping step 10: this deal.II lacks p4est or UMFPACK. Debian's has both.")
  return()
endif()
set(shared ../support/vectors)
course_library(vectors KOKKOS ${shared}/force.cc USES conditions DEALII vector_space.cc
  ${shared}/fixed_nodes.cc ${shared}/free_motion.cc ${shared}/solid.cc ${shared}/solid_results.cc
  ${shared}/verify_solid.cc)
set_target_properties(course-vectors-dealii PROPERTIES UNITY_BUILD ON)
course_program(step-10 DEALII main.cc KOKKOS device.cc USES vectors)
_course_carry(step-10 solid_meshes.h le10.msh cook.msh)
