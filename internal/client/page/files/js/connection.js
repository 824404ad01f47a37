// This module holds the WebSocket, which reconnects by itself until the server says goodbye. All its times are in milliseconds.

/** @import { Message } from "./protocol.js" */
import { helloFrame, keepToken } from "./tokens.js";

/** @typedef {"connecting" | "open" | "stalled" | "lost" | "ended"} LinkState */

const firstDelay = 500;
const longestDelay = 15_000;
const connectTimeout = 15_000;
/** A ping is sent after this much silence. A hidden page waits longer, since the token that comes every 30 seconds is enough for it. */
const quietTime = { visible: 4000, hidden: 40_000 };
/** A ping unanswered for this long is told to the player. The socket is kept, since most stalls pass. */
const stallTime = 2500;
const longestStall = 10_000;
/** A line is cut to this length, which is long enough for the game to refuse it, but not so long that the server closes the socket. */
const longestLine = 4097;

export class Connection {
  /** @type {LinkState} */
  #state = "connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  /** The one timer watches a silent socket or, when there is no socket, opens the next. */
  #timer = 0;
  #delay = firstDelay;
  #listener;
  #pingCount = 0;
  /** A ping has been sent since the server was last heard. */
  #awaitsReply = false;
  /**
   * These lines have been sent, but are not yet known to have arrived.
   * @type {{ ping: number, line: string }[]}
   */
  #inFlight = [];

  /**
   * @param {object} listener
   * @param {(messages: Message[]) => void} listener.onMessages
   * @param {(state: LinkState) => void} listener.onLinkState
   * @param {(lines: string[]) => void} listener.onUnconfirmed This is given the lines that were on their way when a socket was lost.
   */
  constructor(listener) {
    this.#listener = listener;
    // A phone that wakes has often lost its link, or has just got it back.
    const checkNow = () => {
      if (document.hidden) return;
      if (this.#state === "lost" && !this.#socket) this.#dial();
      else if (this.#state === "open") this.#ping();
    };
    window.addEventListener("online", checkNow);
    document.addEventListener("visibilitychange", checkNow);
  }

  open() {
    this.#setState("connecting");
    this.#dial();
  }

  /**
   * Sends a line, and reports whether it went.
   * @param {string} line
   */
  send(line) {
    if (this.#state !== "open" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#ping(line.slice(0, longestLine));
    this.#inFlight.push({ ping: this.#pingCount, line });
    return true;
  }

  /** @param {string} [line] */
  #ping(line) {
    // If the socket is not open, its close event is on the way.
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#pingCount++;
    this.#socket.send(JSON.stringify({ line, ping: this.#pingCount }));
    if (this.#awaitsReply) return;
    this.#awaitsReply = true;
    this.#setTimer(stallTime, () => {
      this.#setState("stalled");
      this.#setTimer(longestStall, () => this.#retry());
    });
  }

  #dial() {
    this.#hangUp();
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(JSON.stringify(helloFrame()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#setTimer(connectTimeout, () => this.#retry());
  }

  /** @param {Message[]} messages */
  #receive(messages) {
    this.#delay = firstDelay;
    this.#awaitsReply = false;
    this.#setTimer(document.hidden ? quietTime.hidden : quietTime.visible, () => this.#ping());
    this.#setState("open");
    for (const { type, text } of messages) {
      if (type === "token") keepToken(text ?? "");
      if (type === "pong") this.#inFlight = this.#inFlight.filter(({ ping }) => ping > Number(text));
    }
    const forPage = messages.filter(({ type }) => type !== "token" && type !== "pong");
    if (forPage.length > 0) this.#listener.onMessages(forPage);
    if (messages.some(({ type }) => type === "goodbye")) {
      this.#hangUp();
      this.#inFlight = [];
      this.#setState("ended");
    }
  }

  #retry() {
    this.#hangUp();
    this.#listener.onUnconfirmed(this.#inFlight.splice(0).map(({ line }) => line));
    this.#setState("lost");
    // The jitter keeps a restarted server from meeting all its players at once.
    this.#setTimer(this.#delay * (0.5 + Math.random() / 2), () => this.#dial());
    this.#delay = Math.min(2 * this.#delay, longestDelay);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #setTimer(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @param {LinkState} state */
  #setState(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#listener.onLinkState(state);
  }
}
