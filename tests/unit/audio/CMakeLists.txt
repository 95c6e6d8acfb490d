# Apart from the other unit tests, because which of these exist depends on HALATION_AUDIO.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

function(add_audio_test name)
  add_executable(${name} ${name}.c ${ARGN})
  target_include_directories(${name} PRIVATE ..)
  target_link_libraries(${name} PRIVATE engine PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "G_SLICE=always-malloc;G_DEBUG=fatal-criticals")
endfunction()

if(HALATION_AUDIO)
  add_audio_test(test_audio_analysis drum_loop.c)
  add_audio_test(test_audio_file drum_loop.c)
  add_audio_test(test_audio_input drum_loop.c pulse_server.c)
else()
  add_audio_test(test_audio_absent)
endif()
