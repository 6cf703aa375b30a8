engine_sources += files(
  'bank.c', 'clip.c', 'drums.c', 'formats.c', 'making.c', 'mixer.c', 'notes.c', 'ogg.c',
  'playing.c', 'resampler.c', 'song.c', 'sound.c', 'stb-vorbis.c', 'synth.c', 'tone.c', 'wav.c',
  'waves.c',
)
