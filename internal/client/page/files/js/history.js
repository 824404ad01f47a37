const limit = 200;

/** The lines that Up and Down recall, each once. */
export class LineHistory {
  /** @type {string[]} newest first */
  #lines = [];
  /** The line on show, or -1 for the draft. */
  #at = -1;
  #draft = "";

  /** @param {string} line */
  remember(line) {
    if (!line.trim()) return;
    const shown = this.#lines[this.#at];
    this.#lines = [line, ...this.#lines.filter((other) => other !== line)].slice(0, limit);
    this.#at = shown ? this.#lines.indexOf(shown) : -1;
  }

  /**
   * @param {1 | -1} step 1 is older
   * @param {string} typed what is in the field now
   * @returns {string} what should be
   */
  recall(step, typed) {
    if (this.#at < 0) this.#draft = typed;
    this.#at = Math.max(-1, Math.min(this.#at + step, this.#lines.length - 1));
    return this.#lines[this.#at] ?? this.#draft;
  }

  clear() {
    this.#lines = [];
    this.#draft = "";
    this.rewind();
  }

  rewind() {
    this.#at = -1;
  }
}
