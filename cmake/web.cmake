# HTTP, WebSocket and the remote. On Debian: libwebsockets-dev libwebsockets-evlib-uv
pkg_check_modules(WEB REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
target_link_libraries(engine PUBLIC PkgConfig::WEB)

# The files of remote/ become the rows of `REMOTE_FILES` in <remote_files.h>.
file(GLOB remote_files CONFIGURE_DEPENDS remote/*.html remote/*.css remote/*.js remote/*.svg)
set(arrays "")
set(rows "")
foreach(path ${remote_files})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER remote_${name} symbol)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${symbol}[] = {${bytes}};\n")
  string(APPEND rows "{\"/${name}\", ${symbol}, sizeof ${symbol}},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/include/remote_files.h
     CONTENT "${arrays}static const RemoteFile REMOTE_FILES[] = {\n${rows}};\n")
