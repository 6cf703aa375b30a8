' Who says what, and when. The words themselves are in dialogue.json.

dialogue = LOADDATA("dialogue.json")

' A speaker's cell in people.png, and the pitch of their voice.
cast = {
    "Wren": {frame: 0, voice: 1.2},
    "Maren": {frame: 9, voice: 0.9, talk: @talk_to_maren},
    "Odo": {frame: 10, voice: 0.55, talk: @talk_to_odo},
    "Pip": {frame: 11, voice: 1.6, talk: @talk_to_pip},
    "Soot": {frame: 12, voice: 2, talk: @talk_to_soot},
    "Keeper": {frame: 14, voice: 0.7, talk: @talk_to_keeper}
}
CONST sign_frame = 15
CONST tempering_price = 30

' A digit in an area's map is someone of the cast, or else a sign.
SUB add_speaker(place, digit)
    name = area.speakers[digit]
    role = IIF(HAS(cast, name), cast[name], {frame: sign_frame, talk: @read_sign})
    speaker = add_thing(place, role.frame, {name: name, talk: role.talk})
    SET SPRITE speaker.sprite !! image("people")
    IF name = "Keeper" THEN
        SET SPRITE speaker.sprite !! behavior("float")
        lamps[speaker.sprite] = {reach: 60, chill: 1}
    ELSEIF name = "Soot" THEN
        SET SPRITE speaker.sprite !! behavior("purr")
        IF HAS(quest.done, "cat") <> (quest.area = "village") THEN clear_cell speaker.cell : remove_thing speaker
    END IF
END SUB

FUNCTION goal()
    IF quest.done["flame"] THEN RETURN "hearth"
    IF quest.done["charm"] THEN RETURN "crypt"
    RETURN "wood"
END FUNCTION

SUB read_sign(sign)
    say sign.name
END SUB

SUB talk_to_maren(maren)
    say "Maren, " + goal()
    hero.health = quest.hearts
END SUB

SUB talk_to_keeper(keeper)
    say "Keeper, " + quest.area
    hero.health = quest.hearts
END SUB

SUB talk_to_odo(odo)
    IF quest.power > 1 THEN say "Odo, afterward" : RETURN
    IF quest.cinders < tempering_price THEN say "Odo", tempering_price : RETURN
    quest.cinders -= tempering_price
    quest.power = 2
    PLAYSOUND "powerup"
    say "Odo, paid"
    save_quest
END SUB

SUB talk_to_pip(pip)
    IF NOT quest.done["cat"] THEN say "Pip" : RETURN
    IF quest.done["thanks"] THEN say "Pip, afterward" : RETURN
    quest.done["thanks"] = TRUE
    say "Pip, glad"
    PLAYSOUND "win"
    gain_heart
    save_quest
END SUB

SUB talk_to_soot(soot)
    IF quest.done["cat"] THEN say "Soot, at home" : RETURN
    say "Soot"
    quest.done["cat"] = TRUE
    dust place_of(soot), pale
    clear_cell soot.cell
    remove_thing soot
    save_quest
END SUB

SUB gain_heart()
    quest.hearts += 1
    hero.health = quest.hearts
    draw_status
    say "Heart"
END SUB

SUB gain_charm()
    quest.done["charm"] = TRUE
    say "Charm"
END SUB

SUB gain_flame()
    quest.done["flame"] = TRUE
    say "Flame"
    travel "village", "v"
END SUB

SUB add_hearth(place, letter)
    hearth = add_thing(place + (8, -8), 1, {talk: @tend_hearth})
    SET SPRITE hearth.sprite !! image("buildings") origin((32, 48)) hitbox((16, 32, 32, 32))
    IF quest.done["hearth"] THEN light_hearth hearth
END SUB

SUB light_hearth(hearth)
    kindle hearth, -3, 190
    SPRITE(hearth.flame).scale = 2
END SUB

SUB tend_hearth(hearth)
    IF NOT quest.done["flame"] THEN say "Hearth" : RETURN
    light_hearth hearth
    PLAYSOUND "win"
    LAYER glow_layer : CLS
    FOR i = 0 TO 200
        embers place_of(hearth) - (0, 16), 2
        SET LAYER world_layer !! shader_params({dark: RAMP(i / 200, [night_color(), #C07890, #FFF4E0])})
        shine_lights
        WAIT
    NEXT
    say "Ending"

    seconds = quest.frames \ 60
    STORE "best", MIN(seconds, STORED("best", seconds))
    STORE "quest", NOTHING
    is_playing = FALSE
    draw_status
    SHOW SPRITE heading !! text("DAWN")
    LAYER panel_layer
    panel (70, 176), (180, 36)
    caption 183, "The night lasted " + clock(seconds), gold
    caption 196, "You found " + (quest.hearts - 3) + " of 3 great hearts"
    WAIT 60
    PAUSE
    HIDE SPRITE heading
    CLS
END SUB

' Shows each line of an entry, a letter at a time. A line may start with “Name: ”, and “#” stands for the number.
SUB say(entry, number = 0)
    top = IIF(TOSCREEN(place_of(hero), world_layer).y > 160, 22, 178)
    LAYER glow_layer : CLS
    LAYER panel_layer
    FOR EACH line IN dialogue[entry]
        name = SPLIT(line, ": ")[0]
        speaker = cast[name]
        words = REPLACE(IIF(speaker, MID(line, LEN(name) + 3), line), "#", STR(number))
        shown = 0
        DO
            is_over = shown >= LEN(words) AND BUTTONPRESSED("action")
            shown = IIF(BUTTONPRESSED("action"), LEN(words), shown + 1)
            IF speaker AND shown < LEN(words) AND COOLDOWN(5) THEN PLAYSOUND "murmur" !! pitch(speaker.voice)
            CLS
            panel (8, top), (304, 54)
            IF speaker THEN
                PUTIMAGE (14, top + 10), "people" !! frame(speaker.frame) scale(2)
                TEXT (52, top + 6), name !! color(gold)
                TEXT (52, top + 18), LEFT(words, shown) !! wrap(246)
            ELSE
                TEXT (20, top + 12), LEFT(words, shown) !! wrap(278) color(pale)
            END IF
            IF shown >= LEN(words) THEN TEXT (299, top + 41 + FRAME \ 20 MOD 2), "▼" !! color(gold)
            shine_lights
        LOOP UNTIL is_over
    NEXT
    CLS
END SUB
