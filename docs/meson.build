# The pages that the IDE's manual has, in its order. It makes the reference from the table itself.
manual_pages = [
  'tutorial.md', 'language.md', 'games.md', 'recipes.md', 'shaders.md', 'glsl.md', 'sound.md',
  'maps.md', 'files.md', 'ide.md', 'editor.md', 'editors.md', 'graph.md', 'debugging.md',
  'rewind.md', 'export.md', 'command-line.md', 'limits.md', 'flatpak.md',
]

manual_pages_header = configuration_data()
manual_pages_header.set_quoted('MANUAL_PAGES', ' '.join(manual_pages))
configure_file(output: 'manual-pages.h', configuration: manual_pages_header)

manual_page_resources = gnome.compile_resources('page-resources',
  configure_file(input: 'pages.gresource.xml.in', output: 'pages.gresource.xml',
                 configuration: {'PAGES': '</file><file>'.join(manual_pages)}),
  c_name: 'sheen_pages',
)

run_target('reference', command: [
  executable('write-reference', 'write-reference.c', dependencies: [engine_dep, glib_dep],
             build_by_default: false),
  meson.current_source_dir() / 'reference.md',
])
