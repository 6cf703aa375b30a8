#!/usr/bin/python3
"""Draws the pictures in effects/. Needs Pillow (Debian: python3-pil)."""
import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

WIDTH, HEIGHT = 320, 240
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))

Color = tuple[int, ...]
Curve = Callable[[float], float]


def colors(text: str) -> list[Color]:
    return [ImageColor.getrgb("#" + word) for word in text.split()]


def mix(a: Color, b: Color, share: float) -> Color:
    return tuple(round(p + (q - p) * share) for p, q in zip(a, b))


def shade(ramp: list[Color], share: float, x: int, y: int) -> Color:
    """Bands of the ramp's colors, dithered where they meet."""
    place = share * (len(ramp) - 1) + (BAYER[y % 4][x % 4] / 16 - 0.47) * 0.55
    return ramp[min(max(round(place), 0), len(ramp) - 1)]


def ridge(seed: int, level: float, height: float, span: float) -> Curve:
    chance = random.Random(seed)
    waves = [(2.1**n / span, 0.48**n, chance.uniform(0, 7)) for n in range(5)]
    return lambda x: level + height * sum(size * math.sin(x * rate + start) for rate, size, start in waves)


class Painting:
    def __init__(self, seed: int) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self.chance = random.Random(seed)

    def wash(self, ramp: list[Color], share: Callable[[int, int], float]) -> None:
        self.image.putdata([shade(ramp, share(x, y), x, y) for y in range(HEIGHT) for x in range(WIDTH)])

    def land(self, top: Curve, ramp: list[Color], depth: float, rim: str | None = None) -> None:
        for x in range(WIDTH):
            start = round(top(x))
            for y in range(start, HEIGHT):
                self.pen.point((x, y), shade(ramp, (y - start) / depth, x, y))
            if rim:
                self.pen.point((x, start), rim)

    def disc(self, x: float, y: float, radius: float, color: Color | str) -> None:
        self.pen.ellipse((x - radius, y - radius, x + radius, y + radius), color)

    def box(self, x: int, y: int, width: int, height: int, color: Color | str) -> None:
        self.pen.rectangle((x, y, x + width - 1, y + height - 1), color)

    def cloud(self, x: int, y: int, width: int, body: str, lit: str) -> None:
        for color, drop in ((lit, 1), (body, 0)):
            for row, (start, end) in enumerate(((0.1, 0.8), (0, 1), (0.15, 0.7), (0.3, 0.55))):
                top = y + drop - row * 2
                self.pen.rounded_rectangle((x + start * width, top - 2, x + end * width, top), 1, color)

    def pine(self, x: int, foot: int, height: int, color: str) -> None:
        for row in range(height):
            reach = row * 0.2 + row % 4 * 0.6 if row < height - 2 else 0
            self.pen.line((x - round(reach), foot - height + row, x + round(reach), foot - height + row), color)

    def house(self, x: int, foot: int) -> None:
        width, height = self.chance.choice((13, 17, 17, 21)), self.chance.choice((12, 17, 22))
        wall = self.chance.choice(colors("4A2C5E 573064 3D2A5C 6A3560"))
        top = foot - height
        self.box(x, top, width, height + 8, wall)
        self.box(x, top, 1, height + 8, mix(wall, (255, 150, 110), 0.45))
        self.box(x + width - 5, top - 9, 2, 6, "#251A42")
        self.pen.polygon((x - 2, top, x + 3, top - 6, x + width - 4, top - 6, x + width + 1, top), "#251A42")
        self.pen.line((x - 2, top, x + 3, top - 6, x + width - 7, top - 6), "#B8506A")
        for row in range(top + 3, foot - 2, 5):
            for column in range(x + 3, x + width - 2, 4):
                self.box(column, row, 2, 3, self.chance.choice(colors("FFD978 FFE9A8 FFB35C 2B1E4A 2B1E4A")))

    def lighthouse(self, x: int, foot: int) -> None:
        top = foot - 54
        for y in range(top, foot + 4):
            reach = 4 + (y - top) // 16
            ramp = colors("FF7A68 D23F56 8A2A55" if (y - top) // 9 % 2 else "FFE2C0 D9A9B0 8A6C9C")
            for across in range(-reach, reach + 1):
                self.pen.point((x + across, y), shade(ramp, (across + reach) / (2 * reach), across, y))
        self.box(x - 3, top - 9, 7, 8, "#FFD978")
        self.box(x - 1, top - 8, 3, 6, "#FFFFF0")
        self.box(x - 6, top - 2, 13, 2, "#251A42")
        self.pen.polygon((x - 5, top - 10, x, top - 15, x + 5, top - 10), "#251A42")
        for y in (12, 30):
            self.box(x - 1, top + y, 2, 3, "#FFE9A8")

    def fish(self, x: int, y: int, size: int, heading: int, body: str, stripe: str) -> None:
        tail = x - heading * size * 1.6
        self.pen.polygon((x, y, tail, y - size * 0.55, tail + heading, y, tail, y + size * 0.55), stripe)
        self.pen.polygon((x + heading * size * 0.4, y, x - heading * size * 0.5, y - size * 0.9,
                          x - heading * size * 0.6, y + size * 0.75), stripe)
        self.pen.ellipse((x - size, y - size * 0.55, x + size, y + size * 0.55), body)
        if size > 4:
            for along in (-0.45, 0.15):
                self.box(round(x + heading * along * size) - 1, round(y - size * 0.45), 2, size, stripe)
            self.box(round(x + heading * size * 0.6), y - 2, 1, 2, "#10203C")

    def coral(self, x: float, y: float, angle: float, size: float, ramp: list[Color]) -> None:
        end = (x + math.sin(angle) * size, y - math.cos(angle) * size)
        self.pen.line((x, y, *end), ramp[0], min(len(ramp), 3))
        for turn in (-0.5, 0.5) if len(ramp) > 1 else ():
            self.coral(*end, angle + turn + self.chance.uniform(-0.2, 0.2), size * 0.75, ramp[1:])

    def kelp(self, x: int, foot: int, height: int, color: str) -> None:
        for rise in range(height):
            middle = x + round(3 * math.sin(rise / 8 + x))
            reach = round((1 - rise / height) * 1.5 + abs(math.sin(rise / 3.5)))
            self.pen.line((middle - reach, foot - rise, middle + reach, foot - rise), color)

    def cactus(self, x: int, foot: int, height: int) -> None:
        girth = max(height // 14, 1)
        for color, shift in (("#8FC45A", -1), ("#2F7351", 0)):
            limbs = [(0, 0, 1), (-3, 0.35, 0.7), (3, 0.5, 0.85)]
            for side, low, high in limbs:
                middle, elbow = x + shift + side * girth, foot - low * height
                self.pen.rounded_rectangle((middle - girth, foot - high * height, middle + girth, elbow), girth, color)
                self.pen.line((x, elbow - girth, middle, elbow - girth), color, girth * 2 * abs(side) // 3)


def harbor() -> Image.Image:
    art, shore, sun = Painting(4), 160, (104, 124)
    art.wash(colors("14123A 1D1848 2B1D58 402268 5C2874 80307A A63A7A CC4A74 EA646C FA8664 FFAA66 FFCC7A"),
             lambda x, y: (y / shore) ** 1.2 * 0.8 + 0.34 * math.exp(-math.dist((x, y), sun) / 62))
    for _ in range(70):
        art.pen.point((art.chance.randrange(WIDTH), round(art.chance.triangular(0, 75, 0))),
                      art.chance.choice(colors("6F62A8 9C8FD0 FFF3E0")))
    for x, y in ((38, 20), (171, 13), (288, 28)):
        art.pen.line((x - 2, y, x + 2, y), "#9C8FD0")
        art.pen.line((x, y - 2, x, y + 2), "#9C8FD0")
        art.pen.point((x, y), "#FFFFFF")
    art.disc(*sun, 25, "#FFE29A")
    art.disc(*sun, 22, "#FFF4CC")
    for cloud in ((8, 70, 74, "#5C2874", "#EA646C"), (128, 58, 62, "#4A246C", "#CC4A74"),
                  (112, 108, 66, "#B8427A", "#FFCC7A"), (28, 119, 62, "#CC4A74", "#FFE29A"),
                  (240, 66, 84, "#402268", "#A63A7A")):
        art.cloud(*cloud)
    far, near = ridge(8, 146, 6, 21), ridge(3, 156, 3, 15)
    art.land(lambda x: far(x) - (x - 104) ** 2 / 900, colors("93407C A8487A C4587A"), 26, "#E0707A")
    art.land(near, colors("63306E 74366F"), 10)

    def hill(x: float) -> float:
        return 162 - 46 / (1 + math.exp((246 - x) / 17)) + math.sin(x / 4) + math.sin(x / 9)

    art.lighthouse(284, round(hill(284)))
    for x in (258, 266, 302, 309, 317):
        art.pine(x, round(hill(x)) + 2, art.chance.randrange(16, 26), "#231A44")
    art.land(hill, colors("35235A 2B1E4E 231A44"), 30, "#8A3C70")
    for x, foot in ((240, 140), (262, 138), (297, 142), (218, 151), (279, 153), (180, 157), (199, 157),
                    (233, 158), (255, 158), (303, 158)):
        art.house(x, foot)
    art.box(160, 157, 160, 3, "#1B1538")
    for x in (163, 175):
        art.box(x, 148, 1, 9, "#1B1538")
        art.box(x - 1, 146, 3, 2, "#FFE9A8")
    art.land(lambda x: 148 + (x / 13) ** 2, colors("231A44 1B1538"), 8)
    for x, height in ((3, 44), (14, 33), (24, 38), (34, 20)):
        art.pine(x, 158, height, "#1B1538")
    art.pen.polygon((119, 155, 143, 155, 139, 159, 122, 159), "#251A42")
    art.pen.polygon((131, 129, 131, 153, 142, 153), "#4A2C5E")
    art.pen.polygon((129, 134, 129, 153, 120, 153), "#6A3560")

    for y in range(shore, HEIGHT):
        depth = y - shore
        sway = round(math.sin(y * 1.7) * (0.6 + depth / 22) + art.chance.uniform(-1, 1))
        for x in range(WIDTH):
            seen = art.image.getpixel((min(max(x + sway, 0), WIDTH - 1), shore - 1 - round(depth * 1.25)))
            tinted = (seen[0], seen[1] * 4 // 5, seen[2] * 3 // 4 + 12)
            art.pen.point((x, y), mix(tinted, (18, 24, 72), 0.1 + depth // 8 * 0.04))
    return art.image


def reef() -> Image.Image:
    art = Painting(11)

    def dimness(x: int, y: int) -> float:
        ray = math.sin(math.atan2(x - 90, y + 120) * 26) + math.sin(math.atan2(x - 90, y + 120) * 11)
        return math.dist((x * 0.6, y), (66, -20)) / 270 - 0.05 * ray * (1 - y / HEIGHT)

    art.wash(colors("C8F7E8 8EE8DC 5CD2D4 38B6CA 269AC0 1E80B2 1A68A2 18528E 163F78 142F62"), dimness)
    art.land(ridge(5, 160, 18, 30), colors("1A5C96 18528E 174884"), 50)
    for x in range(8, WIDTH, 23):
        art.kelp(x + art.chance.randrange(12), 205, art.chance.randrange(30, 85), "#15487C")
    art.land(ridge(9, 194, 9, 19), colors("16406F 143462"), 24, "#2678A8")
    for _ in range(26):
        art.fish(round(art.chance.gauss(228, 30)), round(art.chance.gauss(72, 14)), 3, -1, "#17508C", "#17508C")
    for x, height, color in ((12, 130, "#14806E"), (27, 96, "#2BAA78"), (42, 60, "#5CCB7E"),
                             (292, 112, "#14806E"), (308, 142, "#2BAA78"), (182, 44, "#2BAA78")):
        art.kelp(x, 228, height, color)
    art.land(ridge(2, 216, 4, 34), colors("E8D49C CDBA90 A39C88 74808A"), 30, "#FFF0C0")
    for x, y, radius in ((70, 226, 17), (93, 231, 11), (250, 226, 19), (226, 232, 11), (274, 233, 10)):
        for color, inset in (("#22305C", 0), ("#38487C", 2), ("#50649A", 6)):
            art.pen.chord((x - radius + inset / 2, y - radius + inset / 3, x + radius - inset * 2,
                           y + radius - inset * 3), 170, 370, color)
    for x, y, size, ramp in ((68, 212, 15, "B83A6A D84A78 F06888 FF94A4 FFD0CC"),
                             (250, 210, 17, "C8502E E86A34 FF9040 FFB858 FFE898"),
                             (140, 222, 10, "6A3CA8 8A54C8 B07CE8 E0B8FF"), (205, 224, 8, "D84A78 F06888 FF94A4 FFD0CC")):
        art.coral(x, y, 0, size, colors(ramp))
    for fish in ((128, 118, 13, 1, "#FF8A30", "#FFF6E8"), (96, 140, 8, 1, "#FF8A30", "#FFF6E8"),
                 (214, 140, 10, -1, "#FFDC48", "#2A3C8C"), (70, 72, 6, 1, "#FF6E96", "#FFE0E8")):
        art.fish(*fish)
    for x, y, radius in ((147, 108, 1), (151, 97, 2), (148, 82, 2), (154, 62, 3), (150, 38, 4)):
        art.pen.ellipse((x - radius, y - radius, x + radius, y + radius), outline="#D8FCF4")
    return art.image


def desert() -> Image.Image:
    art, horizon = Painting(7), 140
    art.wash(colors("2C78C0 3C8CCC 54A2D6 74B8DC 9ACCDC C0DCD4 E4E6C4 FCEAB4"),
             lambda x, y: y / horizon * 0.9 + 0.7 * math.exp(-math.dist((x, y), (236, 44)) / 30))
    art.disc(236, 44, 15, "#FFFDE8")
    art.cloud(24, 44, 70, "#FFFFFF", "#C4DCEC")
    art.cloud(126, 76, 46, "#FFFFFF", "#C4DCEC")
    art.land(ridge(1, 133, 4, 17), colors("D8A898 E8BC9C"), 10)
    for middle, reach, top in ((52, 26, 84), (98, 4, 100), (268, 17, 98)):
        for y in range(top, horizon):
            half = reach + (y - top) // 9 + round(max(y - 118, 0) * 1.2)
            ramp = colors("7C3C48 A84C40 CC6840 E8884C" if y % 9 > 1 else "6A3446 8E4242 B45A40 D07846")
            for x in range(middle - half, middle + half):
                art.pen.point((x, y), shade(ramp, (x - middle + half) / (2 * half) + 0.1 * math.sin(x), x, y))
    art.land(lambda x: horizon, colors("F8D494 F2C078 E8A860 DC9050 CC7A46"), 100)
    for _ in range(130):
        y = art.chance.randrange(horizon + 3, HEIGHT)
        art.box(art.chance.randrange(WIDTH), y, 1 + (y - horizon) // 22, 1, art.chance.choice(("#B86C44", "#FCE0A8")))
    for y in range(horizon, HEIGHT):
        near = y - horizon + 1
        for share, color in ((1.0, "#B8805C"), (0.9, "#F4E8D0"), (0.86, mix((150, 126, 132), (62, 54, 78), near / 100))):
            art.pen.line((170 - near * share, y, 170 + near * share, y), color)
        if math.log(near) * 3 % 1 < 0.55:
            art.pen.line((170 - near // 40, y, 170 + near // 40, y), "#FFD040")
    for cactus in ((34, 212, 72), (112, 160, 20), (290, 190, 44), (226, 152, 14)):
        art.cactus(*cactus)
    return art.image


def owl() -> Image.Image:
    left_half = """
        ............ ..oo........ ..oboo...... ..obbboooooo ...obbbbbbbb ..obbfffbbll ..obfwwwfbbl
        .obfwwwwwfbb .obfwwkwkfbb .obfwwkkkwfy .obfwwkkkwyy .obbfwwwwfby .odbbffffbbr oddbbbbbbbbb
        odddbbcccccc odlddcccsccc odddbccscscc odlddccccccs .oddbcsccccc .odddcccsccc ..oddbccccss
        ...ooyryoooo ....oyoyo... .....o.o....""".split()
    palette = dict(zip("obldfwkyrcs", colors("24183C 9A5CC8 C08CE8 643C9C E8C8F8 FFFFFF 24183C FFC840 E07C30 FFEED0 E0B490")))
    image = Image.new("RGBA", (24, 24))
    image.putdata([(*palette[c], 255) if c in palette else (0, 0, 0, 0) for row in left_half for c in row + row[::-1]])
    return image


PILLARS = ((104, 78), (216, 78), (104, 162), (216, 162), (160, 56), (160, 184))
PILLAR_RADIUS = 13


def pillar_distance(x: int, y: int) -> float:
    return min(math.hypot(x + 0.5 - left, y + 0.5 - top) for left, top in PILLARS)


def flagstone(x: int, y: int) -> tuple[float, float]:
    """How far the pixel is from its stone's edge, and a number from 0 to 1 that the stone has."""
    row, down = divmod(y, 16)
    column, across = divmod(x + row * 37 % 24, 24)
    corner = math.hypot(max(3.5 - min(across, 23 - across), 0), max(3.5 - min(down, 15 - down), 0))
    return 3.5 - corner, random.Random(row * 100 + column).random()


def crypt_height(x: int, y: int) -> float:
    away = pillar_distance(x, y)
    if away < PILLAR_RADIUS:
        return 5 + math.sqrt(PILLAR_RADIUS**2 - away**2) * 0.6 - (6 < away < 8)
    inside, stone = flagstone(x, y)
    wear = math.sin(x * 0.6 + stone * 40) * math.sin(y * 0.7 + stone * 70) * 0.16
    return math.sqrt(max(inside, 0)) * 1.4 + wear + random.Random(y * WIDTH + x).random() * 0.22


def crypt() -> dict[str, Image.Image]:
    """A floor of flagstones with pillars, seen from above; its normal map; and what casts shadows."""
    layers = {name: Image.new("RGBA", (WIDTH, HEIGHT)) for name in ("crypt", "crypt-normals", "crypt-walls")}
    stones = colors("7C7C8C 8C8890 98908C 848C94")
    for y in range(HEIGHT):
        for x in range(WIDTH):
            inside, stone = flagstone(x, y)
            color = stones[int(stone * len(stones))] if inside > 0 else (52, 62, 56)
            if pillar_distance(x, y) < PILLAR_RADIUS:
                color = (216, 204, 184)
                layers["crypt-walls"].putpixel((x, y), (0, 0, 0, 255))
            layers["crypt"].putpixel((x, y), color)
            # Green points up, as in OpenGL's normal maps.
            normal = (crypt_height(x - 1, y) - crypt_height(x + 1, y), crypt_height(x, y + 1) - crypt_height(x, y - 1), 2)
            size = math.hypot(*normal)
            layers["crypt-normals"].putpixel((x, y), tuple(128 + round(part / size * 15) * 8 for part in normal))
    return layers


if __name__ == "__main__":
    for name, layer in crypt().items():
        layer.save(Path(__file__).parent / "effects" / f"{name}.png", optimize=True)
    for draw in (harbor, reef, desert, owl):
        draw().save(Path(__file__).parent / "effects" / f"{draw.__name__}.png", optimize=True)
