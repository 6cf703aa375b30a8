import_sources += files('cells.c', 'document.c', 'json.c', 'layers.c', 'objects.c', 'properties.c',
                        'solids.c', 'tile-sets.c', 'tiled.c')
import_deps += [dependency('libxml-2.0', include_type: 'system'), dependency('json-glib-1.0'),
                dependency('libzstd')]
