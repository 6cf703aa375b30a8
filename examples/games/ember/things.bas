' A thing is a map with a sprite, and with routines for whatever it does:
'   think(thing)          in every frame
'   burn(thing, power)    when the lantern, a spark or a fire reaches it
'   talk(thing)           when the hero speaks to it

' Things and lamps go by the numbers of their sprites.
GLOBAL things = {}, lamps = {}, braziers = [], gates = []

FUNCTION add_thing(place, frame, thing)
    thing.sprite = NEWSPRITE()
    thing.cell = FLOOR(place / 16)
    SHOW SPRITE thing.sprite !! image("things") frame(frame) origin("center") hitbox((2, 2, 12, 12)) _
        position(place) z(place.y) group("thing")
    things[thing.sprite] = thing
    RETURN thing
END FUNCTION

SUB remove_thing(thing)
    REMOVE things, thing.sprite
    REMOVE lamps, thing.sprite
    DISABLE SPRITE thing.sprite
    IF thing.eyes THEN DISABLE SPRITE thing.eyes
END SUB

FUNCTION place_of(thing)
    RETURN SPRITE(thing.sprite).position
END FUNCTION

FUNCTION things_near(place, radius, ability)
    found = []
    FOR EACH sprite IN SPRITESNEAR(place, radius, "thing")
        IF things[sprite][ability] THEN PUSH found, things[sprite]
    NEXT
    RETURN found
END FUNCTION

SUB clear_cell(cell)
    SETTILE "walk", cell, -1
    SETTILE "sight", cell, -1
END SUB

' Its key in quest.done.
FUNCTION deed(thing)
    RETURN quest.area + " " + thing.cell
END FUNCTION

SUB kindle(thing, rise, reach, is_blue = FALSE)
    thing.flame = NEWSPRITE()
    SHOW SPRITE thing.flame !! image("things") origin((8, 16)) position(place_of(thing) - (0, rise)) _
        layer(glow_layer) group("decor") behavior(IIF(is_blue, "burn blue", "burn"))
    lamps[thing.sprite] = {reach: reach, chill: is_blue}
END SUB

SUB snuff(thing)
    DISABLE SPRITE thing.flame
    thing.flame = NOTHING
    REMOVE lamps, thing.sprite
    dust place_of(thing) - (0, 6), #8E8CA6, 8
    PLAYSOUND "snuff"
END SUB

' Braziers and gates. When all the braziers “a” burn, the gates “A” open, and so on.
' Those called “d” are blue, and soon go out again.

SUB add_brazier(place, letter)
    brazier = add_thing(place, IIF(letter = "d", look.blue_brazier, look.brazier), _
        {letter: letter, burn: @light_brazier, draws_sparks: TRUE})
    PUSH braziers, brazier
    IF quest.done[deed(brazier)] THEN kindle brazier, -1, 92, letter = "d"
END SUB

SUB light_brazier(brazier, power)
    brazier.fuel = IIF(options.gentle, 600, 400)
    IF brazier.flame THEN RETURN
    kindle brazier, -1, 92, brazier.letter = "d"
    embers place_of(brazier), 24
    PLAYSOUND "catch fire"
    IF brazier.letter = "e" THEN RETURN
    IF brazier.letter = "d" THEN brazier.think = @burn_down ELSE quest.done[deed(brazier)] = TRUE
    IF count_unlit(brazier.letter) = 0 THEN open_gates brazier.letter
    save_quest
END SUB

SUB burn_down(brazier)
    brazier.fuel -= 1
    SPRITE(brazier.flame).scale = MIN(0.3 + brazier.fuel / 400, 1)
    IF brazier.fuel = 0 THEN snuff brazier : brazier.think = NOTHING
END SUB

FUNCTION count_unlit(letter)
    FOR EACH brazier IN braziers
        IF brazier.letter = letter AND NOT brazier.flame THEN count += 1
    NEXT
    RETURN count
END FUNCTION

SUB add_gate(place, letter)
    gate = add_thing(place, look.gate, {letter: LCASE(letter), talk: @rattle_gate})
    IF quest.done[deed(gate)] THEN clear_cell gate.cell : remove_thing gate ELSE PUSH gates, gate
END SUB

SUB rattle_gate(gate)
    say "Gate", count_unlit(gate.letter)
END SUB

SUB open_gates(letter)
    FOR EACH brazier IN braziers
        IF brazier.letter <> letter THEN CONTINUE
        brazier.think = NOTHING
        SPRITE(brazier.flame).scale = 1
        quest.done[deed(brazier)] = TRUE
    NEXT
    FOR EACH gate IN gates
        IF gate.letter <> letter THEN CONTINUE
        quest.done[deed(gate)] = TRUE
        clear_cell gate.cell
        REMOVE things, gate.sprite
        SET SPRITE gate.sprite !! group("decor") behavior("sink")
    NEXT
    PLAYSOUND "secret"
    jolt 3
END SUB

' Fire runs along brambles, and reaches whatever stands beside them.

SUB add_bramble(place, letter)
    add_thing place, look.bramble, {burn: @light_bramble}
END SUB

SUB light_bramble(bramble, power)
    bramble.burn = NOTHING : bramble.think = @blaze : bramble.fuel = 44
    kindle bramble, -6, 60
    PLAYSOUND "catch fire" !! volume(0.5) pitch(RND(0.8, 1.3))
END SUB

SUB blaze(bramble)
    bramble.fuel -= 1
    IF bramble.fuel = 32 THEN
        FOR EACH neighbor IN things_near(place_of(bramble), 12, "burn")
            neighbor.burn(neighbor, 1)
        NEXT
    ELSEIF bramble.fuel = 0 THEN
        embers place_of(bramble)
        clear_cell bramble.cell
        DISABLE SPRITE bramble.flame
        remove_thing bramble
    END IF
END SUB

SUB add_spikes(place, letter)
    spikes = add_thing(place, look.spikes, {think: @stab})
    SPRITE(spikes.sprite).z = -1
END SUB

' They rise in waves, and show their tips first.
SUB stab(spikes)
    phase = (FRAME + (spikes.cell.x + spikes.cell.y) * 14) MOD 150
    height = (phase >= 85) + (phase >= 115)
    SPRITE(spikes.sprite).frame = look.spikes + height
    IF height = 2 AND MAPCELL("walk", place_of(hero)) = spikes.cell THEN hurt_hero place_of(spikes)
END SUB

' Things to find.

SUB add_pot(place, letter)
    add_thing place, look.pot, {burn: @smash}
END SUB

SUB smash(pot, power)
    dust place_of(pot), #EE7A2C
    PLAYSOUND "hit" !! pitch(1.6) volume(0.5)
    drop_loot place_of(pot), 0.6
    clear_cell pot.cell
    remove_thing pot
END SUB

SUB add_chest(place, letter)
    chest = add_thing(place, look.open_chest, {})
    IF NOT quest.done[deed(chest)] THEN SPRITE(chest.sprite).frame = look.chest : chest.talk = @open_chest
END SUB

SUB open_chest(chest)
    quest.done[deed(chest)] = TRUE
    chest.talk = NOTHING
    SPRITE(chest.sprite).frame = look.open_chest
    PLAYSOUND "powerup"
    FOR i = 1 TO 8
        drop_loot place_of(chest), 0
    NEXT
END SUB

SUB drop_loot(place, heart_chance)
    is_heart = hero.health < quest.hearts AND RND() < heart_chance
    loot = add_thing(place, IIF(is_heart, look.heart, look.cinder), _
        {think: @drift, is_heart: is_heart, velocity: ROTATE((RND(1, 2.5), 0), RND(2 * PI)), age: 0})
    SET SPRITE loot.sprite !! layer(glow_layer)
END SUB

' Loot scatters, and then the lantern draws it in.
SUB drift(loot)
    way = place_of(hero) - place_of(loot)
    loot.age += 1
    loot.velocity *= 0.88
    IF loot.age > 20 AND LENGTH(way) < 48 THEN loot.velocity += NORMALIZE(way) * 0.4
    SPRITE(loot.sprite).position += loot.velocity
    IF loot.age < 20 OR LENGTH(way) > 7 THEN RETURN
    IF loot.is_heart THEN hero.health = MIN(hero.health + 1, quest.hearts) ELSE quest.cinders += 1
    PLAYSOUND "coin" !! volume(0.35) pitch(IIF(loot.is_heart, 0.7, RND(1, 1.2)))
    remove_thing loot
END SUB

SUB add_treasure(place, letter)
    kind = {
        "+": {frame: look.great_heart, reward: @gain_heart},
        "!": {frame: look.charm, reward: @gain_charm},
        "*": {frame: look.flame, reward: @gain_flame}
    }[letter]
    treasure = add_thing(place, kind.frame, {think: @wait_for_hero, reward: kind.reward})
    SET SPRITE treasure.sprite !! layer(glow_layer) behavior("float")
    IF letter = "*" THEN SET SPRITE treasure.sprite !! behavior("burn")
    lamps[treasure.sprite] = {reach: 50, chill: 0}
    IF quest.done[deed(treasure)] THEN remove_thing treasure
END SUB

SUB wait_for_hero(treasure)
    IF NOT COLLIDES(treasure.sprite, hero.sprite) THEN RETURN
    quest.done[deed(treasure)] = TRUE
    embers place_of(treasure), 40
    remove_thing treasure
    PLAYSOUND "win"
    treasure.reward()
    save_quest
END SUB
