#include "ui/studio/asset-editor.h"

#include <glib/gi18n.h>

typedef struct {
  SheenWindow *window;
  SheenSession *session;
  gboolean has_gesture;

  /* What its statement is known by from one Program to the next. */
  AssetKind kind;
  char *name;
  size_t ordinal; /* among those that give that name */
} SheenAssetEditorPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SheenAssetEditor, sheen_asset_editor, ADW_TYPE_BIN)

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

static void
list_namesakes(gpointer self, const Program *program, AssetStatements *found)
{
  const SheenAssetEditorPrivate *private = private_of(self);
  size_t kept = 0;

  asset_statements_list(program, found);
  EACH_ITEM (const AssetStatement, statement, found)
    if (statement->kind == private->kind &&
        g_strcmp0(asset_statement_name(statement), private->name) == 0)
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
    if (namesake->call == statement->call)
  private->ordinal = (size_t)(namesake - namesakes.items);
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
  if (!private_of(self)->has_gesture)
    sheen_session_begin_edits(private_of(self)->session);
  private_of(self)->has_gesture = TRUE;
}

void
sheen_asset_editor_end_gesture(gpointer self)
{
  if (private_of(self)->has_gesture)
    sheen_session_end_edits(private_of(self)->session);
  private_of(self)->has_gesture = FALSE;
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

  private->window = g_value_get_object(value);
  private->session = g_object_ref(sheen_window_get_session(private->window));
}

static void
sheen_asset_editor_finalize(GObject *object)
{
  g_free(private_of(object)->name);
  g_object_unref(private_of(object)->session);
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
      object_class, 1,
      g_param_spec_object("window", NULL, NULL, SHEEN_TYPE_WINDOW,
                          G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
sheen_asset_editor_init(SheenAssetEditor *self)
{
}
