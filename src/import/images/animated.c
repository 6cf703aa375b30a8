/* GIF and WebP, through their own libraries. */
#include <gif_lib.h>
#include <webp/demux.h>

#include "import/images/formats.h"

/* As in browsers, a frame of no more than the least time takes the usual one. */
enum { LEAST_MILLISECONDS = 10, USUAL_MILLISECONDS = 100 };

static uint32_t
as_shown(int milliseconds)
{
  return milliseconds > LEAST_MILLISECONDS ? (uint32_t)milliseconds : USUAL_MILLISECONDS;
}

static int
give_bytes(GifFileType *gif, GifByteType *out, int wanted)
{
  const void *bytes = reader_bytes(gif->UserData, (size_t)wanted);
  if (bytes)
    memcpy(out, bytes, (size_t)wanted);
  return bytes ? wanted : 0;
}

/* Counts the frames without unpacking them, so that too many are refused quickly. 0 if damaged. */
static size_t
count_gif_frames(Reader file)
{
  GifFileType *gif = DGifOpen(&file, give_bytes, NULL);
  GifRecordType type = UNDEFINED_RECORD_TYPE;
  size_t count = 0;
  bool is_fine = gif;

  while (is_fine && type != TERMINATE_RECORD_TYPE && (is_fine = DGifGetRecordType(gif, &type))) {
    GifByteType *block = NULL;
    int code = 0;
    if (type == IMAGE_DESC_RECORD_TYPE)
      is_fine = DGifGetImageDesc(gif) && gif->Image.Width <= LIMIT_PICTURE_SIDE &&
                gif->Image.Height <= LIMIT_PICTURE_SIDE && DGifGetCode(gif, &code, &block);
    else if (type == EXTENSION_RECORD_TYPE)
      is_fine = DGifGetExtension(gif, &code, &block);
    while (is_fine && block)
      is_fine = DGifGetExtensionNext(gif, &block);
    count += type == IMAGE_DESC_RECORD_TYPE;
  }
  if (gif)
    DGifCloseFile(gif, NULL);
  return is_fine ? count : 0;
}

/* With `clears`, it wipes the frame's part of the canvas instead. */
static void
paint_gif_frame(const GifFileType *gif, const SavedImage *frame, int clear_index, bool clears,
                Picture *canvas)
{
  const GifImageDesc *part = &frame->ImageDesc;
  const ColorMapObject *colors = part->ColorMap ? part->ColorMap : gif->SColorMap;

  for (int y = 0; y < MIN(part->Height, canvas->height - part->Top); y++)
    for (int x = 0; x < MIN(part->Width, canvas->width - part->Left); x++) {
      int index = frame->RasterBits[y * part->Width + x];
      GifColorType color =
          colors && index < colors->ColorCount ? colors->Colors[index] : (GifColorType){0};
      uint8_t *pixel = picture_at(canvas, part->Left + x, part->Top + y);
      if (clears)
        memset(pixel, 0, 4);
      else if (index != clear_index)
        memcpy(pixel, (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
    }
}

static void
play_gif(GifFileType *gif, Picture *sheet)
{
  Picture *canvas = picture_new(gif->SWidth, gif->SHeight);

  for (int i = 0; i < gif->ImageCount; i++) {
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(gif, i, &control);
    g_autofree uint8_t *before = control.DisposalMode == DISPOSE_PREVIOUS
                                     ? g_memdup2(canvas->pixels, picture_bytes(canvas))
                                     : NULL;
    paint_gif_frame(gif, &gif->SavedImages[i], control.TransparentColor, false, canvas);
    sheet_set_frame(sheet, (size_t)i, canvas->pixels, as_shown(control.DelayTime * 10));
    if (before)
      memcpy(canvas->pixels, before, picture_bytes(canvas));
    else if (control.DisposalMode == DISPOSE_BACKGROUND)
      paint_gif_frame(gif, &gif->SavedImages[i], 0, true, canvas);
  }
  picture_unref(canvas);
}

Picture *
gif_read(Reader file, const char *name, Problem *problem)
{
  size_t count = count_gif_frames(file);
  GifFileType *gif = DGifOpen(&file, give_bytes, NULL);
  if (!gif)
    return sheet_give_up(NULL, name, problem);

  Picture *sheet = sheet_new(gif->SWidth, gif->SHeight, count, name, problem);
  if (sheet && DGifSlurp(gif) && (size_t)gif->ImageCount == count)
    play_gif(gif, sheet);
  else if (sheet)
    sheet = sheet_give_up(sheet, name, problem);
  DGifCloseFile(gif, NULL);
  return sheet;
}

Picture *
webp_read(Reader file, const char *name, Problem *problem)
{
  WebPData data = {file.next, file.left};
  WebPDemuxer *header = WebPDemux(&data);
  if (!header)
    return sheet_give_up(NULL, name, problem);

  size_t count = WebPDemuxGetI(header, WEBP_FF_FRAME_COUNT);
  Picture *sheet = sheet_new(WebPDemuxGetI(header, WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI(header, WEBP_FF_CANVAS_HEIGHT), count, name, problem);
  WebPAnimDecoder *decoder = sheet ? WebPAnimDecoderNew(&data, NULL) : NULL;
  int start = 0, end = 0;
  for (size_t i = 0; sheet && i < count; i++, start = end) {
    uint8_t *pixels = NULL;
    if (decoder && WebPAnimDecoderGetNext(decoder, &pixels, &end))
      sheet_set_frame(sheet, i, pixels, as_shown(end - start));
    else
      sheet = sheet_give_up(sheet, name, problem);
  }
  WebPAnimDecoderDelete(decoder);
  WebPDemuxDelete(header);
  return sheet;
}
