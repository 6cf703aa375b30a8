ui_features += 'graph'
ui_sources += files('attach.c', 'canvas.c', 'card.c', 'commands.c', 'look.c', 'model.c', 'painter.c',
                    'palette.c', 'pane.c', 'pointer.c', 'port.c', 'prompts.c', 'wires.c')
ui_sources += gnome.compile_resources('graph-resources', 'graph.gresource.xml', c_name: 'sheen_graph')
