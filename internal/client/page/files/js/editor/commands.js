// This module turns the press of a button into a command of the game, after asking the builder for any words that it lacks.

/** @import { Exit, Field, Room } from "./api.js" */
/** @import { Question } from "./ask.js" */
/** @import { Scope } from "./inputs.js" */
import { compass, diagonals } from "../compass.js";
import { ask } from "./ask.js";
import { exitOf } from "./map.js";

/**
 * A prompt is a question, with the way to make a command from its answers.
 * @typedef {Question & { toLine: (answers: string[]) => string }} Prompt
 */

const directionNames = [...compass, ...diagonals].map(({ name }) => name).concat("up", "down", "in", "out");

/** @type {Record<string, string>} */
const exampleNames = {
  monster: "a wharf rat",
  item: "a brass key",
  quest: "The Lost Ring",
  shop: "The Smithy",
  trigger: "The guard bars the gate",
  room: "The Cellar",
  area: "The Marsh",
  value: "oxygen",
  effect: "dizzy",
  action: "refill",
  skill: "hack",
  calling: "marine",
  language: "fr",
};

/**
 * Sends a button's command. If the button has only the first words of it, the builder is asked for the rest.
 * @param {string} start
 * @param {Room} here
 * @param {Scope} scope
 * @param {(line: string) => void} send
 */
export function completeCommand(start, here, scope, send) {
  const prompt = promptFor(start, here, scope);
  if (prompt) ask(prompt, scope, (answers) => send(prompt.toLine(answers).trim()));
  else send(start);
}

/**
 * Returns null for a command that needs no question.
 * @param {string} start
 * @param {Room} here
 * @param {Scope} scope
 * @returns {Prompt | null}
 */
function promptFor(start, here, scope) {
  const [verb = "", first = "", second = ""] = start.split(" ");
  switch (verb) {
    case "dig":
      return digPrompt(first, here);
    case "link":
      return first ? null : linkPrompt(here, scope);
    case "unlink":
      return {
        title: "Take out an exit",
        verb: "Unlink",
        note: "The exit back goes too.",
        fields: [existingExitField(here)],
        toLine: ([way]) => `unlink ${way}`,
      };
    case "door":
      return {
        title: "Door",
        verb: "Save",
        fields: [existingExitField(here), ...doorFields],
        prefill: (way) => doorValues(exitOf(here, way)),
        toLine: (answers) => doorLine(answers, scope),
      };
    case "create":
      return createPrompt(first);
    case "destroy": {
      const opening = first === "area" ? "All that is in it goes too, and every" : "Every";
      const note = `${opening} mention of it is taken out. Undo brings it back.`;
      return { title: `Destroy the ${first} ${second}?`, verb: "Destroy", note, toLine: () => start };
    }
    case "publish": {
      const note = "It is checked, and then goes to players as it is now, or first to an admin to approve. " +
        "If you have only some areas, just those go.";
      return { title: "Publish this draft?", verb: "Publish", note, toLine: () => start };
    }
    default:
      return null;
  }
}

/**
 * Asks for the new room's name, and for the direction if that is empty.
 * @param {string} direction
 * @param {Room} here
 * @returns {Prompt}
 */
function digPrompt(direction, here) {
  if (direction) {
    const fields = [nameField("room")];
    return { title: `Dig ${direction}`, verb: "Dig", fields, toLine: ([name = ""]) => `dig ${direction} ${quoted(name)}` };
  }
  return {
    title: `Dig from ${here.name}`,
    verb: "Dig",
    fields: [newExitField(here), nameField("room")],
    toLine: ([way = "", name = ""]) => `dig ${oneWord(way)} ${quoted(name)}`,
  };
}

/**
 * @param {Room} here
 * @param {Scope} scope
 * @returns {Prompt}
 */
function linkPrompt(here, scope) {
  return {
    title: `Link ${here.name}`,
    verb: "Link",
    fields: [
      newExitField(here),
      { key: "room", type: "ref", kind: "room", required: true, doc: "In this area or another." },
      { key: "one_way", type: "flag", doc: "No exit leads back." },
    ],
    toLine: ([way = "", to = "", isOneWay]) => `link ${oneWord(way)} ${qualified(to, scope)} ${isOneWay ? "oneway" : ""}`,
  };
}

/**
 * @param {string} kind
 * @returns {Prompt}
 */
function createPrompt(kind) {
  const fields = [nameField(kind)];
  if (kind === "monster") fields.push({ key: "person", type: "flag", doc: "Peaceful, to talk, trade or give quests." });
  return {
    title: `New ${kind}`,
    verb: "Create",
    fields,
    toLine: ([name = "", isPerson]) => `create ${isPerson ? "person" : kind} ${quoted(name)}`,
  };
}

/**
 * @param {string} kind
 * @returns {Field}
 */
function nameField(kind) {
  return { key: "name", type: "phrase", required: true, doc: `Such as ${exampleNames[kind]}.` };
}

/** @param {Room} here */
function newExitField(here) {
  const hints = directionNames.filter((way) => !exitOf(here, way));
  return { key: "way", type: "phrase", required: true, hints, doc: "A direction, or one word such as ladder." };
}

/** @param {Room} here */
function existingExitField(here) {
  const choices = here.exits.map(({ way }) => way);
  return { key: "way", type: "choice", required: true, choices, value: choices.length === 1 ? choices[0] : "", doc: "" };
}

/** @param {string} way */
function oneWord(way) {
  return way.toLowerCase().replace(/\s+/g, "");
}

/**
 * Puts a name in quotes, so that none of its words is read as part of the command.
 * @param {string} name
 */
function quoted(name) {
  return JSON.stringify(name);
}

/**
 * Puts the area before an ID, so that the ID cannot be mistaken for a word such as "here" or "open".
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

/**
 * Returns the values of doorFields for an exit. The state is left empty if it is the default.
 * @param {Exit | undefined} exit
 */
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
