# Drawing with nothing on screen. Without EGL it takes hidden windows, and so a desktop.
string(COMPARE NOTEQUAL "${CMAKE_SYSTEM_NAME}" Darwin has_egl)
option(HALATION_EGL "Render with no display, through EGL" ${has_egl})

if(HALATION_EGL)
  pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
  target_link_libraries(engine PUBLIC PkgConfig::EGL)
  set(headless_left_out src/render/gl/headless_glfw.c)
else()
  set(headless_left_out src/render/gl/headless_egl.c)
endif()
set_source_files_properties(${headless_left_out} PROPERTIES HEADER_FILE_ONLY ON)
