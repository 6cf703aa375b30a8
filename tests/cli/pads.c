/* Game pads, as SDL's virtual ones. */
#include <SDL.h>

#include "player/pads.h"
#include "tests/engine/rig.h"

static SDL_Joystick *
plug(void)
{
  int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                         SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick *pad = SDL_JoystickOpen(device);
  g_assert_nonnull(pad);
  return pad;
}

static void
unplug(SDL_Joystick *pad)
{
  for (int device = 0; device < SDL_NumJoysticks(); device++)
    if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
      SDL_JoystickDetachVirtual(device);
  SDL_JoystickClose(pad);
}

static void
assert_next_frame(Rig *rig, Pads *pads, const char *wanted)
{
  pads_poll(pads, rig->engine);
  rig_play(rig, 1);
  assert_printed(rig, wanted);
}

static void
test_plugging_in_and_out(void)
{
  g_autoptr(Rig) rig = rig_new(
      "DO : PRINT PADS; BUTTON(\"action\", 1); BUTTON(\"action\", 2); STICK(2) : LOOP", NULL);
  Pads *pads = pads_new();
  if (SDL_NumJoysticks() > 0) {
    g_test_skip("a real pad is plugged in");
    pads_free(pads);
    return;
  }
  assert_next_frame(rig, pads, "[]00(0, 0)");

  SDL_Joystick *first = plug(), *second = plug();
  assert_next_frame(rig, pads, "[1, 2]00(0, 0)");
  SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  assert_next_frame(rig, pads, "[1, 2]10(0, -1)");

  unplug(first);
  assert_next_frame(rig, pads, "[2]00(0, -1)");
  first = plug();
  assert_next_frame(rig, pads, "[1, 2]00(0, -1)");
  unplug(first);
  unplug(second);
  pads_free(pads);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/pads/plugging", test_plugging_in_and_out);
  int status = rig_run_tests();
  SDL_Quit();
  return status;
}
