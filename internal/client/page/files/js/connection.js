// The WebSocket, which reconnects by itself until the server says goodbye.

/** @import { Message } from "./protocol.js" */
import { hello, keepToken } from "./tokens.js";

/** @typedef {"connecting" | "open" | "lost" | "ended"} State */

const firstDelay = 500;
const longestDelay = 15_000;
const connectTimeout = 15_000;
/** The server renews the token every 30 seconds, so this long a silence is a dead socket. */
const silenceTimeout = 75_000;
/** Long enough for the game to refuse, and short enough that the frame does not close the socket. */
const longestLine = 4097;

export class Connection {
  /** @type {State} */
  #state = "connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  /** Gives up on a silent socket or, when there is none, opens the next. */
  #timer = 0;
  #delay = firstDelay;
  #listener;

  /** @param {{ onMessages(messages: Message[]): void, onState(state: State): void }} listener */
  constructor(listener) {
    this.#listener = listener;
    const hurry = () => {
      if (this.#state === "lost" && !this.#socket && !document.hidden) this.#dial();
    };
    window.addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  open() {
    this.#enter("connecting");
    this.#dial();
  }

  /**
   * @param {string} line
   * @returns {boolean} whether it was sent
   */
  send(line) {
    if (this.#state !== "open" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ line: line.slice(0, longestLine) }));
    return true;
  }

  #dial() {
    this.#hangUp();
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#after(connectTimeout, () => this.#retry());
  }

  /** @param {Message[]} messages */
  #receive(messages) {
    this.#delay = firstDelay;
    this.#after(silenceTimeout, () => this.#retry());
    this.#enter("open");
    for (const { type, text } of messages) {
      if (type === "token") keepToken(text ?? "");
    }
    this.#listener.onMessages(messages.filter(({ type }) => type !== "token"));
    if (messages.some(({ type }) => type === "goodbye")) {
      this.#hangUp();
      this.#enter("ended");
    }
  }

  #retry() {
    this.#hangUp();
    this.#enter("lost");
    // The jitter keeps a restarted server from meeting all its players at once.
    this.#after(this.#delay * (0.5 + Math.random() / 2), () => this.#dial());
    this.#delay = Math.min(2 * this.#delay, longestDelay);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#listener.onState(state);
  }
}
