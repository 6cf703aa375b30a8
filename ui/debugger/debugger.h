/* The debugger's page of the panel, and what its parts ask of it. It looks into whichever of the
 * preview and the game is shown, but only stops the game. */
#pragma once

#include "ui/debugger/breakpoints.h"
#include "ui/window.h"

#define SHEEN_TYPE_DEBUGGER (sheen_debugger_get_type())
G_DECLARE_FINAL_TYPE(SheenDebugger, sheen_debugger, SHEEN, DEBUGGER, GtkBox)

#define SHEEN_TYPE_VARIABLES (sheen_variables_get_type())
G_DECLARE_FINAL_TYPE(SheenVariables, sheen_variables, SHEEN, VARIABLES, AdwBin)

#define SHEEN_TYPE_PROMPT (sheen_prompt_get_type())
G_DECLARE_FINAL_TYPE(SheenPrompt, sheen_prompt, SHEEN, PROMPT, GtkBox)

/* The category of the GtkSourceMark on the line at which the game stands. */
#define SHEEN_STOPPED_MARK "stopped"

struct _SheenDebugger {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  SheenRun *game;
  SheenBreakpoints *breakpoints;
  Program *informed; /* the game's, when it was last given the breakpoints */
  GtkSourceMark *mark;
  gboolean is_stop_known, steps_from_start;
  size_t calls_up; /* from the innermost to the one that is looked at */
  guint timer;

  char *watched; /* a line from the prompt whose value is shown in the tree, or NULL */
  gboolean has_sprite;
  double sprite;

  GtkLabel *status;
  GtkWidget *calls_pane;
  GtkListBox *calls;
  SheenVariables *variables;
  SheenPrompt *prompt;
};

void sheen_debugger_attach(SheenWindow *window);

/* These two may give NULL. */
Engine *debugger_engine(SheenDebugger *self);
Vm *debugger_vm(SheenDebugger *self);

/* Of the call that is looked at, in a Vm that is there. */
size_t debugger_depth(SheenDebugger *self);

/* Runs a line in that call. On success `answer` gets its value, or stays empty for a statement. */
gboolean debugger_run_line(SheenDebugger *self, const char *line, Buffer *answer, Evaluated *result,
                           Problem *problem);

void debugger_refresh(SheenDebugger *self);

/* As source would have it, cut short after about `most` bytes. */
char *debugger_value_text(Value value, size_t most);

/* Such as "main.bas:12". */
char *debugger_place_text(const Program *program, Span span);

/* calls.c */
void calls_attach(SheenDebugger *self);
void calls_refresh(SheenDebugger *self);

/* listing.c */
char *debugger_watched_path(SheenDebugger *self);

/* variables.c */
void sheen_variables_set_debugger(SheenVariables *self, SheenDebugger *debugger);
void sheen_variables_refresh(SheenVariables *self);

/* Opens the row with that path, which is the first, and scrolls there. */
void sheen_variables_reveal(SheenVariables *self, const char *path);

/* prompt.c */
void sheen_prompt_set_debugger(SheenPrompt *self, SheenDebugger *debugger);

/* Shows a result or an error under the entry; NULL takes it away. */
void sheen_prompt_answer(SheenPrompt *self, const char *text, gboolean is_error);

/* gutter.c */
void gutter_attach(SheenDebugger *debugger, GtkSourceView *view);
void gutter_toggle_breakpoint(SheenDebugger *self, GtkSourceView *view, int line);

/* condition.c */
void condition_edit(SheenDebugger *debugger, GtkSourceView *view, int line);

/* The line's place in the newest program. FALSE, having said why, if it cannot have a breakpoint.
 */
gboolean condition_find_line(SheenDebugger *self, SheenDocument *document, int line, Span *span);

/* picker.c */
void picker_attach(SheenDebugger *self);
void picker_show_line(SheenDebugger *self);

/* How the sprite that was picked is written in a program. */
char *picker_sprite_path(SheenDebugger *self);

/* shares.c */
void shares_attach(SheenWindow *window);
