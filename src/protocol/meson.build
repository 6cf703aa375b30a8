protocol_lib = static_library('protocol', 'channel.c', 'messages.c', 'shared.c', 'subject.c', 'values.c',
                              dependencies: [lang_dep, render_dep, glib_dep])
protocol_dep = declare_dependency(link_with: protocol_lib,
                                  dependencies: [lang_dep, render_dep, glib_dep])
