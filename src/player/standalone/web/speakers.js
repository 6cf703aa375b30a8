// Sound is mixed a little ahead and queued, a sixtieth of a second at a time.
const speakers = {
  RATE: 48000,
  SAMPLES: 800,
  SECONDS_AHEAD: 0.08,
  context: null,
  queuedUntil: 0, // in samples

  // A browser lets a page make sound only after a key, a click or a tap.
  start() {
    for (const gesture of ["keydown", "pointerdown", "pointerup"])
      addEventListener(gesture, () => this.wake());
  },

  wake() {
    this.context = this.context || new AudioContext({sampleRate: this.RATE});
    this.context.resume();
  },

  feed() {
    if (!this.context || this.context.state !== "running")
      return false;
    const now = this.context.currentTime * this.RATE;
    if (this.queuedUntil < now)
      this.queuedUntil = Math.ceil(now) + this.SAMPLES;
    while (this.queuedUntil < now + this.SECONDS_AHEAD * this.RATE)
      this.queue(_web_mix(game) / Float32Array.BYTES_PER_ELEMENT);
    return true;
  },

  queue(start) {
    const buffer = this.context.createBuffer(2, this.SAMPLES, this.RATE);
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let i = 0; i < this.SAMPLES; i++)
        samples[i] = HEAPF32[start + i * 2 + side];
    }
    const source = new AudioBufferSourceNode(this.context, {buffer});
    source.connect(this.context.destination);
    source.start(this.queuedUntil / this.RATE);
    this.queuedUntil += this.SAMPLES;
  },
};
