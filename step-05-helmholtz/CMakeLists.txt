course_library(solver KOKKOS solver_vector.cc USES hanging-nodes)
course_library(helmholtz DEALII discretization.cc KOKKOS device.cc device_2d.cc USES solver driver oracle)
course_program(step-05 DEALII main.cc USES helmholtz)
