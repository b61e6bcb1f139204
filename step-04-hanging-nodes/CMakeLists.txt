course_library(hanging-nodes DEALII constraints.cc USES fe-evaluation mapping)
course_program(step-04 DEALII main.cc KOKKOS device.cc USES hanging-nodes oracle)
