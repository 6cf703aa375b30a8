// The canvas: its size, its WebGL context, and full screen.

const display = {
  gl: null,
  exactSize: null, // in the device's pixels, where the browser tells them
  isLost: false,

  // Gives whether there is WebGL 2.
  open() {
    const attributes = {majorVersion: 2, alpha: false, depth: false, antialias: false,
                        enableExtensionsByDefault: true};
    this.gl = canvas.getContext("webgl2", attributes);
    if (this.gl) {
      GL.makeContextCurrent(GL.registerContext(this.gl, attributes));
      this.enableExtensions();
    }
    return Boolean(this.gl);
  },

  // A restored context starts with none.
  enableExtensions() {
    for (const name of this.gl.getSupportedExtensions() || [])
      if (/float/.test(name))
        this.gl.getExtension(name);
    // It is offered where WebGL's own convention for `flat` values has to be emulated, slowly.
    // All the corners of a quad have the same values.
    const provoking = this.gl.getExtension("WEBGL_provoking_vertex");
    if (provoking)
      provoking.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  },

  start() {
    canvas.addEventListener("webglcontextlost", event => {
      event.preventDefault(); // or it would never be restored
      this.isLost = true;
      _web_lose_gl(game);
      if (isRunning)
        messages.notice("Waiting for the browser to give the graphics back…");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.isLost = false;
      this.enableExtensions();
      if (document.body.dataset.state !== "failed")
        messages.notice("");
    });
    if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype)
      new ResizeObserver(([entry]) => { this.exactSize = entry.devicePixelContentBoxSize[0]; })
          .observe(canvas, {box: "device-pixel-content-box"});
    fullscreen.start();
  },

  // With one pixel for each of the device's. Gives whether the game can be drawn.
  prepare() {
    if (!this.gl)
      return true;
    const bounds = canvas.getBoundingClientRect();
    // The browser's own figure lags behind a resize, and ignores an emulated phone's density.
    const pixels = (length, exact) => Math.max(1, Math.abs(length * devicePixelRatio - exact) < 1.5
                                                      ? exact : Math.round(length * devicePixelRatio));
    const width = pixels(bounds.width, this.exactSize && this.exactSize.inlineSize);
    const height = pixels(bounds.height, this.exactSize && this.exactSize.blockSize);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, {width, height});
    _web_set_display(game, width, height, pointer.isTouch ? devicePixelRatio : 0);
    return !this.isLost && !this.gl.isContextLost();
  },

  follow(title, hidesPointer) {
    if (document.title !== (title || givenTitle))
      document.title = title || givenTitle;
    canvas.style.cursor = hidesPointer ? "none" : "";
  },
};

// It is the whole document that fills the screen, so that errors and warnings still show.
const fullscreen = {
  REST_MILLISECONDS: 2500,
  wish: null, // the program's, until it has been granted
  timer: 0,

  start() {
    const button = element("fullscreen");
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => {
      this.toggle();
      keyboard.focus();
    });
    document.addEventListener("fullscreenchange", () => {
      button.setAttribute("aria-pressed", Boolean(document.fullscreenElement));
    });
    // A browser grants it only just after a key or a click, so a wish is tried again at each.
    for (const gesture of ["keydown", "pointerup"])
      addEventListener(gesture, event => event.target.closest?.("button") || this.follow());
    addEventListener("pointermove", event => this.wake(event));
    addEventListener("pointerdown", event => this.wake(event));
    this.wake({pointerType: pointer.isTouch ? "touch" : "mouse"});
  },

  // The button gets out of a mouse's way. A finger cannot hover, so there it stays.
  wake({pointerType}) {
    const classes = element("fullscreen").classList;
    classes.remove("resting");
    clearTimeout(this.timer);
    if (pointerType !== "touch")
      this.timer = setTimeout(() => classes.add("resting"), this.REST_MILLISECONDS);
  },

  ask(wish) {
    this.wish = wish;
    this.follow();
  },

  toggle() {
    this.ask(!document.fullscreenElement);
  },

  follow() {
    if (!document.fullscreenEnabled || this.wish === Boolean(document.fullscreenElement))
      this.wish = null;
    if (this.wish === null)
      return;
    const change =
        this.wish ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.then(() => { this.wish = null; }, () => {});
  },
};
