// The editor takes the panel's place while a builder stands in a draft. Its forms save through the web API, and its other buttons
// send the game's own commands. It reads the draft again after anything that may have changed it.

/** @import { Message, Status } from "../protocol.js" */
/** @import { AreaMap, Listing, Room } from "./api.js" */
/** @import { Builder } from "./form.js" */
import { find, html, setText } from "../dom.js";
import { isTactical } from "../enemies.js";
import { addToStory, followStory } from "../story.js";
import { ignoresTaps, markMoved } from "../taps.js";
import { request } from "./api.js";
import { ask, startAsking, stopAsking } from "./ask.js";
import { completeCommand } from "./commands.js";
import { changeBuilder, openForm, startForm } from "./form.js";
import { showLists, showRoomTools } from "./lists.js";
import { clearAreaMap, drawAreaMap, startAreaMap } from "./map.js";

/** At least this many milliseconds pass between two reads of the draft, however busy the other builders are. */
const readInterval = 250;
/** A read that has failed is tried again after this many milliseconds. */
const retryDelay = 3000;
/** These commands act on the room that the builder is in. */
const roomVerbs = ["dig", "link", "door", "unlink"];

const pane = find("editor", HTMLElement);
const editorButton = find("open-editor", HTMLButtonElement);
const stopTestButton = find("stop-test", HTMLButtonElement);
const mapNote = find("plan-note", HTMLElement);
const search = find("list-words", HTMLInputElement);
const listsButton = find("show-lists", HTMLButtonElement);

const state = {
  /** This sends a command, and reports whether it went. It is set by startEditor. */
  send: /** @type {(line: string) => boolean} */ (() => false),
  builder: /** @type {Builder | null} */ (null),
  /** This is the room that the game last named to the builder. */
  roomID: "",
  /** This is the builder's room as it was last read, which may be behind roomID. */
  room: /** @type {Room | null} */ (null),
  lists: /** @type {Listing[]} */ ([]),
  /** This is null until the builder has opened or closed the editor themselves. */
  isWanted: /** @type {boolean | null} */ (null),
  /** The server has asked for a name since the last status, so the next hero may be somebody else. */
  isAtLogin: false,
  /** A create command has been sent, and the form of the new definition is to open once it appears in the lists. */
  creating: /** @type {{ kind: string, oldIDs: string[], isAnswered: boolean } | null} */ (null),
};

/**
 * No message says that the builder is testing the draft as a player. The editor knows it when the game describes a whole room,
 * from its name to its exits, and then asks for a command without having given the room's ID.
 */
const testMode = { isOn: false, isDescribingRoom: false, roomLacksID: false };

/** Only one read of the draft runs at a time. A change that comes meanwhile makes the draft stale, so that another read follows. */
const reader = { isStale: false, isRunning: false, retryTimer: 0 };

/** @param {(line: string) => boolean} send */
export function startEditor(send) {
  state.send = send;
  pane.querySelector("[data-does=undo]")?.after(html("button", { type: "button", "data-does": "redo" }, "Redo"));
  startAreaMap();
  startAsking();
  startForm(onFormSaved);
  editorButton.addEventListener("click", () => {
    state.isWanted = Boolean(pane.hidden);
    showPane(state.isWanted);
  });
  listsButton.addEventListener("click", () => showTab(pane.dataset.tab === "map" ? "lists" : "map"));
  search.addEventListener("input", refresh);
  pane.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element ? target.closest("[data-does]") : null;
    if (!button || detail > 1 || ignoresTaps(button)) return;
    // A double tap of a finger is not reported as a double click, so its second half has to be ignored by its timing.
    markMoved(button);
    runAction(button.getAttribute("data-does") ?? "");
  });
}

/** @param {string[]} lines */
function onFormSaved(lines) {
  followStory();
  // The look also keeps the builder from being idle, and its reply has the draft read again.
  state.send("look");
  addToStory([html("div", { "data-type": "saved" }, lines.join("\n"))]);
}

/** @param {Message[]} messages */
export function notifyEditor(messages) {
  for (const { type, data } of messages) {
    trackTestMode(type);
    switch (type) {
      case "greeting":
        state.isAtLogin = true;
        break;
      case "status":
        if (data) state.isAtLogin = false;
        break;
      case "building":
        enterRoom(/** @type {{ room: string }} */ (data).room);
        break;
      case "refused":
        state.creating = null;
        break;
      case "question":
        if (state.creating) state.creating.isAnswered = true;
        reader.isStale = true;
        break;
      case "edited":
        reader.isStale = true;
        break;
    }
  }
}

/** @param {string} messageType */
function trackTestMode(messageType) {
  switch (messageType) {
    case "place":
      testMode.isDescribingRoom = true;
      break;
    case "doorways":
      if (testMode.isDescribingRoom) testMode.roomLacksID = true;
      break;
    case "building":
      testMode.roomLacksID = false;
      testMode.isOn = false;
      break;
    case "question":
      testMode.isDescribingRoom = false;
      testMode.isOn = testMode.roomLacksID;
      break;
  }
}

/** @param {string} roomID */
function enterRoom(roomID) {
  // A question that is still open would send a command that was meant for the other room.
  if (roomID !== state.roomID) stopAsking();
  state.roomID = roomID;
  reader.isStale = true;
}

/**
 * @param {Status | null} status
 * @param {boolean} canCommand
 */
export function showEditor(status, canCommand) {
  // A new connection has no status at first. A form stays open through that, so that the builder can go on typing.
  const isReconnecting = !status && !state.isAtLogin && document.body.dataset.link !== "ended";
  const builder = builderOf(status);
  const isSameBuilder = builder?.realm === state.builder?.realm && builder?.hero === state.builder?.hero;
  if (!isReconnecting && !isSameBuilder) setBuilder(builder);

  const isBuilding = state.builder !== null && !testMode.isOn && !isTactical(status);
  editorButton.hidden = !isBuilding;
  stopTestButton.hidden = !state.builder || !testMode.isOn || !canCommand;
  pane.toggleAttribute("data-waits", !canCommand);
  const isWanted = state.isWanted ?? !document.documentElement.classList.contains("no-panel");
  showPane(isBuilding && isWanted);
}

/**
 * @param {Status | null} status
 * @returns {Builder | null}
 */
function builderOf(status) {
  if (status?.game.kind !== "draft" || !status.game.world) return null;
  return { hero: status.hero, realm: status.game.world.replace("draft:", "") };
}

/** @param {Builder | null} builder */
function setBuilder(builder) {
  state.builder = builder;
  if (!builder) state.roomID = "";
  state.room = null;
  state.creating = null;
  state.lists = [];
  search.value = "";
  clearAreaMap();
  showLists(state.lists);
  stopAsking();
  changeBuilder(builder);
}

/** @param {boolean} isShown */
function showPane(isShown) {
  pane.hidden = !isShown;
  editorButton.ariaExpanded = String(isShown);
  if (reader.isStale) refresh();
}

/**
 * A narrow editor shows only one of its two tabs at a time.
 * @param {"map" | "lists"} tab
 */
function showTab(tab) {
  pane.dataset.tab = tab;
  listsButton.ariaPressed = String(tab === "lists");
}

function scope() {
  return { realm: state.builder?.realm ?? "", area: state.roomID.split("/")[0] ?? "" };
}

function canRead() {
  return !pane.hidden && !pane.hasAttribute("data-waits") && state.roomID !== "";
}

/** Reads the draft until it is no longer stale. */
async function refresh() {
  reader.isStale = true;
  if (reader.isRunning) return;
  reader.isRunning = true;
  while (reader.isStale && canRead()) {
    reader.isStale = false;
    clearTimeout(reader.retryTimer);
    const hasWorked = await readDraft();
    if (!hasWorked) reader.retryTimer = setTimeout(refresh, retryDelay);
    await new Promise((resolve) => setTimeout(resolve, readInterval));
  }
  reader.isRunning = false;
}

/** Reads the map and the lists once, and reports whether that worked. */
async function readDraft() {
  const { builder, roomID } = state;
  const created = state.creating?.isAnswered ? state.creating : null;
  const { realm, area } = scope();
  const [map, lists] = await Promise.all([request(realm, "map", { room: roomID }), request(realm, "lists", { area, words: search.value })]);
  // If the builder has moved on meanwhile, another read is already due.
  if (state.builder !== builder || scope().area !== area) return true;
  const failure = map.failure ?? lists.failure;
  if (failure) {
    setText(mapNote, failure.error);
    return false;
  }
  showAreaMap(/** @type {AreaMap} */ (map.answer), roomID);
  state.lists = /** @type {Listing[]} */ (lists.answer);
  showLists(state.lists);
  if (created) {
    const newID = listedIDs(created.kind).find((id) => !created.oldIDs.includes(id));
    if (newID) edit(`${created.kind} ${newID}`);
    state.creating = null;
  }
  return true;
}

/**
 * @param {AreaMap} map
 * @param {string} requestedRoomID
 */
function showAreaMap({ title, rooms, total }, requestedRoomID) {
  state.room = rooms.find(({ id }) => id === state.roomID) ?? rooms.find(({ id }) => id === requestedRoomID) ?? null;
  find("area-title", HTMLElement).textContent = title;
  if (total > rooms.length) setText(mapNote, `The ${rooms.length} rooms nearest you, of ${total.toLocaleString("en")}.`);
  else setText(mapNote, total === 1 ? "Choose a + to dig a room there, or this room to edit it." : "");
  if (!state.room) return;
  drawAreaMap(rooms, state.room);
  showRoomTools(state.room, rooms);
}

/** @param {string} kind */
function listedIDs(kind) {
  return state.lists.find((list) => list.kind === kind)?.things.map(({ id }) => id) ?? [];
}

/**
 * Does what a button's data-does attribute says. That is either a form to edit, or the first words of a command.
 * @param {string} action
 */
function runAction(action) {
  const [verb = "", kind = ""] = action.split(" ");
  if (verb === "edit") {
    edit(action === "edit area" ? `area ${scope().area}` : action.slice("edit ".length));
    return;
  }
  if (!state.room) return;
  const isMapBehind = state.room.id !== state.roomID;
  if (isMapBehind && roomVerbs.includes(verb)) return;
  // A search could hide the new definition from the lists, and then its form would not open.
  if (verb === "create" && search.value) {
    search.value = "";
    refresh();
  }
  completeCommand(action, state.room, scope(), (line) => {
    const wasSent = state.send(line);
    if (!wasSent) showError(`“${line}” was not sent. The game is waiting for an answer, or for its connection.`);
    else if (verb === "create") state.creating = { kind, oldIDs: listedIDs(kind), isAnswered: false };
    else if (verb === "goto") showTab("map");
  });
}

/** @param {string} key */
async function edit(key) {
  if (!state.builder) return;
  const error = await openForm(state.builder, key);
  if (error) showError(error);
}

/** @param {string} words */
function showError(words) {
  ask({ title: "That is not done", verb: "OK", note: words }, scope(), () => {});
}
