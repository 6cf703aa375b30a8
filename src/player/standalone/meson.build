# Read only with -Dplayer=linux, windows or web, which build-players sets up.
assemble = find_program('assemble')
bundle_source = files('../../project/export/bundle.c')

# HarfBuzz is one C++ file that needs no C++ library, so the C compiler's driver builds it.
harfbuzz_folder = meson.get_external_property('harfbuzz')
harfbuzz_flags = ['-xc++', '-std=c++17', '-Os', '-w', '-fno-exceptions', '-fno-rtti',
                  '-fno-threadsafe-statics', '-fno-asynchronous-unwind-tables', '-ffunction-sections']
foreach unused : ['ATEXIT', 'BITMAP', 'BUFFER_MESSAGE', 'BUFFER_SERIALIZE', 'BUFFER_VERIFY', 'COLOR',
                  'ERRNO', 'FACE_COLLECT_UNICODES', 'GETENV', 'HINTING', 'LAYOUT_COLLECT_GLYPHS',
                  'LAYOUT_FEATURE_PARAMS', 'LAYOUT_UNUSED', 'MATH', 'META', 'MMAP', 'MT', 'NAME',
                  'OPEN', 'OT_FONT_GLYPH_NAMES', 'SETLOCALE', 'STYLE', 'SUBSET_LAYOUT', 'VERTICAL']
  harfbuzz_flags += '-DHB_NO_' + unused
endforeach
harfbuzz = custom_target(
  input: harfbuzz_folder / 'src/harfbuzz.cc',
  output: 'harfbuzz.o',
  command: [cc.cmd_array(), harfbuzz_flags, '-DNDEBUG', '-c', '@INPUT@', '-o', '@OUTPUT@'],
)

# By how their names start.
variants = {
  '': {'sources': files('no-vector-fonts.c'), 'notices': []},
  'fonts-': {'sources': [vector_font_source, harfbuzz], 'notices': harfbuzz_folder / 'COPYING'},
}
variant_flags = ['-I' + harfbuzz_folder / 'src']

notices = {}
foreach prefix, variant : variants
  notices += {prefix: custom_target(
    input: [meson.project_source_root() / 'LICENSE', meson.get_external_property('stb_notice'),
            meson.get_external_property('notices'), variant['notices']],
    output: prefix + 'notices.txt',
    command: [assemble, 'notices', '@INPUT@'],
    capture: true,
  )}
endforeach

if get_option('player') == 'web'
  subdir('web')
  subdir_done()
endif

# The stack is as large as on Linux. With no time stamp, one source gives one player.
system_flags = get_option('player') == 'windows' ? ['-Wl,--stack,8388608,--no-insert-timestamp'] : []

foreach prefix, variant : variants
  executable(prefix + get_option('player'), 'exported.c', get_option('player') + '.c', bundle_source,
    files('../events.c', '../options.c', '../pads.c', '../run.c', '../speakers.c', '../window.c'),
    variant['sources'], notices[prefix],
    c_args: [variant_flags, '-DSHEEN_NOTICES="@0@"'.format(notices[prefix].full_path())],
    link_args: ['-s', '-static-libgcc', '-Wl,--gc-sections', system_flags],
    win_subsystem: 'windows',
    dependencies: [host_dep, dependency('sdl2', static: true, include_type: 'system')],
  )
endforeach
