# HTTP, WebSocket and the remote.
# Debian packages to play: libwebsockets-dev libwebsockets-evlib-uv
# To test: chromium chromium-driver nodejs npm python3-selenium python3-websockets
pkg_check_modules(WEB REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
target_link_libraries(engine PUBLIC PkgConfig::WEB)
