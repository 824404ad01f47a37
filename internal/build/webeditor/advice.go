package webeditor

import (
	"regexp"
	"strings"

	"catacomb/internal/text"
)

// The format's checks word their fixes for someone who is editing a file. These patterns reword them for someone who has a form.
var (
	formPhrases = strings.NewReplacer(
		"remove closed = false, or locked = true", "set Closed to its default, or untick Locked",
		"give each a [[quest.ID.stage]] of its own", "add a stage for each",
		"add slay, fetch, deliver, visit, talk or flag", "fill in one of Slay, Fetch, Deliver, Visit, Talk and Flag",
		`give it a slot, such as slot = "body"`, "choose a Slot",
		"give it an effect, such as use.heal = 10", "fill in an effect under Use, such as Heal",
		"give the item holds = ", "set the container's Holds to ",
		"add [fights]", "fill in a key of the realm's Fights",
		"remove peaceful", "untick Peaceful",
		"see help scripts", "Help, above the script, has what scripts can do",
	)
	assignment = regexp.MustCompile(`(?:add|give it) (\w+) = ("[^"]*"|\[[^\]]*\]|\w+)`)
	twoNumbers = regexp.MustCompile(`\[(\d+), (\d+)\]`)
	otherLine  = regexp.MustCompile(` is already on line \d+;`)
)

// advice describes a problem in the terms of a form.
func advice(problem error) string {
	words := otherLine.ReplaceAllString(problem.Error(), " is there twice;")
	if end := strings.LastIndex(words, "; "); end >= 0 {
		fix := assignment.ReplaceAllStringFunc(formPhrases.Replace(words[end:]), describeAssignment)
		words = words[:end] + twoNumbers.ReplaceAllString(fix, "$1-$2")
	}
	words = text.Clean(text.Capitalize(words))
	if strings.HasSuffix(words, "?") || strings.HasSuffix(words, ".") {
		return words
	}
	return words + "."
}

func describeAssignment(toml string) string {
	found := assignment.FindStringSubmatch(toml)
	field := text.Capitalize(strings.ReplaceAll(found[1], "_", " "))
	switch value := found[2]; {
	case value == "true":
		return "tick " + field
	case strings.Contains(value, `"some-`) || value == `"..."`:
		return "fill in " + field
	default:
		return "set " + field + " to " + strings.Trim(value, `"`)
	}
}
