#include "ui/studio/asset-editor.h"

#include <glib/gi18n.h>

typedef struct {
  SheenWindow *window;
  SheenSession *session;
  SheenDocument *document;
  GtkShortcutController *keys;
  gboolean has_gesture;

  /* What its statement is known by from one Program to the next. */
  AssetKind kind;
  char *name;
  size_t ordinal; /* among those that give that name */
} SheenAssetEditorPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SheenAssetEditor, sheen_asset_editor, ADW_TYPE_BIN)

enum { PROP_WINDOW = 1, PROP_DOCUMENT };

static SheenAssetEditorPrivate *
private_of(gpointer self)
{
  return sheen_asset_editor_get_instance_private(SHEEN_ASSET_EDITOR(self));
}

SheenWindow *
sheen_asset_editor_get_window(gpointer self)
{
  return private_of(self)->window;
}

SheenSession *
sheen_asset_editor_get_session(gpointer self)
{
  return private_of(self)->session;
}

SheenDocument *
sheen_asset_editor_get_document(gpointer self)
{
  return private_of(self)->document;
}

static gboolean
is_own(const SheenAssetEditorPrivate *private, const AssetStatement *statement)
{
  Path clean;
  if (private->document)
    return statement->file && path_clean(statement->file, &clean, NULL) &&
           g_ascii_strcasecmp(clean.text, sheen_document_get_path(private->document)) == 0;
  return statement->kind == private->kind &&
         g_strcmp0(asset_statement_name(statement), private->name) == 0;
}

static void
list_namesakes(gpointer self, const Program *program, AssetStatements *found)
{
  const SheenAssetEditorPrivate *private = private_of(self);
  size_t kept = 0;

  asset_statements_list(program, found);
  EACH_ITEM (const AssetStatement, statement, found)
    if (is_own(private, statement))
      found->items[kept++] = *statement;
  found->count = kept;
}

static gboolean
is_whole(const AssetStatement *statement)
{
  return !(statement->call->flags & NODE_IS_BROKEN) &&
         node_count(statement->call->items) >=
             builtin_least_arguments(statement->call->symbol->builtin);
}

const Program *
sheen_asset_editor_find(gpointer self, AssetStatement *statement)
{
  const Program *program = sheen_session_get_program(private_of(self)->session);
  AssetStatements namesakes = {0};

  list_namesakes(self, program, &namesakes);
  gboolean is_there = private_of(self)->ordinal < namesakes.count;
  if (is_there)
    *statement = namesakes.items[private_of(self)->ordinal];
  ARRAY_FREE(&namesakes);
  return is_there && is_whole(statement) ? program : NULL;
}

gboolean
sheen_asset_editor_show(SheenAssetEditor *self, const AssetStatement *statement,
                        gboolean is_another, Problem *problem)
{
  SheenAssetEditorPrivate *private = private_of(self);
  const Program *program = sheen_session_get_program(private->session);
  AssetStatements namesakes = {0};

  g_free(private->name);
  private->name = g_strdup(asset_statement_name(statement));
  private->kind = statement->kind;
  list_namesakes(self, program, &namesakes);
  EACH_ITEM (const AssetStatement, namesake, &namesakes)
  private->ordinal =
      namesake->call == statement->call ? (size_t)(namesake - namesakes.items) : private->ordinal;
  ARRAY_FREE(&namesakes);

  if (!is_whole(statement))
    return problem_set(problem, _("Its statement has an error. Mend that in the code"));
  return SHEEN_ASSET_EDITOR_GET_CLASS(self)->show_statement(self, program, statement, is_another,
                                                            problem);
}

void
sheen_asset_editor_apply(gpointer self, Edits *edits)
{
  if (edits->list.count > 0)
    sheen_session_edit(private_of(self)->session, edits->list.items, edits->list.count);
  edits_free(edits);
}

void
sheen_asset_editor_begin_gesture(gpointer self)
{
  SheenAssetEditorPrivate *private = private_of(self);

  if (private->has_gesture)
    return;
  private->has_gesture = TRUE;
  sheen_session_begin_edits(private->session);
  if (private->document)
    gtk_text_buffer_begin_user_action(GTK_TEXT_BUFFER(private->document));
}

void
sheen_asset_editor_end_gesture(gpointer self)
{
  SheenAssetEditorPrivate *private = private_of(self);

  if (!private->has_gesture)
    return;
  private->has_gesture = FALSE;
  if (private->document)
    gtk_text_buffer_end_user_action(GTK_TEXT_BUFFER(private->document));
  sheen_session_end_edits(private->session);
}

static gboolean
activate_for_key(GtkWidget *widget, GVariant *target, gpointer name)
{
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
  return !GTK_IS_EDITABLE(focus) && gtk_widget_get_native(focus) == gtk_widget_get_native(widget) &&
         gtk_widget_activate_action_variant(widget, name, target);
}

void
sheen_asset_editor_bind_key(gpointer self, const char *trigger, const char *action)
{
  g_autoptr(GVariant) target = NULL;
  char *name = NULL;

  g_action_parse_detailed_name(action, &name, &target, NULL);
  GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger),
                                           gtk_callback_action_new(activate_for_key, name, g_free));
  gtk_shortcut_set_arguments(shortcut, target);
  gtk_shortcut_controller_add_shortcut(private_of(self)->keys, shortcut);
}

static void
sheen_asset_editor_unmap(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(sheen_asset_editor_parent_class)->unmap(widget);
  sheen_asset_editor_end_gesture(widget);
}

static void
sheen_asset_editor_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  SheenAssetEditorPrivate *private = private_of(object);

  if (id == PROP_DOCUMENT)
  private->document = g_value_dup_object(value);
  else if ((private->window = g_value_get_object(value))) private->session =
      g_object_ref(sheen_window_get_session(private->window));
}

static void
sheen_asset_editor_finalize(GObject *object)
{
  g_free(private_of(object)->name);
  g_clear_object(&private_of(object)->session);
  g_clear_object(&private_of(object)->document);
  G_OBJECT_CLASS(sheen_asset_editor_parent_class)->finalize(object);
}

static void
sheen_asset_editor_class_init(SheenAssetEditorClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);

  object_class->set_property = sheen_asset_editor_set_property;
  object_class->finalize = sheen_asset_editor_finalize;
  GTK_WIDGET_CLASS(class)->unmap = sheen_asset_editor_unmap;
  g_object_class_install_property(
      object_class, PROP_WINDOW,
      g_param_spec_object("window", NULL, NULL, SHEEN_TYPE_WINDOW,
                          G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property(
      object_class, PROP_DOCUMENT,
      g_param_spec_object("document", NULL, NULL, SHEEN_TYPE_DOCUMENT,
                          G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
sheen_asset_editor_init(SheenAssetEditor *self)
{
  private_of(self)->keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(private_of(self)->keys));
}
