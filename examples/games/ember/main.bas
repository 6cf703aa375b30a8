' Ember
' A top-down adventure by lantern light.

USE NUMBER walk_speed DEFAULT 1.5 FROM 0.5 TO 3
USE NUMBER lantern_reach DEFAULT 104 FROM 30 TO 200
USE NUMBER foe_speed DEFAULT 0.8 FROM 0.2 TO 2

' The layers, from back to front. Only the world lies in the dark.
CONST world_layer = 0
CONST glow_layer = 1
CONST status_layer = 2
CONST panel_layer = 3
CONST menu_layer = 4

' The quest is all that is saved. What has been lit, opened or found is noted in quest.done.
GLOBAL quest, is_playing

INCLUDE "looks.bas"
INCLUDE "music.bas"
INCLUDE "menus.bas"
INCLUDE "hero.bas"
INCLUDE "things.bas"
INCLUDE "foes.bas"
INCLUDE "story.bas"
INCLUDE "areas.bas"

' Named buttons serve the keyboard, pads and touch screens alike.
SET SCREEN !! title("Ember")
MAKEBUTTON "action", "space", "at z", "enter", "pad a"
MAKEBUTTON "spark", "at x", "shift", "pad x", "pad b"
MAKEBUTTON "pause", "escape", "p", "pad start"
TOUCHBUTTONS ["left", "right", "up", "down", "action", "spark", "pause"]

DO
    title_screen
    DO
        IF BUTTONPRESSED("pause") THEN pause_menu ELSE play_frame
    LOOP WHILE is_playing
LOOP

SUB play_frame()
    quest.frames += 1
    LAYER glow_layer : CLS
    move_hero
    FOR EACH sprite IN things
        thing = things[sprite]
        IF thing AND thing.think THEN thing.think(thing)
    NEXT
    IF hero.health <= 0 THEN faint
    cross_borders
    shine_lights
    draw_status
END SUB

FUNCTION fresh_quest()
    RETURN {area: "village", entrance: "@", hearts: 3, power: 1, cinders: 0, frames: 0, done: {}}
END FUNCTION

SUB start_quest(saved)
    quest = saved
    hero.health = quest.hearts
    is_playing = TRUE
    travel quest.area, quest.entrance
END SUB

SUB save_quest()
    IF is_playing THEN STORE "quest", quest
END SUB

SUB draw_status()
    LAYER status_layer : CLS
    IF NOT is_playing THEN RETURN
    FOR i = 1 TO quest.hearts
        PUTIMAGE (i * 10 - 8, 1), "things" !! frame(IIF(i <= hero.health, look.heart, look.lost_heart))
    NEXT
    PUTIMAGE (284, 1), "things" !! frame(look.cinder)
    TEXT (298, 5), FORMAT(quest.cinders, "00") !! text_outline(ink)
    IF FRAME - arrived < 150 THEN
        TEXT (160, 28), area.name !! align("center") color(gold) text_outline(ink) _
            alpha(MIN((150 - FRAME + arrived) / 30, 1))
    END IF
END SUB
