project_sources += files('decoder.c', 'process.c', 'report.c', 'requests.c')
project_deps += protocol_dep
