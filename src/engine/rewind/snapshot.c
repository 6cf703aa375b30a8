#include "engine/rewind/snapshot.h"

#include "engine/state.h"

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
  snapshot->frames = engine->world.frames_ended;
  snapshot->scene = scene_snapshot(engine->scene);
  buffer_add(out, &engine->world, sizeof engine->world);
  for (const Layer *layer = engine->layers; layer <= engine->layers + LAYER_COUNT; layer++) {
    buffer_add(out, layer, offsetof(Layer, extras));
    extras_save(layer->extras, out);
  }
  SAVE_ARRAY(&engine->assets.meanings, out);
  sprites_save(&engine->sprites, out);
  shrink(out);

  buffer_add_u32(&snapshot->parts, (uint32_t)engine->parts.count);
  EACH_ITEM (const Part, part, &engine->parts)
    if (part->kind->save)
      part->kind->save(part->state, &snapshot->parts);
  shrink(&snapshot->parts);
}

/* Parts are only ever added, so those past the snapshot's count did not exist then. */
static void
restore_parts(const Snapshot *snapshot, Engine *engine)
{
  Reader saved = reader_of(snapshot->parts.data, snapshot->parts.size);
  size_t count = reader_u32(&saved);
  for (size_t i = 0; i < engine->parts.count; i++) {
    Part part = engine->parts.items[i];
    Reader pristine = reader_of(part.pristine.data, part.pristine.size);
    if (part.kind->restore)
      part.kind->restore(engine, part.state, i < count ? &saved : &pristine);
  }
}

void
snapshot_restore_world(const Snapshot *snapshot, Engine *engine)
{
  Reader in = reader_of(snapshot->world.data, snapshot->world.size);
  scene_restore(engine->scene, snapshot->scene);
  restore_bytes(&engine->world, sizeof engine->world, &in);
  for (Layer *layer = engine->layers; layer <= engine->layers + LAYER_COUNT; layer++) {
    restore_bytes(layer, offsetof(Layer, extras), &in);
    extras_free(layer->extras);
    layer->extras = extras_restore(&in);
  }
  RESTORE_ARRAY(&engine->assets.meanings, &in);
  sprites_restore(&engine->sprites, &in);
  restore_parts(snapshot, engine);

  grid_forget(&engine->grid);
  engine->feed.has_lost_touch = true;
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
  return true;
}

bool
snapshot_restore(const Snapshot *snapshot, Engine *engine, Problem *problem)
{
  Snapshot before = {0};
  snapshot_take_world(&before, engine);
  bool fits = snapshot_force(snapshot, engine, problem);
  if (!fits)
    snapshot_restore_world(&before, engine);
  snapshot_free(&before);
  return fits;
}

size_t
snapshot_size(const Snapshot *snapshot, const Snapshot *earlier)
{
  if (!snapshot->scene)
    return 0;
  return snapshot->vm.capacity + snapshot->world.capacity + snapshot->parts.capacity +
         scene_snapshot_size(snapshot->scene, earlier ? earlier->scene : NULL);
}

void
snapshot_free(Snapshot *snapshot)
{
  buffer_free(&snapshot->vm);
  buffer_free(&snapshot->world);
  buffer_free(&snapshot->parts);
  scene_snapshot_free(snapshot->scene);
  *snapshot = (Snapshot){0};
}
