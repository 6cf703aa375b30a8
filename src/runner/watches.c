/* Catches what shaders are given while a picture is drawn, for probes and thumbnails. */
#include "engine/materials.h"
#include "protocol/subject.h"
#include "runner/runner.h"

typedef struct {
  Tap tap;
  const Engine *engine;
  guint32 number;
  const char *shader;
  gboolean takes_other;
} Watch;

struct Watches {
  Gpu *gpu;
  size_t count;
  Watch all[];
};

static int
rank_material(void *context, const Material *material)
{
  const Watch *watch = context;
  const Shader *shader = engine_shader_of(watch->engine, material);

  if (shader && watch->shader && g_ascii_strcasecmp(shader->name->text, watch->shader) == 0)
    return 2;
  return shader && watch->takes_other;
}

Watches *
watches_begin(Runner *runner)
{
  GVariant *aims = runner->settings[SETTING_AIMS];
  Gpu *gpu = graphics_gpu(runner->graphics, NULL);
  size_t count = aims && gpu ? g_variant_n_children(aims) : 0;
  Watches *watches = g_malloc0(sizeof *watches + count * sizeof(Watch));

  watches->gpu = gpu;
  watches->count = count;
  for (size_t i = 0; i < count; i++) {
    Watch *watch = &watches->all[i];
    gboolean has_place = FALSE;
    *watch = (Watch){{rank_material, watch}, runner->run.engine};
    g_variant_get_child(aims, i, "(um&sbbdd)", &watch->number, &watch->shader, &watch->takes_other,
                        &has_place, &watch->tap.x, &watch->tap.y);
    watch->tap.has_place = has_place;
    gpu_add_tap(gpu, &watch->tap);
  }
  return watches;
}

static GVariant *
describe_use(Engine *engine, const TappedUse *use)
{
  SheenSubject subject = {engine_program(engine), engine_shader_of(engine, use->material),
                          shader_inputs_of_tap(use)};

  subject.inputs.tunables = engine_tunables(engine);
  return variant_of_subject(&subject);
}

void
watches_end(Runner *runner, Watches *watches)
{
  Engine *engine = runner->run.engine;

  for (Watch *watch = watches->all; watch < watches->all + watches->count; watch++) {
    Tap *tap = &watch->tap;
    gpu_remove_tap(watches->gpu, tap);
    link_send(&runner->link, EVENT_WATCHED,
              g_variant_new("(uum@" TYPE_SUBJECT "@" TYPE_PICTURE ")", watch->number,
                            run_serial_of(runner, engine_program(engine)),
                            tap->use.material ? describe_use(engine, &tap->use) : NULL,
                            variant_of_picture(tap->closeup)));
    tap_empty(tap);
  }
  g_free(watches);
}
