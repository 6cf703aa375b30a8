/* What a window keeps on disk apart from the user's files: its tabs, their cursors and their
 * unsaved text. A project keeps one when its window closes, so the drafts are also the recent
 * projects. It has several if it was open in several windows. */
#pragma once

#include <gio/gio.h>

#include "lang/source.h"

enum {
  DRAFT_VERSION = 1,
  DRAFTS_KEPT = 30, /* older ones are forgotten, unless they hold unsaved work */
};

typedef struct {
  char *path;
  char *text; /* NULL if the file has it all */
  char *base; /* the checksum of the file that `text` was made from */
  Position cursor;
  guint save_group; /* unless 0, the tabs that have the same are saved together */
} DraftTab;

typedef struct {
  char *name; /* in its store; NULL until it has been read from one */
  char *folder, *title;
  char *id;                 /* the game's, or NULL */
  gboolean is_untitled;     /* the folder is Sheen's own, until the user saves it somewhere */
  gboolean has_added_files; /* to an untitled folder */
  gboolean is_open;         /* its window was never closed */
  gint64 time;
  GArray *tabs; /* of DraftTab */
  guint current_tab;
} Draft;

Draft *draft_new(const char *folder, const char *title);
void draft_free(Draft *draft);
/* The pointer holds until the next is added. */
DraftTab *draft_add_tab(Draft *draft, const char *path, Position cursor, const char *text,
                        const char *base);
gboolean draft_has_unsaved_work(const Draft *draft);

/* Whether it is of the game in `folder`, which has that id or NULL. A copy of a game has the same
 * id, but not its drafts. */
gboolean draft_belongs_to(const Draft *draft, const char *folder, const char *id);

/* All that can be read in the directory `store`, newest first. */
GPtrArray *drafts_list(const char *store);

/* Those that no window has and that can be opened, each with the folder that its game now has.
 * Unsaved work comes first, and always counts, even if its folder is gone. */
GPtrArray *drafts_list_unclaimed(const char *store);

/* The sole right to write one draft. The system takes it back when the process dies. */
typedef struct DraftClaim DraftClaim;

/* NULL if another window has it, or the store cannot be written. */
DraftClaim *draft_claim_name(const char *store, const char *name, GError **error);

/* Claims a draft of the folder's game, by choice one with unsaved work. One that is in use, damaged
 * or from a newer Sheen is left as it is and another is begun; `notice` then says so, for the last
 * two. */
DraftClaim *draft_claim_folder(const char *store, const char *folder, char **notice,
                               GError **error);
void draft_claim_free(DraftClaim *claim);

/* Fails with G_FILE_ERROR_NOENT if nothing has been written yet. */
Draft *draft_claim_read(const DraftClaim *claim, GError **error);

/* May be called from any one thread at a time. */
gboolean draft_claim_write(const DraftClaim *claim, const Draft *draft, GError **error);
void draft_claim_delete(const DraftClaim *claim);

/* Forgets all but the newest DRAFTS_KEPT. */
void drafts_prune(const char *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DraftClaim, draft_claim_free)
