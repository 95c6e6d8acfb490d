// Linked into sanitized programs. EGL unloads its driver before the leak checker runs, which would
// then take all that the driver's globals point to for lost, and could not name the culprit.
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
