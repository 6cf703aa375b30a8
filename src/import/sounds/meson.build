import_sources += files('decoders.c', 'loops.c', 'memory-file.c', 'ogg-streams.c', 'sounds.c')
import_deps += [dependency('sndfile', version: '>= 1.1'), dependency('libopenmpt'),
                dependency('libmpg123'), dependency('vorbisfile'), dependency('ogg')]
