foreach name : ['drafts', 'folder-monitor', 'identity', 'outputs', 'places', 'replace']
  test(name, executable('test-' + name, name + '.c', link_with: workshop_lib, dependencies: export_deps),
       suite: 'project', depends: sheen, env: test_env, protocol: 'tap', timeout: 120)
endforeach
