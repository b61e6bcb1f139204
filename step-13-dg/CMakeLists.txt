if(NOT TARGET course-conditions)
  message(STATUS "Skipping step 13: this deal.II lacks p4est or UMFPACK. Debian's has both.")
  return()
endif()
set(shared ../support/transport)
course_library(dg KOKKOS device.cc USES faces solution driver
  DEALII face_pairs.cc dg_space.cc ${shared}/examine_transport.cc ${shared}/periodic.cc
  ${shared}/transport.cc ${shared}/transport_options.cc ${shared}/transport_results.cc)
set_target_properties(course-dg-dealii PROPERTIES UNITY_BUILD ON)
course_program(step-13 DEALII main.cc USES dg)
