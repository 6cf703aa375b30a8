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
  GtkSourceMark *mark;
  guint32 known_breaks; /* how often the game had stopped when that was last shown */
  gboolean is_stepping; /* the user has asked for the next stop */
  guint32 calls_up;     /* from the innermost to the one that is looked at */
  GVariant *listed_calls;
  guint timer;
  gboolean is_listing, must_list_again;

  char *watched; /* a space, and a line from the prompt whose value is in the tree; or NULL */
  gboolean has_sprite;
  double sprite;

  GtkLabel *status;
  GtkWidget *calls_pane;
  GtkListBox *calls;
  SheenVariables *variables;
  SheenPrompt *prompt;
};

void sheen_debugger_attach(SheenWindow *window);

SheenRun *debugger_run(SheenDebugger *self);

/* Runs a line in the call that is looked at. */
void debugger_run_line(SheenDebugger *self, const char *line, gpointer asker,
                       AnswerHandler *handler);

/* What the handler of that gets. */
typedef struct {
  gboolean has_run, is_value, may_have_changed;
  const char *text; /* what is wrong; or else its value, unless it has none */
} LineResult;

LineResult debugger_read_result(GVariant *answer);

/* Asks for the calls and the variables, if the page is in sight. */
void debugger_refresh(SheenDebugger *self);

/* Such as "main.bas:12". */
char *debugger_place_text(const Program *program, Span span);

/* calls.c */
void calls_attach(SheenDebugger *self);
void calls_show(SheenDebugger *self, GVariant *calls);

/* variables.c */
void sheen_variables_set_debugger(SheenVariables *self, SheenDebugger *debugger);
void sheen_variables_show(SheenVariables *self, GVariant *listed);

/* The paths of the rows whose parts are to be listed, as "as". */
GVariant *sheen_variables_list_open(SheenVariables *self);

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

/* profile.c */
void profile_attach(SheenWindow *window, GtkSourceView *view);
