#include "engine/extras.h"

#include <string.h>

void
settings_put(Settings *settings, const Setting *setting)
{
  EACH_ITEM (Setting, known, settings)
    if (known->shader == setting->shader && known->name == setting->name) {
      *known = *setting;
      return;
    }
  ARRAY_PUSH(settings, *setting);
}

void
list_settings_put(ListSettings *lists, const ListSetting *list)
{
  EACH_ITEM (ListSetting, known, lists)
    if (known->shader == list->shader && known->name == list->name) {
      *known = *list;
      return;
    }
  ARRAY_PUSH(lists, *list);
}

void
settings_remove(Settings *settings, const Name *shader, const Name *name)
{
  EACH_ITEM (Setting, known, settings)
    if (known->shader == shader && known->name == name)
      *known = settings->items[--settings->count];
}

void
list_settings_remove(ListSettings *lists, const Name *shader, const Name *name)
{
  for (size_t i = lists->count; i-- > 0;)
    if (lists->items[i].shader == shader && lists->items[i].name == name)
      lists->items[i] = lists->items[--lists->count];
}

Extras *
extras_need(Extras **extras)
{
  if (!*extras)
    *extras = NEW(Extras);
  return *extras;
}

void
extras_free(Extras *extras)
{
  if (!extras)
    return;
  ARRAY_FREE(&extras->settings);
  ARRAY_FREE(&extras->lists);
  ARRAY_FREE(&extras->tracks);
  ARRAY_FREE(&extras->outline);
  ARRAY_FREE(&extras->triangles);
  ARRAY_FREE(&extras->solids);
  buffer_free(&extras->text);
  free(extras);
}

static bool
chain_has(const Extras *extras, const Name *shader)
{
  for (size_t i = 0; i < extras->chain_length; i++)
    if (extras->chain[i].shader == shader)
      return true;
  return false;
}

size_t
extras_chain(const Extras *extras, ShaderUse chain[LIMIT_CHAIN_LENGTH])
{
  if (!extras)
    return 0;
  for (size_t i = extras->tracks.count; i-- > 0;) {
    const Track *track = &extras->tracks.items[i];
    if (track->kind == TRACK_SHADER && track->has_begun && !chain_has(extras, track->now.shader)) {
      chain[0] = (ShaderUse){track->now.shader, track->owner, (uint64_t)track->begins};
      return 1;
    }
  }
  memcpy(chain, extras->chain, extras->chain_length * sizeof *chain);
  return extras->chain_length;
}

/* Takes the first use of that shader out of `old`, if there is one. */
static ShaderUse
carry_on(ShaderUse old[LIMIT_CHAIN_LENGTH], ShaderUse fresh)
{
  for (size_t i = 0; i < LIMIT_CHAIN_LENGTH; i++)
    if (old[i].shader == fresh.shader) {
      fresh = old[i];
      old[i].shader = NULL;
      break;
    }
  return fresh;
}

void
extras_set_chain(Extras *extras, const ShaderUse *chain, size_t length)
{
  ShaderUse old[LIMIT_CHAIN_LENGTH];
  memcpy(old, extras->chain, sizeof old);
  for (size_t i = 0; i < LIMIT_CHAIN_LENGTH; i++)
    extras->chain[i] = i < length ? carry_on(old, chain[i]) : (ShaderUse){0};
  extras->chain_length = length;

  size_t kept = 0;
  EACH_ITEM (const Setting, setting, &extras->settings)
    if (chain_has(extras, setting->shader))
      extras->settings.items[kept++] = *setting;
  extras->settings.count = kept;

  kept = 0;
  EACH_ITEM (const ListSetting, list, &extras->lists)
    if (chain_has(extras, list->shader))
      extras->lists.items[kept++] = *list;
  extras->lists.count = kept;
}

void
extras_save(const Extras *extras, Buffer *out)
{
  buffer_add_char(out, extras != NULL);
  if (!extras)
    return;
  buffer_add(out, extras, offsetof(Extras, settings));
  SAVE_ARRAY(&extras->settings, out);
  SAVE_ARRAY(&extras->lists, out);
  SAVE_ARRAY(&extras->tracks, out);
  SAVE_ARRAY(&extras->outline, out);
  SAVE_ARRAY(&extras->triangles, out);
  SAVE_ARRAY(&extras->solids, out);
  buffer_add_u32(out, (uint32_t)extras->text.size);
  buffer_add(out, extras->text.data, extras->text.size);
}

Extras *
extras_restore(Reader *in)
{
  if (!reader_u8(in))
    return NULL;
  Extras *extras = NEW(Extras);
  restore_bytes(extras, offsetof(Extras, settings), in);
  RESTORE_ARRAY(&extras->settings, in);
  RESTORE_ARRAY(&extras->lists, in);
  RESTORE_ARRAY(&extras->tracks, in);
  RESTORE_ARRAY(&extras->outline, in);
  RESTORE_ARRAY(&extras->triangles, in);
  RESTORE_ARRAY(&extras->solids, in);
  size_t size = reader_u32(in);
  if (size)
    buffer_add(&extras->text, reader_bytes(in, size), size);
  return extras;
}
