package adventure

import (
	"strings"
	"unicode"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

// An exit is one exit as it was written. Its target may not exist.
type exit struct {
	verb, target, key string
	line              int
}

// noExit is the target that some files give to every direction that is a wall.
const noExit = "-1"

// parseExit reads "WEST 2", "West : 15", "SOUTH,1", "DOWN 8/KEYS" or "DOWN 8 KEYS".
func parseExit(l line) (e exit, ok bool) {
	verb, rest := cutBefore(l.text, ":,")
	if rest != "" && (rest[0] == ':' || rest[0] == ',') {
		rest = strings.TrimSpace(rest[1:])
	}
	target, rest := cutBefore(rest, "/")
	key, slash := strings.CutPrefix(rest, "/")
	if verb == "" || target == "" || l.isComment() || !slash && strings.ContainsFunc(key, unicode.IsSpace) {
		return exit{}, false
	}
	return exit{strings.ToLower(verb), target, objectName(key), l.number}, true
}

// cutBefore splits s before its first space or the first of the marks. A mark stays at the start of the rest.
func cutBefore(s, marks string) (word, rest string) {
	i := strings.IndexFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(marks, r) })
	if i < 0 {
		return s, ""
	}
	return s[:i], strings.TrimSpace(s[i:])
}

func objectName(s string) string { return strings.ToUpper(text.Clean(strings.TrimSpace(s))) }

func (e exit) isNumbered() bool { return isInteger(e.target) || e.target == noExit }

// isWorded reports whether the verb is a word. A row of numbers, such as "2 0 4", is not an exit.
func (e exit) isWorded() bool {
	return e.verb == content.AnyVerb || strings.ContainsFunc(e.verb, unicode.IsLetter)
}

// isOrdinary reports whether the verb is a direction or FORCED, which makes the line very unlikely to be prose.
func (e exit) isOrdinary() bool {
	return content.DirectionOf(e.verb) != nil || e.verb == content.Forced
}

func isEnding(target string) bool {
	n, ok := integer(target)
	return ok && n == 0 || strings.EqualFold(target, "EXIT")
}
