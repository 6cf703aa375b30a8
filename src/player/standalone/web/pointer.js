// The mouse, its wheel, and fingers.

const pointer = {
  BUTTON_BITS: [1, 4, 2, 8, 16], // in `buttons`, by their number in `button`
  PHASES: {pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 2}, // a FingerPhase
  // Whether the touch controls show. That follows what the player last used.
  isTouch: options.has("touch") ? options.get("touch") !== "0"
                                : matchMedia("(pointer: coarse)").matches,
  buttons: 0,
  places: new Map(), // of the fingers, since a cancelled one has none
  turned: {x: 0, y: 0}, // a touchpad scrolls by fractions of a notch

  start() {
    // Over a game that is only watched, a finger scrolls the page that holds it.
    canvas.style.touchAction = _web_reads_input(game) ? "none" : "";
    for (const type in this.PHASES)
      canvas.addEventListener(type, event => this.take(event));
    addEventListener("keydown", event => event.code && !keyboard.isRaised && this.use(false));
    canvas.addEventListener("wheel", event => this.turn(event), {passive: false});

    // Back and Forward act when they come up, and the middle button when it goes down.
    for (const type of ["mousedown", "mouseup", "auxclick"])
      canvas.addEventListener(type, event => {
        if (event.button !== 0 && event.button !== 2 && this.reads(event.button))
          event.preventDefault();
      });
    canvas.addEventListener("contextmenu", event => {
      if (this.reads(2) || this.places.size > 0)
        event.preventDefault();
    });
  },

  reads: button => isRunning && _web_reads_mouse_button(game, button),

  use(isTouch) {
    if (!options.has("touch"))
      this.isTouch = isTouch;
  },

  take(event) {
    const bounds = canvas.getBoundingClientRect();
    let place = [(event.clientX - bounds.left) * canvas.width / bounds.width,
                 (event.clientY - bounds.top) * canvas.height / bounds.height];
    if (event.type === "pointerdown")
      canvas.setPointerCapture(event.pointerId);
    // Where the controls were asked for in the address, a mouse can try them.
    if (event.pointerType === "touch" || (this.isTouch && options.has("touch"))) {
      if (event.type === "pointercancel")
        place = this.places.get(event.pointerId) || place;
      if (this.PHASES[event.type] === 2)
        this.places.delete(event.pointerId);
      else if (event.buttons)
        this.places.set(event.pointerId, place);
      _web_finger(game, this.PHASES[event.type], event.pointerId, ...place);
      this.use(true);
      return;
    }

    if (event.type !== "pointercancel")
      _web_pointer(game, ...place);
    this.BUTTON_BITS.forEach((bit, button) => {
      if ((event.buttons ^ this.buttons) & bit)
        _web_mouse_button(game, Boolean(event.buttons & bit), button);
    });
    this.buttons = event.buttons;
  },

  // With Ctrl, and in a pinch, the wheel zooms the page.
  turn(event) {
    if (!isRunning || event.ctrlKey || !_web_reads_wheel(game))
      return;
    const turned = this.turned, notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    turned.x += event.deltaX / notch;
    turned.y += event.deltaY / notch;
    _web_wheel(game, Math.trunc(turned.x), Math.trunc(turned.y));
    turned.x %= 1;
    turned.y %= 1;
    event.preventDefault();
  },
};
