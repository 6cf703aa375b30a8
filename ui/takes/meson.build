ui_features += 'takes'
ui_sources += files('album.c', 'divider.c', 'renaming.c', 'strip.c')
ui_sources += gnome.compile_resources('takes-resources', 'takes.gresource.xml', c_name: 'sheen_takes')
