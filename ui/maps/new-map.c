/* The lines that New Map adds. */
#include "ui/maps/string-map.h"
#include "ui/pixels/image-statement.h"

enum { SIDE = 8, SHEET_COLUMNS = 5, SHEET_ROWS = 3, SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240 };

/* A ledge and a gem, for the two cells that the terrain leaves. */
static const char *const extras[SIDE] = {"wwwwwwww........", "dwddddwd...yy...", ".k....k...yyyy..",
                                         ".........yywyyy.", ".........yyyyyy.", "..........yyyy..",
                                         "...........yy...", "................"};

/* Earth with grass on top, as a block of 3 × 3 tiles and as the 2 × 2 round a hole. */
static char
starter_pixel(int x, int y)
{
  int block = 3 * SIDE;

  if (x >= block && y >= 2 * SIDE)
    return extras[y - 2 * SIDE][x - block];
  int edge = x < block ? MIN(MIN(x, block - 1 - x), block - 1 - y)
                       : MAX(ABS(2 * (x - block - SIDE) + 1), ABS(2 * (y - SIDE) + 1)) / 2;
  int top = x < block ? y : SIDE;
  if (edge == 0 && (top == 0 || (x < block && y == block - 1 && (x == 0 || x == block - 1))))
    return '.';
  if (top < 2 + x % 3 % 2 * (x % SIDE < 6))
    return top == 0 ? 'l' : 'g';
  return edge == 0 || (x % SIDE * 3 + y % SIDE * 5) % 13 == 4 ? 'k' : 'd';
}

static void
write_starter_sheet(const char *name, Buffer *out)
{
  buffer_format(out, "MAKEIMAGE \"%s\", [\n", name);
  for (int y = 0; y < SHEET_ROWS * SIDE; y++) {
    buffer_add_text(out, "    \"");
    for (int x = 0; x < SHEET_COLUMNS * SIDE; x++)
      buffer_add_char(out, starter_pixel(x, y));
    buffer_add_text(out, y + 1 < SHEET_ROWS * SIDE ? "\",\n" : "\"\n");
  }
  buffer_format(
      out,
      "], {\"l\": #B4E65A, \"g\": #45B14E, \"d\": #A86B3C, \"k\": #5A3524, \"w\": #F2C296, \"y\": #FFD84A} _\n    !! frames((%d, %d))\n",
      SIDE, SIDE);
}

/* An image that a map already uses, or else one whose name says that it has tiles. */
static gboolean
find_sheet(const Program *program, AssetStatement *sheet, gboolean *has_map)
{
  AssetStatements all = {0};
  gboolean is_found = FALSE;

  asset_statements_list(program, &all);
  EACH_ITEM (const AssetStatement, statement, &all) {
    Constant used = node_constant(statement->kind == ASSET_MAP && !statement->is_loaded
                                      ? call_argument(statement->call, 2)
                                      : NULL);
    *has_map |= statement->kind == ASSET_MAP;
    if (used.kind == KINDS_STRING &&
        asset_statement_named(program, ASSET_IMAGE, used.string->text, sheet)) {
      is_found = TRUE;
    } else if (statement->kind == ASSET_IMAGE && call_property(statement->call, "frames") &&
               g_str_match_string("tile", asset_statement_name(statement), FALSE)) {
      *sheet = *statement;
      is_found = TRUE;
    }
  }
  ARRAY_FREE(&all);
  return is_found;
}

void
string_map_write_new(const Program *program, Buffer *out)
{
  AssetStatement sheet;
  gboolean has_map = FALSE, has_sheet = find_sheet(program, &sheet, &has_map);
  Cutting cutting = {SIDE, SIDE};
  Buffer name = {0}, sheet_name = {0};

  asset_unused_name(program, ASSET_MAP, "level", &name);
  if (has_sheet) {
    buffer_add_text(&sheet_name, asset_statement_name(&sheet));
    cutting = image_statement_get_cutting(sheet.call, G_MAXINT16, G_MAXINT16);
  } else {
    asset_unused_name(program, ASSET_IMAGE, "tiles", &sheet_name);
    write_starter_sheet(sheet_name.data, out);
  }
  int columns = CLAMP(SCREEN_WIDTH / cutting.cell_width, 8, 40),
      rows = CLAMP(SCREEN_HEIGHT / cutting.cell_height, 6, 30);
  g_autofree char *dots = g_strnfill((gsize)columns, '.'), *quoted = sheen_quote(sheet_name.data);
  buffer_format(out, "MAKEMAP \"%s\", [\n", name.data);
  for (int y = 0; y < rows; y++)
    buffer_format(out, "    \"%s\"%s\n", dots, y + 1 < rows ? "," : "");
  buffer_format(out, "], %s, {}", quoted);
  if (!has_map)
    buffer_format(out, "\nSET LAYER 0 !! map(\"%s\")", name.data);
  buffer_free(&name);
  buffer_free(&sheet_name);
}
