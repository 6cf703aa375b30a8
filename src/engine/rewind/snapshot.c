#include "engine/rewind/snapshot.h"

#include "engine/core.h"
#include "engine/data/data.h"
#include "engine/remake.h"

/* A snapshot is kept for long, so it gives back the room that it grew by. */
static void
shrink(Buffer *buffer)
{
  if (!buffer->data)
    return;
  buffer->capacity = buffer->size + 1;
  buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

void
snapshot_take_world(Snapshot *snapshot, Engine *engine)
{
  Buffer *out = &snapshot->world;
  snapshot->frames = engine_frames(engine);
  snapshot->scene = scene_snapshot(engine->scene);
  buffer_add(out, &engine->clock, sizeof engine->clock);
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->save)
      game_parts[id]->save(engine_part(engine, id), out);
  shrink(out);
}

void
snapshot_restore_world(const Snapshot *snapshot, Engine *engine)
{
  Reader in = reader_of(snapshot->world.data, snapshot->world.size);
  scene_restore(engine->scene, snapshot->scene);
  restore_bytes(&engine->clock, sizeof engine->clock, &in);
  for (PartId id = 0; id < PART_COUNT; id++)
    if (game_parts[id]->restore)
      game_parts[id]->restore(engine, engine_part(engine, id), &in);
  engine->revision++;
}

bool
snapshot_take(Snapshot *snapshot, Engine *engine)
{
  if (!vm_save(engine->vm, &snapshot->vm))
    return false;
  shrink(&snapshot->vm);
  snapshot_take_world(snapshot, engine);
  return true;
}

/* The VM comes last, since fitting it to new code may call built-ins. */
bool
snapshot_force(const Snapshot *snapshot, Engine *engine, Problem *problem)
{
  Reader saved = reader_of(snapshot->vm.data, snapshot->vm.size);
  snapshot_restore_world(snapshot, engine);
  if (!vm_restore(engine->vm, &saved, problem))
    return false;
  engine_forget_error(engine);
  engine->state = ENGINE_BETWEEN_FRAMES;
  remake_edited(engine, NULL);
  return true;
}

bool
snapshot_restore(const Snapshot *snapshot, Engine *engine, Problem *problem)
{
  Snapshot before = {0};
  snapshot_take_world(&before, engine);
  bool fits = snapshot_force(snapshot, engine, problem);
  if (fits)
    data_follow_files(engine);
  else
    snapshot_restore_world(&before, engine);
  snapshot_free(&before);
  return fits;
}

size_t
snapshot_size(const Snapshot *snapshot, const Snapshot *earlier)
{
  if (!snapshot->scene)
    return 0;
  return snapshot->vm.capacity + snapshot->world.capacity +
         scene_snapshot_size(snapshot->scene, earlier ? earlier->scene : NULL);
}

void
snapshot_free(Snapshot *snapshot)
{
  buffer_free(&snapshot->vm);
  buffer_free(&snapshot->world);
  scene_snapshot_free(snapshot->scene);
  *snapshot = (Snapshot){0};
}
