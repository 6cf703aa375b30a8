# stb is compiled in from its headers, so that exported games need no library for it.
stb_dep = dependency('stb', include_type: 'system').partial_dependency(compile_args: true)

render_sources = files(
  'atlas.c', 'canvas.c', 'compose.c', 'feedback.c', 'gl.c', 'glsl.c', 'gpu.c', 'material.c', 'media.c',
  'overlay.c', 'painter.c', 'pen.c', 'picture.c', 'programs.c', 'quads.c', 'relay.c', 'scene.c', 'shading.c', 'shapes.c', 'tap.c',
  'polygon.c', 'raster.c', 'strips.c', 'target.c',
  'text/draw.c', 'text/field.c', 'text/kerning.c', 'text/layout.c', 'text/outline.c',
  'text/pixel-boxes.c', 'text/pixel-font.c', 'text/sfnt.c', 'text/vector-font.c',
)
render_needs = [base_dep]
if not standalone
  render_needs += dependency('epoxy')
endif

# Decoding a large image without optimisation would stall the preview, even in a debug build.
stb_lib = static_library('stb', 'stb.c', dependencies: [stb_dep, base_dep], c_args: '-w',
                         override_options: standalone ? [] : ['optimization=2', 'b_sanitize=none'])
render_lib = static_library('render', render_sources, link_with: stb_lib,
                            dependencies: [render_needs, stb_dep])
render_dep = declare_dependency(link_with: render_lib, dependencies: render_needs)
