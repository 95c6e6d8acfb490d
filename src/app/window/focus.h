// Some X window managers give the keyboard to a window that goes fullscreen. What the performer is
// typing in an editor would then play the show. Elsewhere this does nothing.
#pragma once

typedef struct Focus Focus;

// Notes the window that has the keyboard. It may give NULL.
Focus *focus_note(void);
// Gives it the keyboard again, and frees `focus`, which may be NULL.
void focus_give_back(Focus *focus);
