course_library(hanging-nodes DEALII constraints.cc ../support/mesh/watertight_mapping.cc
  USES fe-evaluation)
# Compiled as one, the two files parse deal.II's headers once.
set_target_properties(course-hanging-nodes-dealii PROPERTIES UNITY_BUILD ON)
course_program(step-04 DEALII main.cc KOKKOS device.cc USES hanging-nodes oracle)
