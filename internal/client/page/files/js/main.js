// Joins the connection to the parts of the page, and holds what they share.

/** @import { State } from "./connection.js" */
/** @import { Message, Question, Settings, Status } from "./protocol.js" */
import { startBoards } from "./boards.js";
import { cancelLine, offerAnswers, offerMoves } from "./choices.js";
import { Connection } from "./connection.js";
import { closeDialog, showDialog, startDialog } from "./dialog.js";
import { find } from "./dom.js";
import { noteForEditor, showEditor, startEditor } from "./editor/editor.js";
import { echoEntry, entryFor } from "./entries.js";
import { isTactical } from "./foes.js";
import { showPanel, startPanel } from "./panel.js";
import { clearPrompt, focusPrompt, forgetLines, forgetSecret, rememberLine, showQuestion, startPrompt } from "./prompt.js";
import { isRealm, withNames } from "./realm.js";
import { startRows } from "./rows.js";
import { startShortcuts } from "./shortcuts.js";
import { followStory, forgetStory, markStory, retract, startStory, tell } from "./story.js";
import { hasToken } from "./tokens.js";
import { forgetUnsent, keepUnsent, showUnsent, startUnsent } from "./unsent.js";
import { fitAboveKeyboard } from "./viewport.js";

/** @type {Record<State, string>} */
const stateWords = {
  connecting: "Connecting…",
  open: "",
  stalled: "The connection has stalled. Waiting for it…",
  lost: "The connection is lost. Trying again…",
  ended: "You are disconnected.",
};

const connection = new Connection({ onMessages, onState, onDoubt });
const notice = find("connection", HTMLElement);
const reconnect = find("reconnect", HTMLButtonElement);
const help = find("help", HTMLButtonElement);

/** @type {Status | null} */
let status = null;
/** @type {State} */
let link = "connecting";
/** @type {Question | null} */
let question = null;
/** Whether a realm has moved on since the question, whose words may tell the hero's health. */
let outdated = false;
let secret = false;
let hasPanel = true;
/** Whether the field may hold words that were typed for a hero, before the link was lost. */
let leftOver = false;
/** @type {{ prompt: string, lines: string[] } | null} a question at the door that outlasted its connection, and any answer */
let lapsed = null;

/** @param {Message[]} messages */
function onMessages(messages) {
  const before = status;
  const entries = messages.flatMap((message) => receive(message) ?? []);
  if (messages.some(({ type }) => type === "question")) outdated = false;
  else outdated ||= isRealm(status) && (status?.health !== before?.health || isTactical(status) !== isTactical(before));
  noteForEditor(messages);
  render();
  tell(entries, isRealm(status) && messages.some(({ type }) => type === "deed")); // a round of the clock has no echo
  if (messages.some(({ type }) => type === "greeting")) forgetHero(); // only a player with no hero is greeted
  if (lapsed && question && messages.some(({ type }) => type === "question")) answerLate(lapsed);
}

/** Leaves nothing of one hero for the next, who may be somebody else. */
function forgetHero() {
  forgetStory();
  forgetLines();
  forgetUnsent();
  if (leftOver) clearPrompt();
  leftOver = false;
}

/**
 * An answer is good only for the question that it was typed under.
 * @param {NonNullable<typeof lapsed>} late
 */
function answerLate({ prompt, lines }) {
  lapsed = null;
  if (question?.prompt === prompt && !secret) lines.forEach(send);
}

/** @param {string[]} lines */
function onDoubt(lines) {
  // An answer would be a command on the next connection, and may be a password.
  if (status && !isAsking() && !secret) keepUnsent(lines.filter((line) => line.trim() && line !== cancelLine));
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
  const entry = echoEntry(withNames(line, status), question && isAsking() ? question.prompt : "");
  rememberLine(line);
  question = null;
  secret = leftOver = false;
  return entry;
}

/** @param {Settings} settings */
function applySettings({ reader, colour, panel }) {
  const { classList } = document.documentElement;
  classList.toggle("no-art", reader);
  hasPanel = panel && !reader;
  classList.toggle("no-panel", !hasPanel);
  classList.toggle("no-colour", !colour);
}

/** @param {State} state */
function onState(state) {
  const isSameSocket = state === "stalled" || (link === "stalled" && state === "open");
  link = state;
  if (state === "ended") onGoodbye();
  if (!isSameSocket) {
    leftOver ||= status !== null;
    markStory();
    forgetSecret();
    question = null;
    secret = false;
  }
  const isSilent = lapsed !== null && state === "ended";
  notice.textContent = isSilent ? "" : stateWords[state];
  reconnect.hidden = isSilent || state !== "ended";
  document.body.dataset.link = state;
  render();
}

function onGoodbye() {
  // The server will not wait long for a name. The page can, and connects again when it has one.
  lapsed = !status && !hasToken() && question && !secret ? { prompt: question.prompt, lines: [] } : null;
  if (lapsed) {
    retract("announcement");
  } else if (!hasToken() || !question) {
    // A goodbye that answers a line is one that the player asked for.
    status = null;
    forgetHero();
  }
}

/** Whether the next line will be taken as an answer, and not as a command. */
function isAsking() {
  return question !== null && !question.routine;
}

function canCommand() {
  return (link === "open" || link === "stalled") && status !== null && !isAsking();
}

function render() {
  showQuestion(outdated && question?.routine ? "" : ((question ?? lapsed)?.prompt ?? ""), secret);
  showPanel(status, canCommand());
  if (status && canCommand()) offerMoves(status, hasPanel);
  else offerAnswers(question);
  showDialog(canCommand() ? status : null);
  showEditor(status, canCommand());
  help.hidden = !canCommand();
  showUnsent(canCommand());
}

/** @param {string} line */
function send(line) {
  closeDialog();
  followStory();
  return connection.send(line);
}

/**
 * @param {string[]} lines typed or pasted
 * @returns {boolean} whether they may leave the field
 */
function take(lines) {
  if (lapsed) {
    lapsed.lines.push(...lines);
    if (link === "ended") connection.open();
    return true;
  }
  if (lines.every(send)) return true;
  if (lines.length === 1) return false;
  onDoubt(lines); // the field cannot hold several
  return true;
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
startRows();
startDialog();
startPanel();
startEditor((line) => canCommand() && send(line));
startUnsent(send);
startPrompt(take);
startShortcuts({
  send: (line) => (line === cancelLine ? cancel() : secret || send(line)),
  cancel,
  walk: (way) => canCommand() && send(way),
});
connection.open();
