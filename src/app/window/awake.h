// Keeps the screen from blanking, locking and sleeping. Each request ends with the program, however
// that ends. GLFW's own effort reaches neither X's power saving, nor a desktop's locker, nor macOS.
#pragma once

typedef struct Awake Awake;

Awake *awake_begin(void);
void awake_end(Awake *awake);

// GLFW turns X's screen saver off, for all programs, when a window fills a display. A crash, or two
// such windows, would leave it so. These go round that call, and undo it.
typedef struct Saver Saver;
Saver *saver_note(void);
void saver_put_back(Saver *saver);
