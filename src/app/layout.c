#include "control/layout/layout.h"
#include "app/session.h"
#include "app/verbs.h"
#include "base/file.h"

ExitStatus run_layout(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_new(options, false, &error);
    if (!session)
        return exit_with(EXIT_FAILED, error);
    ExitStatus status = session_start(session, options);
    if (status != EXIT_DONE)
        return status;
    session_refresh_status(session);

    g_autoptr(GBytes) layout =
        layout_build(session->show->registry, options->phone ? LAYOUT_PHONE : LAYOUT_TABLET);
    if (!file_write(options->output, g_bytes_get_data(layout, NULL), g_bytes_get_size(layout),
                    &error))
        return exit_with(EXIT_FAILED, error);
    return EXIT_DONE;
}
