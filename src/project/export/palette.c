#include "project/export/palette.h"

#include <glib.h>

/* Colors that agree in their top six bits share a bin, which stands for their mean. */
enum { BIN_BITS = 6, BINS = 1 << 3 * BIN_BITS };

typedef struct {
  uint32_t key;
  uint64_t count, sums[3];
} Bin;

/* A run of bins that gets one color. */
typedef struct {
  guint first, count;
  int widest; /* the channel in which they differ most */
  double error;
  Bin total;
} Box;

struct Palette {
  GArray *bins;
  uint32_t places[BINS]; /* by key: 1 + the bin's place, and after choosing its color's index */
};

Palette *
palette_new(void)
{
  Palette *palette = g_new0(Palette, 1);
  palette->bins = g_array_new(FALSE, FALSE, sizeof(Bin));
  return palette;
}

void
palette_free(Palette *palette)
{
  g_array_unref(palette->bins);
  g_free(palette);
}

static uint32_t
key_of(const uint8_t rgb[3])
{
  uint32_t key = 0;
  for (int channel = 0; channel < 3; channel++)
    key = key << BIN_BITS | rgb[channel] >> (8 - BIN_BITS);
  return key;
}

void
palette_count(Palette *palette, const uint8_t rgb[3])
{
  uint32_t key = key_of(rgb);
  if (!palette->places[key]) {
    g_array_append_vals(palette->bins, &(Bin){.key = key}, 1);
    palette->places[key] = palette->bins->len;
  }
  Bin *bin = &g_array_index(palette->bins, Bin, palette->places[key] - 1);
  bin->count++;
  for (int channel = 0; channel < 3; channel++)
    bin->sums[channel] += rgb[channel];
}

static double
mean(const Bin *bin, int channel)
{
  return (double)bin->sums[channel] / (double)MAX(bin->count, 1);
}

static Box
measure(const Bin *bins, guint first, guint count)
{
  Box box = {first, count};
  for (guint i = first; i < first + count; i++) {
    box.total.count += bins[i].count;
    for (int channel = 0; channel < 3; channel++)
      box.total.sums[channel] += bins[i].sums[channel];
  }
  for (int channel = 0; channel < 3 && count > 1; channel++) {
    double error = 0;
    for (guint i = first; i < first + count; i++) {
      double distance = mean(&bins[i], channel) - mean(&box.total, channel);
      error += distance * distance * (double)bins[i].count;
    }
    if (error > box.error) {
      box.error = error;
      box.widest = channel;
    }
  }
  return box;
}

/* Parts the box at its mean, and gives the upper half. */
static Box
split(Bin *bins, Box *box)
{
  guint lower_end = box->first, end = box->first + box->count;
  for (guint i = box->first; i < end; i++)
    if (mean(&bins[i], box->widest) < mean(&box->total, box->widest)) {
      Bin lower = bins[i];
      bins[i] = bins[lower_end];
      bins[lower_end++] = lower;
    }
  *box = measure(bins, box->first, lower_end - box->first);
  return measure(bins, lower_end, end - lower_end);
}

void
palette_choose(Palette *palette, uint8_t colors[PALETTE_COLORS][3])
{
  Bin *bins = (Bin *)palette->bins->data;
  Box boxes[PALETTE_COLORS] = {measure(bins, 0, palette->bins->len)};
  for (int count = 1; count < PALETTE_COLORS; count++) {
    Box *worst = boxes;
    for (Box *box = boxes; box < boxes + count; box++)
      worst = box->error > worst->error ? box : worst;
    if (worst->error > 0)
      boxes[count] = split(bins, worst);
  }
  for (int index = 0; index < PALETTE_COLORS; index++) {
    for (int channel = 0; channel < 3; channel++)
      colors[index][channel] = (uint8_t)(mean(&boxes[index].total, channel) + 0.5);
    for (guint i = 0; i < boxes[index].count; i++)
      palette->places[bins[boxes[index].first + i].key] = index;
  }
}

uint8_t
palette_index(const Palette *palette, const uint8_t rgb[3])
{
  return (uint8_t)palette->places[key_of(rgb)];
}
