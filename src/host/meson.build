# What hosts on a desktop share, and the portable core may not touch: the disk and EGL.
host_lib = static_library('host', 'disk-saves.c', 'headless.c', 'outputs.c', 'posix.c',
                          dependencies: [engine_dep, cc.find_library('dl', required: false)])
host_dep = declare_dependency(link_with: host_lib, dependencies: engine_dep)
