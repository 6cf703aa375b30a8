cli_tests = {
  'commands': executable('test-commands', 'commands.c', dependencies: [render_dep, support_dep]),
  'pads': executable('test-pads', 'pads.c', link_with: engine_rig_lib,
                     dependencies: [devices_dep, support_dep]),
  'player': executable('test-player', 'player.c', '../window/screen.c',
                       dependencies: [support_dep, dependency('xtst'), dependency('x11')]),
}
foreach name, program : cli_tests
  test('cli-' + name, program, env: test_env, suite: 'cli', protocol: 'tap', timeout: 180,
       depends: [sheen, sheen_player])
endforeach
