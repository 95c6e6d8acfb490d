#include "render/gl/driver.h"

#include <glad/gl.h>
#include <string.h>

bool driver_is_software(void)
{
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
}

bool driver_is_lost(void)
{
    return GLAD_GL_ARB_robustness && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}
