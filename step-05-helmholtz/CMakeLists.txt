course_library(solver KOKKOS solver_vector.cc USES hanging-nodes)
course_library(discretization DEALII discretization.cc USES solver driver oracle)
course_library(helmholtz KOKKOS device.cc device_2d.cc USES discretization)
course_program(step-05 DEALII main.cc USES helmholtz)
