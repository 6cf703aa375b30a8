#include "ui/debugger/listing.h"

void
line_clear(Line *line)
{
  g_free(line->path);
  g_free(line->name);
  g_free(line->value);
}

GArray *
lines_read(GVariant *listed)
{
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
  g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);

  g_array_set_clear_func(lines, (GDestroyNotify)line_clear);
  for (gsize i = 0; i < MIN(g_variant_n_children(listed), 2 * LIMIT_LISTED_LINES); i++) {
    Line line;
    guint32 kind = 0;
    g_variant_get_child(listed, i, TYPE_LINE, &line.path, &line.name, &line.value, &line.depth,
                        &kind, &line.has_parts, &line.is_open);
    line.kind = kind < LINE_KIND_COUNT ? kind : LINE_FIXED;
    line.depth = MAX(line.depth, 0);
    if (g_hash_table_contains(paths, line.path)) {
      line_clear(&line);
      continue;
    }
    g_hash_table_add(paths, line.path);
    g_array_append_val(lines, line);
  }
  return lines;
}
