#include "ui/sound/model/parts.h"

#include <string.h>

#include "engine/sound/song.h"
#include "engine/sound/synth.h"
#include "ui/sound/model/recipe.h"

enum { LIMIT_SONG_DEPTH = 3 };

static void
add_part(Parts *parts, const char *file, const Tone *tone, const char *notes)
{
  Part part = {file ? arena_copy(&parts->texts, file, strlen(file)) : NULL, *tone,
               arena_copy(&parts->texts, notes, strlen(notes))};
  if (parts->list.count < LIMIT_SONG_TRACKS)
    ARRAY_PUSH(&parts->list, part);
}

void
parts_add(Parts *parts, const Tone *tone, const char *notes)
{
  add_part(parts, NULL, tone, notes);
}

static void add_named(Parts *parts, const Program *program, const char *name, int depth);

static void
add_statement(Parts *parts, const Program *program, const AssetStatement *statement, int depth)
{
  const Node *call = statement->call;
  if (statement->file) {
    add_part(parts, statement->file, &(Tone){0}, "");
  } else if (statement->kind == ASSET_SONG) {
    const Node *list = asset_argument_literal(program, call, call_argument(call, 1));
    const Node *first = list && depth < LIMIT_SONG_DEPTH ? list->items : NULL;
    for (const Node *item = first; item && parts->list.count < LIMIT_SONG_TRACKS; item = item->next)
      if (node_constant(item).kind == KINDS_STRING)
        add_named(parts, program, node_constant(item).string->text, depth + 1);
  } else if (!statement->is_loaded) {
    g_auto(SoundRecipe) recipe = recipe_read(call);
    if (!recipe_is_computed(&recipe, RECIPE_TUNE))
      parts_add(parts, &recipe.tone, recipe.notes);
  }
}

static void
add_named(Parts *parts, const Program *program, const char *name, int depth)
{
  AssetStatement statement;
  if (asset_statement_named(program, ASSET_SOUND, name, &statement)) {
    add_statement(parts, program, &statement, depth);
    return;
  }
  Clip *stock = synth_stock_clip(name);
  if (stock)
    parts_add(parts, synth_tone(stock), synth_notes(stock));
  clip_unref(stock);
}

void
parts_add_statement(Parts *parts, const Program *program, const AssetStatement *statement)
{
  add_statement(parts, program, statement, 0);
}

void
parts_add_named(Parts *parts, const Program *program, const char *name)
{
  add_named(parts, program, name, 1);
}

void
parts_free(Parts *parts)
{
  ARRAY_FREE(&parts->list);
  arena_free(&parts->texts);
}
