// The page's half of the web player: events, the clock and the speakers. web.c is the other half.
// Emscripten puts this before its own code, so the _web_ functions and the heap are in scope.
//
// After the page's address, ?frames=N, seed=N, input=TEXT and uncapped mean what they do to
// `sheen run`, except that the input is the text of a recording and not its file.

const canvas = document.getElementById("screen");
const notice = document.getElementById("notice");
const options = new URLSearchParams(location.search);
const givenTitle = document.title;

let game = 0; // the Page of web.c
let isRunning = false;
let fullscreen = {wanted: false, isDue: false};

Module.page = {
  unfinishedLine: "",

  print(text) {
    const lines = (this.unfinishedLine + text).split("\n");
    this.unfinishedLine = lines.pop();
    lines.forEach(line => console.log(line));
    // A program with no picture has only its text to show.
    if (game && !_web_has_screen(game))
      show((notice.textContent + text).slice(-100000));
  },

  fail(message) {
    isRunning = false;
    console.error(message);
    show(message);
    document.body.dataset.state = "failed";
  },

  window(title, wantsFullscreen, hidesPointer) {
    if (document.title !== (title || givenTitle))
      document.title = title || givenTitle;
    canvas.style.cursor = hidesPointer ? "none" : "";
    if (fullscreen.wanted !== Boolean(wantsFullscreen)) {
      fullscreen = {wanted: Boolean(wantsFullscreen), isDue: true};
      followFullscreen();
    }
  },

  attempt(action) {
    try {
      action();
      return 0;
    } catch (error) {
      return allocateUTF8(error.message);
    }
  },

  encode: bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")),

  // What is not base64 gives bytes that no format accepts, and so is reported as damage.
  decode(text) {
    try {
      const characters = atob(text);
      const bytes = new Uint8Array(characters.length);
      for (let i = 0; i < bytes.length; i++)
        bytes[i] = characters.charCodeAt(i);
      return bytes;
    } catch (error) {
      return new Uint8Array(1);
    }
  },
};

function show(text) {
  notice.textContent = text;
  notice.hidden = text === "";
}

// A browser grants full screen only just after a key or a click, so this is tried again at each.
function followFullscreen() {
  if (!fullscreen.isDue || !document.fullscreenEnabled)
    return;
  if (!fullscreen.wanted && !document.fullscreenElement) {
    fullscreen.isDue = false;
    return;
  }
  const change = fullscreen.wanted ? canvas.requestFullscreen() : document.exitFullscreen();
  change.then(() => { fullscreen.isDue = false; }, () => {});
}

// Sound is mixed a little ahead and queued, a sixtieth of a second at a time.
const speakers = {
  RATE: 48000,
  SAMPLES: 800,
  SECONDS_AHEAD: 0.08,
  context: null,
  queuedUntil: 0, // in samples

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

const pads = {
  known: [], // for each, its axes and then its buttons as they last were

  poll() {
    let all = [];
    try {
      all = navigator.getGamepads();
    } catch (error) {
      // A page that is embedded in another may be denied them.
    }
    for (let index = 0; index < Math.max(all.length, this.known.length); index++) {
      const pad = all[index];
      if (Boolean(pad) !== Boolean(this.known[index])) {
        _web_pad(game, index, Boolean(pad));
        this.known[index] = pad ? [] : null;
      }
      if (pad)
        this.report(index, pad, this.known[index]);
    }
  },

  report(index, pad, last) {
    const axes = [0, 1, 2, 3].map(axis => pad.axes[axis] || 0);
    [...axes, ...pad.buttons.map(button => button.value)].forEach((value, i) => {
      if (value === (last[i] || 0))
        return;
      last[i] = value;
      if (i < axes.length)
        _web_pad_axis(game, index, i, value);
      else
        _web_pad_button(game, index, i - axes.length, value);
    });
  },
};

function listenToKeys() {
  const plain = new Map(); // by position: what the key types with no modifier, once that is known
  const held = new Map();

  addEventListener("keydown", event => {
    const typed = [...event.key].length === 1 ? event.key : "";
    const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    const isPlain = !event.altKey && !event.getModifierState("AltGraph") &&
                    (!event.shiftKey || typed.toLowerCase() !== typed);
    if (typed && isPlain)
      plain.set(event.code, typed.toLowerCase().codePointAt(0));
    if (!held.has(event.code)) {
      held.set(event.code, plain.get(event.code) || 0);
      _web_key(game, true, allocateUTF8(event.code), held.get(event.code));
    }
    if (!isShortcut && (typed || event.key === "Backspace"))
      _web_text(game, typed ? typed.codePointAt(0) : 8);
    // The browser keeps its own shortcuts, and gets all its keys back when the game is over.
    if (isRunning && !isShortcut && !/^F\d/.test(event.code))
      event.preventDefault();
  });
  addEventListener("keyup", event => {
    _web_key(game, false, allocateUTF8(event.code), held.get(event.code) || 0);
    held.delete(event.code);
  });
  addEventListener("blur", () => {
    held.clear();
    _web_release_all(game);
  });
}

// The first finger acts as the mouse.
function listenToPointer() {
  const BUTTONS = [[1, 1], [4, 2], [2, 3]]; // the browser's bit, and the engine's number
  let held = 0;
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    canvas.addEventListener(type, event => {
      if (!event.isPrimary)
        return;
      if (type === "pointerdown")
        canvas.setPointerCapture(event.pointerId);
      if (type !== "pointercancel")
        _web_pointer(game, canvas.width, canvas.height, event.offsetX * devicePixelRatio,
                     event.offsetY * devicePixelRatio);
      for (const [bit, button] of BUTTONS)
        if ((event.buttons ^ held) & bit)
          _web_mouse_button(game, Boolean(event.buttons & bit), button);
      held = event.buttons;
    });
  }
  canvas.addEventListener("contextmenu", event => event.preventDefault());

  const turned = {x: 0, y: 0}; // a touchpad scrolls by fractions of a notch
  canvas.addEventListener("wheel", event => {
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    turned.x += event.deltaX / notch;
    turned.y += event.deltaY / notch;
    if (Math.trunc(turned.x) || Math.trunc(turned.y))
      _web_wheel(game, Math.trunc(turned.x), Math.trunc(turned.y));
    turned.x %= 1;
    turned.y %= 1;
    event.preventDefault();
  }, {passive: false});
}

function listenToPage() {
  for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
    addEventListener(gesture, () => {
      speakers.wake();
      followFullscreen();
    });
  }
  // A page that is hidden may never be woken again.
  document.addEventListener("visibilitychange", () => _web_flush_saves(game));
  addEventListener("pagehide", () => _web_flush_saves(game));
  canvas.addEventListener("webglcontextlost", () => {
    Module.page.fail("The browser has taken the graphics away. Reload the page to play on.");
  });
}

// Gives whether the size has changed.
function fitCanvas() {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width === width && canvas.height === height)
    return false;
  canvas.width = width;
  canvas.height = height;
  return true;
}

function runFrames(milliseconds) {
  pads.poll();
  const goesOn = _web_run(game, milliseconds / 1000, options.has("uncapped"),
                          Number(options.get("frames")), canvas.width, canvas.height);
  if (isRunning && !goesOn) {
    isRunning = false;
    document.body.dataset.state = "ended";
  }
  if (!isRunning)
    _web_flush_saves(game);
}

function tick(milliseconds) {
  const wasResized = fitCanvas();
  if (isRunning)
    runFrames(milliseconds);
  if (wasResized)
    _web_draw(game, canvas.width, canvas.height);
  // Until the speakers wake, the mixer must not hoard the start of each sound. After the end,
  // the last sound is heard out and the music stops.
  if (!speakers.feed() || (!isRunning && !_web_is_finishing(game)))
    _web_hush(game);
  requestAnimationFrame(tick);
}

function startGame() {
  const holder = document.getElementById("game");
  const bytes = Module.page.decode(holder ? holder.textContent : "");
  const bundle = _malloc(bytes.length + 1);
  HEAPU8.set(bytes, bundle);
  const seed = options.has("seed") ? Number(options.get("seed")) : Date.now();
  show("");
  game = _web_start(bundle, bytes.length, seed, allocateUTF8(options.get("input") || ""));
  if (!game)
    return;
  isRunning = true;
  document.body.dataset.state = "running";
  listenToKeys();
  listenToPointer();
  listenToPage();
  canvas.focus();
  requestAnimationFrame(tick);
}

// The game's bytes come after this script.
Module.onRuntimeInitialized = () => {
  if (document.readyState === "loading")
    addEventListener("DOMContentLoaded", startGame);
  else
    startGame();
};
Module.onAbort = cause => Module.page.fail("The game has stopped: " + cause);
