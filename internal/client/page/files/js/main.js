// Joins the connection to the parts of the page, and holds what they share.

/** @import { State } from "./connection.js" */
/** @import { Message, Question, Settings, Status } from "./protocol.js" */
import { startBoards } from "./boards.js";
import { cancelLine, offerAnswers, offerMoves } from "./choices.js";
import { Connection } from "./connection.js";
import { find } from "./dom.js";
import { echoEntry, entryFor } from "./entries.js";
import { showPanel } from "./panel.js";
import { focusPrompt, forgetSecret, rememberLine, showQuestion, startPrompt } from "./prompt.js";
import { startShortcuts } from "./shortcuts.js";
import { followStory, startStory, tell } from "./story.js";
import { fitAboveKeyboard } from "./viewport.js";

/** @type {Record<State, string>} */
const stateWords = {
  connecting: "Connecting…",
  open: "",
  lost: "The connection is lost. Trying again…",
  ended: "You are disconnected.",
};

const connection = new Connection({ onMessages, onState });
const notice = find("connection", HTMLElement);
const reconnect = find("reconnect", HTMLButtonElement);
const help = find("help", HTMLButtonElement);

/** @type {Status | null} */
let status = null;
let online = false;
/** @type {Question | null} */
let question = null;
let secret = false;

/** @param {Message[]} messages */
function onMessages(messages) {
  const entries = messages.flatMap((message) => receive(message) ?? []);
  render();
  tell(entries);
}

/**
 * @param {Message} message
 * @returns {HTMLElement | void} what it adds to the story
 */
function receive(message) {
  const { type, text = "", data } = message;
  switch (type) {
    case "status":
      status = /** @type {Status | null} */ (data);
      return;
    case "settings":
      return applySettings(/** @type {Settings} */ (data));
    case "secret":
      secret = true;
      return;
    case "question":
      question = /** @type {Question} */ (data);
      return;
    case "echo":
      return takeUp(text);
    default:
      if (text) return entryFor(message);
  }
}

/** @param {string} line */
function takeUp(line) {
  const entry = echoEntry(line, question && isAsking() ? question.prompt : "");
  rememberLine(line);
  question = null;
  secret = false;
  return entry;
}

/** @param {Settings} settings */
function applySettings({ reader, colour, panel }) {
  const { classList } = document.documentElement;
  classList.toggle("no-art", reader);
  classList.toggle("no-panel", reader || !panel);
  classList.toggle("no-colour", !colour);
}

/** @param {State} state */
function onState(state) {
  online = state === "open";
  notice.textContent = stateWords[state];
  reconnect.hidden = state !== "ended";
  forgetSecret();
  question = null;
  secret = false;
  render();
}

/** Whether the next line will be taken as an answer, and not as a command. */
function isAsking() {
  return question !== null && !question.routine;
}

function canCommand() {
  return online && status !== null && !isAsking();
}

function render() {
  showQuestion(question?.prompt ?? "", secret);
  showPanel(status, canCommand());
  if (status && canCommand()) offerMoves(status);
  else offerAnswers(question);
  help.hidden = !canCommand();
}

/** @param {string} line */
function send(line) {
  followStory();
  return connection.send(line);
}

function cancel() {
  if (!question?.cancellable) return;
  forgetSecret();
  send(cancelLine);
}

reconnect.addEventListener("click", () => {
  focusPrompt();
  connection.open();
});
fitAboveKeyboard();
startStory();
startBoards();
startPrompt(send);
startShortcuts({
  send: (line) => (line === cancelLine ? cancel() : secret || send(line)),
  cancel,
  walk: (way) => canCommand() && send(way),
});
connection.open();
