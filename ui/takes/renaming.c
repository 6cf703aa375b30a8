#include "ui/takes/renaming.h"

#include "engine/library.h"
#include "project/folder.h"

#define HEADING "SHADER \"take\""

typedef struct {
  const Rename *rename;
  Edits edits;
  gboolean is_taken; /* the take has something else of the new name */
} Renaming;

gboolean
takes_can_mention(const Rename *rename)
{
  return rename->kind == RENAME_IN_SHADER || rename->kind == RENAME_GLOBAL ||
         rename->kind == RENAME_ROUTINE;
}

/* A take is read by itself, so the names of the program are unknown in it. */
static void
rename_mention(const Mention *mention, void *context)
{
  Renaming *renaming = context;
  const Rename *rename = renaming->rename;
  gboolean is_symbol = mention->kind == MENTION_SYMBOL;
  gboolean is_own = is_symbol && mention->symbol->kind != SYMBOL_BUILTIN;
  gboolean is_unknown = mention->kind == MENTION_UNKNOWN &&
                        (mention->node->kind == NODE_NAME || mention->node->kind == NODE_CALL);

  if (!is_symbol && !is_unknown)
    return;
  const char *name = (is_symbol ? mention->symbol->name : mention->node->name)->text;
  if (g_ascii_strcasecmp(name, rename->from) != 0)
    renaming->is_taken |= g_ascii_strcasecmp(name, rename->to) == 0;
  else if (rename->kind == RENAME_IN_SHADER ? is_own : is_unknown)
    edits_add(&renaming->edits, mention->span, rename->to);
}

static gboolean
rename_in_body(SheenTake *take, const Rename *rename)
{
  g_autoptr(Folder) folder = folder_new("/dev/null"); /* nothing can be inside it */
  char *text = g_strconcat(HEADING, take->body, NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
  Renaming renaming = {rename};
  Buffer renamed = {0};

  folder_overlay(folder, "take.bas", bytes);
  Program *program = program_load(folder_files(folder), "take.bas", &engine_library);
  mentions_visit(program, rename_mention, &renaming);
  gboolean changes = renaming.edits.list.count > 0 && !renaming.is_taken;
  if (changes) {
    edits_sort(&renaming.edits);
    edits_apply(&renaming.edits, program->sources.items[0], &renamed);
    g_free(take->body);
    take->body = g_strdup(buffer_text(&renamed) + strlen(HEADING));
  }
  buffer_free(&renamed);
  edits_free(&renaming.edits);
  program_unref(program);
  return changes;
}

gboolean
take_follow_rename(SheenTake *take, gconstpointer data)
{
  const Rename *rename = data;

  return (!rename->owner || g_ascii_strcasecmp(take->shader, rename->owner) == 0) &&
         rename_in_body(take, rename);
}
