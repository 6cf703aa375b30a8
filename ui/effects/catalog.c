#include "ui/effects/catalog.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "engine/engine.h"
#include "lang/check/shaders.h"

#define FOLDER "/org/sheenbasic/Sheen/examples/effects/"

static GBytes *
look_up(const char *name)
{
  g_autofree char *path = g_strconcat(FOLDER, name, NULL);
  return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static bool
resource_exists(Files *files, const char *path)
{
  g_autoptr(GBytes) bytes = look_up(path);
  return bytes != NULL;
}

/* The examples spell their files' names exactly, so none has to be searched for. */
static void
list_nothing(Files *files, const char *folder, FileVisitor *visit, void *context)
{
}

static bool
read_resource(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  g_autoptr(GBytes) bytes = look_up(path);

  buffer_add(contents, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return true;
}

Picture *
effects_load_picture(const char *name)
{
  g_autoptr(GBytes) bytes = look_up(name);
  return picture_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), name, NULL);
}

static char *
read_comment(const Source *source, size_t index)
{
  Span span = source->comments.items[index];
  return g_strstrip(g_strndup(source->text + span.start + 1, span.end - span.start - 1));
}

static bool
note_use(Node *node, void *context)
{
  Effect *effect = context;

  if (node->kind == NODE_CALL && g_str_equal(node->name->text, "newsprite"))
    effect->is_for_sprites = TRUE;
  if (node->kind == NODE_PROPERTY && g_str_equal(node->name->text, "padding"))
    effect->padding = constant_evaluate(node->value).parts[0];
  return true;
}

static Effect *
effect_load(const char *name)
{
  Files files = {resource_exists, list_nothing, read_resource};
  Effect *effect = g_new0(Effect, 1);

  effect->program = program_load(&files, name, &engine_library);
  effect->shader = effect->program->shaders.items[0];
  effect->title = read_comment(effect->shader->source, 0);
  effect->blurb = read_comment(effect->shader->source, 1);
  node_walk(effect->program->statements, note_use, effect);
  return effect;
}

static void
effect_free(gpointer data)
{
  Effect *effect = data;

  program_unref(effect->program);
  g_free(effect->title);
  g_free(effect->blurb);
  g_free(effect);
}

static int
compare_titles(gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp((*(Effect *const *)a)->title, (*(Effect *const *)b)->title);
}

GPtrArray *
effects_load(void)
{
  g_auto(GStrv) names = g_resources_enumerate_children(FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  GPtrArray *effects = g_ptr_array_new_with_free_func(effect_free);

  for (char **name = names; *name; name++)
    if (g_str_has_suffix(*name, ".bas"))
      g_ptr_array_add(effects, effect_load(*name));
  g_ptr_array_sort(effects, compare_titles);
  return effects;
}

char *
effect_write_use(const Effect *effect, const char *name)
{
  GString *text = g_string_new(NULL);

  g_string_printf(text, "SET %s !! shader(\"%s\")", effect->is_for_sprites ? "SPRITE n" : "SCREEN",
                  name);
  if (effect->padding > 0)
    g_string_append_printf(text, " padding(%s)", number_format(effect->padding).text);
  return g_string_free(text, FALSE);
}

char *
effect_write(const Effect *effect, const char *name)
{
  const Node *block = effect->shader->node;
  uint32_t start = block->value->span.end;
  g_autofree char *use = effect_write_use(effect, name);
  g_autofree char *advice = g_strdup_printf(_("To use it: %s"), use);

  return g_strdup_printf("' %s\n' %s\nSHADER \"%s\"%.*s", effect->blurb, advice, name,
                         (int)(block->span.end - start), effect->shader->source->text + start);
}
