/* Tells of changes to the files in a project's folder. */
#pragma once

#include <gio/gio.h>

/* A file may lie in a huge folder, such as the user's home. The nearest ones are watched. */
enum { LIMIT_WATCHED_FOLDERS = 200 };

typedef struct FolderMonitor FolderMonitor;

/* `paths` are from the folder, and end with NULL. Hidden files are left out. "" is the folder
 * itself, which has gone or has come back. */
typedef void FolderMonitorFunc(const char *const *paths, gpointer data);

FolderMonitor *folder_monitor_new(const char *directory, FolderMonitorFunc *changed, gpointer data);
void folder_monitor_free(FolderMonitor *monitor);

/* Watches that file too, however many others are nearer. */
void folder_monitor_include(FolderMonitor *monitor, const char *path);

/* For when changes are likely, as when the user comes back from another program. */
void folder_monitor_look_now(FolderMonitor *monitor);
