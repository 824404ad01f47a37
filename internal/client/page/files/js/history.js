const maxLines = 200;

/** A LineHistory holds the lines that Up and Down recall. It keeps each line only once. */
export class LineHistory {
  /**
   * The newest line comes first.
   * @type {string[]}
   */
  #lines = [];
  /** This is the index of the line that is shown, or -1 for the line that the player has not sent yet. */
  #index = -1;
  #unsent = "";

  /** @param {string} line */
  remember(line) {
    if (!line.trim()) return;
    const shown = this.#lines[this.#index];
    this.#lines = [line, ...this.#lines.filter((other) => other !== line)].slice(0, maxLines);
    this.#index = shown ? this.#lines.indexOf(shown) : -1;
  }

  /**
   * Returns the line that should replace the typed one. A step of 1 goes to an older line.
   * @param {1 | -1} step
   * @param {string} typed
   */
  recall(step, typed) {
    if (this.#index < 0) this.#unsent = typed;
    this.#index = Math.max(-1, Math.min(this.#index + step, this.#lines.length - 1));
    return this.#lines[this.#index] ?? this.#unsent;
  }

  clear() {
    this.#lines = [];
    this.#unsent = "";
    this.rewind();
  }

  rewind() {
    this.#index = -1;
  }
}
