// The WebSocket, which reconnects by itself until the server says goodbye.

/** @import { Message } from "./protocol.js" */
import { hello, keepToken } from "./tokens.js";

/** @typedef {"connecting" | "open" | "stalled" | "lost" | "ended"} State */

const firstDelay = 500;
const longestDelay = 15_000;
const connectTimeout = 15_000;
/** The silence that is worth a ping. Out of sight, the token that comes every 30 seconds is enough. */
const quietTime = { visible: 4000, hidden: 40_000 };
/** A ping unanswered for this long is told to the player. The socket is kept, since most stalls pass. */
const stallTime = 2500;
const longestStall = 10_000;
/** Long enough for the game to refuse, and short enough that the frame does not close the socket. */
const longestLine = 4097;

export class Connection {
  /** @type {State} */
  #state = "connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  /** Watches a silent socket or, when there is none, opens the next. */
  #timer = 0;
  #delay = firstDelay;
  #listener;
  #pings = 0;
  /** Whether a ping has gone since the server was last heard. */
  #expecting = false;
  /** @type {{ ping: number, line: string }[]} sent, and not yet known to have arrived */
  #inFlight = [];

  /**
   * @param {object} listener
   * @param {(messages: Message[]) => void} listener.onMessages
   * @param {(state: State) => void} listener.onState
   * @param {(lines: string[]) => void} listener.onDoubt given the lines that were on their way when a socket was lost
   */
  constructor(listener) {
    this.#listener = listener;
    const hurry = () => {
      if (document.hidden) return;
      if (this.#state === "lost" && !this.#socket) this.#dial();
      else if (this.#state === "open") this.#ping(); // a phone that wakes has often lost its link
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
    this.#ping(line.slice(0, longestLine));
    this.#inFlight.push({ ping: this.#pings, line });
    return true;
  }

  /** @param {string} [line] */
  #ping(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return; // its close event is on the way
    this.#socket.send(JSON.stringify({ line, ping: ++this.#pings }));
    if (this.#expecting) return;
    this.#expecting = true;
    this.#after(stallTime, () => {
      this.#enter("stalled");
      this.#after(longestStall, () => this.#retry());
    });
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
    this.#expecting = false;
    this.#after(document.hidden ? quietTime.hidden : quietTime.visible, () => this.#ping());
    this.#enter("open");
    for (const { type, text } of messages) {
      if (type === "token") keepToken(text ?? "");
      if (type === "pong") this.#inFlight = this.#inFlight.filter(({ ping }) => ping > Number(text));
    }
    const news = messages.filter(({ type }) => type !== "token" && type !== "pong");
    if (news.length > 0) this.#listener.onMessages(news);
    if (messages.some(({ type }) => type === "goodbye")) {
      this.#hangUp();
      this.#inFlight = [];
      this.#enter("ended");
    }
  }

  #retry() {
    this.#hangUp();
    this.#listener.onDoubt(this.#inFlight.splice(0).map(({ line }) => line));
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
