// Colours a message by what it means to its reader, as the terminal does, and never by its text.

/** @import { Message } from "./protocol.js" */

const typesByTone = {
  danger: ["versus", "death"],
  harm: ["refused"],
  triumph: ["defeated", "escape", "adventure_over", "verdict"],
  treasure: ["gold", "looted", "objects", "handled", "die", "round_won", "summary"],
  speech: ["say", "emote", "shout"],
  omen: ["heard", "lurking", "restocked", "ready", "tell", "invitation"],
  alert: ["shifted", "rebuilt", "announcement", "muted", "goodbye"],
  quiet: ["question", "grave", "hint", "greeting"],
};

const tones = new Map(Object.entries(typesByTone).flatMap(([tone, types]) => types.map((type) => [type, tone])));

/**
 * @param {Message} message
 * @returns {string} a class in theme.css, or nothing
 */
export function toneOf({ type, view = "bystander", data }) {
  if (type === "relayed") return toneOf(/** @type {Message} */ (data));
  if (type === "hit") return { actor: "gain", target: "harm", bystander: "" }[view];
  return tones.get(type) ?? "";
}
