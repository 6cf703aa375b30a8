' An area is a text file with a letter for each cell. areas.json says how they join.

areas = LOADDATA("areas.json")
GLOBAL area, rows, arrived

' What each letter makes. “#” is a wall, “~” water and “:” a path. “h” is the rest of a house,
' and “=” of the hearth. The hero starts at “@”, and comes in at the arrow that points the way they walk.
makers = {
    "T": @add_tree, "H": @add_house, "O": @add_hearth, "abcde": @add_brazier, "ABCD": @add_gate,
    "%": @add_bramble, "x": @add_spikes, "o": @add_pot, "$": @add_chest, "+!": @add_treasure,
    "smf": @add_foe, "G": @add_gloam, "123456789": @add_speaker
}
CONST stops_sight = "#ThH%ABCD"
CONST stops_feet = stops_sight + "~O=abcdeo$123456789"
CONST paths = ":@<>^vG"

SUB travel(name, entrance)
    IF FRAME > 0 THEN FADEOUT 12 : WAIT 12 : FADEIN 20
    quest.area = name : quest.entrance = entrance
    area = areas[name]
    rows = SPLIT(TRIM(LOADTEXT("areas/" + name + ".txt")), CHR(10))
    arrived = FRAME
    make_map "walk", stops_feet
    make_map "sight", stops_sight
    paint_ground
    populate entrance

    FOR EACH layer IN [world_layer, glow_layer]
        SET LAYER layer !! follow(hero.sprite) limits(((0, 0), IMAGESIZE("ground")))
    NEXT
    SET LAYER world_layer !! shader("night") shader_params({walls: "walls", dark: night_color()})
    PLAYMUSIC area.song !! fade(40)
    shine_lights
    draw_status
    save_quest
END SUB

FUNCTION night_color()
    RETURN RGB(area.night[0], area.night[1], area.night[2])
END FUNCTION

SUB cross_borders()
    place = place_of(hero) : size = IMAGESIZE("ground")
    IF place.x < 2 THEN travel area.west, "<"
    IF place.x > size.x - 2 THEN travel area.east, ">"
    IF place.y < 2 THEN travel area.north, "^"
    IF place.y > size.y - 2 THEN travel area.south, "v"
END SUB

' These maps are never shown. They answer SLIDE, FINDPATH and RAYCAST.
SUB make_map(name, solid_letters)
    legend = {}
    letters = JOIN(KEYS(makers), "") + "#~h=" + paths
    FOR i = 1 TO LEN(letters)
        legend[MID(letters, i, 1)] = IIF(INSTR(solid_letters, MID(letters, i, 1)), 0, -1)
    NEXT
    MAKEMAP name, rows, "things", legend !! solid(solid_letters)
END SUB

' Beyond its edges, an area goes on as it is there.
FUNCTION letter_at(x, y)
    RETURN MID(rows[CLAMP(y, 0, LEN(rows) - 1)], CLAMP(x, 0, LEN(rows[0]) - 1) + 1, 1)
END FUNCTION

FUNCTION is_one_of(letters, x, y)
    RETURN INSTR(letters, letter_at(x, y)) > 0
END FUNCTION

SUB populate(entrance)
    DISABLE SPRITES "thing" : DISABLE SPRITES "decor"
    things = {} : lamps = {} : braziers = [] : gates = []
    SHOW SPRITE NEWSPRITE() !! image("ground") shader("ripples") z(-2) group("decor")
    FOR y = 0 TO LEN(rows) - 1
        FOR x = 0 TO LEN(rows[0]) - 1
            letter = letter_at(x, y)
            IF letter = entrance THEN SHOW SPRITE hero.sprite !! position((x, y) * 16 + 8) z(y * 16 + 8) alpha(1)
            FOR EACH letters IN makers
                IF INSTR(letters, letter) THEN makers[letters]((x, y) * 16 + 8, letter)
            NEXT
        NEXT
    NEXT
    hero.push = (0, 0)
    IF is_playing THEN lamps[hero.sprite] = {reach: lantern_reach, chill: 0}
END SUB

SUB add_tree(place, letter)
    chance = scatter(place.x, place.y)
    SHOW SPRITE NEWSPRITE() !! image("trees") frame(chance * 5.2) origin((16, 31)) _
        position(place + (FRACT(chance * 9) * 4 - 2, FRACT(chance * 31) * 3 - 2)) z(place.y) group("decor")
END SUB

SUB add_house(place, letter)
    SHOW SPRITE NEWSPRITE() !! image("buildings") origin((8, 55)) position(place) z(place.y) group("decor")
END SUB

' From 0 to 1, and always the same for one place.
FUNCTION scatter(x, y)
    RETURN NOISE((x, y))
END FUNCTION

' Paints three images: the ground, and with a pixel for each cell, the walls that cast shadows and the chart.
SUB paint_ground()
    size = (LEN(rows[0]), LEN(rows))
    MAKEIMAGE "ground", size * 16
    MAKEIMAGE "walls", size
    MAKEIMAGE "chart", size
    FOR y = 0 TO size.y
        FOR x = 0 TO size.x
            DRAWON "ground"
            PUTIMAGE (x, y) * 16, area.sheet !! frame(scatter(x, y) * 12)
            paint_corner x, y, paths, 16
            paint_corner x, y, "~", 32
            IF letter_at(x - 1, y - 1) = "#" THEN paint_wall x - 1, y - 1
            DRAWON "walls"
            IF is_one_of("#ThH", x, y) THEN PSET (x, y), RGBA(0, 0, 0, IIF(letter_at(x, y) = "#", 1, 0.5))
            DRAWON "chart"
            PSET (x, y), IIF(is_one_of("#ThH", x, y), #2E2444, IIF(letter_at(x, y) = "~", #38508F, #7E7C96))
        NEXT
    NEXT
    LAYER glow_layer : CLS
END SUB

' Paths and water have a tile for each way in which the four cells round a corner can be filled.
SUB paint_corner(x, y, letters, first_frame)
    filled = is_one_of(letters, x - 1, y - 1) + is_one_of(letters, x, y - 1) * 2 + _
        is_one_of(letters, x - 1, y) * 4 + is_one_of(letters, x, y) * 8
    IF filled THEN PUTIMAGE (x, y) * 16 - 8, area.sheet !! frame(first_frame + filled)
END SUB

' A wall shows its face where there is floor below it, and otherwise its top, with a rim on each open side.
SUB paint_wall(x, y)
    IF letter_at(x, y + 1) <> "#" THEN
        PUTIMAGE (x, y) * 16, area.sheet !! frame(12 + scatter(x, y) * 3.6)
    ELSE
        rims = (NOT is_wall_top(x - 1, y)) + (NOT is_wall_top(x + 1, y)) * 2 + (letter_at(x, y - 1) <> "#") * 4
        PUTIMAGE (x, y) * 16, area.sheet !! frame(48 + rims)
    END IF
END SUB

FUNCTION is_wall_top(x, y)
    RETURN letter_at(x, y) = "#" AND letter_at(x, y + 1) = "#"
END FUNCTION
