// GLFW windows whose GL contexts share their objects. For the main thread.
#pragma once

#include "base/size.h"
#include "render/gl/headless.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// Starts GLFW and loads GL. The windows are hidden, and the drawing one's context is left current.
// glfwTerminate closes them.
bool windows_open(GLFWwindow *windows[static CONTEXT_COUNT], Size size, const char *title,
                  GError **error);
