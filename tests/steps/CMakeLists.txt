# Every step, and the bridge, prints its expected-output, answers --help, and refuses an option that
# it does not know.
set(tools ${PROJECT_SOURCE_DIR}/tools)
file(GLOB outputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/step-*/expected-output)
foreach(output IN LISTS outputs ITEMS ${PROJECT_SOURCE_DIR}/bridge/expected-output)
  string(REGEX REPLACE ".*/(step-[0-9]+|bridge)[^/]*/expected-output$" "\\1" step ${output})
  # A step is left out of the build where deal.II lacks what it needs.
  if(TARGET ${step})
    add_test(NAME ${step}.output
      COMMAND Python3::Interpreter ${tools}/compare_output.py ${output}
              ${tools}/launch $<TARGET_FILE:${step}>)
    add_test(NAME ${step}.command-line
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py)
    set_tests_properties(${step}.output ${step}.command-line PROPERTIES
      ENVIRONMENT STEP=$<TARGET_FILE:${step}> TIMEOUT 900)
  endif()
endforeach()
