# Direct MIDI. Without it, absent.c answers for the same interface, and bridges still work.
option(HALATION_MIDI "Listen to MIDI ports, through RtMidi" ON)

set(midi_folder ${PROJECT_SOURCE_DIR}/src/control/midi)
if(HALATION_MIDI)
  set(midi_left_out ${midi_folder}/absent.c)
  pkg_check_modules(RTMIDI REQUIRED IMPORTED_TARGET rtmidi>=5)
  target_link_libraries(engine PUBLIC PkgConfig::RTMIDI)
  pkg_check_modules(JACK IMPORTED_TARGET jack)
  if(JACK_FOUND)
    target_link_libraries(engine PUBLIC PkgConfig::JACK)
    set_source_files_properties(${midi_folder}/system.c
      PROPERTIES COMPILE_DEFINITIONS HALATION_JACK)
  endif()
else()
  set(midi_left_out ${midi_folder}/ports.c ${midi_folder}/system.c)
endif()
set_source_files_properties(${midi_left_out} PROPERTIES HEADER_FILE_ONLY ON)

# A TouchOSC layout is a zlib stream.
find_package(ZLIB REQUIRED)
target_link_libraries(engine PUBLIC ZLIB::ZLIB)
