engine_sources = files(
  'asset-builtins.c', 'assets.c', 'assignment.c', 'core.c', 'engine.c', 'extras.c',
  'frame-loop.c', 'graphics.c', 'library.c', 'live.c', 'make-image.c', 'materials.c', 'pacer.c',
  'picture.c', 'remake.c', 'shader-values.c', 'shaders.c', 'swap.c',
  'collide/grid.c', 'collide/motion.c', 'collide/queries.c', 'collide/slide.c', 'collide/solids.c',
  'data/data.c', 'data/stored.c',
  'input/builtins.c', 'input/controls.c', 'input/feed.c', 'input/part.c',
  'input/recording.c', 'input/state.c',
  'input/buttons.c', 'input/usage.c',
  'touch/choose.c', 'touch/layout.c', 'touch/look.c', 'touch/touch.c',
  'rewind/ghosts.c', 'rewind/history.c', 'rewind/keyframes.c', 'rewind/snapshot.c',
  'world/assign.c', 'world/behaviors.c', 'world/camera.c', 'world/drawing.c', 'world/screen-effects.c',
  'world/layer-builtins.c', 'world/layers.c', 'world/looks.c',
  'world/particles.c', 'world/properties.c', 'world/property-table.c',
  'world/shapes.c', 'world/sprite-builtins.c', 'world/sprites.c', 'world/tracks.c',
  'world/transition.c',
)

subdir('map')
subdir('saves')
subdir('sound')

engine_lib = static_library('engine', engine_sources, dependencies: [lang_dep, render_dep, stb_dep])
engine_dep = declare_dependency(link_with: engine_lib, dependencies: [lang_dep, render_dep])
