# `cmake --install`, and `cpack` for a Debian package.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR}/halation)
set(staged ${PROJECT_BINARY_DIR}/staged)

# The same program, but for where it finds the shipped looks.
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/halation)
add_executable(installed src/app/main.c src/app/session/shipped.c)
target_compile_options(installed PRIVATE
  -UHALATION_DATA_DIR -DHALATION_DATA_DIR="${data_from_program}")
target_link_libraries(installed PRIVATE engine)
set_target_properties(installed PROPERTIES OUTPUT_NAME halation RUNTIME_OUTPUT_DIRECTORY ${staged})
add_dependencies(halation installed)

find_program(PYTHON python3 REQUIRED)
add_custom_command(TARGET installed POST_BUILD
  COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/packaging/from_help.py $<TARGET_FILE:installed> ${staged})

install(TARGETS installed)
install(DIRECTORY patches shaders DESTINATION ${data} PATTERN *.bak EXCLUDE)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES ${staged}/halation.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${staged}/halation.bash RENAME halation
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in another folder for a package's completions than for /usr/local's.
install(CODE [[
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$")
    set(folder vendor-completions)
  endif()]])
install(FILES ${staged}/halation.zsh RENAME _halation
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${folder}")
install(FILES packaging/halation.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES remote/icon.svg RENAME halation.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Halation maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "live-coding VJ tool that throws one huge glowing word")
set(CPACK_PACKAGE_DESCRIPTION "Words and bursts are played over OSC, MIDI or a web remote.
GLSL reloads from disk, ISF shaders run, and sets are saved as JSON patches.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is opened at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "fonts-inter, fonts-quicksand, libgl1, libgl1-mesa-dri, libwebsockets-evlib-uv")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ffmpeg, fonts-noto-cjk, fonts-noto-color-emoji, fonts-noto-core, liblo-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS avahi-daemon)
include(CPack)
