ui_sources += files('color-control.c', 'control.c', 'image-chooser.c', 'inspector.c',
                    'number-control.c', 'parameter.c', 'row.c', 'vector-control.c')
ui_features += 'inspector'
