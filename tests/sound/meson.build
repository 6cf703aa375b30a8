rig_lib = static_library('sound-rig', 'rig.c', dependencies: [host_dep, support_dep])

foreach name : ['files', 'mixing', 'saves', 'speakers', 'synth']
  test(name,
    executable('test-' + name, name + '.c', link_with: rig_lib, dependencies: [devices_dep, host_dep, support_dep]),
    suite: 'sound', env: test_env, protocol: 'tap', timeout: 120)
endforeach

test('scores', executable('test-scores', 'scores.c', dependencies: [ui_dep, support_dep]),
     suite: 'sound', env: test_env, protocol: 'tap', timeout: 120)
