ui_sources += files('choice-control.c', 'color-control.c', 'control.c', 'image-chooser.c',
                    'inspector.c', 'list-control.c', 'number-control.c', 'parameter.c', 'row.c',
                    'switch-control.c', 'vector-control.c')
ui_features += 'inspector'
