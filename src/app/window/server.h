// What happens when the display server goes away.
#pragma once

// Xlib would call exit(), whose handlers free the GL driver under the other threads' feet, to a
// crash or a hang. After this, the process just ends.
void server_end_process_on_loss(void);
