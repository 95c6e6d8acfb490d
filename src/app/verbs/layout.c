#include "control/layout/layout.h"
#include "app/session/session_params.h"
#include "app/session/status.h"
#include "app/verbs/verbs.h"
#include "base/file.h"

static void list_words_and_patches(Session *session)
{
    Status status = {0};
    status_poll(&status, session);
    status_clear(&status);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    session_refresh_status(session);
}

ExitStatus run_layout(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = NULL;
    ExitStatus status = session_start(&session, options);
    if (status != EXIT_DONE)
        return status;
    list_words_and_patches(session);

    g_autoptr(GBytes) layout =
        layout_build(session->show->registry, options->phone ? LAYOUT_PHONE : LAYOUT_TABLET);
    if (!file_write(options->output, g_bytes_get_data(layout, NULL), g_bytes_get_size(layout),
                    &error))
        return exit_with(EXIT_FAILED, error);
    return EXIT_DONE;
}
