// Preloaded, this gives the window the faults of other systems. While there is a file named
// "stall", a swap blocks and makes "stalled". While there is "vanish", the framebuffer has no size,
// and asking for it makes "vanished".
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's

#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

static bool is_ordered(const char *order, const char *receipt)
{
    if (access(order, F_OK) != 0)
        return false;
    close(creat(receipt, 0666));
    return true;
}

void glfwSwapBuffers(void *window)
{
    while (is_ordered("stall", "stalled"))
        usleep(10000);
    void (*real)(void *) = dlsym(RTLD_NEXT, __func__);
    real(window);
}

void glfwGetFramebufferSize(void *window, int *width, int *height)
{
    void (*real)(void *, int *, int *) = dlsym(RTLD_NEXT, __func__);
    real(window, width, height);
    if (is_ordered("vanish", "vanished"))
        *width = *height = 0;
}
