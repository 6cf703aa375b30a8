ui_features += 'timeline'
ui_sources += files('meter.c', 'swapper.c', 'timeline.c', 'track.c')
ui_sources += gnome.compile_resources('timeline-resources', 'timeline.gresource.xml',
                                      c_name: 'sheen_timeline')
