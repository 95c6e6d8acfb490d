// Preloaded, this gives the driver the faults that a software renderer does not have by itself.
//   a file named "reset" appears           it reports one reset
//   while there is a file named "crash"    it crashes in every frame
//   a shader mentions crash_the_compiler   compiling it crashes
//   a shader's uniform `crash` is not 0    drawing it crashes
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NO_ERROR = 0, UNKNOWN_CONTEXT_RESET = 0x8255, CURRENT_PROGRAM = 0x8B8D };

static void *(*real_loader)(const char *);
#define REAL(name, result, ...) ((result(*)(__VA_ARGS__))real_loader(#name))

static unsigned reset_status(void)
{
    if (access("crash", F_OK) == 0)
        abort();
    return unlink("reset") == 0 ? UNKNOWN_CONTEXT_RESET : NO_ERROR;
}

static void shader_source(unsigned shader, int count, const char **texts, const int *lengths)
{
    if (strstr(texts[0], "crash_the_compiler"))
        abort();
    REAL(glShaderSource, void, unsigned, int, const char **, const int *)
    (shader, count, texts, lengths);
}

static void draw(unsigned mode, int first, int count, int instances)
{
    int program = 0;
    float value = 0;
    REAL(glGetIntegerv, void, unsigned, int *)(CURRENT_PROGRAM, &program);
    int location = REAL(glGetUniformLocation, int, int, const char *)(program, "crash");
    if (location >= 0)
        REAL(glGetUniformfv, void, int, int, float *)(program, location, &value);
    if (value != 0)
        abort();
    REAL(glDrawArraysInstanced, void, unsigned, int, int, int)(mode, first, count, instances);
}

static void *look_up(const char *loader, const char *name)
{
    real_loader = dlsym(RTLD_NEXT, loader);
    if (strcmp(name, "glGetGraphicsResetStatusARB") == 0)
        return reset_status;
    if (strcmp(name, "glShaderSource") == 0)
        return shader_source;
    return strcmp(name, "glDrawArraysInstanced") == 0 ? (void *)draw : real_loader(name);
}

void *glfwGetProcAddress(const char *name)
{
    return look_up(__func__, name);
}

void *eglGetProcAddress(const char *name)
{
    return look_up(__func__, name);
}
