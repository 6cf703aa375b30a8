#include "ui/graph/sheets.h"

#include <math.h>

#include "project/identity.h"

/* A key file: [Graphs] has the version, and each later group is a sheet. Keys of nodes are written
 * in hexadecimal, and a place is "key x y". */
enum { SHEETS_VERSION = 1, MOST_SPARE_PLACES = 1000, FARTHEST = 1000000 };

struct SheenSheets {
  GHashTable *by_group;
};

static void
sheet_free(gpointer data)
{
  SheenSheet *sheet = data;
  graph_view_free(&sheet->view);
  g_hash_table_unref(sheet->places);
  g_free(sheet);
}

SheenSheets *
sheen_sheets_new(void)
{
  SheenSheets *sheets = g_new(SheenSheets, 1);
  sheets->by_group = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, sheet_free);
  return sheets;
}

void
sheen_sheets_free(SheenSheets *sheets)
{
  g_hash_table_unref(sheets->by_group);
  g_free(sheets);
}

void
sheen_sheets_forget(SheenSheets *sheets)
{
  g_hash_table_remove_all(sheets->by_group);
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
  return g_key_file_get_integer(file, "Graphs", "Version", NULL) > SHEETS_VERSION
             ? NULL
             : g_steal_pointer(&file);
}

static void
set_place(SheenSheet *sheet, uint64_t key, GraphPoint place)
{
  g_hash_table_insert(sheet->places, g_memdup2(&key, sizeof key), g_memdup2(&place, sizeof place));
}

static void
read_keys(GKeyFile *file, const char *group, const char *name, GraphKeys *keys)
{
  g_auto(GStrv) words = g_key_file_get_string_list(file, group, name, NULL, NULL);
  for (char **word = words; word && *word; word++)
    ARRAY_PUSH(keys, g_ascii_strtoull(*word, NULL, 16));
}

static void
read_sheet(GKeyFile *file, const char *group, SheenSheet *sheet)
{
  sheet->is_arranged = g_key_file_get_boolean(file, group, "Arranged", NULL);
  sheet->view.opens_all = g_key_file_get_boolean(file, group, "OpensAll", NULL);
  read_keys(file, group, "Opened", &sheet->view.opened);
  read_keys(file, group, "Folded", &sheet->view.folded);
  read_keys(file, group, "Offered", &sheet->view.offered);
  g_auto(GStrv) places = g_key_file_get_string_list(file, group, "Places", NULL, NULL);
  for (char **place = places; place && *place; place++) {
    char *rest;
    uint64_t key = g_ascii_strtoull(*place, &rest, 16);
    double x = g_ascii_strtod(rest, &rest), y = g_ascii_strtod(rest, NULL);
    if (fabs(x) < FARTHEST && fabs(y) < FARTHEST)
      set_place(sheet, key, (GraphPoint){x, y});
  }
}

SheenSheet *
sheen_sheets_get(SheenSheets *sheets, const char *directory, const char *shader, uint64_t part)
{
  g_autofree char *group = group_for(shader, part);
  SheenSheet *sheet = g_hash_table_lookup(sheets->by_group, group);
  if (sheet)
    return sheet;
  sheet = g_new0(SheenSheet, 1);
  sheet->view.part = part;
  sheet->places = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
  g_autofree char *path = identity_find_graphs(directory);
  g_autoptr(GKeyFile) file = read_file(path);
  if (file)
    read_sheet(file, group, sheet);
  g_hash_table_insert(sheets->by_group, g_steal_pointer(&group), sheet);
  return sheet;
}

static gboolean
is_sheet(gpointer group, gpointer sheet, gpointer wanted)
{
  if (sheet == wanted)
    g_free(group);
  return sheet == wanted;
}

void
sheen_sheets_rename(SheenSheets *sheets, SheenSheet *sheet, const char *shader, uint64_t part)
{
  g_hash_table_foreach_steal(sheets->by_group, is_sheet, sheet);
  g_hash_table_insert(sheets->by_group, group_for(shader, part), sheet);
  sheet->view.part = part;
  sheet->is_unsaved = TRUE;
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
write_sheet(gpointer group, gpointer data, gpointer file)
{
  SheenSheet *sheet = data;
  if (!sheet->is_unsaved)
    return;
  sheet->is_unsaved = FALSE;
  g_autoptr(GString) places = g_string_new(NULL);
  g_hash_table_foreach(sheet->places, write_place, places);
  g_key_file_set_boolean(file, group, "Arranged", sheet->is_arranged);
  g_key_file_set_boolean(file, group, "OpensAll", sheet->view.opens_all);
  write_keys(file, group, "Opened", &sheet->view.opened);
  write_keys(file, group, "Folded", &sheet->view.folded);
  write_keys(file, group, "Offered", &sheet->view.offered);
  g_key_file_set_value(file, group, "Places", places->str);
}

static gboolean
is_unsaved(gpointer group, gpointer sheet, gpointer data)
{
  return ((SheenSheet *)sheet)->is_unsaved;
}

/* The file is read again first, since another window may have saved other sheets there. */
void
sheen_sheets_save(SheenSheets *sheets, const char *directory)
{
  if (!g_hash_table_find(sheets->by_group, is_unsaved, NULL))
    return;
  g_autofree char *path = identity_find_graphs(directory), *folder = g_path_get_dirname(path);
  g_autoptr(GKeyFile) file = read_file(path);
  if (!file)
    return;
  g_key_file_set_integer(file, "Graphs", "Version", SHEETS_VERSION);
  g_hash_table_foreach(sheets->by_group, write_sheet, file);
  g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
  g_mkdir_with_parents(folder, 0700);
  g_file_set_contents_full(path, text, -1,
                           G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                           NULL);
}

static void
mark_unsaved(gpointer group, gpointer sheet, gpointer data)
{
  ((SheenSheet *)sheet)->is_unsaved = TRUE;
}

void
sheen_sheets_mark_unsaved(SheenSheets *sheets)
{
  g_hash_table_foreach(sheets->by_group, mark_unsaved, NULL);
}

GraphPoint
sheen_sheet_get_place(const SheenSheet *sheet, uint64_t key)
{
  const GraphPoint *place = g_hash_table_lookup(sheet->places, &key);
  return place ? *place : (GraphPoint){NAN, NAN};
}

void
sheen_sheet_keep_places(SheenSheet *sheet, const Graph *graph, const GraphLayout *layout)
{
  /* A graph that has only been looked at is not worth a file. */
  gboolean is_first = g_hash_table_size(sheet->places) == 0;
  if (g_hash_table_size(sheet->places) > graph->nodes.count + MOST_SPARE_PLACES)
    g_hash_table_remove_all(sheet->places);
  for (int i = 0; i < graph_count(graph); i++) {
    GraphPoint place = {layout->boxes.items[i].x, layout->boxes.items[i].y};
    GraphPoint known = sheen_sheet_get_place(sheet, graph_node(graph, i)->key);
    if (known.x == place.x && known.y == place.y)
      continue;
    set_place(sheet, graph_node(graph, i)->key, place);
    sheet->is_unsaved |= !is_first;
  }
}
