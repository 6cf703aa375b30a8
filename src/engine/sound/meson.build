engine_sources += files('bank.c', 'clip.c', 'formats.c', 'mixer.c', 'notes.c', 'ogg.c', 'playing.c',
                        'song.c', 'sound.c', 'stb-vorbis.c', 'synth.c', 'wav.c')
