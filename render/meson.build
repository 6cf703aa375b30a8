# stb is compiled in from its headers, so that exported games need no library for it.
stb_dep = dependency('stb', include_type: 'system').partial_dependency(compile_args: true)

render_sources = files(
  'atlas.c', 'canvas.c', 'compose.c', 'feedback.c', 'gl.c', 'glsl.c', 'gpu.c', 'material.c', 'media.c',
  'overlay.c', 'painter.c', 'pen.c', 'picture.c', 'programs.c', 'quads.c', 'relay.c', 'samplers.c', 'scene.c', 'shading.c', 'shapes.c', 'tap.c',
  'polygon.c', 'raster.c', 'strips.c', 'target.c',
  'text/bidi.c', 'text/bitmap-font.c', 'text/characters.c', 'text/draw.c', 'text/field.c', 'text/font.c',
  'text/glyph-shape.c', 'text/layout.c', 'text/outline.c', 'text/pixel-boxes.c', 'text/pixel-font.c',
  'text/shaping.c',
)
# Each standalone player is built with this and without it.
vector_font_source = files('text/vector-font.c')
render_needs = [base_dep]
if not standalone
  render_sources += vector_font_source
  render_needs += [dependency('epoxy'), dependency('harfbuzz', version: '>= 6', include_type: 'system')]
endif

# Decoding a large image without optimisation would stall the preview, even in a debug build.
stb_lib = static_library('stb', 'stb.c', dependencies: [stb_dep, base_dep], c_args: '-w',
                         override_options: standalone ? [] : ['optimization=2', 'b_sanitize=none'])
render_lib = static_library('render', render_sources, link_with: stb_lib,
                            dependencies: [render_needs, stb_dep])
render_dep = declare_dependency(link_with: render_lib, dependencies: render_needs)
