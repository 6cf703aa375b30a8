/* Tells of changes to the files in a project's folder. */
#pragma once

#include <gio/gio.h>

/* A lone file may lie in a huge folder, such as the user's home. The nearest ones are watched. */
enum { MOST_WATCHED_FOLDERS = 200 };

typedef struct Watcher Watcher;

/* `paths` are from the folder, and end with NULL. Hidden files are left out. */
typedef void WatcherFunc(const char *const *paths, gpointer data);

Watcher *watcher_new(const char *directory, WatcherFunc *changed, gpointer data);
void watcher_free(Watcher *watcher);
