package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/ops/admin"
)

// Lines that start with no command's name are one of these.
var (
	blankLine = command{run: func(*session, string) error { return nil }}
	exitWord  = command{isMove: true}
	adminLine = command{turnsPage: true}
)

func init() { exitWord.run, adminLine.run = (*session).move, (*session).administer }

func (s *session) run(line string) error {
	c, rest := s.resolve(line)
	s.turningPage = c.turnsPage
	defer func() { s.turningPage = false }()
	if c.name == "quit" && s.place.Gold > 0 && len(strings.TrimSpace(line)) < len(c.name) {
		// q is next to w.
		if err := s.confirm(fmt.Sprintf("Quit, with %d gold in hand (yes, no)?", s.place.Gold)); err != nil {
			return s.resume(err)
		}
	}
	return c.run(s, rest)
}

// resolve finds what a line means: after the world's synonyms, a whole command
// name, then one of the room's exits, then an abbreviation. Any other word is
// tried as a way to go.
func (s *session) resolve(line string) (c *command, rest string) {
	word, rest := cutWord(expandMarks(strings.TrimSpace(line)))
	word = s.synonym(word)
	if word == "" {
		return &blankLine, ""
	}
	if c := s.findCommand(func(c *command) bool { return c.name == word }); c != nil {
		return c, rest
	}
	if _, isDirection := game.Direction(word); isDirection && outsideArena(s.place.Spec.Kind) || s.hasExit(word) {
		return &exitWord, word
	}
	if word == "admin" {
		return &adminLine, rest
	}
	if admin.IsCommand(word) {
		return &adminLine, word + " " + rest
	}
	abbreviates := func(c *command) bool {
		return strings.HasPrefix(c.name, word) && (!c.wipesAdventure || s.layout == nil)
	}
	if c := s.findCommand(abbreviates); c != nil {
		return c, rest
	}
	return &exitWord, word
}

// synonym returns a word in lower case, as the hero's world would have it.
func (s *session) synonym(word string) string {
	word = strings.ToLower(word)
	if s.layout != nil {
		return cmp.Or(s.layout.Synonyms[word], word)
	}
	return word
}

// expandMarks spells out the one-character commands that MUD players expect.
func expandMarks(line string) string {
	switch {
	case strings.HasPrefix(line, "'"), strings.HasPrefix(line, `"`):
		return "say " + line[1:]
	case strings.HasPrefix(line, ":"):
		return "emote " + line[1:]
	case strings.HasPrefix(line, "?"):
		return "help " + line[1:]
	}
	return line
}

func cutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	return word, strings.TrimSpace(rest)
}

func (s *session) findCommand(fits func(*command) bool) *command {
	for i := range commands {
		if c := &commands[i]; fits(c) && s.canUse(c) {
			return c
		}
	}
	return nil
}

func (s *session) canUse(c *command) bool {
	return (c.only == nil || c.only(s.place.Spec.Kind)) && (!c.stored || s.Store != nil)
}

func (s *session) hasExit(verb string) bool {
	_, found := slices.BinarySearch(s.place.Verbs, verb)
	return found
}

func (s *session) commandNames() []string {
	var all []string
	for i := range commands {
		if s.canUse(&commands[i]) {
			all = append(all, commands[i].name)
		}
	}
	return all
}

func (s *session) move(verb string) error {
	_, isDirection := game.Direction(verb)
	unknown := !isDirection && !s.hasExit(verb) && !s.hasExit(game.AnyVerb)
	if unknown && s.place.Busy {
		// A slip of the finger must not hold up a call for help.
		s.refuse("%s", s.place.Spec.Kind.NoWay())
	} else if err := s.act(game.Input{Kind: game.Go, Text: verb}); err != nil {
		return err
	}
	if unknown {
		s.suggest(verb, s.commandNames())
	}
	return nil
}

func (s *session) stop(string) error {
	answered := s.justStopped
	s.justStopped = false
	if s.place.Auto || s.place.Watching {
		return s.act(game.Input{Kind: game.Stop})
	}
	if !answered {
		s.notify("Nothing is waiting.")
	}
	return nil
}

// complete returns the whole lines that Tab could make of a line.
func (s *session) complete(line string) []string {
	word, partial, hasArgument := strings.Cut(line, " ")
	head, candidates := "", s.commandNames()
	if !hasArgument {
		partial = word
	} else if c, _ := s.resolve(word); c.offers != nil {
		head, candidates = word+" ", c.offers(s)
	} else {
		return nil
	}
	var lines []string
	for _, candidate := range candidates {
		if strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(partial)) {
			lines = append(lines, head+candidate)
		}
	}
	return lines
}
