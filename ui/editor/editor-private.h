/* What the parts of the editor share. */
#pragma once

#include "lang/assist/complete.h"
#include "lang/assist/literals.h"
#include "ui/editor/editor.h"

typedef struct Completer Completer;
typedef struct Hover Hover;
typedef struct Scrubber Scrubber;

struct _SheenEditor {
  GtkSourceView parent;
  SheenSession *session;
  SheenDocument *document;

  GtkWidget *gutter;
  Completer *completer;
  Hover *hover;
  Scrubber *scrubber;
  GtkWidget *signature; /* a popover, once it has been needed */
  uint32_t signature_start;
  GtkWidget *prompt; /* the popover that has the keyboard: fixes, a new name or a color */

  gunichar typed;           /* the last change, if that was one character typed at the cursor */
  gunichar pressed;         /* the last key's character, until some text is inserted */
  gunichar unindented;      /* then that, if it was the text, until the indenter has seen it */
  gboolean wants_signature; /* an argument has been begun since the last pause in typing */
  guint typing_timer;       /* for completion and the signature */
  guint resting_timer;      /* for `occurrences` */
  GArray *occurrences;      /* of Span: where else the name at the cursor stands */
};

/* editor.c */

void editor_note_typed(SheenEditor *self, gunichar typed);

/* Forgets what was typed, and closes whatever had opened by itself. FALSE if nothing had. */
gboolean editor_dismiss_help(SheenEditor *self);

/* places.c: between the program, the text and the screen. */

/* This file in the newest program, or NULL if it is no part of that. */
const Source *editor_get_source(SheenEditor *self, const Program **program);

/* Likewise, but only for BASIC. */
const Source *editor_get_basic_source(SheenEditor *self, const Program **program);

GtkTextIter editor_get_cursor(SheenEditor *self);
GtkTextIter editor_iter_at(SheenEditor *self, uint32_t offset);
gboolean editor_is_selected(SheenEditor *self, const GtkTextIter *iter);

/* Gives the line that `iter` is in, without its line end. */
char *editor_line_text(const GtkTextIter *iter);

/* Byte number `index` of the line that `line` is in. */
GtkTextIter editor_iter_in_line(const GtkTextIter *line, uint32_t index);

/* The character at a point of the widget. FALSE beside or below the text. */
gboolean editor_iter_at_point(SheenEditor *self, double x, double y, GtkTextIter *iter);

/* The box round a stretch of one line: in the buffer's coordinates, and in the widget's. */
GdkRectangle editor_text_box(SheenEditor *self, const GtkTextIter *start, const GtkTextIter *end);
GdkRectangle editor_widget_box(SheenEditor *self, const GtkTextIter *start, const GtkTextIter *end);

/* The offsets of the lines in view. */
Span editor_visible_span(SheenEditor *self, const Source *source);

/* NULL while the editor is in no window. */
SheenWindow *editor_get_window(SheenEditor *self);

/* Adds a controller that hears events before the text view does, and connects one of its signals,
 * swapped. Gives the controller. */
gpointer editor_listen(SheenEditor *self, gpointer controller, const char *signal,
                       GCallback handler, gpointer data);

/* Whether the controller's present event is for the text, and not for one of its popovers. */
gboolean editor_owns_event(SheenEditor *self, gpointer controller);

/* popovers.c */

/* A popover that leaves the keyboard with the text. */
GtkWidget *editor_tip_new(SheenEditor *self, GtkPositionType side, GtkWidget *content);
void editor_tip_show(SheenEditor *self, GtkWidget *tip, const GtkTextIter *place);

static inline gboolean
editor_is_shown(GtkWidget *popover)
{
  return popover && gtk_widget_get_visible(popover);
}

/* Hides it, if it exists. Gives whether it was shown. */
gboolean editor_tip_hide(GtkWidget *tip);

/* The widget in it that the pointer is on, or NULL. `tip` may be NULL. */
GtkWidget *editor_tip_pick(GtkWidget *tip);

/* On X11, each layout of the window makes GTK forget that the pointer is in a tip, and a click
 * there then comes to the editor. This hands the present one on. */
void editor_click_tip(GtkEventController *click);

/* Opens a popover that takes the keyboard, and gives that back when it closes. */
void editor_prompt(SheenEditor *self, GtkWidget *content, const GtkTextIter *start,
                   const GtkTextIter *end);

/* Labels that are as wide as `text`, or wrap, in the code's font and in the window's. */
GtkWidget *editor_code_label_new(const char *text);
GtkWidget *editor_help_label_new(const char *text);
void editor_show_code(GtkWidget *label, const Description *description);

/* font.c */

/* Makes the style class "sheen-editor" follow the settings. */
void editor_font_load(void);

/* indenter.c */

/* Indents for a character that has just been typed. */
void editor_indent_for(SheenEditor *self, gunichar typed);

/* Moves the cursor's line to where its block or bracket began, if it closes or divides that. */
void editor_settle_line(SheenEditor *self);

/* marks.c */

void editor_draw_behind_text(SheenEditor *self, GtkSnapshot *snapshot);
void editor_draw_problems(SheenEditor *self, GtkSnapshot *snapshot);
void editor_find_occurrences(SheenEditor *self);

/* One of the style's named colors, such as "error_color". */
GdkRGBA editor_style_color(gpointer widget, const char *name);

/* gutter.c */

GtkWidget *editor_gutter_new(void);

/* completer.c */

Completer *completer_new(SheenEditor *editor);
void completer_free(Completer *self);

/* Opens, narrows or closes the list for the text as it now is. */
void completer_follow(Completer *self, gunichar typed);
void completer_open(Completer *self);
gboolean completer_is_open(const Completer *self);
gboolean completer_close(Completer *self);
gboolean completer_handle_key(Completer *self, guint key);

/* hover.c */

Hover *hover_new(SheenEditor *editor);
void hover_free(Hover *self);
void hover_show_at(Hover *self, const GtkTextIter *place);
gboolean hover_close(Hover *self);

/* signature.c */

/* Opens, updates or closes the signature of the call round the cursor. */
void editor_follow_signature(SheenEditor *self, gboolean may_open);

/* scrubber.c */

Scrubber *scrubber_new(SheenEditor *editor);
void scrubber_free(Scrubber *self);

/* Escape puts a number that is being dragged back as it was. */
gboolean scrubber_handle_key(Scrubber *self, guint key, gboolean is_modifier);
void editor_nudge_number(SheenEditor *self, int notches);

/* picker.c */

/* For color number `index` of the line. */
void editor_pick_color(SheenEditor *self, const GtkTextIter *line, size_t index);
void editor_pick_color_at_cursor(SheenEditor *self);

/* fixes.c */

/* Adds one of the newest program's problems, with a button for each fix. */
void editor_add_problem(SheenEditor *editor, const Diagnostic *problem, GtkBox *box);

/* Lists the line's problems with their fixes. */
void editor_offer_fixes(SheenEditor *self, const GtkTextIter *line);

/* commands.c */

gboolean editor_go_to_definition(SheenEditor *self, const GtkTextIter *place);
void editor_go_back(SheenEditor *self);
void editor_duplicate_lines(SheenEditor *self);
void editor_rename(SheenEditor *self);
void editor_toggle_comment(SheenEditor *self);
void editor_format(SheenEditor *self);
void editor_go_to_line(SheenEditor *self);

/* actions.c */

void editor_install_actions(GtkWidgetClass *class);
void editor_add_shortcuts(SheenEditor *self);
GMenuModel *editor_menu_new(void);
