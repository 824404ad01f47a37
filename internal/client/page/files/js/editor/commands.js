// Turns a press into a command of the game, after asking for any words that it lacks.

/** @import { Exit, Field, Room } from "./api.js" */
/** @import { Scope } from "./inputs.js" */
import { compass, diagonals } from "../compass.js";
import { ask } from "./ask.js";
import { exitOf } from "./plan.js";

const ways = [...compass, ...diagonals].map(({ name }) => name).concat("up", "down", "in", "out");

/** @type {Record<string, string>} */
const examples = { monster: "a wharf rat", item: "a brass key", quest: "The Lost Ring", shop: "The Smithy", room: "The Cellar", area: "The Marsh" };

/** @type {(kind: string) => Field} */
const nameField = (kind) => ({ key: "name", type: "phrase", required: true, doc: `Such as ${examples[kind]}.` });

/**
 * @param {string} does a button's command, which may be only its first words
 * @param {Room} here
 * @param {Scope} scope
 * @param {(line: string) => void} send
 */
export function command(does, here, scope, send) {
  const [verb = "", first = "", second = ""] = does.split(" ");
  /** @type {Field} */
  const newWay = { key: "way", type: "phrase", required: true, hints: ways.filter((way) => !exitOf(here, way)), doc: "A direction, or one word such as ladder." };
  const choices = here.exits.map(({ way }) => way);
  const oldWay = { key: "way", type: "choice", required: true, choices, value: choices.length === 1 ? choices[0] : "", doc: "" };
  /** @type {(question: Parameters<typeof ask>[0], line: (answers: string[]) => string) => void} */
  const asking = (question, line) => ask(question, scope, (answers) => send(line(answers).trim()));

  if (verb === "dig" && first) {
    asking({ title: `Dig ${first}`, verb: "Dig", fields: [nameField("room")] }, ([name = ""]) => `${does} ${quoted(name)}`);
  } else if (verb === "dig") {
    const fields = [newWay, nameField("room")];
    asking({ title: `Dig from ${here.name}`, verb: "Dig", fields }, ([way = "", name = ""]) => `dig ${oneWord(way)} ${quoted(name)}`);
  } else if (does === "link") {
    const room = { key: "room", type: "ref", kind: "room", required: true, doc: "In this area or another." };
    const fields = [newWay, room, { key: "one_way", type: "flag", doc: "No exit leads back." }];
    const line = (/** @type {string[]} */ [way = "", to = "", isOneWay]) =>
      `link ${oneWord(way)} ${qualified(to, scope)} ${isOneWay && "oneway"}`;
    asking({ title: `Link ${here.name}`, verb: "Link", fields }, line);
  } else if (verb === "unlink") {
    asking({ title: "Take out an exit", verb: "Unlink", note: "The exit back goes too.", fields: [oldWay] }, ([way]) => `unlink ${way}`);
  } else if (verb === "door") {
    const question = { title: "Door", verb: "Save", fields: [oldWay, ...doorFields] };
    asking({ ...question, prefill: (way) => doorValues(exitOf(here, way)) }, (answers) => doorLine(answers, scope));
  } else if (verb === "create") {
    const person = first === "monster" ? [{ key: "person", type: "flag", doc: "Peaceful, to talk, trade or give quests." }] : [];
    const line = (/** @type {string[]} */ [name = "", isPerson]) => `create ${isPerson ? "person" : first} ${quoted(name)}`;
    asking({ title: `New ${first}`, verb: "Create", fields: [nameField(first), ...person] }, line);
  } else if (verb === "destroy") {
    const note = `${first === "area" ? "All that is in it goes too, and every" : "Every"} mention of it is taken out. Undo brings it back.`;
    asking({ title: `Destroy the ${first} ${second}?`, verb: "Destroy", note }, () => does);
  } else if (verb === "publish") {
    asking({ title: "Publish this draft?", verb: "Publish", note: "It is checked, and then goes to players as it is now, or first to an admin to approve." }, () => does);
  } else {
    send(does);
  }
}

/** @param {string} way */
function oneWord(way) {
  return way.toLowerCase().replace(/\s+/g, "");
}

/**
 * In quotes, no word of a name is read as part of the command.
 * @param {string} name
 */
function quoted(name) {
  return JSON.stringify(name);
}

/**
 * With its area, an id cannot be taken for a word such as "here" or "open".
 * @param {string} id
 * @param {Scope} scope
 */
function qualified(id, { area }) {
  const word = id.replace(/\s+/g, "-");
  return word.includes("/") ? word : `${area}/${word}`;
}

/** @type {Field[]} */
const doorFields = [
  { key: "name", type: "phrase", doc: "Such as gate. By default, door." },
  { key: "key", type: "ref", kind: "item", doc: "The item that locks and unlocks it." },
  { key: "state", type: "choice", choices: ["closed", "locked", "open", "remove"], doc: "By default, locked if it has a key." },
];

/** @param {Exit | undefined} exit */
function doorValues(exit) {
  if (!exit?.door) return [];
  const usual = exit.key ? "locked" : "closed";
  let state = exit.open ? "open" : "closed";
  if (exit.locked) state = "locked";
  return [exit.door, exit.key ?? "", state === usual ? "" : state];
}

/**
 * @param {string[]} answers
 * @param {Scope} scope
 */
function doorLine([way, name, key, state], scope) {
  const lock = key ? `key ${qualified(key, scope)}` : "keyless";
  return `door ${way} ${quoted(name || "door")} ${lock} ${state || (key ? "locked" : "closed")}`;
}
