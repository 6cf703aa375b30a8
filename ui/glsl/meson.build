ui_features += 'glsl'
ui_sources += files('glsl.c')
