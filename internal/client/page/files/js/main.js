// This module joins the connection to the parts of the page. It owns what the page knows of the session.

/** @import { LinkState } from "./connection.js" */
/** @import { Message, PageSettings, PageWords, Question, Status } from "./protocol.js" */
import { startBoards } from "./boards.js";
import { cancelLine, showAnswers, showCommands, startChoices } from "./choices.js";
import { Connection } from "./connection.js";
import { closeDialog, closeDialogAfterAction, repeatInDialog, showDialog, startDialog } from "./dialog.js";
import { find } from "./dom.js";
import { notifyEditor, showEditor, startEditor } from "./editor/editor.js";
import { isTactical } from "./enemies.js";
import { echoEntry, entryFor } from "./entries.js";
import { notePressed, withNames } from "./names.js";
import { showPanel, startPanel } from "./panel.js";
import { beginLine, clearHistory, clearPrompt, clearSecret, focusPrompt, rememberLine, showQuestion, startPrompt } from "./prompt.js";
import { startShortcuts } from "./shortcuts.js";
import { addToStory, clearOldStory, followStory, removeLastEntry, startExchange, startStory } from "./story.js";
import { startTaps } from "./taps.js";
import { hasToken } from "./tokens.js";
import { forgetUnsent, keepUnsent, showUnsent, startUnsent } from "./unsent.js";
import { fitAboveKeyboard } from "./viewport.js";
import { phrase, setWords } from "./words.js";

const connection = new Connection({ onMessages, onLinkState, onUnconfirmed });
const notice = find("connection", HTMLElement);
const reconnectButton = find("reconnect", HTMLButtonElement);
const helpButton = find("help", HTMLButtonElement);

/** @typedef {{ prompt: string, answers: string[] }} ExpiredLogin */

/** Only this module changes the session. The other modules are given what they need of it by render. */
const session = {
  link: /** @type {LinkState} */ ("connecting"),
  /** The status is null while there is no hero. */
  status: /** @type {Status | null} */ (null),
  question: /** @type {Question | null} */ (null),
  /** A question may quote the hero's health, so it is stale once a timed round has changed that. */
  isQuestionStale: false,
  /** The next line is a password. */
  isSecret: false,
  hasPanel: true,
  /** The input field may hold words that were typed for a hero before the link was lost. */
  mayHaveOldInput: false,
  /** This is a login question whose connection has timed out, with any lines that have been typed in answer since. */
  expiredLogin: /** @type {ExpiredLogin | null} */ (null),
};

/** @param {Message[]} messages */
function onMessages(messages) {
  /** @param {string} type */
  const includes = (type) => messages.some((message) => message.type === type);
  const statusBefore = session.status;
  const entries = messages.flatMap((message) => receive(message) ?? []);
  const hasTimedRounds = Boolean(session.status?.timed_rounds);
  if (includes("question")) session.isQuestionStale = false;
  else if (hasTimedRounds && hasFightChanged(statusBefore, session.status)) session.isQuestionStale = true;
  notifyEditor(messages);
  render();
  // A timed round follows no line of the player's, so there is no echo to scroll the story on.
  addToStory(entries, hasTimedRounds && includes("deed"));
  repeatInDialog(entries);
  // The server greets only a player who has no hero.
  if (includes("greeting")) forgetHero();
  if (session.expiredLogin && session.question && includes("question")) resumeLogin(session.expiredLogin);
}

/**
 * @param {Status | null} before
 * @param {Status | null} after
 */
function hasFightChanged(before, after) {
  return before?.health !== after?.health || isTactical(before) !== isTactical(after);
}

/** Erases all that the page shows of a hero, since the next player may be somebody else. */
function forgetHero() {
  clearOldStory();
  clearHistory();
  forgetUnsent();
  if (session.mayHaveOldInput) clearPrompt();
  session.mayHaveOldInput = false;
}

/**
 * Sends the answers to an expired login, but only if the new connection asks the same question.
 * @param {ExpiredLogin} login
 */
function resumeLogin({ prompt, answers }) {
  session.expiredLogin = null;
  if (session.question?.prompt === prompt && !session.isSecret) answers.forEach(send);
}

/**
 * Keeps commands that may not have arrived. Answers are dropped, since the next connection would take them for commands,
 * and they may be passwords.
 * @param {string[]} lines
 */
function onUnconfirmed(lines) {
  if (!session.status || isAsking() || session.isSecret) return;
  keepUnsent(lines.filter((line) => line.trim() && line !== cancelLine));
}

/**
 * Acts on one message, and returns the entry that it adds to the story, if any.
 * @param {Message} message
 * @returns {HTMLElement | void}
 */
function receive(message) {
  const { type, text = "", data } = message;
  switch (type) {
    case "status":
      session.status = /** @type {Status | null} */ (data);
      return;
    case "settings":
      applySettings(/** @type {PageSettings} */ (data));
      return;
    case "words":
      setWords(/** @type {PageWords} */ (data));
      return;
    case "secret":
      session.isSecret = true;
      return;
    case "question":
      session.question = /** @type {Question} */ (data);
      return;
    case "echo":
      return receiveEcho(text);
    default:
      if (text) return entryFor(message);
  }
}

/**
 * An echo means that the server has accepted a line, and so that the question is answered.
 * @param {string} line
 */
function receiveEcho(line) {
  const answered = session.question && isAsking() ? session.question.prompt : "";
  const entry = echoEntry(withNames(line, session.status), answered);
  rememberLine(line);
  session.question = null;
  session.isSecret = false;
  session.mayHaveOldInput = false;
  return entry;
}

/** @param {PageSettings} settings */
function applySettings({ reader, colour, panel }) {
  session.hasPanel = panel && !reader;
  const { classList } = document.documentElement;
  classList.toggle("no-art", reader);
  classList.toggle("no-panel", !session.hasPanel);
  classList.toggle("no-colour", !colour);
}

/** @param {LinkState} link */
function onLinkState(link) {
  const isSameSocket = link === "stalled" || (session.link === "stalled" && link === "open");
  session.link = link;
  if (link === "ended") onGoodbye();
  // A new session starts in English, and says so only if its hero's realm has other words.
  if (link === "open" && !isSameSocket) setWords();
  if (!isSameSocket) {
    if (session.status) session.mayHaveOldInput = true;
    startExchange();
    clearSecret();
    session.question = null;
    session.isSecret = false;
  }
  const hidesEnd = session.expiredLogin !== null && link === "ended";
  notice.textContent = hidesEnd || link === "open" ? "" : phrase(`client_${link}`);
  reconnectButton.hidden = hidesEnd || link !== "ended";
  document.body.dataset.link = link;
  render();
}

function onGoodbye() {
  const { status, question, isSecret } = session;
  // The server does not wait long for a name. The page hides that, and connects again once the player has typed one.
  if (question && !status && !hasToken() && !isSecret) {
    session.expiredLogin = { prompt: question.prompt, answers: [] };
    removeLastEntry("announcement");
    return;
  }
  session.expiredLogin = null;
  // If no question is open, the goodbye is the reply to a line, so the player has asked to leave.
  if (!hasToken() || !question) {
    session.status = null;
    forgetHero();
  }
}

/** Reports whether the next line will be taken as an answer, and not as a command. */
function isAsking() {
  return session.question !== null && !session.question.routine;
}

function canCommand() {
  const isConnected = session.link === "open" || session.link === "stalled";
  return isConnected && session.status !== null && !isAsking();
}

function promptText() {
  const { question, isQuestionStale, expiredLogin } = session;
  if (isQuestionStale && question?.routine) return "";
  return question?.prompt ?? expiredLogin?.prompt ?? "";
}

function render() {
  const { status, question, isSecret, hasPanel } = session;
  const canAct = canCommand();
  showQuestion(promptText(), isSecret);
  showPanel(status, canAct);
  if (status && canAct) showCommands(status, hasPanel);
  else showAnswers(question);
  showDialog(canAct ? status : null);
  showEditor(status, canAct);
  helpButton.hidden = !canAct;
  showUnsent(canAct);
}

/**
 * Sends a line, and reports whether it went.
 * @param {string} line
 */
function send(line) {
  closeDialogAfterAction();
  followStory();
  return connection.send(line);
}

/** @param {string} line */
function sendCommand(line) {
  return canCommand() && send(line);
}

/** @param {string} line */
function sendFromButton(line) {
  if (line === cancelLine) cancel();
  else if (!session.isSecret && send(line)) notePressed(line);
}

/** @param {string} words */
function startLine(words) {
  closeDialog();
  if (canCommand()) beginLine(words);
}

/** @param {string} direction */
function walk(direction) {
  if (sendCommand(direction)) notePressed(direction);
}

/**
 * Sends lines that were typed or pasted, and reports whether the input field may be emptied.
 * @param {string[]} lines
 */
function submit(lines) {
  if (session.expiredLogin) {
    session.expiredLogin.answers.push(...lines);
    if (session.link === "ended") connection.open();
    return true;
  }
  if (lines.every(send)) return true;
  // One line can wait in the input field, but several cannot.
  if (lines.length === 1) return false;
  onUnconfirmed(lines);
  return true;
}

function cancel() {
  if (!session.question?.cancellable) return;
  clearSecret();
  send(cancelLine);
}

reconnectButton.addEventListener("click", () => {
  focusPrompt();
  connection.open();
});
fitAboveKeyboard();
startStory();
startBoards();
startTaps();
startChoices();
startDialog();
startPanel();
startEditor(sendCommand);
startUnsent(send);
startPrompt(submit);
startShortcuts({ send: sendFromButton, startLine, walk, cancel });
connection.open();
