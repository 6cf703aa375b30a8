#include "engine/make-image.h"

#include <string.h>

#include "base/utf8.h"

/* The colors of the ASCII letters that have been met, since a look-up in the map is slow. */
typedef struct {
  bool is_known[128];
  uint8_t pixels[128][4];
} Inks;

static bool
paint_row(NativeCall *call, Picture *picture, int y, Inks *inks)
{
  String *row = list_get(call->arguments[1].list, (size_t)y).string;
  const char *text = string_text(call->vm, row);
  int x = 0;
  for (size_t start = 0, end = 0; start < string_size(row); start = end, x++) {
    uint8_t byte = (uint8_t)text[start];
    if (byte < COUNT_OF(inks->is_known) && inks->is_known[byte]) {
      memcpy(picture_at(picture, x, y), inks->pixels[byte], 4);
      end++;
      continue;
    }
    utf8_next(text, string_size(row), &end);
    Value letter = value_string(call->vm, text + start, end - start);
    Value ink = call->count > 2 ? map_get(call->arguments[2].map, letter) : value_color(1, 1, 1, 1);
    if (strchr(". ", text[start]) && (call->count < 3 || ink.kind == KINDS_NOTHING))
      ink = value_color(0, 0, 0, 0);
    if (!(ink.kind & KINDS_COLOR))
      return native_fail_argument(
          call, 2, _("“%.*s” has no color. Give it one, as in {\"%.*s\": #FF8000}"),
          (int)(end - start), text + start, (int)(end - start), text + start);
    Color color = color_of(ink);
    float parts[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4 && color.a * 255 >= 0.5F; i++)
      picture_at(picture, x, y)[i] = (uint8_t)whole_within(parts[i] * 255 + 0.5, 0, 255);
    if (byte < COUNT_OF(inks->is_known)) {
      inks->is_known[byte] = true;
      memcpy(inks->pixels[byte], picture_at(picture, x, y), 4);
    }
  }
  return true;
}

static Picture *
blank_picture(NativeCall *call, double width, double height)
{
  if (!(width >= 1 && width < LIMIT_PICTURE_SIDE + 1 && height >= 1 &&
        height < LIMIT_PICTURE_SIDE + 1)) {
    native_fail_argument(call, 1, _("each side of an image is from 1 to %d pixels"),
                         LIMIT_PICTURE_SIDE);
    return NULL;
  }
  native_charge(call, (size_t)(width * height) / 16);
  return picture_new((int)width, (int)height);
}

static size_t
row_length(NativeCall *call, size_t y)
{
  String *row = list_get(call->arguments[1].list, y).string;
  return utf8_length(string_text(call->vm, row), string_size(row));
}

/* The length that most of the rows have, if there is one: the majority vote. */
static size_t
usual_length(NativeCall *call, size_t height)
{
  size_t usual = 0;
  for (size_t y = 0, lead = 0; y < height; y++) {
    usual = lead ? usual : row_length(call, y);
    lead = row_length(call, y) == usual ? lead + 1 : lead - 1;
  }
  return usual;
}

/* In a sheet, a letter too few would shift that row of every cell after it. */
static bool
check_sheet(NativeCall *call, size_t property, size_t height)
{
  size_t width = usual_length(call, height);
  for (size_t y = 0; y < height; y++)
    if (row_length(call, y) != width)
      return native_fail_argument(
          call, 1,
          _("row %zu of the sheet is %zu letters long, and others are %zu. Make them all as long, with dots for empty pixels"),
          y, row_length(call, y), width);
  const double *cell = call->property_values[property].pair;
  bool fits = cell[0] >= 1 && cell[0] <= (double)width && cell[1] >= 1 && cell[1] <= (double)height;
  return !fits || (width % (size_t)cell[0] == 0 && height % (size_t)cell[1] == 0) ||
         native_fail_property(
             call, property,
             _("the sheet is %zu × %zu, which is not a whole number of such cells. Add or remove letters or rows"),
             width, height);
}

Picture *
make_image_picture(NativeCall *call)
{
  Value rows = call->arguments[1];
  if (rows.kind == KINDS_PAIR)
    return blank_picture(call, rows.pair[0], rows.pair[1]);

  size_t width = 0, height = list_count(rows.list);
  for (size_t y = 0; y < height && y <= LIMIT_PICTURE_SIDE; y++) {
    if (list_get(rows.list, y).kind != KINDS_STRING) {
      native_fail_argument(call, 1, _("each row of an image is a string, such as \".##.\""));
      return NULL;
    }
    width = row_length(call, y) > width ? row_length(call, y) : width;
  }
  Picture *picture = blank_picture(call, (double)width, (double)height);
  bool is_fine = picture;
  for (size_t i = 0; is_fine && i < call->property_count; i++)
    is_fine = call->properties[i]->id != IMAGE_FRAMES || check_sheet(call, i, height);
  Inks inks = {0};
  for (int y = 0; is_fine && y < picture->height; y++)
    is_fine = paint_row(call, picture, y, &inks);
  if (!is_fine) {
    picture_unref(picture);
    return NULL;
  }
  native_charge(call, width * height * 5);
  return picture;
}
