// Game pads. A layout is written as SDL writes it: "a:b0,leftx:a0,dpup:h0.1". One that the browser
// does not know is looked up in SDL's table, so that it works as it does in the desktop players.

const pads = {
  // In the order of PadButton, and then of PadAxis.
  CONTROLS: ["a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick",
             "leftshoulder", "rightshoulder", "dpup", "dpdown", "dpleft", "dpright",
             "leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"],
  FIRST_AXIS: 15,
  STANDARD: "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,lefttrigger:b6," +
            "righttrigger:b7,back:b8,start:b9,leftstick:b10,rightstick:b11,dpup:b12,dpdown:b13," +
            "dpleft:b14,dpright:b15,guide:b16,leftx:a0,lefty:a1,rightx:a2,righty:a3",
  // For a pad that is in no table. Most that have 11 buttons are made like the Xbox's.
  LIKE_XBOX: "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8," +
             "leftstick:b9,rightstick:b10,leftx:a0,lefty:a1,lefttrigger:a2,rightx:a3,righty:a4," +
             "righttrigger:a5,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8",
  GENERIC: "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,lefttrigger:b6,righttrigger:b7," +
           "back:b8,start:b9,leftstick:b10,rightstick:b11,leftx:a0,lefty:a1," +
           "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8",
  // Outside Linux, an axis is numbered by its HID usage, and the hat's is this one.
  HAT_AXIS: 9,
  system: /Windows/.test(navigator.userAgent) ? "windows"
          : /Mac/.test(navigator.userAgent) ? "mac" : "linux",
  table: null, // a line for each pad: its system, its vendor and product, and its layout
  known: [],

  async start() {
    this.table = new TextDecoder().decode(await unpack("pads"));
  },

  layoutOf(pad) {
    if (pad.mapping === "standard")
      return this.STANDARD;
    // As Chromium writes them, and as Firefox and Safari do.
    const ids = /Vendor: (\w+) Product: (\w+)/.exec(pad.id) || /^(\w{1,4})-(\w{1,4})-/.exec(pad.id);
    const name = ids && ids.slice(1).map(id => id.toLowerCase().padStart(4, "0")).join(":");
    const row = name && new RegExp(`^${this.system} ${name} (.*)`, "m").exec(this.table);
    const isLikeXbox = pad.buttons.length === 11 && pad.axes.length === 8;
    return row ? row[1] : isLikeXbox ? this.LIKE_XBOX : this.GENERIC;
  },

  // As SDL's bits: 1 up, 2 right, 4 down and 8 left.
  readHat(pad, hasRested) {
    const axes = pad.axes;
    if (this.system !== "linux") // it goes clockwise from -1, and rests past 1
      return (hasRested && [1, 3, 2, 6, 4, 12, 8, 9][Math.round((axes[this.HAT_AXIS] + 1) * 3.5)]) || 0;
    const [x, y] = axes.length >= 4 ? axes.slice(-2) : [0, 0];
    return (y < -0.5) | (x > 0.5) << 1 | (y > 0.5) << 2 | (x < -0.5) << 3;
  },

  // Gives the functions that read the pad, each with the number of its control.
  compile(pad) {
    const layout = this.layoutOf(pad);
    // SDL numbers only the axes that a pad has, and the last of them is nearly always Rz.
    const lastAxis = Math.max(...[...layout.matchAll(/:[+-]?a(\d+)/g)].map(match => match[1]));
    const isByUsage = pad.mapping !== "standard" && this.system !== "linux" && lastAxis >= 3;
    let hatHasRested = false;

    const entries = layout.matchAll(/([+-]?)(\w+):([+-]?)([abh])(\d+)(?:\.(\d+))?(~?)/g);
    return [...entries].map(([, side, name, half, kind, index, bit, inverted]) => {
      const control = this.CONTROLS.indexOf(name);
      const axis = isByUsage && Number(index) === lastAxis ? Math.max(lastAxis, 5) : index;
      const isStick = /^(left|right)[xy]$/.test(name) && !side;
      let hasMoved = false; // until it has, a trigger reads 0, which would be half way
      const read = now => {
        hatHasRested = hatHasRested || now.axes[this.HAT_AXIS] > 1;
        if (kind === "h")
          return Number(Boolean(this.readHat(now, hatHasRested) & bit));
        if (kind === "b")
          return now.buttons[index] ? now.buttons[index].value : 0;
        const value = (now.axes[axis] || 0) * (inverted ? -1 : 1);
        hasMoved = hasMoved || value !== 0;
        if (half)
          return Math.max(half === "-" ? -value : value, 0);
        return isStick || !hasMoved ? value : (value + 1) / 2;
      };
      return [control, now => read(now) * (side === "-" ? -1 : 1)];
    }).filter(([control]) => control >= 0);
  },

  poll() {
    let all = [];
    try {
      all = this.table ? navigator.getGamepads() : [];
    } catch (error) {
      // A page that is embedded in another may be denied them.
    }
    for (let index = 0; index < Math.max(all.length, this.known.length); index++) {
      const pad = all[index];
      if (this.known[index] && (!pad || pad.id !== this.known[index].id)) {
        _web_pad(game, index, false);
        this.known[index] = null;
      }
      if (pad && !this.known[index]) {
        _web_pad(game, index, true);
        this.known[index] = {id: pad.id, readers: this.compile(pad), values: []};
      }
      if (pad)
        this.report(index, pad, this.known[index]);
    }
  },

  report(index, pad, known) {
    const values = this.CONTROLS.map(() => 0);
    for (const [control, read] of known.readers)
      values[control] += read(pad);
    values.forEach((value, control) => {
      if (value === (known.values[control] || 0))
        return;
      if (control < this.FIRST_AXIS)
        _web_pad_button(game, index, control, value > 0.5);
      else
        _web_pad_axis(game, index, control - this.FIRST_AXIS, value);
      if (Math.abs(value) > 0.5)
        pointer.use(false);
    });
    known.values = values;
  },
};
