#include "engine/rewind/keyframes.h"

#include <string.h>

#include "engine/core.h"
#include "engine/rewind/history.h"
#include "engine/shaders.h"
#include "engine/world/sprites.h"

/* The spacing is counted in steps, which are a millisecond at most, so it bounds the time of a
 * seek. It widens for a large game, whose snapshots are slow to take. */
enum { LEAST_SPACING = 20, MOST_SPACING = 120, BYTES_A_STEP = 24 << 10 };

/* A Program's tree and symbols, roughly. */
enum { PROGRAM_BYTES = 128 << 10, PROGRAM_BYTES_A_LETTER = 32 };

static void
measure(Keyframes *keyframes, Keyframe *keyframe)
{
  const Keyframe *earlier = keyframe > keyframes->list.items ? keyframe - 1 : NULL;
  keyframes->size -= keyframe->size;
  keyframe->size =
      sizeof *keyframe + snapshot_size(&keyframe->snapshot, earlier ? &earlier->snapshot : NULL);
  if (!earlier || earlier->program != keyframe->program) {
    keyframe->size += PROGRAM_BYTES;
    EACH_ITEM (Source *, source, &keyframe->program->sources)
      keyframe->size += (size_t)(*source)->size * PROGRAM_BYTES_A_LETTER;
  }
  keyframes->size += keyframe->size;
}

static void
release(Keyframes *keyframes, Keyframe *keyframe)
{
  keyframes->size -= keyframe->size;
  snapshot_free(&keyframe->snapshot);
  program_unref(keyframe->program);
  ARRAY_FREE(&keyframe->tunables);
}

static void
drop_oldest(Keyframes *keyframes)
{
  Keyframe *list = keyframes->list.items;
  release(keyframes, list);
  memmove(list, list + 1, --keyframes->list.count * sizeof *list);
  if (keyframes->list.count)
    measure(keyframes, list);
}

void
keyframes_cut(Keyframes *keyframes, uint64_t frames)
{
  for (; keyframes->list.count && ARRAY_LAST(&keyframes->list).snapshot.frames >= frames;
       keyframes->list.count--)
    release(keyframes, &ARRAY_LAST(&keyframes->list));
}

void
keyframes_free(Keyframes *keyframes)
{
  keyframes_cut(keyframes, 0);
  ARRAY_FREE(&keyframes->list);
}

const Keyframe *
keyframes_find(const Keyframes *keyframes, uint64_t frames)
{
  for (size_t i = keyframes->list.count; i-- > 0;)
    if (keyframes->list.items[i].snapshot.frames <= frames)
      return &keyframes->list.items[i];
  return NULL;
}

static bool
plays_alike(const Keyframe *keyframe, const Engine *engine)
{
  if (keyframe->program->code_hash != engine->program->code_hash)
    return false;
  for (size_t i = 0; i < keyframe->tunables.count; i++) {
    Constant now = shaders_tunable(engine, engine->program->tunables.items[i]);
    for (size_t part = 0; part < COUNT_OF(now.parts); part++)
      if (now.parts[part] != keyframe->tunables.items[i].parts[part])
        return false;
  }
  return true;
}

static bool
is_due(const Keyframes *keyframes, const Engine *engine)
{
  if (!keyframes->list.count)
    return true;
  const Keyframe *newest = &ARRAY_LAST(&keyframes->list);
  size_t bytes = newest->snapshot.vm.size + newest->snapshot.world.size;
  return keyframes->edits != engine->edits || !plays_alike(newest, engine) ||
         engine->steps - keyframes->steps >=
             (uint64_t)whole_within((double)bytes / BYTES_A_STEP, LEAST_SPACING, MOST_SPACING);
}

static bool
add(Keyframes *keyframes, Engine *engine, size_t budget)
{
  Keyframe made = {0};
  if (vm_memory(engine->vm) + sprites_of(engine)->count * sizeof(Sprite) > budget ||
      !snapshot_take(&made.snapshot, engine)) {
    snapshot_free(&made.snapshot);
    return false;
  }

  /* A slider's drag makes a Program for each step. One of them does for all. */
  Program *earlier = keyframes->list.count ? ARRAY_LAST(&keyframes->list).program : NULL;
  made.program = program_ref(
      earlier && earlier->code_hash == engine->program->code_hash ? earlier : engine->program);
  EACH_ITEM (const Parameter *, tunable, &engine->program->tunables)
    ARRAY_PUSH(&made.tunables, shaders_tunable(engine, *tunable));
  keyframes_cut(keyframes, made.snapshot.frames);
  ARRAY_PUSH(&keyframes->list, made);
  measure(keyframes, &ARRAY_LAST(&keyframes->list));
  return true;
}

void
keyframes_keep_up(Keyframes *keyframes, Engine *engine, size_t budget)
{
  /* After one that did not fit, the next try waits its turn too. */
  bool is_resting = !keyframes->list.count && keyframes->edits == engine->edits &&
                    engine->steps - keyframes->steps < MOST_SPACING;
  if (is_resting || !is_due(keyframes, engine))
    return;
  keyframes->steps = engine->steps;
  keyframes->edits = engine->edits;
  if (!add(keyframes, engine, budget))
    keyframes_cut(keyframes, 0);

  uint64_t now = engine_frames(engine);
  while (keyframes->size > budget ||
         (keyframes->list.count > 1 && now - keyframes->list.items[1].snapshot.frames >=
                                           (uint64_t)LIMIT_HISTORY_SECONDS * FRAMES_PER_SECOND))
    drop_oldest(keyframes);
}
