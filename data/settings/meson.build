install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
gnome.post_install(glib_compile_schemas: true)

# The IDE reads the copy that lies beside it, so it runs from a build tree or any prefix.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
