course_library(tensor KOKKOS runtime.cc USES support)
course_program(step-01 DEALII main.cc KOKKOS first_kernel.cc device.cc USES tensor)
