#include "render/gl/windows.h"

#include <glad/gl.h>

static bool create(GLFWwindow *windows[static CONTEXT_COUNT], Size size, const char *title)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_CENTER_CURSOR, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *drawing = glfwCreateWindow(size.width, size.height, title, NULL, NULL);
    windows[CONTEXT_DRAW] = drawing;
    windows[CONTEXT_COMPILE] = drawing ? glfwCreateWindow(16, 16, "", NULL, drawing) : NULL;
    return windows[CONTEXT_COMPILE] != NULL;
}

bool windows_open(GLFWwindow *windows[static CONTEXT_COUNT], Size size, const char *title,
                  GError **error)
{
    if (!glfwInit() || !create(windows, size, title)) {
        const char *cause = NULL;
        glfwGetError(&cause);
        error_format(error, "%s", cause ? cause : "no window could be opened");
        glfwTerminate();
        return false;
    }
    glfwMakeContextCurrent(windows[CONTEXT_DRAW]);
    gladLoadGL(glfwGetProcAddress);
    return true;
}
