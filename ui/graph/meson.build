ui_features += 'graph'
ui_sources += files('arrangements.c', 'attach.c', 'canvas.c', 'card.c', 'choosing.c', 'clipboard.c', 'commands.c',
                    'ground.c', 'keys.c', 'look.c', 'menus.c', 'model.c', 'painter.c', 'palette.c', 'pane.c',
                    'pointer.c', 'port.c', 'prompts.c', 'stops.c', 'tiles.c', 'wiring.c')
ui_sources += gnome.compile_resources('graph-resources', 'graph.gresource.xml', c_name: 'sheen_graph')
