/* Turns the page's events into the engine's, and tells the page which of them the game wants. */
#include <math.h>

#include "player/standalone/web/page.h"

/* `character` is as for key_event. */
FOR_PAGE void
web_key(Page *page, bool is_down, const char *code, uint32_t character)
{
  engine_input(page->engine, key_event(is_down, control_at_dom(code), character));
}

/* For a phone's keyboard, which gives only text. */
FOR_PAGE void
web_tap(Page *page, uint32_t character)
{
  engine_input(page->engine, key_event(true, 0, character));
  engine_input(page->engine, key_event(false, 0, character));
}

FOR_PAGE void
web_text(Page *page, int32_t character)
{
  engine_input(page->engine, (InputEvent){INPUT_TEXT, .x = character});
}

FOR_PAGE void
web_release_all(Page *page)
{
  engine_input(page->engine, (InputEvent){INPUT_RELEASE_ALL});
}

FOR_PAGE void
web_pointer(Page *page, double x, double y)
{
  engine_input(page->engine, engine_pointer_event(page->engine, page->width, page->height, x, y));
}

FOR_PAGE void
web_mouse_button(Page *page, bool is_down, unsigned button)
{
  engine_input(page->engine,
               (InputEvent){is_down ? INPUT_DOWN : INPUT_UP, control_of_dom_mouse(button)});
}

FOR_PAGE void
web_wheel(Page *page, int x, int y)
{
  engine_input(page->engine, (InputEvent){INPUT_WHEEL, .x = x, .y = y});
}

FOR_PAGE void
web_finger(Page *page, FingerPhase phase, int id, double x, double y)
{
  engine_finger(page->engine, page->width, page->height, (Finger){phase, id, x, y});
}

FOR_PAGE void
web_pad(Page *page, int pad, bool is_there)
{
  engine_input(page->engine,
               (InputEvent){is_there ? INPUT_PAD_ADDED : INPUT_PAD_REMOVED, .pad = pad});
}

FOR_PAGE void
web_pad_axis(Page *page, int pad, PadAxis axis, double value)
{
  engine_input(page->engine, (InputEvent){INPUT_AXIS, .pad = pad, .x = axis,
                                          .y = (int)(fmin(fmax(value, -1), 1) * AXIS_FULL)});
}

FOR_PAGE void
web_pad_button(Page *page, int pad, PadButton button, bool is_down)
{
  if (pad < LIMIT_PADS)
    engine_input(page->engine,
                 (InputEvent){is_down ? INPUT_DOWN : INPUT_UP, control_of_pad(pad, button)});
}

FOR_PAGE bool
web_reads_key(const Page *page, const char *code, uint32_t character)
{
  return engine_reads(page->engine, key_event(true, control_at_dom(code), character));
}

FOR_PAGE bool
web_reads_mouse_button(const Page *page, unsigned button)
{
  return engine_reads(page->engine, (InputEvent){INPUT_DOWN, control_of_dom_mouse(button)});
}

FOR_PAGE bool
web_reads_wheel(const Page *page)
{
  return engine_reads(page->engine, (InputEvent){INPUT_WHEEL});
}

FOR_PAGE bool
web_reads_text(const Page *page)
{
  return engine_reads(page->engine, (InputEvent){INPUT_TEXT});
}

FOR_PAGE bool
web_reads_input(const Page *page)
{
  return engine_reads(page->engine, (InputEvent){INPUT_TOUCH});
}

FOR_PAGE bool
web_wants_keyboard(const Page *page)
{
  return engine_wants_keyboard(page->engine);
}

FOR_PAGE void
web_forget_keyboard(Page *page)
{
  engine_forget_keyboard(page->engine);
}
