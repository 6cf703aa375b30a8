' Walking, swinging the lantern, throwing sparks and getting hurt.

hero = {sprite: NEWSPRITE(), facing: (0, 1), push: (0, 0), health: 3, swung: -99, thrown: -99, hurt: -99}
SET SPRITE hero.sprite !! image("people") origin((8, 10)) hitbox((4, 6, 8, 8))

SUB move_hero()
    wish = STICK()
    IF LENGTH(wish) THEN hero.facing = NORMALIZE(wish)
    SLIDE hero.sprite, wish * walk_speed * IIF(FRAME - hero.swung < 8, 0.4, 1) + hero.push, "walk"
    hero.push *= 0.8
    lamps[hero.sprite] = {reach: lantern_reach + MAX(14 - FRAME + hero.swung, 0) * 2, chill: 0}

    ' The sheet has three steps each for down, up and sideways.
    pose = IIF(ABS(hero.facing.x) > 0.6, 6, IIF(hero.facing.y < 0, 3, 0))
    IF LENGTH(wish) THEN pose += [1, 0, 2, 0][FRAME \ 7 MOD 4]
    SET SPRITE hero.sprite !! frame(pose) flip_x(hero.facing.x < -0.6) z(place_of(hero).y) _
        alpha(IIF(is_reeling() AND FRAME MOD 8 < 4, 0.3, 1))

    ahead = place_of(hero) + hero.facing * 11
    listeners = things_near(ahead, 8, "talk")
    IF BUTTONPRESSED("action") AND LEN(listeners) THEN
        listeners[0].talk(listeners[0])
    ELSEIF LEN(listeners) THEN
        TEXT place_of(listeners[0]) - (0, 21 + SIN(TIME * 6)), "▼" !! align("center") color(gold) text_outline(ink)
    ELSEIF BUTTONPRESSED("action") AND FRAME - hero.swung >= 14 THEN
        swing ahead
    END IF
    IF BUTTONPRESSED("spark") AND quest.done["charm"] AND FRAME - hero.thrown >= 36 THEN throw_spark
    IF FRAME - hero.swung < 10 THEN draw_swing (FRAME - hero.swung) / 10
END SUB

SUB swing(ahead)
    hero.swung = FRAME
    PLAYSOUND "swing" !! pitch(RND(0.9, 1.15))
    embers ahead, 5
    FOR EACH thing IN things_near(ahead, 13, "burn")
        thing.burn(thing, quest.power)
    NEXT
END SUB

' A crescent that sweeps round and thins out.
SUB draw_swing(age)
    outer = [] : inner = []
    FOR i = 0 TO 8
        way = ROTATE((1, 0), (i - 4) * 0.27)
        PUSH outer, way * 24
        INSERT inner, 0, way * (23.5 - SIN((i / 8) ^ 2 * PI) * 10 * (1 - age))
    NEXT
    POLYGON outer + inner !! position(place_of(hero)) angle(DEG(ATAN2(hero.facing.y, hero.facing.x)) + age * 50 - 25) _
        color(MIX(#FFFBEA, IIF(quest.power > 1, #40A0FF80, #FF702080), age))
END SUB

' A spark leans toward the best target, so that eight directions are enough.
SUB throw_spark()
    hero.thrown = FRAME
    aim = hero.facing : best = 0.91
    FOR EACH thing IN things_near(place_of(hero), 120, "draws_sparks")
        way = NORMALIZE(place_of(thing) - place_of(hero))
        IF DOT(way, hero.facing) > best AND NOT thing.flame THEN aim = way : best = DOT(way, hero.facing)
    NEXT
    spark = add_thing(place_of(hero), look.spark, {think: @fly_spark, velocity: aim * 3.2, fuel: 40})
    SET SPRITE spark.sprite !! layer(glow_layer)
    lamps[spark.sprite] = {reach: 56, chill: 0}
    PLAYSOUND "laser" !! volume(0.25) pitch(0.7)
END SUB

SUB fly_spark(spark)
    SPRITE(spark.sprite).position += spark.velocity
    spark.fuel -= 1
    embers place_of(spark), 1
    targets = things_near(place_of(spark), 3, "burn")
    FOR EACH target IN targets
        target.burn(target, 1)
    NEXT
    IF LEN(targets) OR spark.fuel = 0 OR SOLID("sight", place_of(spark)) THEN
        embers place_of(spark)
        remove_thing spark
    END IF
END SUB

FUNCTION is_reeling()
    RETURN FRAME - hero.hurt < IIF(options.gentle, 150, 70)
END FUNCTION

SUB hurt_hero(source)
    IF is_reeling() THEN RETURN
    hero.hurt = FRAME
    hero.health -= 1
    hero.push = NORMALIZE(place_of(hero) - source) * 4
    dust place_of(hero), #FF5040
    PLAYSOUND "hit" !! pitch(0.7)
    jolt 4
END SUB

' What has been lit stays lit, so little is lost.
SUB faint()
    draw_status
    HIDE SPRITE hero.sprite
    embers place_of(hero), 60
    STOPMUSIC !! fade(30)
    PLAYSOUND "lose"
    WAIT 70
    start_quest quest
    say "Fainted"
END SUB
