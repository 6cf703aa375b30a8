scripts = ['main.js', 'display.js', 'keyboard.js', 'pads.js', 'pointer.js', 'speakers.js', 'storage.js']
script_args = []
foreach script : scripts
  script_args += '--pre-js=' + meson.current_source_dir() / script
endforeach

foreach prefix, variant : variants
  player = executable(prefix + 'player', 'input.c', 'player.c', bundle_source, variant['sources'],
    c_args: variant_flags,
    link_args: [
      script_args, '-sALLOW_MEMORY_GROWTH=1', '-sENVIRONMENT=web', '-sEXPORTED_FUNCTIONS=_malloc,_free',
      '-sFILESYSTEM=0', '-sMAX_WEBGL_VERSION=2', '-sMIN_WEBGL_VERSION=2',
    ],
    link_depends: scripts,
    dependencies: engine_dep,
  )
  custom_target(
    input: ['page.html', player, notices[prefix], meson.get_external_property('pad_table')],
    output: prefix + 'web.html',
    command: [assemble, 'page', '@INPUT@'],
    capture: true,
    build_by_default: true,
  )
endforeach
