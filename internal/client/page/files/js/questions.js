// Reads the game's questions, which list their answers in brackets.

/**
 * Whether this is the question that ends every turn, which any command answers.
 * @param {string} question
 */
export function isRoutine(question) {
  return /^(Which (way|direction|enemy)|What next|Ready for round) /.test(question);
}

/**
 * The answers to "... (yes, no)?", "... (0 Standard, 1 Survival)?" or "... (5-10)?".
 * @param {string} question
 * @returns {string[]}
 */
export function answersTo(question) {
  const listed = /\(([^()]+)\)\?$/.exec(question)?.[1];
  if (!listed) return [];
  const range = /^(\d+)-(\d+)$/.exec(listed);
  if (!range) return listed.split(", ").map((answer) => answer.replace(/^\d+ /, "").toLowerCase());
  const [first, last] = [Number(range[1]), Number(range[2])];
  return Array.from({ length: last - first + 1 }, (_, i) => String(first + i));
}
