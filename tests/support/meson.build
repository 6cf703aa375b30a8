support_lib = static_library('test-support', 'command.c', 'memory-files.c', 'scratch.c',
                             dependencies: import_dep)
support_dep = declare_dependency(link_with: support_lib, dependencies: import_dep)
