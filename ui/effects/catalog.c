#include "ui/effects/catalog.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "lang/check/shaders.h"
#include "ui/welcome/examples.h"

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
effect_load(Example *example)
{
  Effect *effect = g_new0(Effect, 1);

  effect->program = example_load(example);
  effect->shader = effect->program->shaders.items[0];
  effect->title = g_steal_pointer(&example->title);
  effect->blurb = g_steal_pointer(&example->blurb);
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

GPtrArray *
effects_load(void)
{
  g_autoptr(GPtrArray) examples = examples_list("effects");
  GPtrArray *effects = g_ptr_array_new_with_free_func(effect_free);

  for (guint i = 0; i < examples->len; i++)
    g_ptr_array_add(effects, effect_load(examples->pdata[i]));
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
