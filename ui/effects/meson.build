ui_features += 'effects'
ui_sources += files('catalog.c', 'effects.c', 'insert.c', 'paste.c', 'samples.c')
ui_sources += gnome.compile_resources('effects-resources', 'effects.gresource.xml',
                                      c_name: 'sheen_effects')
