' Each song is a few tunes that start together. The shorter ones repeat.
' Click the note beside a MAKESONG to see it as a piano roll.

MAKESOUND "flute", "E5:3 A4:2 B | C5:2 D C A4:2 | G:3 C5:2 E | D:5 R | E:3 A:2 G | F:2 E C:3 | B4:2 C5 D:2 B4 | A:5 R | C5:2 D E:2 G | A:3 F:2 A | G:2 E C:2 E | D:4 G4 B | C5:2 B4 A:2 E5 | F:2 E D:2 C | B4:3 G:2 B | A:6" _
    !! wave("sine") duration(16) attack(3) vibrato(0.12) volume(0.55)
MAKESOUND "harp", "A3 E4 A C5 A4 E | F3 C4 F A F C | C E G C5 G4 E | G3 D4 G B G D | A3 E4 A C5 A4 E | F3 C4 F A F C | E3 B E4 G E B3 | A E4 A C5 A4 E" _
    !! wave("triangle") duration(16) decay(1) volume(0.35)
MAKESOUND "cello", "A2:6 F:6 C3:6 G2:6 A:6 F:6 E:6 A:6" _
    !! wave("triangle") duration(16) attack(6) volume(0.5)
MAKESONG "home", ["flute", "harp", "cello"]

MAKESOUND "pipe", "D5:3 A4 D5 E F:2 | E:3 C G4:4 | Bb:3 D5 F:2 E D | E:6 R:2 | A:3 G F E D:2 | G:3 E C:4 | D:2 F:2 E D Bb4:2 | A:4 C#5:2 E:2 | R:32" _
    !! wave("pulse") duration(13) attack(2) vibrato(0.15) volume(0.25)
MAKESOUND "strum", "R D4+F+A R D+F+A:5 | R C+E+G R C+E+G:5 | R Bb3+D4+F R Bb3+D4+F:5 | R A3+C#4+E R A3+C#4+E:5" _
    !! wave("triangle") duration(13) decay(1) volume(0.5)
MAKESOUND "tread", "D3:3 D A2:2 D3:2 | C:3 C G2:2 C3:2 | Bb2:3 Bb F:2 Bb:2 | A:3 A E:2 A:2" _
    !! wave("triangle") duration(13) volume(0.6)
MAKESOUND "brush", "R:2 C7 R R:2 C C" !! wave("noise") duration(13) decay(1) volume(0.06)
MAKESONG "wood", ["pipe", "strum", "tread", "brush"]

MAKESOUND "bells", "B5:2 G:2 E:3 F# | G:2 E:2 C:4 | A5:2 E:2 C:3 D | D#:4 B4:4 | E5:2 G:2 B:3 C6 | B5:2 G:2 E:4 | F:2 A:2 C6:2 A5:2 | F#:4 D#:4" _
    !! wave("sine") duration(20) decay(1) volume(0.4)
MAKESOUND "organ", "E3+G+B:8 | C+E+G:8 | A2+C3+E:8 | B2+D#3+F#:8" _
    !! wave("triangle") duration(20) attack(40) volume(0.6)
MAKESOUND "pulse", "E2 E R:2" !! wave("sine") duration(20) slide(-6) decay(1) volume(0.6)
MAKESONG "crypt", ["bells", "organ", "pulse"]

MAKESOUND "horn", "E5:3 F# G:2 E:2 | C6:3 B5 G:4 | A:3 G F#:2 A:2 | B:6 R:2 | E6:3 D B5:2 G:2 | C6:2 B5 A G:2 E:2 | F#:2 A:2 D6:2 C:2 | B5:2 A:2 F#:2 D#:2" _
    !! wave("square") duration(9) vibrato(0.2) volume(0.18)
MAKESOUND "gallop", "E2 E E3 E2 E E3 E2 D3 | C C C4 C3 C C4 C3 B2 | D3 D D4 D3 D D4 D3 C | B2 B B3 B2 B B3 B2 D#3" _
    !! wave("saw") duration(9) volume(0.25)
MAKESOUND "drums", "C2 C7 C5 C7 C2 C C5 C7" !! wave("noise") duration(9) decay(1) volume(0.18)
MAKESONG "battle", ["horn", "gallop", "drums"]

MAKESOUND "swing", 2400 !! wave("noise") slide(-18) duration(9) attack(2) decay(1) volume(0.35)
MAKESOUND "catch fire", 300 !! wave("noise") slide(14) duration(18) attack(4) decay(1) volume(0.4)
MAKESOUND "snuff", 900 !! wave("noise") slide(-20) duration(24) decay(1) volume(0.3)
MAKESOUND "clink", 1900 !! wave("triangle") duration(6) decay(1) volume(0.6)
MAKESOUND "murmur", 420 !! wave("triangle") duration(3) volume(0.3)
MAKESOUND "roar", 110 !! wave("saw") slide(-12) vibrato(2) duration(60) volume(0.6)
MAKESOUND "secret", "A4 C5 E A G E A:3" !! wave("pulse") duration(6) volume(0.4)
