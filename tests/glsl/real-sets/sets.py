"""Each public set as cases: the files for Sheen, and the same text inside its own host's lines."""
import json
import math
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np
from PIL import Image

from mesa import QUAD, Pixels, Program, Sampler, Value, blank

SIZE = (128, 64)  # powers of two, so that both sides have the very same coordinates
FIRST_FRAME, FRAMES = 90, 3
PROGRESS = 0.375


def make_picture(seed: int) -> Pixels:
    """Opaque slopes and patches, top first."""
    x, y = np.meshgrid(np.linspace(0, 1, SIZE[0]), np.linspace(0, 1, SIZE[1]))
    patches = np.random.default_rng(seed).random((4, 8, 3)).repeat(16, 0).repeat(16, 1)
    rgb = 0.6 * patches + 0.4 * np.dstack([x, y, np.sin(9 * x + 5 * y + seed) ** 2])
    return (np.round(np.dstack([rgb, np.ones_like(x)]) * 255)).astype(np.float32) * np.float32(1 / 255)


OWN, OTHER = make_picture(1), make_picture(2)


@dataclass
class Case:
    name: str
    files: dict[str, bytes]  # the first is the shader; OTHER is there too, as the image "other"
    draw: Callable[[], Pixels]  # top first
    parameters: dict[str, Any] = field(default_factory=dict)


def text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace")


def numbers_in(text: str) -> list[float]:
    text = re.sub(r"i?vec\d", "", text).replace("true", "1").replace("false", "0")
    return [float(number) for number in re.findall(r"-?(?:\d+\.?\d*|\.\d+)", text)]


def transitions(top: Path) -> Iterator[Case]:
    for path in sorted(top.glob("gl-transitions/transitions/*.glsl")):
        text = text_of(path)
        images = re.findall(r"uniform sampler2D (\w+)", text)

        def draw(text: str = text, images: list[str] = images) -> Pixels:
            values: dict[str, Value] = {"progress": PROGRESS, "ratio": SIZE[0] / SIZE[1]}
            for name, value in re.findall(r"uniform \w+ (\w+)[ ;]*/[/*] *= *([^;*\n]*)", text):
                values[name] = numbers_in(value)
            samplers = {name: Sampler(OTHER[::-1]) for name in ["from_", *images]}
            return Program(f"""#version 130
                varying vec2 place; uniform float progress, ratio; uniform sampler2D from_, to_;
                vec4 getFromColor(vec2 uv) {{ return texture2D(from_, uv); }}
                vec4 getToColor(vec2 uv) {{ return texture2D(to_, uv); }}\n{text}
                void main() {{ gl_FragColor = transition(place); }}"""
                           ).draw(SIZE, values, samplers | {"to_": Sampler(OWN[::-1])})[::-1]

        yield Case(path.stem, {path.name: path.read_bytes()}, draw,
                   {"progress": PROGRESS} | {name: "other" for name in ["before", *images]})


ISF_TYPES = {"float": "float", "long": "int", "bool": "bool", "event": "bool", "color": "vec4", "point2D": "vec2"}
ISF_HOST = """#version 410 compatibility
    uniform int PASSINDEX, FRAMEINDEX; uniform vec2 RENDERSIZE; uniform float TIME, TIMEDELTA; uniform vec4 DATE;
    varying vec2 isf_FragNormCoord;
    #define vv_FragNormCoord isf_FragNormCoord
    #define IMG_SIZE(image) vec2(textureSize(image, 0))
    #define IMG_NORM_PIXEL texture2D
    #define IMG_PIXEL(image, at) texture2D(image, (at) / IMG_SIZE(image))
    #define IMG_THIS_PIXEL(image) texture2D(image, isf_FragNormCoord)
    #define IMG_THIS_NORM_PIXEL IMG_THIS_PIXEL
"""
ISF_VERTEX = QUAD + """void isf_vertShaderInit() {
    isf_FragNormCoord = this_corner(); gl_Position = vec4(this_corner() * 2.0 - 1.0, 0.0, 1.0); }
"""


def isf_side(formula: object, values: dict[str, Value]) -> int:
    names = {"floor": math.floor, "min": min, "max": max, "WIDTH": SIZE[0], "HEIGHT": SIZE[1]} | values
    return max(1, int(eval(str(formula).replace("$", ""), {"__builtins__": {}}, names)))


def draw_isf(path: Path, header: dict[str, Any]) -> Pixels:
    passes = header.get("PASSES") or [{}]
    values: dict[str, Value] = {"TIMEDELTA": 1 / 60}
    samplers: dict[str, Sampler] = {}
    host = ISF_HOST
    for item in header["INPUTS"]:
        if item["TYPE"] == "image":
            samplers[item["NAME"]] = Sampler((OWN if item["NAME"] == "inputImage" else OTHER)[::-1])
        else:
            host += f"uniform {ISF_TYPES[item['TYPE']]} {item['NAME']};\n"
            values[item["NAME"]] = item.get("DEFAULT", item.get("VALUES", [0])[0])
    for name, item in (header.get("IMPORTED") or {}).items():
        image = Image.open(path.with_name(item["PATH"])).convert("RGBA")
        samplers[name] = Sampler(np.asarray(image, np.float32)[::-1] / 255)
    sizes = [(isf_side(one.get("WIDTH", SIZE[0]), values), isf_side(one.get("HEIGHT", SIZE[1]), values))
             for one in passes]
    buffers = {one["TARGET"]: size for one, size in zip(passes, sizes) if "TARGET" in one}
    samplers |= {name: Sampler(blank(size)) for name, size in buffers.items()}
    for name in samplers:
        host += f"uniform sampler2D {name};\n#define _{name}_imgRect vec4(0, 0, IMG_SIZE({name}))\n"
    vertex = path.with_suffix(".vs")
    program = Program(host + text_of(path), host + ISF_VERTEX +
                      (text_of(vertex) if vertex.exists() else "void main() { isf_vertShaderInit(); }"))

    for age in range(FRAMES):
        time = (FIRST_FRAME + age) / 60
        values |= {"TIME": time, "DATE": [2024, 1, 1, time], "FRAMEINDEX": age + (0 if buffers else FIRST_FRAME)}
        for one in passes:
            if "TARGET" in one and not one.get("PERSISTENT", one.get("persistent")):
                samplers[one["TARGET"]] = Sampler(blank(buffers[one["TARGET"]]))
        for index, (one, size) in enumerate(zip(passes, sizes)):
            result = program.draw(size, values | {"PASSINDEX": index, "RENDERSIZE": [*size]}, samplers,
                                  holds_bytes="TARGET" in one and not one.get("FLOAT"))
            if "TARGET" in one:
                samplers[one["TARGET"]] = Sampler(result, holds_bytes=not one.get("FLOAT"))
    if size == SIZE:
        return result[::-1]
    shown = Program("#version 130\nvarying vec2 place; uniform sampler2D last;"
                    "void main() { gl_FragColor = texture2D(last, place); }")
    return shown.draw(SIZE, {}, {"last": Sampler(result)})[::-1]


def isf(top: Path) -> Iterator[Case]:
    for path in sorted(top.glob("ISF-Files/ISF/*.fs")):
        text = text_of(path)
        header = json.loads(text[text.index("/*") + 2:text.index("*/")])
        beside = [path.with_name(item["PATH"]) for item in (header.get("IMPORTED") or {}).values()]
        files = {one.name: one.read_bytes() for one in [path, path.with_suffix(".vs"), *beside] if one.exists()}
        parameters: dict[str, Any] = {item["NAME"]: "other" for item in header["INPUTS"]
                                      if item["TYPE"] == "image" and item["NAME"] != "inputImage"}
        for item in header["INPUTS"]:
            if item["NAME"] == "progress":
                parameters["progress"] = item["DEFAULT"] = PROGRESS
        yield Case(path.stem, files, lambda path=path, header=header: draw_isf(path, header), parameters)


TOY_HOST = """#version 300 es
    precision highp float; precision highp int; precision highp sampler2D;
    uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame;
    uniform float iTime, iTimeDelta; uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
    #define HW_PERFORMANCE 0
"""
TOY_VERTEX = "#version 300 es" + QUAD + "void main() { gl_Position = vec4(this_corner() * 2.0 - 1.0, 0, 1); }"


def read_tabs(folder: Path) -> list[dict[str, Any]]:
    """The site's export, rebuilt from the tabs and the wiring that the folder's README lists."""
    tabs = []
    for name, section in re.findall(r"### (Common|Buffer .|Image)\n(.*?)(?=\n##+ (?!Inputs))",
                                    text_of(folder / "README.md"), re.S):
        inputs = []
        for channel, source, how in re.findall(r"\*\*iChannel(\d)\*\*: (.*?) _\((.*?)\)_", section):
            kind = re.sub(r"\W*(\w+).*", r"\1", source).lower()
            inputs.append({"channel": int(channel), "type": kind, "id": source, "filepath": "/media/a/other.png",
                           "sampler": dict(zip(("filter", "wrap"), how.split(", ")), vflip="true")})
        tabs.append({"name": name, "type": name.split()[0].lower(), "inputs": inputs, "outputs": [{"id": name}],
                     "code": text_of(folder / f"{name}.glsl")})
    return tabs


def draw_toy(tabs: list[dict[str, Any]]) -> Pixels:
    common = "".join(tab["code"] for tab in tabs if tab["type"] == "common")
    drawn = [tab for tab in tabs if tab["type"] != "common"]
    programs = [Program(f"""{TOY_HOST}{common}\n{tab['code']}
        out vec4 result_; void main() {{ vec4 c_; mainImage(c_, gl_FragCoord.xy); result_ = c_; }}""", TOY_VERTEX)
                for tab in drawn]
    pictures = {tab["name"]: blank(SIZE) for tab in drawn}
    for age in range(FRAMES) if len(drawn) > 1 else [FRAMES - 1]:
        time = (FIRST_FRAME + age) / 60
        values: dict[str, Value] = {
            "iResolution": [*SIZE, 1], "iChannelResolution": [*SIZE, 1], "iTime": time, "iTimeDelta": 1 / 60,
            "iDate": [2024, 0, 1, time], "iFrame": age + (0 if len(drawn) > 1 else FIRST_FRAME)}
        for tab, program in zip(drawn, programs):
            samplers = {"iChannel0": Sampler(OWN[::-1])} | {f"iChannel{i}": Sampler(blank(SIZE)) for i in (1, 2, 3)}
            for item in tab["inputs"]:
                pixels = OTHER[::-1] if item["type"] == "texture" else pictures.get(item["id"], blank(SIZE))
                samplers[f"iChannel{item['channel']}"] = Sampler(pixels, item["sampler"]["filter"],
                                                                 item["sampler"]["wrap"] == "repeat", item["type"] == "texture")
            pictures[tab["name"]] = program.draw(SIZE, values, samplers)
    return np.dstack([pictures["Image"][::-1, :, :3], np.ones(SIZE[::-1], np.float32)])


def shadertoy(top: Path) -> Iterator[Case]:
    for image in sorted(top.glob("shadertoy/*/Image.glsl")):
        tabs = read_tabs(image.parent)
        is_lone = len(tabs) == 1 and not tabs[0]["inputs"]
        files = {"toy.glsl": image.read_bytes()} if is_lone else {"toy.json": json.dumps({"renderpass": tabs}).encode()}
        yield Case(image.parent.name, files, lambda tabs=tabs: draw_toy(tabs))


def moonshine(top: Path) -> Iterator[Case]:
    for path in sorted(set(top.glob("moonshine/*.lua")) - {top / "moonshine/init.lua"}):
        printed = subprocess.run(["lua5.4", Path(__file__).with_name("moonshine.lua"), path.parent, path.stem],
                                 capture_output=True, text=True, check=True).stdout
        for number, shader in enumerate(printed.split("\n%%%%\n")[:-1]):
            text, sent = shader.split("\n%%\n")
            values = {name: [float(part) for part in rest] for name, *rest in map(str.split, sent.splitlines())}
            parameters: dict[str, Any] = {name: tuple(parts) or "other" for name, parts in values.items()}
            if "palette" in values:
                parameters["palette"] = [tuple(row) for row in np.reshape(values["palette"], (-1, 3))]

            def draw(text: str = text, values: dict[str, list[float]] = values) -> Pixels:
                samplers = {name: Sampler(OTHER) for name, parts in values.items() if not parts}
                return Program(f"""#version 130
                    #define number float\n#define extern uniform\n#define Image sampler2D\n#define Texel texture2D
                    varying vec2 place; uniform sampler2D own_; uniform vec4 love_ScreenSize;\n{text}
                    void main() {{ gl_FragColor = effect(vec4(1), own_, place, gl_FragCoord.xy); }}"""
                               ).draw(SIZE, {**values, "love_ScreenSize": [*SIZE, 1, 0]},
                                      samplers | {"own_": Sampler(OWN)})

            yield Case(f"{path.stem}-{number}", {"love.glsl": text.encode()}, draw, parameters)


UTILITIES = """
    vec3 hsv = rgbToHsv(own.rgb);
    vec2 turned = rotate(localUvToAtlasUv(vLocalUv * 2.0, vec4(0, 0, 1, 1)), vec2(0.5), 1.0);
    oColor = vec4(mix(hsvToRgb(hsv + vec3(turned.x, 0, 0)), hexToRgb(0x336699), remap(luminance(own.rgb), 0, 1, 0, 0.5)), 1);
    oColor.b += almostEquals(own.rgb, vec3(0.5), 0.2) ? 0.1 * random(floor(vLocalUv * 4.0)) : 0.0;
"""


def bonsai(top: Path) -> Iterator[Case]:
    folder = top / "bonsai-2d/bonsai/shaders"
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("include/*/*.glsl")}
    yield Case("shader", {"shader.glsl": (folder / "shader.glsl").read_bytes()} | files, lambda: OWN)
    user = f"""@fs fs\n@include shader_fs_core.glsl\n@include shader_utils.glsl\nout vec4 oColor;
        void main() {{ vec4 own = getTexColor(vBytes, vUv);{UTILITIES}}}\n@end\n"""
    straight = f"""#version 130\n{text_of(folder / "include/shader_utils/shader_utils.glsl")}
        varying vec2 place; uniform sampler2D own_; out vec4 oColor;
        void main() {{ vec2 vLocalUv = place; vec4 own = texture(own_, place);{UTILITIES}}}"""
    yield Case("shader_utils", {"user.glsl": user.encode()} | files,
               lambda: Program(straight).draw(SIZE, {}, {"own_": Sampler(OWN)}))


SETS = {one.__name__: one for one in (bonsai, moonshine, transitions, isf, shadertoy)}
