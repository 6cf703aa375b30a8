' Vectors in maps, with the vector built-ins.
birds = []
FOR i = 1 TO 200
    PUSH(birds, {at: (i * 37 MOD 320, i * 91 MOD 240), speed: (i MOD 5 - 2, i MOD 3 - 1)})
NEXT
FOR tick = 1 TO 60
    FOR EACH bird IN birds
        push = (0, 0)
        FOR EACH other IN birds
            IF DISTANCE(bird.at, other.at) < 40 THEN push += NORMALIZE(bird.at - other.at) : near += 1
        NEXT
        bird.speed = bird.speed * 0.5 + push / 8
        bird.at += bird.speed
    NEXT
NEXT
PRINT near
