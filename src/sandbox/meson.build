sandbox_lib = static_library('sandbox', 'calls.c', 'files.c',
                             dependencies: [base_dep, dependency('libseccomp')])
sandbox_dep = declare_dependency(link_with: sandbox_lib, dependencies: base_dep)
