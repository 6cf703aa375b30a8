' The raiders: when they come, how they fly, and what they shoot.

CONST drone = {image: "raiders", frame: 0, health: 1, worth: 100, color: #6FD66F}
CONST dart = {image: "raiders", frame: 2, health: 2, worth: 150, color: #FF6B6B}
CONST gunship = {image: "raiders", frame: 4, health: 6, worth: 400, color: #B05CE0}
CONST queen = {image: "queen", frame: 0, health: 90, worth: 5000, color: #FFB63F}
CONST waves = [
    {kind: drone, count: 10, gap: 28},
    {kind: dart, count: 9, gap: 36},
    {kind: gunship, count: 4, gap: 70},
    {kind: drone, count: 22, gap: 12},
    {kind: dart, count: 14, gap: 20},
    {kind: queen, count: 1, gap: 60}
]

GLOBAL raiders = [], bullets = [], wave, launched

SUB start_raids()
    wave = 0 : launched = 0
END SUB

SUB clear_raiders()
    DISABLE SPRITES "raider" : DISABLE SPRITES "bullet"
    raiders = [] : bullets = []
END SUB

FUNCTION raiders_are_beaten()
    RETURN wave = LEN(waves)
END FUNCTION

SUB fly_raiders()
    IF launched < waves[wave].count THEN
        IF COOLDOWN(waves[wave].gap) THEN launch waves[wave].kind
    ELSEIF LEN(raiders) = 0 THEN
        wave += 1 : launched = 0
    END IF

    FOR EACH raider IN raiders
        steer raider
        FOR EACH shot IN HITS(raider.sprite, "shot")
            DISABLE SPRITE shot
            hurt raider
        NEXT
        IF raider.health <= 0 OR SPRITE(raider.sprite).top > 240 THEN
            DISABLE SPRITE raider.sprite
            REMOVE raiders, FIND(raiders, raider)
        END IF
    NEXT
END SUB

SUB launch(kind)
    launched += 1
    sprite = NEWSPRITE()
    lane = 50 + launched * 83 MOD 220
    SHOW SPRITE sprite !! image(kind.image) frame(kind.frame) origin("center") position((lane, -16)) _
        layer(1) group("raider") shape("pixels")
    PUSH raiders, {kind: kind, sprite: sprite, health: kind.health, lane: lane, age: 0}
END SUB

SUB steer(raider)
    raider.age += raider_speed
    age = raider.age
    place = SPRITE(raider.sprite).position
    aim = NORMALIZE(SPRITE(ship).position - place)

    SELECT CASE raider.kind
        CASE drone
            place = (raider.lane + SIN(age / 24) * 40, age * 0.8 - 16)
        CASE dart
            place += (aim.x * 1.2, 1.7) * raider_speed
        CASE gunship
            place = (raider.lane + SIN(age / 50) * 30, age * 0.35 - 16)
            IF COOLDOWN(70, raider.sprite) THEN fire place, aim
        CASE queen
            place = (160 + SIN(age / 70) * 100, MIN(age * 0.6 - 16, 48))
            IF COOLDOWN(45) THEN fire place, aim
            IF COOLDOWN(50 + raider.health) THEN
                FOR turn = 0.2 TO PI STEP 0.34 : fire place, (COS(turn), SIN(turn)) : NEXT
            END IF
    END SELECT

    SET SPRITE raider.sprite !! position(place)
    IF raider.kind <> queen THEN SPRITE(raider.sprite).frame = raider.kind.frame + age / 12 MOD 2
END SUB

SUB hurt(raider)
    raider.health -= 1
    SET SPRITE raider.sprite !! behavior("struck")
    IF raider.health > 0 THEN PLAYSOUND "hit" !! volume(0.3)
    IF raider.health = 0 THEN
        score += raider.kind.worth
        explode SPRITE(raider.sprite).position, raider.kind.color, 20 + raider.kind.health * 4
        IF raider.kind = queen THEN SHAKE 10, 60 : FLASH
    END IF
END SUB

SUB fire(place, heading)
    sprite = NEWSPRITE()
    SHOW SPRITE sprite !! image("shots") frame(1) origin("center") position(place) layer(1) z(1) _
        group("bullet") shape("circle")
    PUSH bullets, {sprite: sprite, heading: heading}
END SUB

SUB fly_bullets()
    FOR EACH bullet IN bullets
        IF ENABLED(bullet.sprite) AND DISTANCE(SPRITE(bullet.sprite).position, (160, 120)) < 210 THEN
            SPRITE(bullet.sprite).position += bullet.heading * bullet_speed
        ELSE
            DISABLE SPRITE bullet.sprite
            REMOVE bullets, FIND(bullets, bullet)
        END IF
    NEXT
END SUB
