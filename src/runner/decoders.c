/* Decoding a game's files for the window and the command line, with no program running. */
#include <math.h>

#include "import/images/images.h"
#include "import/import.h"
#include "import/sounds/sounds.h"
#include "import/tiled/tiled.h"
#include "runner/runner.h"

enum { SAMPLES_PER_COLUMN = 512 };

static Picture *
keep_first_frame(Picture *sheet)
{
  Picture *frame = picture_new(sheet->animation.cell_width, sheet->animation.cell_height);
  for (int y = 0; y < frame->height; y++)
    memcpy(picture_at(frame, 0, y), picture_at(sheet, 0, y), (size_t)frame->width * 4);
  picture_unref(sheet);
  return frame;
}

GVariant *
decoders_picture(Runner *runner, GVariant *body)
{
  const char *name = NULL;
  gboolean wants_one_frame = FALSE;
  Buffer file = {0}, stored = {0};
  Problem problem;

  g_variant_get(body, "(^&ay@ayb)", &name, NULL, &wants_one_frame);
  variant_add_bytes(body, 1, &file);
  Picture *picture = image_convert(&file, name, &stored, &problem)
                         ? picture_decode_exactly(stored.data, stored.size, name, &problem)
                         : NULL;
  buffer_free(&stored);
  if (picture && wants_one_frame && picture->animation.cell_width)
    picture = keep_first_frame(picture);
  GVariant *answer = g_variant_new("(@ms@" TYPE_PICTURE ")", variant_of_problem(picture, &problem),
                                   variant_of_picture(picture));
  picture_unref(picture);
  return answer;
}

static double
find_peak(const Clip *clip, uint32_t column, uint32_t columns)
{
  Sample samples[SAMPLES_PER_COLUMN];
  size_t count = CLAMP(clip->length / columns, 1, SAMPLES_PER_COLUMN);
  g_autofree Stream *stream =
      stream_open(clip, (uint32_t)((uint64_t)clip->length * column / columns));
  float peak = 0;

  if (stream)
    stream_read(stream, false, samples, count);
  for (size_t i = 0; stream && i < count; i++)
    peak = fmaxf(peak, fmaxf(fabsf(samples[i].left), fabsf(samples[i].right)));
  return peak;
}

GVariant *
decoders_measure_sound(Runner *runner, GVariant *body)
{
  const char *name = NULL;
  guint32 columns = 0;
  Buffer contents = {0}, stored = {0};
  Problem problem;
  GVariantBuilder peaks;

  g_variant_get(body, "(^&ay@ayu)", &name, NULL, &columns);
  variant_add_bytes(body, 1, &contents);
  Clip *clip = sound_convert(&contents, name, false, &stored, &problem)
                   ? clip_from_file(name, &stored, &problem)
                   : NULL;
  g_variant_builder_init(&peaks, G_VARIANT_TYPE("ad"));
  for (uint32_t column = 0; clip && column < columns; column++)
    g_variant_builder_add(&peaks, "d", find_peak(clip, column, columns));
  GVariant *answer = g_variant_new("(@msduad)", variant_of_problem(clip, &problem),
                                   clip ? clip_seconds(clip) : 0.0, clip ? clip->rate : 0, &peaks);
  clip_unref(clip);
  return answer;
}

GVariant *
decoders_unpack_cells(Runner *runner, GVariant *body)
{
  const char *base64 = NULL, *compression = NULL;
  guint32 count = 0;

  g_variant_get(body, "(^&ay^&ayu)", &base64, &compression, &count);
  g_autofree uint32_t *cells = g_new0(uint32_t, count + 1);
  bool is_whole = tiled_unpack_cells(base64, compression, cells, count) == count;
  return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, cells, is_whole ? count : 0,
                                   sizeof *cells);
}

GVariant *
decoders_import(Runner *runner, GVariant *body)
{
  const char *path = NULL;
  guint32 kind = 0;
  Imported imported = {0};
  Problem problem;

  g_variant_get(body, "(u^&ay)", &kind, &path);
  bool is_fine = import_file(remote_files(runner->files), kind, path, &imported, &problem);
  GVariant *answer = variant_of_imported(is_fine, &imported, &problem);
  imported_free(&imported);
  /* The next question may be about another folder. */
  remote_files_forget(runner->files, NULL);
  return answer;
}
