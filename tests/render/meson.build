easel_lib = static_library('test-easel', 'easel.c', dependencies: [host_dep, glib_dep])
easel_dep = declare_dependency(link_with: easel_lib, dependencies: [host_dep, glib_dep])

foreach name : ['pictures', 'fonts']
  test('render-' + name, executable('test-' + name, name + '.c', dependencies: [easel_dep, stb_dep, support_dep, dependency('fribidi')]),
       env: test_env, suite: 'render', timeout: 120)
endforeach

# A second reader and painter of fonts, to compare with.
stb_truetype_lib = static_library('test-stb-truetype', 'stb-truetype.c', dependencies: stb_dep, c_args: '-w')

# Whatever draws is tried on OpenGL and on OpenGL ES.
foreach name : ['drawing', 'shading', 'shapes', 'lifetime', 'text']
  program = executable('test-' + name, name + '.c', link_with: stb_truetype_lib, dependencies: [easel_dep, stb_dep])
  foreach api : ['gl', 'es']
    test('render-@0@-@1@'.format(name, api), program, args: api, env: test_env, suite: 'render',
         timeout: 120)
  endforeach
endforeach
