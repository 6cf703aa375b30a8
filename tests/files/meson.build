executable('decode', 'decode.c', dependencies: [project_dep, import_dep])
