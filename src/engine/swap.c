/* Taking in an edited program. */
#include "engine/core.h"
#include "engine/remake.h"
#include "engine/shaders.h"
#include "engine/world/sprites.h"

SwapOutcome
engine_swap(Engine *engine, Program *program, Problem *why)
{
  Problem notice;
  VmSwap result = vm_swap(engine->vm, program, &notice);
  if (result == VM_SWAP_REFUSED) {
    problem_set(why, "%s", notice.message);
    return SWAP_REFUSED;
  }

  bool is_whole = shaders_check_canvases(engine, program, why);
  if (result == VM_SWAP_MISSED_SETUP)
    is_whole = problem_set(why, "%s", notice.message);
  if (vm_error(engine->vm))
    engine_take_vm_error(engine);
  else
    engine_forget_error(engine);
  sprites_follow_edit(sprites_of(engine), engine->program, program);
  engine_follow_program(engine);
  if (!remake_edited(engine, &notice))
    engine_warn(engine, "%s", notice.message);

  return is_whole ? SWAP_DONE : SWAP_PARTLY;
}
