// Preloaded, this makes the driver report a reset each time a file named "reset" appears. A
// software renderer never does so itself.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

enum { NO_ERROR = 0, UNKNOWN_CONTEXT_RESET = 0x8255 };

static unsigned reset_status(void)
{
    return unlink("reset") == 0 ? UNKNOWN_CONTEXT_RESET : NO_ERROR;
}

static void *look_up(const char *loader, const char *name)
{
    void *(*real)(const char *) = dlsym(RTLD_NEXT, loader);
    return strcmp(name, "glGetGraphicsResetStatusARB") == 0 ? (void *)reset_status : real(name);
}

void *glfwGetProcAddress(const char *name)
{
    return look_up(__func__, name);
}

void *eglGetProcAddress(const char *name)
{
    return look_up(__func__, name);
}
