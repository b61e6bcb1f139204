cmake_minimum_required(VERSION 3.24)
project(Fibres LANGUAGES CXX)

find_package(MatrixFreeCourse 1.0 REQUIRED)
course_program(fibres DEALII main.cc KOKKOS fibres.cc USES equations)
