"""Draws shaders with Mesa alone: real uniforms, samplers, mipmaps and vertex stages."""
import os
from dataclasses import dataclass, field

os.environ.update(PYOPENGL_PLATFORM="egl", EGL_PLATFORM="surfaceless")
os.environ["glsl_zero_init"] = "true"  # as WebGL does

import numpy as np
from numpy.typing import NDArray
from OpenGL import EGL, GL

Pixels = NDArray[np.float32]  # rows of RGBA; the first is at v = 0
Value = float | list[float]

QUAD = """
vec2 this_corner() { return vec2(gl_VertexID % 2, gl_VertexID / 2); }
"""
PLAIN_VERTEX = "#version 130" + QUAD + """
varying vec2 place;
void main() { place = this_corner(); gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0); }
"""


# llvmpipe mixes 8-bit texels with 8-bit weights. Held as floats, the same texels are mixed exactly.
filters_exactly = False
# A mipmap's level comes from the first row of each two by two pixels, so it matters which row that is. Sheen's
# pictures lie top first in memory, as Mesa's windows do.
FRAMEBUFFER_FLIP_Y_MESA = 0x8BBB


class Refused(Exception):
    """Mesa will not compile the text."""


def start() -> None:
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    context = EGL.eglCreateContext(display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, None)
    EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
    GL.glFramebufferParameteri(GL.GL_FRAMEBUFFER, FRAMEBUFFER_FLIP_Y_MESA, True)


@dataclass
class Sampler:
    pixels: Pixels
    filter: str = "linear"
    repeats: bool = False
    holds_bytes: bool = True


@dataclass
class Program:
    fragment: str
    vertex: str = PLAIN_VERTEX
    name: int = field(init=False)

    def __post_init__(self) -> None:
        self.name = GL.glCreateProgram()
        for kind, text in (GL.GL_VERTEX_SHADER, self.vertex), (GL.GL_FRAGMENT_SHADER, self.fragment):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(shader, text.encode("ascii", "ignore"))
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                log = GL.glGetShaderInfoLog(shader).decode()
                raise Refused(next(line for line in log.splitlines() if "error" in line))
            GL.glAttachShader(self.name, shader)
        GL.glLinkProgram(self.name)
        if not GL.glGetProgramiv(self.name, GL.GL_LINK_STATUS):
            raise Refused(GL.glGetProgramInfoLog(self.name).decode().splitlines()[0])

    def set_uniforms(self, values: dict[str, Value]) -> None:
        whole = {GL.GL_INT: 1, GL.GL_BOOL: 1, GL.GL_INT_VEC2: 2}
        real = {GL.GL_FLOAT: 1, GL.GL_FLOAT_VEC2: 2, GL.GL_FLOAT_VEC3: 3, GL.GL_FLOAT_VEC4: 4}
        for index in range(GL.glGetProgramiv(self.name, GL.GL_ACTIVE_UNIFORMS)):
            spelling, count, kind = GL.glGetActiveUniform(self.name, index)
            name = bytes(spelling).decode().split("[")[0].rstrip("\0")
            width = whole.get(kind) or real.get(kind)
            if name in values and width:
                numbers = np.resize(values[name], count * width)
                setter = getattr(GL, f"glUniform{width}{'i' if kind in whole else 'f'}v")
                setter(GL.glGetUniformLocation(self.name, name), count,
                       numbers.astype(np.int32 if kind in whole else np.float32))

    def draw(self, size: tuple[int, int], values: dict[str, Value], samplers: dict[str, Sampler],
             holds_bytes: bool = False) -> Pixels:
        GL.glUseProgram(self.name)
        self.set_uniforms(values)
        textures = []
        for unit, (name, sampler) in enumerate(samplers.items(), 1):
            GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
            textures.append(upload(sampler, sampler.holds_bytes and not filters_exactly))
            GL.glUniform1i(GL.glGetUniformLocation(self.name, name), unit)
        GL.glActiveTexture(GL.GL_TEXTURE0)
        target = upload(Sampler(blank(size)), holds_bytes)
        GL.glBindTexture(GL.GL_TEXTURE_2D, 0)
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_TEXTURE_2D, target, 0)
        GL.glViewport(0, 0, *size)
        GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)
        pixels = GL.glReadPixels(0, 0, *size, GL.GL_RGBA, GL.GL_FLOAT)
        GL.glDeleteTextures([target, *textures])
        return np.asarray(pixels, np.float32).reshape(size[1], size[0], 4)


def blank(size: tuple[int, int]) -> Pixels:
    return np.zeros((size[1], size[0], 4), np.float32)


def upload(sampler: Sampler, as_bytes: bool) -> int:
    storage = GL.GL_RGBA8 if as_bytes else GL.GL_RGBA32F
    texture = int(GL.glGenTextures(1))
    height, width, _ = sampler.pixels.shape
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, storage, width, height, 0, GL.GL_RGBA, GL.GL_FLOAT,
                    np.ascontiguousarray(sampler.pixels))
    near = GL.GL_NEAREST if sampler.filter == "nearest" else GL.GL_LINEAR
    wrap = GL.GL_REPEAT if sampler.repeats else GL.GL_CLAMP_TO_EDGE
    for key, value in ((GL.GL_TEXTURE_MAG_FILTER, near), (GL.GL_TEXTURE_WRAP_S, wrap), (GL.GL_TEXTURE_WRAP_T, wrap),
                       (GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_LINEAR if sampler.filter == "mipmap" else near)):
        GL.glTexParameteri(GL.GL_TEXTURE_2D, key, value)
    if sampler.filter == "mipmap":
        GL.glGenerateMipmap(GL.GL_TEXTURE_2D)
    return texture
