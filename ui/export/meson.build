ui_sources += files('desktop.c', 'dialog.c', 'export.c', 'order.c', 'output-row.c',
                    'plan.c', 'recorder.c', 'saved-choices.c')
ui_sources += gnome.compile_resources('export-resources', 'export.gresource.xml', c_name: 'sheen_export')
ui_features += 'export'
