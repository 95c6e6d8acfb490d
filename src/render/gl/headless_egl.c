#include "render/gl/headless.h"

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { DEVICE_LIMIT = 8 };

struct Headless {
    EGLDisplay display;
    EGLContext contexts[CONTEXT_COUNT];
};

static EGLContext create_context(EGLDisplay display, EGLContext shared, EGLint on_reset)
{
    // clang-format off
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset,
        EGL_NONE,
    };
    // clang-format on
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes);
}

static bool try_display(Headless *headless, EGLDisplay display)
{
    static const EGLint ON_RESET[] = {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION};
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    EGLContext *contexts = headless->contexts;
    for (size_t i = 0; i < G_N_ELEMENTS(ON_RESET) && !contexts[CONTEXT_COMPILE]; i++) {
        contexts[CONTEXT_DRAW] = create_context(display, EGL_NO_CONTEXT, ON_RESET[i]);
        if (contexts[CONTEXT_DRAW])
            contexts[CONTEXT_COMPILE] =
                create_context(display, contexts[CONTEXT_DRAW], ON_RESET[i]);
    }
    if (!contexts[CONTEXT_COMPILE]) {
        eglTerminate(display);
        return false;
    }
    headless->display = display;
    return true;
}

Headless *headless_open(GError **error)
{
    // Devices come in the drivers' order of preference: graphics cards, then Mesa's software one.
    EGLDeviceEXT devices[DEVICE_LIMIT];
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (query_devices)
        query_devices(DEVICE_LIMIT, devices, &count);

    Headless *headless = g_new0(Headless, 1);
    for (int i = 0; i < count; i++) {
        if (try_display(headless,
                        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) {
            headless_use(headless, CONTEXT_DRAW);
            gladLoadGL(eglGetProcAddress);
            return headless;
        }
    }
    g_free(headless);
    error_format(error, "no EGL device offers OpenGL 3.3; install Mesa or a graphics driver");
    return NULL;
}

void headless_close(Headless *headless)
{
    headless_use(headless, CONTEXT_NONE);
    for (int i = 0; i < CONTEXT_COUNT; i++)
        eglDestroyContext(headless->display, headless->contexts[i]);
    eglTerminate(headless->display);
    g_free(headless);
}

void headless_use(Headless *headless, ContextRole role)
{
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                   role == CONTEXT_NONE ? EGL_NO_CONTEXT : headless->contexts[role]);
    if (role == CONTEXT_NONE)
        eglReleaseThread();
}
