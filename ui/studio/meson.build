ui_features += 'studio'
ui_sources += files('asset-editor.c', 'gutter.c', 'studio.c')
ui_sources += gnome.compile_resources('studio-resources', 'studio.gresource.xml', c_name: 'sheen_studio')
