course_library(fe-evaluation DEALII list_cells.cc KOKKOS matrix_free.cc USES shape-eval)
course_program(step-03 DEALII main.cc KOKKOS device.cc USES fe-evaluation oracle)
