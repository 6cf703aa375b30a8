' Each room is a plan of 10 by 7 cells. Add your own!
'
'   >    the lamp       / \  mirrors       R G B    colored glass
'   #    a wall         ( )  splitters     w r g b  gems

CONST rooms = [
    {hint: "Click a mirror, or use the arrows and Space", plan: [
        "..........",
        ".>..../...",
        "..........",
        "..####....",
        "..........",
        "..w...\...",
        ".........."
    ]},
    {hint: "A green splitter lets half of the light through", plan: [
        "...\....w.",
        "..........",
        ".....##...",
        ">..)..../.",
        ".....##...",
        "..........",
        ".w....../."
    ]},
    {hint: "Glass gives the light its color", plan: [
        "..\..R../.",
        "..........",
        "....#...r.",
        ">.).../...",
        "....#.B...",
        ".b....\...",
        ".........."
    ]},
    {hint: "Beams cross freely", plan: [
        ".g\#....w.",
        ".G....#...",
        ">......../",
        ".......#..",
        "#/..)....\",
        "..\.......",
        "....\.../."
    ]},
    {hint: "Not every mirror is needed", plan: [
        "..#\../...",
        ">........\",
        "..........",
        "#\.(...(.\",
        "/.....R.\.",
        ".B...#....",
        ".b#...r/.w"
    ]},
    {hint: "One lamp, three colors", plan: [
        "bB..\.....",
        "g.G...\#..",
        ".##....../",
        "...\..(...",
        ">...\..../",
        "./#R......",
        "...r/.)..\"
    ]}
]
