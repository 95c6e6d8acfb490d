cmake_minimum_required(VERSION 3.18)
project(halation VERSION 0.1.0 LANGUAGES C)

option(HALATION_TESTS "Build the unit tests" OFF)
set(HALATION_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET
  fontconfig freetype2 glfw3 glib-2.0>=2.74 harfbuzz libcjson liblo libpng libqrencode
  libturbojpeg libuv pangoft2)

if(HALATION_SANITIZE)
  add_compile_options(-fsanitize=${HALATION_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${HALATION_SANITIZE})
endif()

include(cmake/generated.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/app/main\\.c$")
add_library(engine STATIC ${sources})
target_include_directories(engine PUBLIC src)
target_compile_definitions(engine PUBLIC _DEFAULT_SOURCE
  HALATION_VERSION="${PROJECT_VERSION}" HALATION_DATA_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(engine PUBLIC -Wall -Wextra)
target_link_libraries(engine PUBLIC generated PkgConfig::LIBS m)
include(cmake/audio.cmake)
include(cmake/awake.cmake)
include(cmake/discovery.cmake)
include(cmake/headless.cmake)
include(cmake/midi.cmake)
include(cmake/sanitizers.cmake)
include(cmake/web.cmake)

add_executable(halation src/app/main.c)
target_link_libraries(halation PRIVATE engine)
if(NOT HALATION_SANITIZE)
  include(cmake/install.cmake)
endif()

if(HALATION_TESTS)
  enable_testing()
  set(TEST_ENVIRONMENT G_SLICE=always-malloc G_DEBUG=fatal-criticals
      LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/unit/leaks.supp)
  add_subdirectory(tests/fuzz)
  add_subdirectory(tests/tools)
  add_subdirectory(tests/unit)
endif()
