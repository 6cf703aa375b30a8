/* Lays the frames of an animation out in one picture. */
#include "import/images/formats.h"

Picture *
sheet_new(int64_t width, int64_t height, size_t frames, const char *name, Problem *problem)
{
  if (width > LIMIT_PICTURE_SIDE || height > LIMIT_PICTURE_SIDE) {
    picture_refuse_size(name, width, height, problem);
    return NULL;
  }
  if (width < 1 || height < 1 || frames < 1)
    return sheet_give_up(NULL, name, problem);
  size_t columns = MIN(frames, (size_t)(LIMIT_PICTURE_SIDE / width));
  size_t most = MIN(columns * (size_t)(LIMIT_PICTURE_SIDE / height), LIMIT_PICTURE_FRAMES);
  if (frames > most) {
    problem_set(problem,
                _("“%s” has more frames than the %zu of its size that fit in an image. Make it "
                  "smaller or shorter"),
                name, most);
    return NULL;
  }
  Picture *sheet = picture_new((int)(width * (int64_t)columns),
                               (int)(height * (int64_t)((frames + columns - 1) / columns)));
  if (frames > 1)
    sheet->animation = (Animation){(int)width, (int)height};
  while (frames > 1 && sheet->animation.milliseconds.count < frames)
    ARRAY_PUSH(&sheet->animation.milliseconds, 0);
  return sheet;
}

void
sheet_set_frame(Picture *sheet, size_t frame, const uint8_t *pixels, uint32_t milliseconds)
{
  const Animation *animation = &sheet->animation;
  int width = animation->cell_width ? animation->cell_width : sheet->width;
  int height = animation->cell_width ? animation->cell_height : sheet->height;
  int columns = sheet->width / width;

  for (int y = 0; y < height; y++)
    memcpy(picture_at(sheet, (int)frame % columns * width, (int)frame / columns * height + y),
           pixels + (size_t)y * (size_t)width * 4, (size_t)width * 4);
  if (animation->cell_width)
    animation->milliseconds.items[frame] = milliseconds;
}

Picture *
sheet_give_up(Picture *sheet, const char *name, Problem *problem)
{
  picture_unref(sheet);
  picture_refuse_damaged(name, problem);
  return NULL;
}
