// Keys come from key events. Text comes from a hidden field, since only a field gets what dead keys
// and input methods make, and raises a phone's keyboard.

const keyboard = {
  CHARACTERS: {Enter: 13, Escape: 27, Backspace: 8, Tab: 9, Delete: 127},
  // The field always holds this, so that a phone's Backspace has something to delete.
  PADDING: "    ",
  field: element("typing"),
  plain: new Map(), // by position: what the key types with no modifier, once that is known
  held: new Map(),
  given: "", // as much of the field's text as the game has had
  isRaised: false, // a phone's

  start() {
    addEventListener("keydown", event => this.press(event));
    addEventListener("keyup", event => this.release(this.placeOf(event)));
    addEventListener("blur", () => {
      this.held.clear();
      _web_release_all(game);
    });

    this.field.hidden = false;
    this.field.addEventListener("input", event => this.takeText(event.isComposing));
    this.field.addEventListener("compositionend", () => this.takeText(false));
    this.field.addEventListener("paste", event => event.preventDefault());
    this.field.addEventListener("blur", () => _web_forget_keyboard(game));
    // A phone raises its keyboard only in answer to a tap.
    canvas.addEventListener("click", () => {
      this.isRaised = pointer.isTouch && Boolean(_web_wants_keyboard(game));
      this.focus();
    });
    canvas.addEventListener("focus", () => pointer.isTouch || this.focus());
    // Neither the focus nor a phone's keyboard may go when the game is tapped.
    canvas.addEventListener("mousedown", event => this.isRaised && event.preventDefault());
    this.clearField();
    this.focus();
  },

  focus() {
    const wantsField = isRunning && (pointer.isTouch ? this.isRaised : _web_reads_text(game));
    // Shift+Tab must lead out of the page, and not back to the canvas.
    canvas.tabIndex = wantsField ? -1 : 0;
    this.field.tabIndex = wantsField ? 0 : -1;
    (wantsField ? this.field : canvas).focus({preventScroll: true});
  },

  follow() {
    const wanted = isRunning && pointer.isTouch && Boolean(_web_wants_keyboard(game));
    if (wanted === this.isRaised)
      return;
    this.isRaised = wanted;
    this.focus();
  },

  // A phone's keyboard gives no positions, but does name Enter.
  placeOf: event => event.code || (event.key === "Enter" ? "Enter" : ""),

  characterOf(event) {
    const typed = [...event.key].length === 1 ? event.key : "";
    const isPlain = !event.altKey && !event.getModifierState("AltGraph") &&
                    (!event.shiftKey || typed.toLowerCase() !== typed);
    if (typed && isPlain)
      this.plain.set(event.code, typed.toLowerCase().codePointAt(0));
    return this.CHARACTERS[event.key] || this.plain.get(event.code) || 0;
  },

  reads: (place, character) => withText(place, code => _web_reads_key(game, code, character)),

  // A shortcut is the browser's, unless the game reads its modifier as well.
  isForGame(event, place, character) {
    const isAltGraph = event.getModifierState("AltGraph");
    if (event.metaKey || (event.ctrlKey && !isAltGraph && !this.reads("ControlLeft", 0)) ||
        (event.altKey && !isAltGraph && !this.reads("AltLeft", 0)))
      return false;
    return this.reads(place, character);
  },

  press(event) {
    const place = this.placeOf(event);
    if (event.altKey && event.key === "Enter") {
      event.preventDefault();
      if (!event.repeat)
        fullscreen.toggle();
      return;
    }
    if (!isRunning || !place || event.target.closest?.("button"))
      return;
    const character = this.characterOf(event);
    if (!this.held.has(place)) {
      this.held.set(place, character);
      withText(place, code => _web_key(game, true, code, character));
    }

    const isInField = event.target === this.field;
    const types = event.key === "Dead" || event.key === "Backspace" || [...event.key].length === 1;
    if (isInField && !event.isComposing)
      this.field.setSelectionRange(this.field.value.length, this.field.value.length);
    if (!(isInField && (types || event.isComposing)) && this.isForGame(event, place, character))
      event.preventDefault();
    // A keyboard may be plugged into a touch screen, whose own has not been raised.
    if (!isInField && types && event.key !== "Dead" && !event.ctrlKey && !event.metaKey)
      _web_text(game, event.key === "Backspace" ? 8 : event.key.codePointAt(0));
  },

  release(place) {
    if (this.held.has(place))
      withText(place, code => _web_key(game, false, code, this.held.get(place)));
    this.held.delete(place);
    // macOS tells of no key that comes up while Command is down.
    if (place.startsWith("Meta"))
      [...this.held.keys()].forEach(other => this.release(other));
  },

  clearField() {
    this.field.value = this.given = this.PADDING;
  },

  // A phone composes every word, and its letters must show as they come.
  takeText(isComposing) {
    if (isComposing && !this.isRaised)
      return;
    const before = [...this.given], now = [...this.field.value];
    let same = 0;
    while (same < before.length && before[same] === now[same])
      same++;
    // Deleting a word takes the padding with it, which the game never had.
    const deleted = Math.min(before.length - same, Math.max(before.length - this.PADDING.length, 1));
    const letters = [...Array(deleted).fill(8), ...now.slice(same).map(c => c.codePointAt(0))];
    for (const letter of letters) {
      _web_text(game, letter);
      if (this.isRaised && this.held.size === 0)
        _web_tap(game, letter);
    }
    this.given = this.field.value;
    if (!isComposing)
      this.clearField();
  },
};
