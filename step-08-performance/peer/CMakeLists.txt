# deal.II's own MatrixFree on the course's operators: a project of its own, for x86-64 and deal.II 9.4.
#
# Debian configures deal.II without SIMD, which would make an unfair opponent. A shadow config.h
# turns it on for these programs alone.
cmake_minimum_required(VERSION 3.20)
find_package(deal.II 9.4 REQUIRED)
deal_ii_initialize_cached_variables()
project(peer CXX)

file(READ /proc/cpuinfo cpu)
set(bits 256)
if(cpu MATCHES avx512f)
  set(bits 512)
endif()
file(READ ${DEAL_II_PATH}/include/deal.II/base/config.h config)
string(REPLACE "WIDTH_IN_BITS 0" "WIDTH_IN_BITS ${bits}" config "${config}")
file(CONFIGURE OUTPUT shadow/deal.II/base/config.h CONTENT "${config}" @ONLY)

add_library(instances OBJECT peer_instances.cc)
add_executable(peer peer.cc $<TARGET_OBJECTS:instances>)
add_executable(solid solid.cc $<TARGET_OBJECTS:instances>)
foreach(target instances peer solid)
  target_include_directories(${target} BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shadow)
  target_include_directories(${target} PRIVATE ../..)
  deal_ii_setup_target(${target} RELEASE)
  target_compile_options(${target} PRIVATE -march=native -O3 -std=c++17 -w)
  target_compile_definitions(${target} PRIVATE FE_EVAL_FACTORY_DEGREE_MAX=1)
endforeach()
