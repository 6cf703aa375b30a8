#include "ui/pixels/palettes.h"

#include <glib/gi18n.h>

static const struct {
  const char *label, *colors;
} own[OWN_PALETTE_COUNT] = {
    {N_("Bright"),
     "1B1A2E 4B4A68 9394AE FFFFFF 7A1F3D E23B4E FF8A3C FFD84A 5A3524 A86B3C F2C296 1D5E46 45B14E B4E65A 20388C 3C82F0 7CDCF5 6B2C91 C75BD6 FFA3C2"},
    {N_("Dusk"),
     "14101F 2C2240 4A3560 74487A A85C83 D97B7E F2A784 FBD9A5 1C3445 27566A 3E8187 76B19A C4DDB2 5B3A35 8C5C42 C08F5A"},
    {N_("Meadow"),
     "22281C 3D5229 5F8233 93B243 D3DE7A F7F4D0 4A3426 7D5836 B58A52 E3C489 2F5368 4F8FA3 9CD0CE 8F3B34 D9704A 8B8F8A"},
    {N_("Four Greens"), "14261C 37603F 86A95C E1EFB5"},
};

const char *
palette_built_in_label(int index)
{
  return own[index].label;
}

static void
add_once(GArray *palette, guint32 color)
{
  for (guint i = 0; i < palette->len; i++)
    if (g_array_index(palette, guint32, i) == color)
      return;
  if (palette->len < LIMIT_PALETTE_COLORS)
    g_array_append_val(palette, color);
}

GArray *
palette_built_in(int index)
{
  g_autofree char *lines = g_strdelimit(g_strdup(own[index].colors), " ", '\n');
  return palette_parse(lines, strlen(lines), "", NULL);
}

GArray *
palette_of_image(const Grid *colors, const GArray *base)
{
  GArray *palette = g_array_new(FALSE, FALSE, sizeof(guint32));

  if (base)
    g_array_append_vals(palette, base->data, base->len);
  for (int i = 0; i < colors->width * colors->height && palette->len < LIMIT_PALETTE_COLORS; i++)
    if (colors->cells[i] & 0xFF && (i == 0 || colors->cells[i] != colors->cells[i - 1]))
      add_once(palette, colors->cells[i]);
  return palette;
}

/* The three numbers of a color have the base that the pattern's kind of file uses. */
static gboolean
read_color(const GRegex *pattern, const char *line, guint base, guint32 *color)
{
  g_autoptr(GMatchInfo) match = NULL;

  if (!g_regex_match(pattern, line, 0, &match))
    return FALSE;
  *color = 0xFF;
  for (int i = 0; i < 3; i++) {
    g_autofree char *digits = g_match_info_fetch(match, i + 1);
    guint64 part = g_ascii_strtoull(digits, NULL, base);
    if (part > 255)
      return FALSE;
    *color |= (guint32)part << (24 - 8 * i);
  }
  return TRUE;
}

GArray *
palette_parse(const char *text, size_t size, const char *name, Problem *problem)
{
  g_autoptr(GRegex) gimp = g_regex_new("^(\\d+)\\s+(\\d+)\\s+(\\d+)\\b", 0, 0, NULL);
  g_autoptr(GRegex) hex =
      g_regex_new("^#?([[:xdigit:]]{2})([[:xdigit:]]{2})([[:xdigit:]]{2})$", 0, 0, NULL);
  g_autoptr(GRegex) remark = g_regex_new("^($|#|;|GIMP Palette|\\w+:)", 0, 0, NULL);
  g_autoptr(GArray) palette = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
  g_auto(GStrv) lines =
      g_regex_split_simple("\\R", valid + (g_str_has_prefix(valid, "\uFEFF") ? 3 : 0), 0, 0);
  gboolean is_gimp = lines[0] && g_str_has_prefix(g_strstrip(lines[0]), "GIMP Palette");

  for (guint i = 0; lines[i]; i++) {
    guint32 color = 0;
    if (read_color(is_gimp ? gimp : hex, g_strstrip(lines[i]), is_gimp ? 10 : 16, &color)) {
      add_once(palette, color);
    } else if (!g_regex_match(remark, lines[i], 0, NULL)) {
      problem_set(problem,
                  _("Line %u of “%s” is not a color. Use a .gpl or .hex palette, saved as UTF-8"),
                  i + 1, name);
      return NULL;
    }
  }
  if (palette->len == 0)
    problem_set(problem, _("“%s” has no colors. Use a .gpl or .hex palette"), name);
  return palette->len > 0 ? g_steal_pointer(&palette) : NULL;
}
