// The editor, which a builder has in place of the panel while they stand in a draft.
// It changes the draft by the game's own commands, but for forms, and reads it again after anything that may have changed it.

/** @import { Message, Status } from "../protocol.js" */
/** @import { Listing, Plan, Room } from "./api.js" */
/** @import { Owner } from "./form.js" */
import { find, html } from "../dom.js";
import { isTactical } from "../foes.js";
import { isSettling, settle } from "../rows.js";
import { followStory, tell } from "../story.js";
import { request } from "./api.js";
import { ask, startAsking, stopAsking } from "./ask.js";
import { command } from "./commands.js";
import { changeOwner, openForm, startForm } from "./form.js";
import { showLists, showRoomTools } from "./lists.js";
import { clearPlan, drawPlan, startPlan } from "./plan.js";

/** The least time between two readings, however busy the other builders are, and the time after one that fails. */
const rest = { usual: 250, failed: 3000 };

const pane = find("editor", HTMLElement);
const opener = find("open-editor", HTMLButtonElement);
const stopTest = find("stop-test", HTMLButtonElement);
const note = find("plan-note", HTMLElement);
const search = find("list-words", HTMLInputElement);
const listsOpener = find("show-lists", HTMLButtonElement);

/** @type {(line: string) => boolean} */
let send = () => false;
/** @type {Owner | null} */
let owner = null;
/** The room that the game last named to its builder. */
let roomID = "";
/** @type {Room | null} as the map has it */
let here = null;
/** @type {Listing[]} */
let lists = [];
/** A room is shown in full, from its name to its exits, but without its id, only to one who is testing. */
let isTesting = false;
let isDescribing = false;
let lacksID = false;
/** @type {boolean | null} whether the builder wants the editor, once they have said */
let isWanted = null;
let isStale = false;
let isReading = false;
let retry = 0;
/** Whether the server has asked for a name since the last status, so that the next hero may be somebody else. */
let isGreeted = false;
/** @type {{ kind: string, known: string[], isAnswered: boolean } | null} a thing being created, whose form is to open */
let creating = null;

/** @param {typeof send} sendLine reports whether it went */
export function startEditor(sendLine) {
  send = sendLine;
  pane.querySelector("[data-does=undo]")?.after(html("button", { type: "button", "data-does": "redo" }, "Redo"));
  startPlan();
  startAsking();
  startForm((lines) => {
    followStory();
    send("look"); // which also counts as activity, and has the draft read again
    tell([html("div", { "data-type": "saved" }, lines.join("\n"))]);
  });
  opener.addEventListener("click", () => {
    isWanted = Boolean(pane.hidden);
    showPane(isWanted);
  });
  listsOpener.addEventListener("click", () => showTab(pane.dataset.tab === "map" ? "lists" : "map"));
  search.addEventListener("input", read);
  pane.addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element ? target.closest("[data-does]") : null;
    if (!button || detail > 1 || isSettling(button)) return;
    settle(button); // a finger's double tap has no detail
    act(button.getAttribute("data-does") ?? "");
  });
}

/** @param {Message[]} messages */
export function noteForEditor(messages) {
  for (const { type, data } of messages) {
    if (type === "greeting") isGreeted = true;
    if (type === "status" && data) isGreeted = false;
    if (type === "doorways" && isDescribing) lacksID = true;
    if (type === "place" || type === "question") isDescribing = type === "place";
    if (type === "building") {
      const { room } = /** @type {{ room: string }} */ (data);
      if (room !== roomID) stopAsking(); // its command was for the other room
      roomID = room;
      lacksID = isTesting = false;
    }
    if (type === "question") isTesting = lacksID;
    if (creating && type === "refused") creating = null;
    if (creating && type === "question") creating.isAnswered = true;
    isStale ||= type === "question" || type === "building" || type === "edited";
  }
}

/**
 * @param {Status | null} status
 * @param {boolean} canCommand
 */
export function showEditor(status, canCommand) {
  const realm = status?.game.kind === "draft" ? status.game.world?.replace("draft:", "") : undefined;
  // A new connection has no status at first. A form stays open through that, so that typing in it goes on.
  const isComingBack = !status && !isGreeted && document.body.dataset.link !== "ended";
  if (!isComingBack && (realm !== owner?.realm || (realm && status?.hero !== owner?.hero))) {
    owner = status && realm ? { hero: status.hero, realm } : null;
    if (!owner) roomID = "";
    here = creating = null;
    search.value = "";
    clearPlan();
    showLists((lists = []));
    stopAsking();
    changeOwner(owner);
  }
  const isBuilding = owner !== null && !isTesting && !isTactical(status);
  opener.hidden = !isBuilding;
  stopTest.hidden = !owner || !isTesting || !canCommand;
  pane.toggleAttribute("data-waits", !canCommand);
  showPane(isBuilding && (isWanted ?? !document.documentElement.classList.contains("no-panel")));
}

/** @param {boolean} isShown */
function showPane(isShown) {
  pane.hidden = !isShown;
  opener.ariaExpanded = String(isShown);
  if (isStale) read();
}

/** @param {"map" | "lists"} tab of the two that a narrow editor shows by turns */
function showTab(tab) {
  pane.dataset.tab = tab;
  listsOpener.ariaPressed = String(tab === "lists");
}

function scope() {
  return { realm: owner?.realm ?? "", area: roomID.split("/")[0] ?? "" };
}

async function read() {
  isStale = true;
  if (isReading) return;
  isReading = true;
  while (isStale && !pane.hidden && !pane.hasAttribute("data-waits") && roomID) {
    isStale = false;
    clearTimeout(retry);
    if (!(await readOnce())) retry = setTimeout(read, rest.failed);
    await new Promise((resolve) => setTimeout(resolve, rest.usual));
  }
  isReading = false;
}

async function readOnce() {
  const [reader, room, made, { realm, area }] = [owner, roomID, creating?.isAnswered ? creating : null, scope()];
  const [map, listed] = await Promise.all([request(realm, "map", { room }), request(realm, "lists", { area, words: search.value })]);
  if (owner !== reader || scope().area !== area) return true; // the next reading is due already
  const failure = map.failure ?? listed.failure;
  if (failure) {
    say(failure.error);
    return false;
  }
  const { title, rooms, total } = /** @type {Plan} */ (map.answer);
  here = rooms.find(({ id }) => id === roomID) ?? rooms.find(({ id }) => id === room) ?? null;
  find("area-title", HTMLElement).textContent = title;
  if (total > rooms.length) say(`The ${rooms.length} rooms nearest you, of ${total.toLocaleString("en")}.`);
  else say(total === 1 ? "Choose a + to dig a room there, or this room to edit it." : "");
  if (here) {
    drawPlan(rooms, here);
    showRoomTools(here, rooms);
  }
  showLists((lists = /** @type {Listing[]} */ (listed.answer)));
  if (made) {
    const id = idsOf(made.kind).find((one) => !made.known.includes(one));
    if (id) edit(`${made.kind} ${id}`);
    creating = null;
  }
  return true;
}

/** @param {string} kind */
function idsOf(kind) {
  return lists.find((list) => list.kind === kind)?.things.map(({ id }) => id) ?? [];
}

/** @param {string} words */
function say(words) {
  if (note.textContent !== words) note.textContent = words; // a screen reader speaks every write
}

/** @param {string} does */
function act(does) {
  const [verb, kind = ""] = does.split(" ");
  if (verb === "edit") {
    edit(does === "edit area" ? `area ${scope().area}` : does.slice("edit ".length));
  } else if (here) {
    if (here.id !== roomID && ["dig", "link", "door", "unlink"].includes(verb ?? "")) return; // the map has yet to follow the builder
    if (verb === "create" && search.value) {
      search.value = "";
      read();
    }
    command(does, here, scope(), (line) => {
      if (!send(line)) return complain(`“${line}” was not sent. The game is waiting for an answer, or for its connection.`);
      if (verb === "create") creating = { kind, known: idsOf(kind), isAnswered: false };
      if (verb === "goto") showTab("map");
    });
  }
}

/** @param {string} key */
async function edit(key) {
  const failure = owner && (await openForm(owner, key));
  if (failure) complain(failure);
}

/** @param {string} words */
function complain(words) {
  ask({ title: "That is not done", verb: "OK", note: words }, scope(), () => {});
}
