/* The takes of one project's shaders. They are kept in the user's data folder, and not in the
 * project, so that they are neither exported nor committed with it. Other windows may have the same
 * album, so a change is merged with what the file holds at that moment. */
#pragma once

#include <gtk/gtk.h>

enum { LIMIT_TAKES = 50 }; /* of one shader */

typedef struct {
  char *shader;          /* its name, in lower case */
  int number;            /* counts from 1 for each shader */
  char *body;            /* the shader's text after its name, up to the end of END SHADER */
  GdkTexture *thumbnail; /* may be NULL */
} SheenTake;

typedef struct {
  char *directory, *path;
  GHashTable *stored; /* the keys of the takes that the file had when it was last seen */
  GPtrArray *takes;   /* of SheenTake, oldest first */
  SheenTake *removed; /* the last one that was, and its place */
  guint removed_from;
  GError *damage; /* why its file could not be read; that file is then never written over */
} SheenAlbum;

SheenAlbum *sheen_album_open(const char *project_directory);
void sheen_album_free(SheenAlbum *album);

/* Takes in what other windows have added and deleted. Any SheenTake but `removed` may be freed by
 * this, and by each function below. */
void sheen_album_refresh(SheenAlbum *album);

/* Each of these saves the album. If that fails the change still holds until the window closes. */
SheenTake *sheen_album_add(SheenAlbum *album, const char *shader, const char *body,
                           GdkTexture *thumbnail, GError **error);
void sheen_album_set_thumbnail(SheenAlbum *album, SheenTake *take, GdkTexture *thumbnail,
                               GError **error);
void sheen_album_remove(SheenAlbum *album, SheenTake *take, GError **error);
void sheen_album_put_back(SheenAlbum *album, GError **error);
/* For a shader that is renamed. The old name keeps its takes, since the edit may never be saved. */
void sheen_album_copy_takes(SheenAlbum *album, const char *from, const char *to, GError **error);
void sheen_album_move(SheenAlbum *album, const char *project_directory, GError **error);

/* May change the take's body, and gives whether it has. */
typedef gboolean SheenTakeReviser(SheenTake *take, gconstpointer data);
void sheen_album_revise(SheenAlbum *album, SheenTakeReviser *revise, gconstpointer data,
                        GError **error);
