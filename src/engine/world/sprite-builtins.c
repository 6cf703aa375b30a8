#include <math.h>

#include "base/number.h"
#include "engine/collide/motion.h"
#include "engine/world/assign.h"

static const double largest_number = 1e15;

static bool
set_properties(NativeCall *call, Sprite *sprite)
{
  Point before = {sprite->x, sprite->y};
  bool was_solid =
      sprite->visible && sprites_may_be_solid(sprites_of(engine_of(call)), sprite->group);
  bool is_fine = target_take(call, (Target){.sprite = sprite});
  sprite_note_set(call, sprite);
  if (was_solid)
    motion_follow(engine_of(call), sprite, before);
  return is_fine;
}

static bool
add_sprite(NativeCall *call, uint64_t number)
{
  Sprites *sprites = sprites_of(engine_of(call));
  if (sprites->count == LIMIT_SPRITES)
    return native_fail(
        call, _("there can be at most %d sprites at once. Disable those that are done with"),
        LIMIT_SPRITES);
  if (number >= FIRST_NEW_SPRITE + sprites->numbers_given)
    sprites->numbers_given = number - FIRST_NEW_SPRITE + 1;
  return set_properties(call, sprites_add(sprites, number));
}

static bool
enable_sprite(NativeCall *call)
{
  double number = call->arguments[0].number;
  Sprite *sprite = sprites_find(sprites_of(engine_of(call)), number);
  if (sprite)
    return set_properties(call, sprite);
  if (!(number >= 0 && number <= largest_number))
    return native_fail_argument(call, 0, _("a sprite’s number is from 0 to %s, and not %s"),
                                number_format(largest_number).text, number_format(number).text);
  return add_sprite(call, (uint64_t)number);
}

static bool
new_sprite(NativeCall *call)
{
  uint64_t number = FIRST_NEW_SPRITE + sprites_of(engine_of(call))->numbers_given;
  return add_sprite(call, number) && native_give_number(call, (double)number);
}

static bool
set_sprite(NativeCall *call)
{
  Sprite *sprite = sprite_argument(call, 0);
  return sprite && set_properties(call, sprite);
}

static bool
set_visible(NativeCall *call, bool visible)
{
  Sprite *sprite = sprite_argument(call, 0);
  if (sprite)
    sprite->visible = visible;
  return sprite && set_properties(call, sprite);
}

static bool
show_sprite(NativeCall *call)
{
  return set_visible(call, true);
}

static bool
hide_sprite(NativeCall *call)
{
  return set_visible(call, false);
}

static bool
disable_sprite(NativeCall *call)
{
  Sprite *sprite = sprites_find(sprites_of(engine_of(call)), call->arguments[0].number);
  if (sprite)
    sprites_remove(sprites_of(engine_of(call)), sprite);
  return true;
}

static bool
disable_sprites(NativeCall *call)
{
  Sprites *sprites = sprites_of(engine_of(call));
  Slots slots = {0};
  sprites_list_group(sprites, group_argument(call, 0), &slots);
  native_charge(call, slots.count * 5);
  /* In an order that a snapshot keeps, and so that new sprites get the slots from the back. */
  sprites_sort(sprites, &slots);
  while (slots.count > 0)
    sprites_remove(sprites, &sprites->slots.items[slots.items[--slots.count]]);
  ARRAY_FREE(&slots);
  return true;
}

static bool
is_enabled(NativeCall *call)
{
  return native_give_number(
      call, sprites_find(sprites_of(engine_of(call)), call->arguments[0].number) != NULL);
}

static bool
list_sprites(NativeCall *call)
{
  Sprites *sprites = sprites_of(engine_of(call));
  Group group = group_argument(call, 0);
  Slots members = {0};
  if (!group.is_all) {
    sprites_list_group(sprites, group, &members);
    sprites_sort(sprites, &members);
  }
  const Slots *slots = group.is_all ? sprites_in_order(sprites) : &members;
  native_charge(call, slots->count * 5);

  bool is_fine = native_give(call, value_list(call->vm));
  for (size_t i = 0; is_fine && i < slots->count; i++)
    is_fine = list_push(call->vm, call->result.list,
                        value_number((double)sprites->slots.items[slots->items[i]].number));
  ARRAY_FREE(&members);
  return is_fine;
}

static bool
read_sprite(NativeCall *call)
{
  Sprite *sprite = sprite_argument(call, 0);
  return sprite && native_give(call, target_get(engine_of(call), (Target){.sprite = sprite},
                                                (PropertyId)call->asked->id));
}

#define NUMBER "n", KINDS_NUMBER
#define GROUP "group", KINDS_STRING, ROLE_GROUP, .optional = true
#define HERO "LOADIMG \"hero.png\", \"hero\"\nENABLE SPRITE 0\n"
#define TWO "ENABLE SPRITE 1 !! group(\"coin\")\nENABLE SPRITE 2\n"

static const Builtin builtins[] = {
    {"SET SPRITE", GAME_COMMAND, .arguments = {{NUMBER}}, .properties = sprite_properties,
     .call = set_sprite, .help = N_("Changes a sprite. What is not named stays as it is."),
     .example = HERO
     "SET SPRITE 0 !! image(\"hero\") x(160) y(120) origin(\"center\") scale(4) angle(15)\n"
     "SHOW SPRITE 0\n"},
    {"ENABLE SPRITE", GAME_COMMAND, .arguments = {{NUMBER}}, .properties = sprite_properties,
     .call = enable_sprite,
     .help = N_("Makes a sprite with that number, on layer 0 and hidden. One that is there already "
                "stays as it is. It takes the properties of SET SPRITE."),
     .example = "ENABLE SPRITE 7 !! x(20)\nPRINT SPRITE(7).x ' expect: 20\n"},
    {"NEWSPRITE", .form = BUILTIN_FUNCTION, .flags = GAME_FLAGS, .result = KINDS_NUMBER,
     .call = new_sprite,
     .help = N_("Enables a sprite, and gives its number: 1,000,000 or more, and never used again."),
     .example = "n = NEWSPRITE()\nSHOW SPRITE n !! text(\"Hello\") x(20) y(20)\n"},
    {"SHOW SPRITE", GAME_COMMAND, .arguments = {{NUMBER}}, .properties = sprite_properties,
     .call = show_sprite, .help = N_("Shows a sprite. It takes the properties of SET SPRITE."),
     .example = HERO "SHOW SPRITE 0 !! image(\"hero\") position((40, 40))\n"},
    {"HIDE SPRITE", GAME_COMMAND, .arguments = {{NUMBER}}, .call = hide_sprite,
     .help = N_("Hides a sprite, which keeps its properties. Nothing hits a hidden sprite."),
     .example = HERO "SHOW SPRITE 0 !! image(\"hero\")\nWAIT 30\nHIDE SPRITE 0\n"},
    {"DISABLE SPRITE", GAME_COMMAND, .arguments = {{NUMBER}}, .call = disable_sprite,
     .help = N_("Forgets a sprite. Doing so twice does no harm."),
     .example = "n = NEWSPRITE()\nDISABLE SPRITE n\nPRINT ENABLED(n) ' expect: 0\n"},
    {"DISABLE SPRITES", GAME_COMMAND, .arguments = {{GROUP}}, .call = disable_sprites,
     .help = N_("Forgets all the sprites, or all those of one group."),
     .example = TWO "DISABLE SPRITES \"coin\"\nPRINT SPRITES() ' expect: [2]\n"},
    {"SPRITE", .form = BUILTIN_OBJECT, .flags = GAME_FLAGS, .arguments = {{NUMBER}},
     .result = KINDS_ANY, .properties = sprite_properties, .setter = &builtins[0],
     .call = read_sprite,
     .help = N_("Reads or sets one property of a sprite, which is named after a dot."),
     .example = "ENABLE SPRITE 0\nSPRITE(0).x += 5\nPRINT SPRITE(0).position ' expect: (5, 0)\n"},
    {"ENABLED", GAME_QUESTION, .arguments = {{NUMBER}}, .result = KINDS_NUMBER, .call = is_enabled,
     .help = N_("Whether there is a sprite with that number."),
     .example = "ENABLE SPRITE 3\nPRINT ENABLED(3); ENABLED(4) ' expect: 10\n"},
    {"SPRITES", GAME_QUESTION, .arguments = {{GROUP}}, .result = KINDS_LIST, .call = list_sprites,
     .help =
         N_("The numbers of all the sprites, or of one group, in the order that they are drawn."),
     .example = TWO "PRINT SPRITES(\"coin\") ' expect: [1]\n"},
};

const Topic sprites_topic = {N_("Sprites"), builtins, COUNT_OF(builtins)};
