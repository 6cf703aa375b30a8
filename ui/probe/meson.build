ui_features += 'probe'
ui_sources += files('loupe.c', 'notes.c', 'pass-chooser.c', 'pointing.c', 'probe.c', 'variables.c',
                    'watch.c')
ui_sources += gnome.compile_resources('probe-resources', 'probe.gresource.xml', c_name: 'sheen_probe')
