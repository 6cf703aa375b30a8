#include "runner/remote-saves.h"

#include "protocol/values.h"

static bool
read_saves(SaveStore *store, Buffer *contents, Problem *problem)
{
  RemoteSaves *saves = (RemoteSaves *)store;
  g_autoptr(GVariant) reply = link_request(saves->link, REQUEST_READ_SAVES, NULL);

  variant_add_bytes(reply, 1, contents);
  if (!saves->first)
    saves->first = g_variant_get_child_value(reply, 1);
  return variant_is_fine(reply, problem);
}

static bool
change_saves(SaveStore *store, MessageKind kind, GVariant *body, Problem *problem)
{
  g_autoptr(GVariant) reply = link_request(((RemoteSaves *)store)->link, kind, body);
  return variant_is_fine(reply, problem);
}

static bool
write_saves(SaveStore *store, const Buffer *contents, Problem *problem)
{
  return change_saves(store, REQUEST_WRITE_SAVES, variant_of_bytes(contents->data, contents->size),
                      problem);
}

static bool
set_aside(SaveStore *store, Problem *problem)
{
  return change_saves(store, REQUEST_SET_SAVES_ASIDE, NULL, problem);
}

static bool
has_changed(SaveStore *store)
{
  RemoteSaves *saves = (RemoteSaves *)store;
  bool was_told = saves->has_changed;

  saves->has_changed = false;
  return was_told;
}

SaveStore *
remote_saves_open(RemoteSaves *saves, Link *link, bool is_writable)
{
  if (!saves->place) {
    g_autoptr(GVariant) reply = link_request(link, REQUEST_SAVES_PLACE, NULL);
    g_variant_get(reply, "ms", &saves->place);
  }
  g_clear_pointer(&saves->first, g_variant_unref);
  saves->link = link;
  saves->store = (SaveStore){.place = saves->place,
                             .read = read_saves,
                             .write = is_writable ? write_saves : NULL,
                             .set_aside = is_writable ? set_aside : NULL,
                             .has_changed = has_changed};
  return saves->place ? &saves->store : NULL;
}

static bool
read_fixed(SaveStore *store, Buffer *contents, Problem *problem)
{
  GVariant *bytes = ((RemoteSaves *)store)->first;

  if (bytes && g_variant_get_size(bytes) > 0)
    buffer_add(contents, g_variant_get_data(bytes), g_variant_get_size(bytes));
  return true;
}

SaveStore *
remote_saves_open_fixed(RemoteSaves *saves, GVariant *bytes)
{
  remote_saves_clear(saves);
  saves->first = bytes ? g_variant_ref(bytes) : NULL;
  saves->store = (SaveStore){.place = "", .read = read_fixed};
  return &saves->store;
}

void
remote_saves_clear(RemoteSaves *saves)
{
  g_clear_pointer(&saves->first, g_variant_unref);
  g_clear_pointer(&saves->place, g_free);
}
