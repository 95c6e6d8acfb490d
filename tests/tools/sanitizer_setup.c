// Linked into sanitized programs, so that the leak checker can cope with a GL driver.
#include <dlfcn.h>

// EGL unloads its driver before the check, which would then take all that the driver's globals
// point to for lost, and could not name the culprit.
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

// GCC 12's checker guesses the size of a loaded library's thread-local storage from its address,
// and crashes on the rare wrong guess.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer chose the name
const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
