# The library `generated`: glad's loader, and the engine's own GLSL as C strings.
set(out ${PROJECT_BINARY_DIR}/generated)

find_program(GLAD glad REQUIRED)
add_custom_command(
  OUTPUT ${out}/src/gl.c ${out}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions GL_ARB_robustness
          --out-path ${out} c
  COMMENT "Generating the GL loader")

# src/render/quad.vert becomes `glsl_quad_vert` in <glsl/quad.vert.h>.
file(GLOB_RECURSE glsl CONFIGURE_DEPENDS src/*.glsl src/*.vert src/*.frag)
foreach(path ${glsl})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER glsl_${name} symbol)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${out}/include/glsl/${name}.h
       CONTENT "static const char ${symbol}[] = {${bytes}0};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()

add_library(generated STATIC ${out}/src/gl.c)
target_include_directories(generated SYSTEM PUBLIC ${out}/include)
