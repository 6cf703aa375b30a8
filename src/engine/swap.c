/* Taking in an edited program. */
#include "engine/state.h"

static bool
same_text(const Shader *a, const Shader *b)
{
  ShaderGlsl first = shader_generate(a, &(ShaderOptions){0}),
             second = shader_generate(b, &(ShaderOptions){0});
  bool is_same = first.shape == second.shape;
  for (size_t i = 0; i < LIMIT_SHADER_NUMBERS; i++)
    is_same &= a->defaults.at[i] == b->defaults.at[i];
  shader_glsl_free(&first);
  shader_glsl_free(&second);
  return is_same;
}

static bool
keeps_canvases_true(const Engine *engine, const Program *program, Problem *why)
{
  EACH_ITEM (const ShaderSlot, slot, &engine->shaders.slots) {
    const Shader *edited =
        slot->has_marked_canvas ? program_find_shader(program, slot->name->text) : NULL;
    if (edited && !same_text(slot->shader, edited))
      return problem_set(why,
                         _("what the shader “%s” has already drawn on a canvas stays as it is"),
                         slot->name->text);
  }
  return true;
}

SwapOutcome
engine_swap(Engine *engine, Program *program, Problem *why)
{

  Problem notice;
  VmSwap result = vm_swap(engine->vm, program, &notice);
  if (result == VM_SWAP_REFUSED) {
    problem_set(why, "%s", notice.message);
    return SWAP_REFUSED;
  }

  bool is_whole = keeps_canvases_true(engine, program, why);
  if (result == VM_SWAP_MISSED_SETUP)
    is_whole = problem_set(why, "%s", notice.message);
  if (vm_error(engine->vm))
    engine_take_vm_error(engine);
  else
    engine_forget_error(engine);
  sprites_follow_edit(&engine->sprites, engine->program, program);
  engine_follow_program(engine);

  return is_whole ? SWAP_DONE : SWAP_PARTLY;
}
