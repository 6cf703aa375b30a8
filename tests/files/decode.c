/* decode image|sound FILE: writes what Sheen makes of a file, for real-sets to compare. An image is
 * a line with its frames' size, count and columns and its own width, and then its pixels; a sound
 * is a line with its rate and loop, and then pairs of floats. */
#include <stdio.h>

#include "engine/sound/clip.h"
#include "import/import.h"
#include "project/folder.h"
#include "render/picture.h"

static bool
write_image(const Buffer *stored, const char *name, Problem *problem)
{
  Picture *picture = picture_decode(stored->data, stored->size, name, problem);
  if (!picture)
    return false;
  const Animation *animation = &picture->animation;
  printf("%d %d %d %d %zu\n", picture->width, picture->height, animation->cell_width,
         animation->cell_height, animation->milliseconds.count);
  fwrite(picture->pixels, 1, picture_bytes(picture), stdout);
  picture_unref(picture);
  return true;
}

static bool
write_sound(Buffer *stored, const char *name, Problem *problem)
{
  Clip *clip = clip_from_file(name, stored, problem);
  if (!clip)
    return false;
  Stream *stream = stream_open(clip, 0);
  g_autofree Sample *samples = g_new(Sample, clip->length);
  stream_read(stream, false, samples, clip->length);
  printf("%u %u %u\n", clip->rate, clip->loop_start, clip->loop_end);
  fwrite(samples, sizeof *samples, clip->length, stdout);
  stream_close(stream);
  clip_unref(clip);
  return true;
}

int
main(int argc, char **argv)
{
  if (argc != 3)
    return 2;
  g_autofree char *directory = g_path_get_dirname(argv[2]), *name = g_path_get_basename(argv[2]);
  g_autoptr(Folder) folder = folder_new(directory);
  bool is_image = g_str_equal(argv[1], "image");
  Imported imported = {0};
  Problem problem;
  bool is_fine = import_file(folder_files(folder), is_image ? IMPORT_IMAGE : IMPORT_SOUND, name,
                             &imported, &problem) &&
                 (is_image ? write_image(&imported.stored, name, &problem)
                           : write_sound(&imported.stored, name, &problem));

  if (!is_fine)
    g_printerr("%s\n", problem.message);
  imported_free(&imported);
  return !is_fine;
}
