/* A State as bytes. They never leave the process, so its structs are written as they are. */
#include "lang/vm/pack.h"
#include "lang/vm/state.h"

enum { LIMIT_SNAPSHOT_BYTES = 256 << 20 };

typedef struct {
  Progress progress;
  uint64_t calls, names, values; /* how many of each follow */
} Header;

bool
vm_save(Vm *vm, Buffer *out)
{
  if (vm->status == VM_FAILED)
    return false;
  State state;
  state_take(vm, &state);
  size_t start = out->size;
  Header header = {state.progress, state.calls.count, state.names.count, state.values.count};
  buffer_add(out, &header, sizeof header);
  buffer_add(out, state.calls.items, state.calls.count * sizeof *state.calls.items);
  buffer_add(out, state.names.items, state.names.count * sizeof *state.names.items);

  Packer packer = {out, start + LIMIT_SNAPSHOT_BYTES};
  packer_add(&packer, state.cooldowns);
  EACH_ITEM (Value, value, &state.values)
    packer_add(&packer, *value);
  state_free(&state);
  if (packer_finish(&packer))
    return true;
  buffer_truncate(out, start);
  return false;
}

static void *
read_copy(Reader *reader, uint64_t count, size_t item_size)
{
  const void *bytes = reader_bytes(reader, (size_t)count * item_size);
  return bytes ? memory_copy(bytes, (size_t)count * item_size) : NULL;
}

/* Running out of memory here is no fault of the program's, so it is left as it was. */
static bool
read_values(Vm *vm, Reader *saved, size_t count, State *state)
{
  VmStatus status = vm->status;
  Unpacker unpacker = {vm, saved, .is_snapshot = true};
  vm->status = VM_FAILED;
  state->cooldowns = unpacker_take(&unpacker);
  for (size_t i = 0; i < count && !saved->failed; i++)
    ARRAY_PUSH(&state->values, unpacker_take(&unpacker));
  bool is_read = unpacker_finish(&unpacker);
  vm->status = status;
  return is_read;
}

bool
vm_restore(Vm *vm, Reader *saved, Problem *problem)
{
  Header header = {0};
  const void *bytes = reader_bytes(saved, sizeof header);
  if (bytes)
    memcpy(&header, bytes, sizeof header);
  State state = {.progress = header.progress,
                 .calls = {read_copy(saved, header.calls, sizeof(SavedCall)), (size_t)header.calls},
                 .names = {read_copy(saved, header.names, sizeof(uint64_t)), (size_t)header.names}};

  if (!saved->failed)
    state_follow_renames(&state, vm);
  ResumePoint *points = saved->failed ? NULL : state_fit(&state, vm->program, vm->unit, problem);
  bool fits = points && read_values(vm, saved, (size_t)header.values, &state);
  if (fits)
    state_install(vm, &state, points, NULL);
  else if (saved->failed)
    problem_set(problem, _("that moment of the game cannot be brought back"));
  free(points);
  state_free(&state);
  return fits;
}
