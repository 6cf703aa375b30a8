/* The strip of takes under the picture: keep one, compare with one, go back to one. */
#include <glib/gi18n.h>

#include "lang/assist/rename.h"
#include "lang/graph/edit.h"
#include "lang/shader/shader.h"
#include "ui/takes/album.h"
#include "ui/takes/divider.h"
#include "ui/takes/renaming.h"
#include "ui/widgets.h"

enum { TILE_WIDTH = 64, TILE_HEIGHT = 48, UNSHADED = 0, NO_TAKE = -1 };
#define UNSHADED_BODY "\nEND SHADER"

#define SHEEN_TYPE_TAKES (sheen_takes_get_type())
G_DECLARE_FINAL_TYPE(SheenTakes, sheen_takes, SHEEN, TAKES, GtkBox)

struct _SheenTakes {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  SheenDivider *divider;
  SheenAlbum *album;       /* NULL until it is needed */
  gpointer first_document; /* weak: it survives when a project moves, and not when another opens */
  char *shader;            /* whose takes are shown */
  int compared;            /* a take's number, UNSHADED or NO_TAKE */
  int awaiting_picture;    /* the number of the take that was kept last */
  GtkWidget *tiles, *scroller;
};

G_DEFINE_FINAL_TYPE(SheenTakes, sheen_takes, GTK_TYPE_BOX)

void sheen_takes_attach(SheenWindow *window);

static SheenAlbum *
get_album(SheenTakes *self)
{
  if (!self->album) {
    self->album = sheen_album_open(sheen_session_get_directory(self->session));
    g_set_weak_pointer(&self->first_document, sheen_session_document_at(self->session, 0));
  }
  return self->album;
}

static void
report(SheenTakes *self, const GError *error)
{
  if (error)
    sheen_window_toast(self->window, _("The takes were not saved: %s"), error->message);
}

static const Shader *
shader_in(SheenTakes *self, const Program *program)
{
  const Shader *shader =
      program && self->shader ? program_find_shader(program, self->shader) : NULL;
  return shader && shader->node ? shader : NULL;
}

static Span
body_span(const Shader *shader)
{
  return (Span){shader->node->span.file, shader->node->name_end, shader->node->span.end};
}

static char *
text_of(const Shader *shader, Span span)
{
  return g_strndup(shader->source->text + span.start, span.end - span.start);
}

static SheenTake *
find_take(SheenTakes *self, int number)
{
  GPtrArray *takes = get_album(self)->takes;
  for (guint i = 0; self->shader && i < takes->len; i++) {
    SheenTake *take = takes->pdata[i];
    if (take->number == number && g_str_equal(take->shader, self->shader))
      return take;
  }
  return NULL;
}

static char *
title_of(int number)
{
  return number == UNSHADED ? g_strdup(_("Unshaded")) : g_strdup_printf(_("Take %d"), number);
}

/* The shader as it is in `change->program`, which has that body in the place of its own. */
static const Shader *
try_body(SheenTakes *self, const char *body, GraphChange *change)
{
  Program *program = sheen_session_get_good_program(self->session);
  const Shader *shader = shader_in(self, program);
  if (!shader) {
    problem_set(&change->refusal, "%s", _("the code has an error"));
    return NULL;
  }
  g_autofree char *head =
      text_of(shader, (Span){0, shader->node->span.start, shader->node->name_end});
  g_autofree char *text = g_strconcat(head, body, NULL);
  Graph *graph = graph_new(program, shader, NULL);
  bool checks = graph_set_shader_text(graph, text, change);
  graph_free(graph);
  return checks ? shader_in(self, change->program) : NULL;
}

/* Twice a tile's size, for screens of double density. */
static GdkTexture *
shrink(GVariant *captured)
{
  g_autoptr(GdkTexture) picture = sheen_texture_of_variant(captured);
  if (!picture)
    return NULL;
  g_autoptr(GdkPixbuf) large = gdk_pixbuf_get_from_texture(picture);
  int width = gdk_texture_get_width(picture), height = gdk_texture_get_height(picture);
  double scale = MIN(2.0 * TILE_WIDTH / width, 2.0 * TILE_HEIGHT / height);
  g_autoptr(GdkPixbuf) small = gdk_pixbuf_scale_simple(
      large, MAX((int)(width * scale), 1), MAX((int)(height * scale), 1), GDK_INTERP_BILINEAR);
  return gdk_texture_new_for_pixbuf(small);
}

static void
compare(SheenTakes *self, int number)
{
  const SheenTake *take = number > 0 ? find_take(self, number) : NULL;
  g_autofree char *title = title_of(number);
  GraphChange change = {0};
  const Shader *shader = take || number == UNSHADED
                             ? try_body(self, take ? take->body : UNSHADED_BODY, &change)
                             : NULL;
  if (change.refusal.message[0])
    sheen_window_toast(self->window, _("“%s” cannot be shown: %s"), title, change.refusal.message);
  sheen_divider_compare(self->divider, change.program, shader, title);
  graph_change_free(&change);

  self->compared = number;
  g_simple_action_set_state(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), "compare-take")),
      g_variant_new_int32(number));
  sheen_enable_action(self->window, "restore-take", take != NULL);
  sheen_enable_action(self->window, "delete-take", take != NULL);
}

/* Gives the tile's picture. */
static GtkPicture *
add_tile(SheenTakes *self, int number, GdkTexture *thumbnail)
{
  g_autofree char *title = title_of(number), *digits = g_strdup_printf("%d", number);
  GtkWidget *face = g_object_new(GTK_TYPE_OVERLAY, "width-request", TILE_WIDTH, "height-request",
                                 TILE_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", number == UNSHADED ? _("Off") : digits,
                                  "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END, NULL);
  GtkWidget *tile = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", face, "tooltip-text", title,
                                 "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkPicture *picture = g_object_new(GTK_TYPE_PICTURE, "paintable", thumbnail, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(face), GTK_WIDGET(picture));
  gtk_overlay_add_overlay(GTK_OVERLAY(face), label);
  gtk_widget_add_css_class(label, "take-tag");
  gtk_widget_add_css_class(tile, "take");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(tile), "i", number);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(tile), "win.compare-take");
  sheen_set_name(tile, title);
  gtk_box_append(GTK_BOX(self->tiles), tile);
  return picture;
}

static void
show_captured(gpointer picture, GVariant *captured)
{
  g_autoptr(GdkTexture) thumbnail = shrink(captured);
  gtk_picture_set_paintable(picture, GDK_PAINTABLE(thumbnail));
}

static void
clear_tiles(SheenTakes *self)
{
  for (GtkWidget *tile; (tile = gtk_widget_get_first_child(self->tiles));)
    gtk_box_remove(GTK_BOX(self->tiles), tile);
}

/* The newest first, so that it is always in view. */
static void
fill(SheenTakes *self)
{
  sheen_album_refresh(get_album(self));
  GPtrArray *takes = self->album->takes;

  clear_tiles(self);
  sheen_enable_action(self->window, "compare-take", self->shader != NULL);
  if (!self->shader) {
    gtk_box_append(GTK_BOX(self->tiles),
                   g_object_new(GTK_TYPE_LABEL, "label", _("There is no shader to keep takes of"),
                                "css-classes", (const char *[]){"dim-label", NULL}, NULL));
    return;
  }

  GraphChange change = {0};
  const Shader *plain = try_body(self, UNSHADED_BODY, &change);
  GtkPicture *unshaded = add_tile(self, UNSHADED, NULL);
  if (plain)
    sheen_run_capture(sheen_session_get_shown_run(self->session), 1, change.program, plain,
                      unshaded, show_captured);
  graph_change_free(&change);
  for (guint i = takes->len; i-- > 0;) {
    const SheenTake *take = takes->pdata[i];
    if (g_str_equal(take->shader, self->shader))
      add_tile(self, take->number, take->thumbnail);
  }
  gtk_adjustment_set_value(gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
                           0);
}

/* The shader under the cursor; failing that the one that it was, or else the first. */
static void
follow_cursor(SheenTakes *self)
{
  Program *program = sheen_session_get_program(self->session);
  if (!gtk_widget_get_visible(GTK_WIDGET(self)) || (self->shader && program_has_errors(program)))
    return;
  const Shader *shader = sheen_session_get_shader(self->session);
  if (!shader || !shader->node)
    shader = shader_in(self, program);
  EACH_ITEM (Shader *, other, &program->shaders)
    if (!shader && (*other)->node)
      shader = *other;
  if (g_strcmp0(shader ? shader->name->text : NULL, self->shader) == 0 &&
      gtk_widget_get_first_child(self->tiles))
    return;
  g_free(self->shader);
  self->shader = shader ? g_strdup(shader->name->text) : NULL;
  compare(self, NO_TAKE);
  fill(self);
}

static void
on_opened(SheenTakes *self)
{
  g_autoptr(GError) error = NULL;
  if (self->album && self->first_document &&
      self->first_document == sheen_session_document_at(self->session, 0))
    sheen_album_move(self->album, sheen_session_get_directory(self->session), &error);
  else
    g_action_group_change_action_state(G_ACTION_GROUP(self->window), "takes",
                                       g_variant_new_boolean(FALSE));
  g_clear_pointer(&self->album, sheen_album_free);
  report(self, error);
}

static void
on_renamed(SheenTakes *self, const Rename *rename)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *from = g_ascii_strdown(rename->from, -1), *to = g_ascii_strdown(rename->to, -1);

  if (rename->kind == RENAME_ASSET && rename->role == ROLE_SHADER)
    sheen_album_copy_takes(get_album(self), from, to, &error);
  else if (takes_can_mention(rename))
    sheen_album_revise(get_album(self), take_follow_rename, rename, &error);
  report(self, error);
}

static void
on_shown(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenTakes *self = data;
  gboolean is_shown = g_variant_get_boolean(state);
  if (is_shown == gtk_widget_get_visible(GTK_WIDGET(self)))
    return;
  g_simple_action_set_state(action, state);
  gtk_widget_set_visible(GTK_WIDGET(self), is_shown);
  g_clear_pointer(&self->shader, g_free);
  clear_tiles(self);
  compare(self, NO_TAKE);
  follow_cursor(self);
}

/* The take is kept at once, and gets its picture when that comes. */
static void
on_take_captured(gpointer data, GVariant *captured)
{
  SheenTakes *self = data;
  g_autoptr(GdkTexture) thumbnail = shrink(captured);
  g_autoptr(GError) error = NULL;
  SheenTake *take = find_take(self, self->awaiting_picture);

  if (!take || take->thumbnail || !thumbnail)
    return;
  sheen_album_set_thumbnail(get_album(self), take, thumbnail, &error);
  report(self, error);
  fill(self);
}

static void
on_keep(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTakes *self = data;
  g_action_group_change_action_state(G_ACTION_GROUP(self->window), "takes",
                                     g_variant_new_boolean(TRUE));
  Program *program = sheen_session_get_program(self->session);
  const Shader *shader = shader_in(self, program);
  if (!shader || program_has_errors(program)) {
    sheen_window_toast(self->window, "%s", _("A take needs a shader, and code without errors"));
    return;
  }

  g_autoptr(GError) error = NULL;
  g_autofree char *body = text_of(shader, body_span(shader));
  const SheenTake *take = sheen_album_add(get_album(self), self->shader, body, NULL, &error);
  self->awaiting_picture = take ? take->number : NO_TAKE;
  report(self, error);
  fill(self);
  sheen_run_capture(sheen_session_get_shown_run(self->session), 1, NULL, NULL, self,
                    on_take_captured);
}

static void
on_compare(GSimpleAction *action, GVariant *number, gpointer data)
{
  SheenTakes *self = data;
  compare(self,
          g_variant_get_int32(number) == self->compared ? NO_TAKE : g_variant_get_int32(number));
}

static void
withdraw_undo(AdwToast *toast)
{
  adw_toast_set_button_label(toast, NULL);
}

static void
offer_undo(AdwToast *toast, const char *action)
{
  adw_toast_set_button_label(toast, _("_Undo"));
  adw_toast_set_action_name(toast, action);
}

static void
on_restore(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTakes *self = data;
  const SheenTake *take = find_take(self, self->compared);
  const Shader *shader = shader_in(self, sheen_session_get_program(self->session));
  if (!take || !shader || shader->node->flags & NODE_IS_UNCLOSED) {
    sheen_window_toast(self->window, "%s",
                       _("The shader’s SHADER or END SHADER line is missing. Mend that first"));
    return;
  }
  int number = take->number;
  sheen_session_edit(self->session, &(TextEdit){body_span(shader), take->body}, 1);
  compare(self, NO_TAKE);
  AdwToast *toast = sheen_window_toast(self->window, _("Went back to take %d"), number);
  SheenDocument *document = sheen_session_get_document(self->session);
  offer_undo(toast, "win.undo");
  /* After either of these, Undo would take back something else. */
  sheen_follow(self->session, G_CALLBACK(withdraw_undo), toast, "notify::document", NULL);
  if (document)
    sheen_follow(document, G_CALLBACK(withdraw_undo), toast, "changed", NULL);
}

static void
on_delete(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTakes *self = data;
  g_autoptr(GError) error = NULL;
  sheen_album_remove(get_album(self), find_take(self, self->compared), &error);
  report(self, error);
  offer_undo(sheen_window_toast(self->window, _("Take %d deleted"), self->compared),
             "win.put-take-back");
  compare(self, NO_TAKE);
  fill(self);
}

static void
on_put_back(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenTakes *self = data;
  g_autoptr(GError) error = NULL;
  sheen_album_put_back(get_album(self), &error);
  report(self, error);
  fill(self);
}

static void
sheen_takes_finalize(GObject *object)
{
  SheenTakes *self = SHEEN_TAKES(object);
  g_clear_pointer(&self->album, sheen_album_free);
  g_clear_weak_pointer(&self->first_document);
  g_free(self->shader);
  G_OBJECT_CLASS(sheen_takes_parent_class)->finalize(object);
}

static void
sheen_takes_class_init(SheenTakesClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_takes_finalize;
}

static void
sheen_takes_init(SheenTakes *self)
{
  GtkWidget *choices = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, NULL);
  GtkWidget *keep =
      sheen_icon_button_new("camera-photo-symbolic", _("Keep a Take"), "win.keep-take");
  self->compared = NO_TAKE;
  self->tiles = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->tiles, "hexpand", TRUE,
                                "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_widget_set_valign(keep, GTK_ALIGN_CENTER);
  gtk_widget_set_css_classes(keep, (const char *[]){"circular", NULL});
  gtk_box_append(
      GTK_BOX(choices),
      sheen_icon_button_new("edit-undo-symbolic", _("Go Back to This Take"), "win.restore-take"));
  gtk_box_append(GTK_BOX(choices), sheen_icon_button_new("user-trash-symbolic",
                                                         _("Delete This Take"), "win.delete-take"));
  gtk_box_append(GTK_BOX(self), keep);
  gtk_box_append(GTK_BOX(self), self->scroller);
  gtk_box_append(GTK_BOX(self), choices);
  gtk_widget_add_css_class(GTK_WIDGET(self), "takes");
}

void
sheen_takes_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"takes", .state = "false", .change_state = on_shown},
      {"keep-take", on_keep},
      {"compare-take", on_compare, "i", "-1"},
      {"restore-take", on_restore},
      {"delete-take", on_delete},
      {"put-take-back", on_put_back},
  };
  SheenTakes *self = g_object_new(SHEEN_TYPE_TAKES, "visible", FALSE, "spacing", 6, NULL);
  self->window = window;
  self->session = sheen_window_get_session(window);
  self->divider = SHEEN_DIVIDER(sheen_divider_new(window));
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_follow(self->session, G_CALLBACK(follow_cursor), self, "cursor-moved", "program-changed",
               NULL);
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
  sheen_follow(self->session, G_CALLBACK(on_renamed), self, "renamed", NULL);

  GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-dual-symbolic",
                                   "action-name", "win.takes", "tooltip-text", _("Takes"),
                                   "has-frame", FALSE, "focus-on-click", FALSE, NULL);
  sheen_set_name(toggle, _("Takes"));
  sheen_window_add(window, SHEEN_SLOT_PICTURE_TOOLS, toggle);
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self));
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self->divider));
  sheen_window_add_shortcut(window, SHEEN_SECTION_SHADER, _("Keep a take"), "win.keep-take",
                            "<Control>t");
}
