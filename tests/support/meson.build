support_lib = static_library('test-support', 'command.c', 'memory-files.c', 'scratch.c',
                             dependencies: [base_dep, glib_dep])
support_dep = declare_dependency(link_with: support_lib, dependencies: [base_dep, glib_dep])
