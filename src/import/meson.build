import_sources = files('import.c', 'json.c')
import_deps = [engine_dep, glib_dep]

subdir('fonts')
subdir('glsl')
subdir('images')
subdir('ldtk')
subdir('sounds')
subdir('tiled')

import_lib = static_library('import', import_sources, dependencies: import_deps)
import_dep = declare_dependency(link_with: import_lib, dependencies: import_deps)
