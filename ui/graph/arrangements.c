#include "ui/graph/arrangements.h"

#include <math.h>

#include "project/identity.h"

/* A key file: [Graphs] has the version, and each later group is an arrangement. Keys of nodes are
 * written in hexadecimal, and a place is "key x y". */
enum { ARRANGEMENTS_VERSION = 1, MOST_SPARE_PLACES = 1000, FARTHEST = 1000000 };

struct SheenArrangements {
  GHashTable *by_group;
};

static void
arrangement_free(gpointer data)
{
  SheenArrangement *arrangement = data;
  graph_view_free(&arrangement->view);
  g_hash_table_unref(arrangement->places);
  g_free(arrangement);
}

SheenArrangements *
sheen_arrangements_new(void)
{
  SheenArrangements *arrangements = g_new(SheenArrangements, 1);
  arrangements->by_group = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, arrangement_free);
  return arrangements;
}

void
sheen_arrangements_free(SheenArrangements *arrangements)
{
  g_hash_table_unref(arrangements->by_group);
  g_free(arrangements);
}

void
sheen_arrangements_forget(SheenArrangements *arrangements)
{
  g_hash_table_remove_all(arrangements->by_group);
}

static char *
group_for(const char *shader, uint64_t part)
{
  g_autofree char *name = g_uri_escape_string(shader, NULL, TRUE);
  return g_strdup_printf("%s/%" G_GINT64_MODIFIER "x", name, part);
}

/* NULL if it is from a later version, which is then left alone. */
static GKeyFile *
read_file(const char *path)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
  return g_key_file_get_integer(file, "Graphs", "Version", NULL) > ARRANGEMENTS_VERSION
             ? NULL
             : g_steal_pointer(&file);
}

static void
set_place(SheenArrangement *arrangement, uint64_t key, GraphPoint place)
{
  g_hash_table_insert(arrangement->places, g_memdup2(&key, sizeof key),
                      g_memdup2(&place, sizeof place));
}

static void
read_keys(GKeyFile *file, const char *group, const char *name, GraphKeys *keys)
{
  g_auto(GStrv) words = g_key_file_get_string_list(file, group, name, NULL, NULL);
  for (char **word = words; word && *word; word++)
    ARRAY_PUSH(keys, g_ascii_strtoull(*word, NULL, 16));
}

static void
read_arrangement(GKeyFile *file, const char *group, SheenArrangement *arrangement)
{
  arrangement->is_by_hand = g_key_file_get_boolean(file, group, "Arranged", NULL);
  arrangement->view.opens_all = g_key_file_get_boolean(file, group, "OpensAll", NULL);
  read_keys(file, group, "Opened", &arrangement->view.opened);
  read_keys(file, group, "Folded", &arrangement->view.folded);
  read_keys(file, group, "Offered", &arrangement->view.offered);
  g_auto(GStrv) places = g_key_file_get_string_list(file, group, "Places", NULL, NULL);
  for (char **place = places; place && *place; place++) {
    char *rest;
    uint64_t key = g_ascii_strtoull(*place, &rest, 16);
    double x = g_ascii_strtod(rest, &rest), y = g_ascii_strtod(rest, NULL);
    if (fabs(x) < FARTHEST && fabs(y) < FARTHEST)
      set_place(arrangement, key, (GraphPoint){x, y});
  }
}

SheenArrangement *
sheen_arrangements_get(SheenArrangements *arrangements, const char *directory, const char *shader,
                       uint64_t part)
{
  g_autofree char *group = group_for(shader, part);
  SheenArrangement *arrangement = g_hash_table_lookup(arrangements->by_group, group);
  if (arrangement)
    return arrangement;
  arrangement = g_new0(SheenArrangement, 1);
  arrangement->view.part = part;
  arrangement->places = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
  g_autofree char *path = identity_find_graphs(directory);
  g_autoptr(GKeyFile) file = read_file(path);
  if (file)
    read_arrangement(file, group, arrangement);
  g_hash_table_insert(arrangements->by_group, g_steal_pointer(&group), arrangement);
  return arrangement;
}

static gboolean
is_arrangement(gpointer group, gpointer arrangement, gpointer wanted)
{
  if (arrangement == wanted)
    g_free(group);
  return arrangement == wanted;
}

void
sheen_arrangements_rename(SheenArrangements *arrangements, SheenArrangement *arrangement,
                          const char *shader, uint64_t part)
{
  g_hash_table_foreach_steal(arrangements->by_group, is_arrangement, arrangement);
  g_hash_table_insert(arrangements->by_group, group_for(shader, part), arrangement);
  arrangement->view.part = part;
  arrangement->is_unsaved = TRUE;
}

static void
write_keys(GKeyFile *file, const char *group, const char *name, const GraphKeys *keys)
{
  g_autoptr(GString) text = g_string_new(NULL);
  EACH_ITEM (uint64_t, key, keys)
    g_string_append_printf(text, "%" G_GINT64_MODIFIER "x;", *key);
  g_key_file_set_value(file, group, name, text->str);
}

static void
write_place(gpointer key, gpointer value, gpointer text)
{
  const GraphPoint *place = value;
  g_string_append_printf(text, "%" G_GINT64_MODIFIER "x %ld %ld;", *(uint64_t *)key,
                         lround(place->x), lround(place->y));
}

static void
write_arrangement(gpointer group, gpointer data, gpointer file)
{
  SheenArrangement *arrangement = data;
  if (!arrangement->is_unsaved)
    return;
  arrangement->is_unsaved = FALSE;
  g_autoptr(GString) places = g_string_new(NULL);
  g_hash_table_foreach(arrangement->places, write_place, places);
  g_key_file_set_boolean(file, group, "Arranged", arrangement->is_by_hand);
  g_key_file_set_boolean(file, group, "OpensAll", arrangement->view.opens_all);
  write_keys(file, group, "Opened", &arrangement->view.opened);
  write_keys(file, group, "Folded", &arrangement->view.folded);
  write_keys(file, group, "Offered", &arrangement->view.offered);
  g_key_file_set_value(file, group, "Places", places->str);
}

static gboolean
is_unsaved(gpointer group, gpointer arrangement, gpointer data)
{
  return ((SheenArrangement *)arrangement)->is_unsaved;
}

/* The file is read again first, since another window may have saved other arrangements there. */
void
sheen_arrangements_save(SheenArrangements *arrangements, const char *directory)
{
  if (!g_hash_table_find(arrangements->by_group, is_unsaved, NULL))
    return;
  g_autofree char *path = identity_find_graphs(directory), *folder = g_path_get_dirname(path);
  g_autoptr(GKeyFile) file = read_file(path);
  if (!file)
    return;
  g_key_file_set_integer(file, "Graphs", "Version", ARRANGEMENTS_VERSION);
  g_hash_table_foreach(arrangements->by_group, write_arrangement, file);
  g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
  g_mkdir_with_parents(folder, 0700);
  g_file_set_contents_full(path, text, -1,
                           G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                           NULL);
}

static void
mark_unsaved(gpointer group, gpointer arrangement, gpointer data)
{
  ((SheenArrangement *)arrangement)->is_unsaved = TRUE;
}

void
sheen_arrangements_mark_unsaved(SheenArrangements *arrangements)
{
  g_hash_table_foreach(arrangements->by_group, mark_unsaved, NULL);
}

GraphPoint
sheen_arrangement_get_place(const SheenArrangement *arrangement, uint64_t key)
{
  const GraphPoint *place = g_hash_table_lookup(arrangement->places, &key);
  return place ? *place : (GraphPoint){NAN, NAN};
}

void
sheen_arrangement_keep_places(SheenArrangement *arrangement, const Graph *graph,
                              const GraphLayout *layout)
{
  /* A graph that has only been looked at is not worth a file. */
  gboolean is_first = g_hash_table_size(arrangement->places) == 0;
  if (g_hash_table_size(arrangement->places) > graph->nodes.count + MOST_SPARE_PLACES)
    g_hash_table_remove_all(arrangement->places);
  for (int i = 0; i < graph_count(graph); i++) {
    GraphPoint place = {layout->boxes.items[i].x, layout->boxes.items[i].y};
    GraphPoint known = sheen_arrangement_get_place(arrangement, graph_node(graph, i)->key);
    if (known.x == place.x && known.y == place.y)
      continue;
    set_place(arrangement, graph_node(graph, i)->key, place);
    arrangement->is_unsaved |= !is_first;
  }
}
