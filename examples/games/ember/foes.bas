' Shades walk round what is in their way, moths fly over water, and toadstools spit.

foe_kinds = {
    "s": {frame: look.shade, health: 3, map: "walk", act: @stalk},
    "m": {frame: look.moth, health: 1, map: "sight", act: @flutter},
    "f": {frame: look.toadstool, health: 4, map: "walk", act: @spit},
    "G": {frame: 0, health: 30, map: "sight", act: @loom}
}

FUNCTION add_foe(place, letter)
    foe = add_thing(place, foe_kinds[letter].frame, COPY(foe_kinds[letter]))
    foe.think = @mind : foe.burn = @hurt_foe : foe.draws_sparks = TRUE
    foe.push = (0, 0) : foe.path = [] : foe.alert = 0 : foe.timer = 0
    SET SPRITE foe.sprite !! origin((8, 10)) hitbox((3, 5, 10, 10))
    IF letter = "s" THEN
        foe.eyes = NEWSPRITE()
        SHOW SPRITE foe.eyes !! image("things") frame(look.eyes) origin((8, 11)) position(place) _
            layer(glow_layer) group("decor")
    END IF
    RETURN foe
END FUNCTION

' A foe that has seen the hero keeps up the hunt for five seconds.
SUB mind(foe)
    place = place_of(foe)
    foe.sees = DISTANCE(place, place_of(hero)) < 100 AND RAYCAST("sight", place, place_of(hero)) = NOTHING
    foe.alert = IIF(foe.sees, 300, MAX(foe.alert - 1, 0))
    foe.timer += 1
    movement = foe.act(foe, place_of(hero) - place) * IIF(options.gentle, 0.7, 1)
    FOR EACH other IN things_near(place, 4, "act")
        movement += NORMALIZE(place - place_of(other)) * 0.4
    NEXT
    SLIDE foe.sprite, movement + foe.push, foe.map
    SPRITE(foe.sprite).position = CLAMP(place_of(foe), (8, 8), IMAGESIZE("ground") - 8)
    SPRITE(foe.sprite).z = place.y
    foe.push *= 0.82
    IF foe.eyes THEN SET SPRITE foe.eyes !! position(place_of(foe)) color(IIF(foe.alert, #FF6080, #FFFFFF))
    IF NOT foe.dazed AND COLLIDES(foe.sprite, hero.sprite) THEN hurt_hero place
END SUB

' Which way to go, along a shortest path that is found anew three times a second.
FUNCTION heading_for_hero(foe)
    IF COOLDOWN(20, foe.sprite) THEN
        foe.path = FINDPATH(foe.map, MAPCELL(foe.map, place_of(foe)), MAPCELL(foe.map, place_of(hero)), TRUE)
    END IF
    IF NOT foe.path THEN RETURN (0, 0)
    IF LEN(foe.path) AND DISTANCE(place_of(foe), foe.path[0] * 16 + 8) < 4 THEN REMOVE foe.path, 0
    RETURN NORMALIZE(IIF(LEN(foe.path), foe.path[0] * 16 + 8, place_of(hero)) - place_of(foe))
END FUNCTION

' Each of these is told the way to the hero, and gives the foe's movement.

FUNCTION stalk(foe, way)
    SPRITE(foe.sprite).frame = look.shade + foe.timer \ 14 MOD 2
    IF foe.lunge THEN
        IF foe.timer > 75 THEN foe.lunge = NOTHING
        IF foe.lunge AND foe.timer > 30 AND foe.timer < 46 THEN RETURN foe.lunge.way * 3
        RETURN (0, 0)
    ELSEIF foe.sees AND LENGTH(way) < 44 THEN
        foe.lunge = {way: NORMALIZE(way)} : foe.timer = 0
        SET SPRITE foe.sprite !! behavior("wind up")
    END IF
    IF foe.alert THEN RETURN heading_for_hero(foe) * foe_speed
    RETURN ROTATE((0.15, 0), foe.timer / 50 + foe.cell.x)
END FUNCTION

FUNCTION flutter(foe, way)
    SPRITE(foe.sprite).frame = look.moth + foe.timer \ 5 MOD 2
    wobble = ROTATE((0.8, 0), foe.timer / 9 + foe.cell.x)
    IF foe.alert THEN RETURN wobble + heading_for_hero(foe) * foe_speed
    RETURN wobble
END FUNCTION

FUNCTION spit(foe, way)
    foe.push = (0, 0)
    IF NOT foe.sees THEN foe.timer = MIN(foe.timer, 60)
    SPRITE(foe.sprite).frame = look.toadstool + (foe.timer > 80)
    IF foe.timer > 110 THEN foe.timer = 0 : add_spore place_of(foe), NORMALIZE(way) * 1.5
    RETURN (0, 0)
END FUNCTION

SUB add_spore(place, velocity)
    spore = add_thing(place, look.spore, {think: @fly_spore, burn: @burst, velocity: velocity, fuel: 170})
    SET SPRITE spore.sprite !! layer(glow_layer) hitbox((6, 6, 4, 4))
    IF COOLDOWN(5) THEN PLAYSOUND "blip" !! pitch(0.5) volume(0.4)
END SUB

SUB fly_spore(spore)
    SPRITE(spore.sprite).position += spore.velocity * IIF(options.gentle, 0.7, 1)
    spore.fuel -= 1
    has_hit = COLLIDES(spore.sprite, hero.sprite)
    IF has_hit THEN hurt_hero place_of(spore)
    IF has_hit OR spore.fuel = 0 OR SOLID("sight", place_of(spore)) THEN burst spore, 0
END SUB

SUB burst(spore, power)
    dust place_of(spore), #D79CFF, 5
    remove_thing spore
END SUB

SUB hurt_foe(foe, power)
    foe.health -= power
    foe.alert = 300
    foe.push = NORMALIZE(place_of(foe) - place_of(hero)) * 3.5
    SET SPRITE foe.sprite !! behavior("flash")
    PLAYSOUND "hit" !! volume(0.6) pitch(RND(1, 1.3))
    jolt 1
    IF foe.health > 0 THEN RETURN
    dust place_of(foe), #8B5CC4, 22
    drop_loot place_of(foe), 0.25
    remove_thing foe
END SUB

' The Gloam cannot be hurt until all four braziers burn. Then it is dazed, until it blows them out.

SUB add_gloam(place, letter)
    IF quest.done["gloam"] THEN add_treasure place, "*" : RETURN
    gloam = add_foe(place, letter)
    gloam.burn = @hurt_gloam : gloam.draws_sparks = FALSE : gloam.round = 0
    SET SPRITE gloam.sprite !! image("gloam") origin((24, 28)) hitbox((12, 16, 24, 24))
    lamps[gloam.sprite] = {reach: 64, chill: 1}
END SUB

FUNCTION loom(gloam, way)
    IF NOT gloam.has_spoken THEN
        IF NOT gloam.sees THEN RETURN (0, 0)
        gloam.has_spoken = TRUE : gloam.timer = 0
        PLAYSOUND "roar"
        say "Gloam"
        PLAYMUSIC "battle"
    END IF
    LAYER glow_layer
    RECT place_of(gloam) - (16, 34), (32, 4) !! color(ink)
    RECT place_of(gloam) - (15, 33), (gloam.health, 2) !! color(IIF(gloam.dazed, gold, #8B5CC4))
    SET SPRITE gloam.sprite !! frame(FRAME \ 9 MOD 3) angle(IIF(gloam.dazed, SIN(TIME * 9) * 8, 0))

    IF gloam.dazed THEN
        IF gloam.timer > 330 OR gloam.health <= 20 - gloam.round * 10 THEN rage gloam
        RETURN (0, 0)
    ELSEIF count_unlit("e") = 0 THEN
        gloam.dazed = TRUE : gloam.timer = 0
        PLAYSOUND "secret"
    ELSEIF gloam.timer MOD 160 = 125 THEN
        SET SPRITE gloam.sprite !! behavior("wind up")
    ELSEIF gloam.timer MOD 160 = 159 THEN
        count = 7 + gloam.round * 3
        FOR i = 1 TO count
            add_spore place_of(gloam), ROTATE(NORMALIZE(way), i / count * 2 * PI) * 1.2
        NEXT
    END IF
    RETURN NORMALIZE(way) * foe_speed * (0.45 + gloam.round * 0.15)
END FUNCTION

SUB rage(gloam)
    gloam.dazed = FALSE : gloam.timer = 0
    gloam.round = (30 - gloam.health) \ 10
    hero.push = NORMALIZE(place_of(hero) - place_of(gloam)) * 9
    PLAYSOUND "roar"
    jolt 6
    FOR EACH brazier IN braziers
        snuff brazier
    NEXT
    FOR EACH side IN [-1, 1]
        helper = add_foe(place_of(gloam) + (side * 5, 0), IIF(gloam.round = 2, "s", "m"))
        helper.alert = 600
    NEXT
    drop_loot place_of(hero), 1
END SUB

SUB hurt_gloam(gloam, power)
    IF NOT gloam.dazed THEN PLAYSOUND "clink" : RETURN
    place = place_of(gloam)
    hurt_foe gloam, power
    gloam.push *= 0.2
    IF gloam.health > 0 THEN RETURN
    quest.done["gloam"] = TRUE
    FOR EACH helper IN things_near(place, 999, "act")
        helper.think = @perish
    NEXT
    dust place, #D79CFF, 160
    FLASH 20
    jolt 8
    PLAYSOUND "explosion"
    STOPMUSIC !! fade(60)
    add_treasure gloam.cell * 16 + 8, "*"
    save_quest
END SUB

SUB perish(foe)
    hurt_foe foe, foe.health
END SUB
