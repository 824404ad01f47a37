package dg

import (
	"cmp"
	"slices"
	"strings"
)

// These are the parts of tbaMUD's language that are not run here. A word that tbaMUD itself does not know is in none of the lists,
// because its line does nothing on either server.
var (
	lackedActions = strings.Fields("oset osetval")
	// lackedCommands are lacked only as a monster's. A hero can be forced to give any command of the realm.
	lackedCommands = strings.Fields("backstab bash buy donate fill kick order pick pour quaff recite sell sneak hide steal track use value")
	lackedFields   = strings.Fields("affects extra oset pref roomflag")
	// lackedSetters are fields that can be read, but that change something when they have an argument.
	lackedSetters = strings.Fields("class cost cost_per_day is_killer is_thief level maxhitp maxmana maxmove weight")
)

// A Note is something that a builder should know about one line of a script.
type Note struct {
	Line int
	// What is the word that the note is about, such as "the command oset".
	What string
}

// Check reads a script without running it. A trigger that lacks anything must be left unattached, because half of a trigger can
// bar a door for good. Ignored has the lines that do nothing, which are usually misspelt.
func (p *Program) Check(owner Owner, hasSpell func(name string) bool) (lacks, ignored []Note) {
	for i, s := range p.statements {
		text := truncate(p.text(s))
		lacked := lackedField(text)
		if s.keyword == plainLine {
			command, isKnown := checkCommand(text, owner, hasSpell)
			lacked = cmp.Or(lacked, command)
			if !isKnown && len(ignored) < maxNotes {
				word, _ := CutWord(text)
				ignored = append(ignored, Note{p.lineOf(i), word})
			}
		}
		if lacked != "" && len(lacks) < maxNotes && !slices.ContainsFunc(lacks, func(n Note) bool { return n.What == lacked }) {
			lacks = append(lacks, Note{p.lineOf(i), lacked})
		}
	}
	return lacks, ignored
}

// maxNotes limits each list that Check returns.
const maxNotes = 5

var statementWords = strings.Fields("nop set eval extract dg_letter makeuid unset global context remote rdelete return halt wait")

// checkCommand returns what a line needs that is lacking, if anything, and reports whether the line does anything at all.
func checkCommand(line string, owner Owner, hasSpell func(string) bool) (lacked string, isKnown bool) {
	word, rest := CutWord(line)
	word = strings.ToLower(word)
	if slices.Contains(statementWords, word) {
		return "", true
	}
	action := actionWritten(word)
	switch {
	case action == "at":
		_, rest = CutWord(rest)
		return checkCommand(rest, owner, hasSpell)
	case action == "dg_cast":
		if spell, _ := CutSpell(rest); !strings.Contains(spell, "%") && !hasSpell(spell) {
			return "the spell " + spell, true
		}
	case action != "", strings.Contains(word, "%"):
	case slices.Contains(lackedActions, word):
		return "the command " + word, true
	case owner != Monster:
		return "", false
	case word != "say" && slices.Contains(lackedCommands, CommandFor(word)):
		return "the command " + CommandFor(word), true
	}
	return "", true
}

// CutSpell splits "'magic missile' fido" into the name of the spell, in lower case, and the rest.
func CutSpell(text string) (spell, rest string) {
	_, quoted, hasQuote := strings.Cut(text, "'")
	if !hasQuote {
		spell, rest = CutWord(text)
	} else {
		spell, rest, _ = strings.Cut(quoted, "'")
	}
	return strings.ToLower(strings.TrimSpace(spell)), strings.TrimSpace(rest)
}

// lackedField returns the first field in a line that is lacking, or "".
func lackedField(line string) string {
	for line != "" {
		var reference string
		_, reference, line = cutReference(line)
		_, fields, _ := strings.Cut(reference, ".")
		for fields != "" {
			var field, argument string
			field, argument, fields = cutField(fields)
			field = strings.ToLower(field)
			if slices.Contains(lackedFields, field) {
				return "the field " + field
			}
			if argument != "" && slices.Contains(lackedSetters, field) {
				return "setting the field " + field
			}
		}
	}
	return ""
}

// Lines calls a function with each line of the script that is a command, as it is written.
func (p *Program) Lines(yield func(line string) bool) {
	for _, s := range p.statements {
		if s.keyword == plainLine && !yield(p.text(s)) {
			return
		}
	}
}
