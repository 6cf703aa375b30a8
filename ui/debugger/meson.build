ui_features += 'debugger'
ui_sources += files('breakpoints.c', 'calls.c', 'condition.c', 'debugger.c', 'gutter.c', 'listing.c',
                    'picker.c', 'prompt.c', 'profile.c', 'variable-row.c', 'variables.c')
ui_sources += gnome.compile_resources('debugger-resources', 'debugger.gresource.xml',
                                      c_name: 'sheen_debugger')
