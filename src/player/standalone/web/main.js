// The page's half of the web player: events, the clock and the speakers. player.c is the other
// half. Emscripten puts these files before its own code, so its functions and heap are in scope.
//
// After the page's address, ?frames=N, seed=N, input=TEXT and uncapped mean what they do to
// `sheen run`, except that the input is the text of a recording and not its file. touch=1 and
// touch=0 show and hide the touch controls.

const element = id => document.getElementById(id);
const canvas = element("screen");
const options = new URLSearchParams(location.search);
const givenTitle = document.title;
const DAMAGED = "This game is damaged or was cut off. Download or export it again.";

let game = 0; // the Page of player.c
let isRunning = false;

// Lends C a copy of the text.
function withText(text, use) {
  const pointer = allocateUTF8(text);
  const result = use(pointer);
  _free(pointer);
  return result;
}

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = characters.charCodeAt(i);
  return bytes;
}

// The bytes that an element holds as base64 of gzip.
async function unpack(id) {
  const stream = new Blob([fromBase64(element(id).textContent)]).stream();
  const reader = stream.pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let chunk; !(chunk = await reader.read()).done;)
    chunks.push(chunk.value);
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((start, chunk) => (bytes.set(chunk, start), start + chunk.length), 0);
  return bytes;
}

const messages = {
  MOST_OUTPUT: 100000,
  WARNING_MILLISECONDS: 15000,
  unfinishedLine: "",
  output: "",
  lastWarning: "",

  print(text) {
    const lines = (this.unfinishedLine + text).split("\n");
    this.unfinishedLine = lines.pop();
    lines.forEach(line => console.log(line));
    // A program with no picture has only its text to show.
    if (!_web_has_screen(game))
      this.output += text;
  },

  // Once for each tick, however much has been printed.
  flush() {
    if (!this.output)
      return;
    const text = element("text"), output = element("output");
    const isAtEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 2;
    output.textContent = (output.textContent + this.output).slice(-this.MOST_OUTPUT);
    this.output = "";
    text.hidden = false;
    if (isAtEnd)
      text.scrollTop = text.scrollHeight;
  },

  notice(text) {
    this.flush();
    element("notice").textContent = text;
    element("notice").hidden = !text;
    element("text").hidden = !text && !element("output").textContent;
    element("text").scrollTop = element("text").scrollHeight;
  },

  fail(text) {
    isRunning = false;
    console.error(text);
    this.notice(text);
    document.body.dataset.state = "failed";
  },

  // For trouble that the game plays on through. It lies over the game, so it is told only once.
  warn(text) {
    if (text === this.lastWarning)
      return;
    const warning = element("warning");
    warning.firstChild.textContent = this.lastWarning = text;
    warning.hidden = !text;
    setTimeout(() => { warning.hidden = true; }, this.WARNING_MILLISECONDS);
    warning.lastChild.onclick = () => {
      warning.hidden = true;
      keyboard.focus();
    };
  },
};

function runFrames(milliseconds) {
  pads.poll();
  const goesOn = _web_run(game, milliseconds / 1000);
  if (isRunning && !goesOn) {
    isRunning = false;
    document.body.dataset.state = "ended";
  }
  if (!isRunning)
    _web_flush_saves(game);
}

function tick(milliseconds) {
  // The game waits while it cannot be seen.
  const canPlay = display.prepare();
  if (canPlay && isRunning)
    runFrames(milliseconds);
  if (canPlay)
    _web_draw_if_stale(game);
  keyboard.follow();
  messages.flush();
  // Until the speakers wake, the mixer must not hoard the start of each sound. After the end,
  // the last sound is heard out and the music stops.
  if (!canPlay || !speakers.feed() || (!isRunning && !_web_is_finishing(game)))
    _web_hush(game);
  requestAnimationFrame(tick);
}

function startGame(bytes) {
  const bundle = _malloc(bytes.length + 1);
  HEAPU8.set(bytes, bundle);
  const seed = options.has("seed") ? Number(options.get("seed")) : Date.now();
  messages.notice("");
  game = withText(options.get("input") || "", input => _web_start(
      bundle, bytes.length, seed, input, options.has("uncapped"), Number(options.get("frames"))));
  if (!game)
    return;
  isRunning = true;
  for (const part of _web_has_screen(game) ? [display, keyboard, pointer, pads, speakers] : [])
    part.start();
  storage.start();
  document.body.dataset.state = "running";
  requestAnimationFrame(tick);
}

// The game's bytes come after this script.
const isParsed = new Promise(resolve => addEventListener("DOMContentLoaded", resolve));

Module.instantiateWasm = (imports, receive) => {
  if (!window.DecompressionStream) {
    messages.fail("This browser is too old for the game. Update it, or try another.");
    return {};
  }
  unpack("player")
      .then(bytes => WebAssembly.instantiate(bytes, imports))
      .then(({instance}) => receive(instance),
            error => messages.fail(`The game cannot start in this browser: ${error.message}`));
  return {};
};
Module.onRuntimeInitialized = () =>
    isParsed.then(() => unpack("game")).then(startGame, () => messages.fail(DAMAGED));
Module.onAbort = cause => messages.fail("The game has stopped: " + cause);
