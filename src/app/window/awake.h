// Keeps the screen from blanking, locking and sleeping. Each request ends with the program, however
// that ends. GLFW's own effort reaches neither X's power saving, nor a desktop's locker, nor macOS.
#pragma once

typedef struct Awake Awake;

Awake *awake_begin(void);
void awake_end(Awake *awake);
