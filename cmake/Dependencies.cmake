# Finds deal.II and Kokkos, and describes how each side is compiled, as two interface targets:
# course-dealii-side and course-kokkos-side.

option(COURSE_NATIVE "Compile the Kokkos side for this machine's CPU, with all its SIMD lanes" ON)

set(COURSE_WITHOUT "" CACHE STRING "A trick of support/tuning/tricks.h to leave out; see step 8")
set(COURSE_MAX_DEGREE "" CACHE STRING "The highest degree for your own equations, if not 4")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Memory.cmake)

find_package(deal.II 9.4 QUIET GLOBAL HINTS ${DEAL_II_DIR} $ENV{DEAL_II_DIR})
if(NOT deal.II_FOUND)
  set(cause "deal.II 9.4 or later was not found.")
  if(deal.II_CONSIDERED_VERSIONS)
    list(GET deal.II_CONSIDERED_VERSIONS 0 version)
    string(APPEND cause " Version ${version} is there, and is too old.")
  endif()
  message(FATAL_ERROR "${cause} On Debian 12 or later, install libdeal.ii-dev. Elsewhere, pass "
                      "-DDEAL_II_DIR=/where/it/is/installed.")
endif()
if(NOT DEAL_II_WITH_MUPARSER)
  message(STATUS "This deal.II has no muParser, so options such as --rhs take plain numbers only. "
                 "Debian's libdeal.ii-dev has it.")
endif()

# The deal.II side. deal.II's debug library has its assertions, and needs its own definitions.
if(DEAL_II_BUILD_TYPE MATCHES Debug AND (CMAKE_BUILD_TYPE STREQUAL Debug
                                         OR NOT DEAL_II_BUILD_TYPE MATCHES Release))
  set(flavour DEBUG)
else()
  set(flavour RELEASE)
endif()
if(NOT TARGET ${DEAL_II_TARGET_${flavour}})
  include(${DEAL_II_TARGET_CONFIG})
endif()
add_library(course-dealii-side INTERFACE)
target_include_directories(course-dealii-side SYSTEM INTERFACE ${DEAL_II_INCLUDE_DIRS})
target_compile_definitions(course-dealii-side
  INTERFACE ${DEAL_II_USER_DEFINITIONS} ${DEAL_II_USER_DEFINITIONS_${flavour}} OMPI_SKIP_MPICXX)
target_link_libraries(course-dealii-side INTERFACE ${DEAL_II_TARGET_${flavour}})
target_compile_features(course-dealii-side INTERFACE cxx_std_17)
# deal.II's headers must see the language standard and the vector width that its library saw.
string(REGEX MATCHALL "-(std=|march=|mavx|pthread|fopenmp-simd)[^ ]*" flags "${DEAL_II_CXX_FLAGS}")
# Code that has no hot loop compiles sooner with the property COURSE_COLD.
set(cold $<BOOL:$<TARGET_PROPERTY:COURSE_COLD>>)
target_compile_options(course-dealii-side INTERFACE ${flags}
  $<$<CONFIG:Release>:$<IF:${cold},-O1,-O2>>)
# From version 18 on, Clang writes a template's constraints into its symbol, in a way that GCC does
# not. It would miss those templates in a deal.II that GCC has built.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 18
   AND DEAL_II_CXX_COMPILER MATCHES "[-/][gc]\\+\\+[-.0-9]*$"
   AND NOT DEAL_II_CXX_COMPILER STREQUAL CMAKE_CXX_COMPILER)
  target_compile_options(course-dealii-side INTERFACE -fclang-abi-compat=17)
endif()
# deal.II brings hundreds of libraries, and may name a linker that copes with them quickly. That one
# need not be installed here. GNU's default linker takes a minute if it must find out which of the
# libraries a program needs.
string(REGEX MATCHALL "-fuse-ld=[^ ]*" linker "${DEAL_II_LINKER_FLAGS}")
if(linker)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "${linker}" COURSE_HAS_DEALII_LINKER)
endif()
if(NOT linker OR NOT COURSE_HAS_DEALII_LINKER)
  set(linker LINKER:--no-as-needed)
endif()
# Among them may be all of VTK, whose parts for Python do not link on their own. We call none of it.
if(TARGET dealii::interface_vtk)
  set_target_properties(dealii::interface_vtk PROPERTIES INTERFACE_LINK_LIBRARIES "")
endif()
target_link_options(course-dealii-side INTERFACE ${linker})

# The Kokkos side: the user's own Kokkos if Kokkos_ROOT names one, or else deal.II's.
add_library(course-kokkos-side INTERFACE)
target_compile_features(course-kokkos-side INTERFACE cxx_std_17)
target_compile_definitions(course-kokkos-side INTERFACE $<$<CONFIG:Debug>:COURSE_CHECK_KERNELS>)
target_compile_options(course-kokkos-side INTERFACE $<$<AND:$<CONFIG:Release>,${cold}>:-O1>)
if(COURSE_WITHOUT)
  target_compile_definitions(course-kokkos-side INTERFACE COURSE_WITHOUT=${COURSE_WITHOUT})
endif()
if(COURSE_MAX_DEGREE)
  target_compile_definitions(course-kokkos-side INTERFACE COURSE_MAX_DEGREE=${COURSE_MAX_DEGREE})
endif()
target_link_options(course-kokkos-side INTERFACE ${linker})
if(NOT Kokkos_ROOT AND DEFINED ENV{Kokkos_ROOT})
  set(Kokkos_ROOT "$ENV{Kokkos_ROOT}" CACHE PATH "A Kokkos to use in place of deal.II's")
endif()
if(Kokkos_ROOT)
  include(${CMAKE_CURRENT_LIST_DIR}/OwnKokkos.cmake)
  target_link_libraries(course-kokkos-side INTERFACE Kokkos::kokkos)
else()
  if(DEAL_II_VERSION VERSION_LESS 9.5 AND NOT DEAL_II_WITH_TRILINOS AND NOT DEAL_II_WITH_KOKKOS)
    message(FATAL_ERROR "This deal.II has no Kokkos. Use deal.II 9.5 or later, or pass "
                        "-DKokkos_ROOT=/where/kokkos/is; see doc/gpu.md.")
  endif()
  # deal.II's target brings the library that holds its Kokkos.
  target_include_directories(course-kokkos-side SYSTEM INTERFACE ${DEAL_II_INCLUDE_DIRS})
  target_link_libraries(course-kokkos-side INTERFACE ${DEAL_II_TARGET_${flavour}})
endif()

if(NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP AND NOT Kokkos_ENABLE_SYCL)
  # A tensor of packs is large. Past a limit in bytes, GCC keeps it in memory, and not in registers.
  target_compile_options(course-kokkos-side INTERFACE $<$<BOOL:${COURSE_NATIVE}>:-march=native>
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=2048>)
endif()
