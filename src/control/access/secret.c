#include "control/access/secret.h"

#include <string.h>
#include <uv.h>

char *secret_new(void)
{
    uint64_t bits[2];
    int status = uv_random(NULL, NULL, bits, sizeof bits, 0, NULL);
    if (status != 0)
        g_error("the system gives no random numbers: %s", uv_strerror(status));
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", (guint64)bits[0],
                           (guint64)bits[1]);
}

char *secret_digest(const char *secret)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, secret, -1);
}

bool secret_matches(const char *guess, const char *digest)
{
    g_autofree char *guessed = secret_digest(guess);
    if (strlen(guessed) != strlen(digest))
        return false;
    int difference = 0;
    for (size_t i = 0; digest[i]; i++)
        difference |= guessed[i] ^ digest[i];
    return difference == 0;
}
