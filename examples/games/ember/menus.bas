' The title, the pause menu and the options. Each item carries the routine that it calls.

options = STORED("options", {music: 6, sounds: 8, shake: TRUE, gentle: FALSE})
apply_options

heading = NEWSPRITE()
SET SPRITE heading !! position((160, 54)) origin("center") size(40) layer(panel_layer) _
    text_color(gold) text_outline(ink)

SUB title_screen()
    quest = fresh_quest()
    quest.done["hearth"] = TRUE
    is_playing = FALSE
    travel "village", "@"
    HIDE SPRITE hero.sprite
    SET LAYER world_layer !! camera((48, 76))
    SET LAYER glow_layer !! camera((48, 76))
    items = [{label: "New game", action: @new_game}, {label: "Options", action: @options_menu}]
    IF STORED("quest") THEN INSERT items, 0, {label: "Go on", action: @go_on}
    DO UNTIL is_playing
        LAYER panel_layer : CLS
        SHOW SPRITE heading !! text("EMBER")
        IF STORED("best") THEN caption 84, "Quickest dawn: " + clock(STORED("best")), gold
        caption 226, "Arrows walk   Space swings and talks   Esc pauses"
        chosen = choose(items, 166)
        HIDE SPRITE heading : LAYER panel_layer : CLS
        IF chosen THEN chosen.action()
    LOOP
END SUB

SUB new_game()
    start_quest fresh_quest()
    say "Opening"
END SUB

SUB go_on()
    start_quest STORED("quest")
END SUB

SUB pause_menu()
    SET LAYER world_layer !! paused(TRUE)
    SET LAYER glow_layer !! paused(TRUE)
    LAYER status_layer : CLS
    items = [{label: "Go on"}, {label: "Options", action: @options_menu}, {label: "Save and leave", action: @leave}]
    DO
        LAYER panel_layer : CLS RGBA(ink.rgb, 0.8)
        draw_chart
        chosen = choose(items, 180)
        IF NOT chosen OR NOT chosen.action THEN EXIT DO
        LAYER panel_layer : CLS RGBA(ink.rgb, 0.8)
        chosen.action()
    LOOP WHILE is_playing
    LAYER panel_layer : CLS
    SET LAYER world_layer !! paused(FALSE)
    SET LAYER glow_layer !! paused(FALSE)
END SUB

SUB leave()
    save_quest
    is_playing = FALSE
END SUB

' The area's chart has a pixel for each cell.
SUB draw_chart()
    zoom = FLOOR(MIN(240 / IMAGESIZE("chart").x, 112 / IMAGESIZE("chart").y))
    corner = FLOOR((160, 90) - IMAGESIZE("chart") * zoom / 2)
    caption 18, area.name, gold
    PUTIMAGE corner, "chart" !! scale(zoom)
    FOR EACH brazier IN braziers
        RECT corner + brazier.cell * zoom, (zoom, zoom) !! color(IIF(brazier.flame, gold, #70B0FF))
    NEXT
    CIRCLE corner + place_of(hero) / 16 * zoom, 3 !! color(#FF5040)
    caption 156, dialogue["Goals"][goal()]
END SUB

SUB options_menu()
    choose [
        {label: "Music", option: "music", steps: 11},
        {label: "Sounds", option: "sounds", steps: 11},
        {label: "Screen shake", option: "shake", steps: 2},
        {label: "Gentle foes", option: "gentle", steps: 2},
        {label: "Back"}
    ], 88
END SUB

SUB change_option(item, way)
    options[item.option] = (options[item.option] + way) MOD item.steps
    STORE "options", options
    apply_options
    PLAYSOUND "blip" !! volume(0.4)
END SUB

SUB apply_options()
    SET VOLUME !! music(options.music / 10) sounds(options.sounds / 10)
END SUB

' Gives the item that was chosen, or NOTHING. Options are changed in place.
FUNCTION choose(items, top)
    at = 0 : pointer = MOUSE : chosen = NOTHING
    DO
        way = BUTTONPRESSED("down") - BUTTONPRESSED("up")
        IF way THEN at = (at + way) MOD LEN(items) : PLAYSOUND "murmur"
        row = (MOUSE.y - top + 3) \ 14
        is_pointed_at = ABS(MOUSE.x - 160) < 70 AND row >= 0 AND row < LEN(items)
        is_clicked = is_pointed_at AND BUTTONPRESSED("click")
        IF is_clicked OR is_pointed_at AND MOUSE <> pointer THEN at = row
        pointer = MOUSE

        is_taken = BUTTONPRESSED("action") OR is_clicked
        change = BUTTONPRESSED("right") - BUTTONPRESSED("left") + is_taken
        IF items[at].option AND change THEN change_option items[at], change
        IF is_taken AND NOT items[at].option THEN chosen = items[at]
        draw_menu items, top, at
        shine_lights
    LOOP UNTIL chosen OR BUTTONPRESSED("pause")
    CLS
    RETURN chosen
END FUNCTION

SUB draw_menu(items, top, at)
    LAYER menu_layer : CLS
    panel (90, top - 7), (140, LEN(items) * 14 + 9)
    TEXT (98, top + at * 14), "▶" !! color(gold)
    FOR i = 0 TO LEN(items) - 1
        item = items[i]
        tint = IIF(i = at, gold, pale)
        TEXT (108, top + i * 14), item.label !! color(tint)
        IF NOT item.option THEN CONTINUE
        value = options[item.option]
        TEXT (220, top + i * 14), IIF(item.steps = 2, ["off", "on"][value], value) !! align("right") color(tint)
    NEXT
END SUB

SUB panel(corner, size)
    RECT corner, size !! color(RGBA(ink.rgb, 0.92))
    RECT corner + 1, size - 2 !! color(#8A6448) outline(1)
END SUB

SUB caption(y, words, color = pale)
    TEXT (160, y), words !! align("center") color(color) text_outline(ink)
END SUB

FUNCTION clock(seconds)
    RETURN seconds \ 60 + ":" + FORMAT(seconds MOD 60, "00")
END FUNCTION
