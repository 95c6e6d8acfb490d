# Each test_NAME.c is one program and one CTest test.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
if(HALATION_SANITIZE)
  list(FILTER tests EXCLUDE REGEX "_memory\\.c$") # they measure what sanitizers distort
endif()
foreach(path ${tests})
  get_filename_component(name ${path} NAME_WE)
  add_executable(${name} ${path})
  target_link_libraries(${name} PRIVATE engine PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${TEST_ENVIRONMENT}")
endforeach()
