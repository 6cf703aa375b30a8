ui_features += 'manual'
ui_deps += dependency('md4c')
ui_sources += files('book.c', 'layout.c', 'manual.c', 'page.c')
ui_sources += [
  manual_page_resources,
  gnome.compile_resources('manual-resources', 'manual.gresource.xml', c_name: 'sheen_manual'),
]
