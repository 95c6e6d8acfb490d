# Keeping the screen awake, and the keyboard where it was. On Debian: libglib2.0-dev libxss-dev
set(awake_libraries gio-2.0)
if(NOT APPLE)
  list(APPEND awake_libraries x11 xscrnsaver)
endif()
pkg_check_modules(AWAKE REQUIRED IMPORTED_TARGET ${awake_libraries})
target_link_libraries(engine PUBLIC PkgConfig::AWAKE)
