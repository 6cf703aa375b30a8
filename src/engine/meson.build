engine_sources = []

subdir('map')
subdir('saves')
subdir('sound')

engine_dep = declare_dependency(dependencies: [lang_dep, render_dep])
