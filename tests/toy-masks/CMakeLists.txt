# The toy of step 4 against the C++ that it illustrates.
course_program(print-masks DEALII print_masks.cc USES hanging-nodes)
add_test(NAME toys.masks
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/test_masks.js $<TARGET_FILE:print-masks>)
