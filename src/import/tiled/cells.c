/* The cells of a tile layer, in each of the forms that Tiled has for them. */
#include <zstd.h>

#include "base/i18n.h"
#include "import/tiled/reading.h"
#include "import/tiled/tiled.h"

static CellRange
range_of(Reading *reading, const xmlNode *node)
{
  int x = node_int(reading, node, "x", 0, -LIMIT_MAP_REACH, LIMIT_MAP_REACH);
  int y = node_int(reading, node, "y", 0, -LIMIT_MAP_REACH, LIMIT_MAP_REACH);
  return (CellRange){x, y, x + node_int(reading, node, "width", -1, 0, LIMIT_MAP_REACH),
                     y + node_int(reading, node, "height", -1, 0, LIMIT_MAP_REACH)};
}

CellRange
survey_cells(Reading *reading, const xmlNode *layer)
{
  CellRange all = NO_CELLS;
  EACH_CHILD (chunk, node_child(layer, "data"), "chunk")
    all = cell_range_join(all, range_of(reading, chunk));
  return all;
}

/* Each of these gives how many cells the text has, of which it stores at most `count`. */

static size_t
decode_csv(Reading *reading, const xmlNode *node, Cell *cells, size_t count)
{
  size_t found = 0;
  for (const char *text = node_content(node); *(text += strspn(text, ", \t\r\n")); found++) {
    char *end;
    guint64 number = g_ascii_strtoull(text, &end, 10);
    if (!g_ascii_isdigit(*text) || number > G_MAXUINT32) {
      g_autofree char *start = g_utf8_make_valid(text, (gssize)MIN(strcspn(text, ",\r\n"), 20));
      reading_fail(reading, node, _("“%s” stands where a tile’s number should be"), start);
      break;
    }
    if (found < count)
      cells[found] = (Cell)number;
    text = end;
  }
  return found;
}

static size_t
decode_elements(Reading *reading, const xmlNode *node, Cell *cells, size_t count)
{
  size_t found = 0;
  EACH_CHILD (tile, node, "tile")
    if (found++ < count)
      cells[found - 1] = (Cell)(gint64)node_number(reading, tile, "gid", 0);
  return found;
}

size_t
tiled_unpack_cells(const char *base64, const char *compression, uint32_t *cells, size_t count)
{
  size_t size, filled = 0, extra = 0;
  void *bytes = g_base64_decode(base64, &size);
  bool is_zstd = g_str_equal(compression, "zstd");
  if (is_zstd) {
    g_autofree void *packed = g_steal_pointer(&bytes);
    bytes = g_malloc((count + 1) * sizeof(Cell));
    size = ZSTD_decompress(bytes, (count + 1) * sizeof(Cell), packed, size);
    size = ZSTD_isError(size) ? 0 : size;
  }
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(bytes, (gssize)size, g_free);
  if (*compression && !is_zstd) {
    g_autoptr(GZlibDecompressor) inflater =
        g_zlib_decompressor_new(g_str_equal(compression, "gzip") ? G_ZLIB_COMPRESSOR_FORMAT_GZIP
                                                                 : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    g_autoptr(GInputStream) packed = stream;
    stream = g_converter_input_stream_new(packed, G_CONVERTER(inflater));
  }
  if (!g_input_stream_read_all(stream, cells, count * sizeof(Cell), &filled, NULL, NULL) ||
      !g_input_stream_read_all(stream, &(Cell){0}, sizeof(Cell), &extra, NULL, NULL))
    return 0;
  for (size_t i = 0; i < count; i++)
    cells[i] = GUINT32_FROM_LE(cells[i]);
  return (filled + extra) / sizeof(Cell);
}

static size_t
decode(Reading *reading, const xmlNode *data, const xmlNode *node, Cell *cells, size_t count)
{
  const char *encoding = node_text(data, "encoding", ""),
             *compression = node_text(data, "compression", "");
  if (!*encoding)
    return decode_elements(reading, node, cells, count);
  if (g_str_equal(encoding, "csv"))
    return decode_csv(reading, node, cells, count);
  bool is_base64 = g_str_equal(encoding, "base64");
  if (is_base64 &&
      g_strv_contains((const char *[]){"", "zlib", "gzip", "zstd", NULL}, compression)) {
    size_t found = tiled_unpack_cells(node_content(node), compression, cells, count);
    if (found == 0)
      reading_fail(reading, node, _("the layer’s %s data is damaged. Save the map again in Tiled"),
                   *compression ? compression : encoding);
    return found;
  }
  reading_fail(
      reading, data,
      _("Sheen does not support %s layers. In Tiled’s Map Properties, set Tile Layer Format to CSV, zlib or gzip"),
      is_base64 ? compression : encoding);
  return 0;
}

static bool
count_cells(Reading *reading, size_t *total, uint64_t count)
{
  if (count > LIMIT_MAP_CELLS - *total)
    reading_fail(
        reading, NULL,
        _("the tile layers together have more than the limit of %d cells. Make the map smaller, or merge layers"),
        LIMIT_MAP_CELLS);
  else
    *total += (size_t)count;
  return !reading->failed;
}

static void
read_block(Reading *reading, const xmlNode *data, const xmlNode *node, CellRange range,
           MapLayer *layer)
{
  size_t width = (size_t)(range.right - range.left),
         count = width * (size_t)(range.bottom - range.top);
  if (count == 0 || !count_cells(reading, &reading->cells_decoded, count))
    return;
  g_autofree Cell *cells = g_new0(Cell, count);
  if (decode(reading, data, node, cells, count) != count)
    reading_fail(
        reading, node,
        _("the layer “%s” should have %zu cells here, and has more or fewer. Save the map again in Tiled"),
        layer->name, count);

  const Box *area = &reading->map.area;
  for (size_t i = 0; i < count; i++) {
    int column = range.left + (int)(i % width) - area->x,
        row = range.top + (int)(i / width) - area->y;
    if (cell_tile(cells[i]) >= 0 && column >= 0 && row >= 0 && column < area->width &&
        row < area->height)
      layer->cells.items[row * area->width + column] = cells[i];
  }
}

void
read_cells(Reading *reading, const xmlNode *node, MapLayer *layer)
{
  const Box *area = &reading->map.area;
  uint64_t count = (uint64_t)area->width * (uint64_t)area->height;
  if (!count_cells(reading, &reading->cells, count))
    return;
  layer->cells.count = (size_t)count;
  layer->cells.items = ARENA_NEW_MANY(&reading->map.arena, Cell, layer->cells.count);

  const xmlNode *data = node_child(node, "data");
  if (!node_flag(xmlDocGetRootElement(node->doc), "infinite", false))
    read_block(reading, data, data ? data : node, range_of(reading, node), layer);
  EACH_CHILD (chunk, data, "chunk")
    read_block(reading, data, chunk, range_of(reading, chunk), layer);
}
