// Saves, in localStorage: it can be written as the page closes, and it tells other tabs.
//
// Browsers allow 5 MiB, counted in letters or in bytes of UTF-8. So format 2 is "2:" and then seven
// bits to a letter, in which the 4 MiB that a game may store take 4.6. Format 1 is base64.

const storage = {
  MARK: "2:",
  key: "",
  formerKey: "", // by the title alone, from before games had ids
  hasChanged: false,

  start() {
    addEventListener("storage", event => { this.hasChanged ||= event.key === this.key; });
    // A page that was kept for the Back button has heard of nothing meanwhile.
    addEventListener("pageshow", event => { this.hasChanged ||= event.persisted; });
    // A page that is hidden may never be woken again.
    document.addEventListener("visibilitychange", () => _web_flush_saves(game));
    addEventListener("pagehide", () => _web_flush_saves(game));
  },

  // Cuts a run of numbers of `from` bits into ones of `to` bits. The last is filled up or dropped.
  regroup(count, read, from, to) {
    const out = new Uint8Array((to < from ? Math.ceil : Math.floor)(count * from / to));
    for (let i = 0, made = 0, bits = 0, have = 0; made < out.length;) {
      for (; have < to; have += from)
        bits = (bits << from | (i < count ? read(i++) : 0)) & 0xFFFF;
      have -= to;
      out[made++] = bits >> have & (1 << to) - 1;
    }
    return out;
  },

  encode(bytes) {
    return this.MARK + new TextDecoder().decode(this.regroup(bytes.length, i => bytes[i], 8, 7));
  },

  // What is in neither format gives bytes that no save has, and so is reported as damage.
  decode(text) {
    const start = this.MARK.length;
    if (text.startsWith(this.MARK))
      return this.regroup(text.length - start, i => text.charCodeAt(start + i), 7, 8);
    try {
      return fromBase64(text);
    } catch (error) {
      return new Uint8Array(1);
    }
  },

  keyInUse() {
    return localStorage.getItem(this.key) === null ? this.formerKey : this.key;
  },

  read() {
    return this.decode(localStorage.getItem(this.keyInUse()) || "");
  },

  write(bytes) {
    const text = this.encode(bytes);
    try {
      localStorage.setItem(this.key, text);
    } catch (error) {
      // There may be no room for the former saves beside these, which hold all that they did.
      const former = localStorage.getItem(this.formerKey);
      if (former === null)
        throw error;
      localStorage.removeItem(this.formerKey);
      try {
        localStorage.setItem(this.key, text);
      } catch (again) {
        localStorage.setItem(this.formerKey, former);
        throw again;
      }
    }
    messages.warn("");
  },

  setAside() {
    const key = this.keyInUse();
    localStorage.setItem(this.key + ".damaged", localStorage.getItem(key));
    localStorage.removeItem(key);
  },

  // Gives 0, or the cause of the failure for C to free. The player is told of it too.
  attempt(action) {
    try {
      action();
      return 0;
    } catch (error) {
      messages.warn(error.name === "QuotaExceededError"
          ? "The game cannot be saved: this site’s storage is full."
          : "The browser does not let this page save, so progress lasts only until it is closed.");
      return allocateUTF8(error.message);
    }
  },
};
