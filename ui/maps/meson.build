ui_features += 'maps'
ui_sources += files('edited-map.c', 'map-editor.c', 'markup.c', 'markup-json.c',
                    'markup-json-read.c', 'markup-xml.c', 'move-to-file.c', 'new-map.c', 'objects.c',
                    'string-map.c', 'tiled-read.c', 'tiled-write.c')
ui_sources += gnome.compile_resources('maps-resources', 'maps.gresource.xml', c_name: 'sheen_maps')
ui_deps += dependency('libzstd')
