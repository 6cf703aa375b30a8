import_sources = files('import.c')
import_deps = []
