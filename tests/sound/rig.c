#include "tests/sound/rig.h"

#include <math.h>

Rig *
rig_new(const char *text)
{
  Rig *rig = g_new0(Rig, 1);
  rig->files = memory_files_new(text);
  rig->mixer = mixer_new(NULL, NULL);
  rig->graphics = graphics_new();
  rig->console = g_string_new(NULL);
  return rig;
}

void
rig_stop(Rig *rig)
{
  g_clear_pointer(&rig->engine, engine_free);
}

void
rig_free(Rig *rig)
{
  rig_stop(rig);
  graphics_free(rig->graphics);
  g_clear_pointer(&rig->mixer, mixer_free);
  memory_files_free(rig->files);
  g_string_free(rig->console, TRUE);
  ARRAY_FREE(&rig->heard);
  g_free(rig);
}

static void
print(void *console, const char *text, size_t size)
{
  g_string_append_len(console, text, (gssize)size);
}

static void
start(Rig *rig)
{
  Program *program = program_load(&rig->files->files, "main.bas", &engine_library);
  if (program_has_errors(program))
    g_error("%s", program->diagnostics.list.items[0].message);
  rig->engine = engine_new(program, &(EngineOptions){.files = &rig->files->files,
                                                     .graphics = rig->graphics,
                                                     .folder = "",
                                                     .blind = true,
                                                     .live = true,
                                                     .mixer = rig->mixer,
                                                     .replay = rig->replay,
                                                     .recording = rig->recording,
                                                     .saves = rig->saves,
                                                     .print = print,
                                                     .context = rig->console});
  program_unref(program);
}

void
rig_play(Rig *rig, int frames)
{
  if (!rig->engine)
    start(rig);
  for (int frame = 0; frame < frames; frame++) {
    if (engine_state(rig->engine) == ENGINE_BETWEEN_FRAMES &&
        engine_run_frame(rig->engine) == ENGINE_FAILED)
      g_string_append(rig->console, engine_error(rig->engine)->report);
    if (!rig->mixer)
      continue;
    ARRAY_RESERVE(&rig->heard, rig->heard.count + FRAME_SAMPLES);
    mixer_mix(rig->mixer, rig->heard.items + rig->heard.count, FRAME_SAMPLES);
    rig->heard.count += FRAME_SAMPLES;
  }
}

Sample
rig_sample(const Rig *rig, int frame)
{
  return rig->heard.items[frame * FRAME_SAMPLES + FRAME_SAMPLES / 2];
}

double
rig_peak(const Rig *rig, int first, int end)
{
  double peak = 0;
  for (int i = first * FRAME_SAMPLES; i < end * FRAME_SAMPLES; i++)
    peak = fmax(peak, fabsf(rig->heard.items[i].left));
  return peak;
}

double
rig_frequency(const Rig *rig, int first, int end)
{
  int rises = 0;
  for (int i = first * FRAME_SAMPLES + 1; i < end * FRAME_SAMPLES; i++)
    rises += rig->heard.items[i - 1].left < 0 && rig->heard.items[i].left >= 0;
  return (double)rises * FRAMES_PER_SECOND / (end - first);
}

double
rig_strength(const Rig *rig, double frequency, int first, int end)
{
  double along = 0, across = 0, total = 0;
  int count = (end - first) * FRAME_SAMPLES;
  for (int i = 0; i < count; i++) {
    double window = pow(sin(G_PI * i / count), 4), angle = 2 * G_PI * frequency * i / MIXER_RATE;
    double value = rig->heard.items[first * FRAME_SAMPLES + i].left * window;
    along += value * cos(angle);
    across += value * sin(angle);
    total += window;
  }
  return 2 * hypot(along, across) / total;
}

GBytes *
wav_new(WavFormat format, const void *data, size_t size)
{
  uint32_t stride = format.channels * format.bits / 8;
  Buffer file = {0};
  buffer_add_text(&file, "RIFF");
  buffer_add_u32(&file, (uint32_t)size + 48);
  buffer_add(&file, "WAVELIST\3\0\0\0odd\0fmt \20\0\0\0", 24);
  buffer_add_u32(&file, format.encoding | format.channels << 16);
  buffer_add_u32(&file, format.rate);
  buffer_add_u32(&file, format.rate * stride);
  buffer_add_u32(&file, stride | format.bits << 16);
  buffer_add_text(&file, "data");
  buffer_add_u32(&file, (uint32_t)size);
  buffer_add(&file, data, size);
  return g_bytes_new_take(file.data, file.size);
}

void
rig_put_steady(Rig *rig, const char *path, float level, int frames)
{
  size_t count = (size_t)frames * FRAME_SAMPLES;
  Sample *samples = g_new(Sample, count);
  for (size_t i = 0; i < count; i++)
    samples[i] = (Sample){level, level};
  g_autoptr(GBytes) file =
      wav_new((WavFormat){3, 2, MIXER_RATE, 32}, samples, count * sizeof *samples);
  g_free(samples);
  memory_files_put(rig->files, path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
}
