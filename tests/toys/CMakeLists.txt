course_program(toy-sweeps DEALII sweeps_main.cc KOKKOS sweeps_device.cc USES shape-eval)
add_test(NAME toys.sweeps
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/test_sweeps.js $<TARGET_FILE:toy-sweeps>)
