// Keeps each peer's controls in step with the show, and keeps their idle chatter out of it.
#pragma once

#include "control/hub.h"

extern const Surface FEEDBACK;

// For Peer.wants: what a controller that cannot say what it wants is sent.
Forms feedback_wants_all(Peer *peer, const Param *param);
