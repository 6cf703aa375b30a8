engine_sources += files('builtins.c', 'describe.c', 'draw.c', 'geometry.c', 'level.c', 'levels.c', 'make.c',
                        'model.c', 'natives.c', 'obstacles.c', 'path.c', 'solid.c', 'stored.c')
