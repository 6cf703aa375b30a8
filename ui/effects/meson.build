ui_features += 'effects'
ui_sources += files('bring.c', 'catalog.c', 'effects.c', 'insert.c', 'samples.c')
ui_sources += gnome.compile_resources('effects-resources', 'effects.gresource.xml',
                                      c_name: 'sheen_effects')
