ui_features += 'pixels'
ui_sources += files('colors.c', 'frames.c', 'image-statement.c', 'palettes.c', 'pixel-editor.c')
ui_sources += gnome.compile_resources('pixels-resources', 'pixels.gresource.xml', c_name: 'sheen_pixels')
