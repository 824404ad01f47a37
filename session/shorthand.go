package session

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

// What one line may stand for.
const (
	maxExpanded   = 50 // commands
	maxAliasDepth = 5
)

var errTooMany = fmt.Errorf("that line stands for more than %d commands", maxExpanded)

// shorthand spells out a line that has aliases, semicolons or a route such as 3n2e.
type shorthand struct {
	words   *vocabulary
	aliases map[string]string
}

// mayExpand spares nearly every line any closer look.
func (s shorthand) mayExpand(line string) bool {
	return len(s.aliases) > 0 || strings.ContainsAny(line, ";0123456789")
}

// expand returns the commands that a line stands for.
func (s shorthand) expand(line string) (commands []string, err error) {
	for _, part := range s.split(line, nil) {
		commands, err = s.add(commands, part, nil)
		if err != nil {
			return nil, err
		}
	}
	return commands, nil
}

// mask is the vocabulary's, and also hides a password that follows an alias.
func (s shorthand) mask(line string) string {
	masked := s.words.mask(line)
	if len(s.aliases) == 0 {
		return masked
	}
	commands, _ := s.expand(masked)
	if slices.ContainsFunc(commands, func(command string) bool { return s.words.mask(command) != command }) {
		if word, rest := text.CutWord(text.Trim(strings.ReplaceAll(masked, ";", " "))); rest != "" {
			return word + " ..."
		}
	}
	return masked
}

// leadsToSecret reports whether a line stands for any command that a password may follow.
func (s shorthand) leadsToSecret(line string) bool {
	if !s.mayExpand(line) {
		return false
	}
	commands, _ := s.expand(line)
	return slices.ContainsFunc(commands, func(command string) bool {
		c, _ := s.words.resolve(command)
		return c.secretFollows
	})
}

// split cuts a line at each semicolon, until a command that takes all the rest.
// Within are the aliases being spelt out, whose names mean what they would without them.
func (s shorthand) split(line string, within []string) (parts []string) {
	for line != "" {
		part, rest, isCut := strings.Cut(line, ";")
		if isCut && s.takesAll(part, within) {
			if _, words := text.CutWord(expandMarks(text.Trim(part))); words == "" && s.words.hidesSecret(part) {
				return append(parts, part+" "+rest) // so that the command is still known, and what follows it hidden
			}
			return append(parts, line)
		}
		if text.Trim(part) != "" {
			parts = append(parts, text.Trim(part))
		}
		line = rest
	}
	return parts
}

func (s shorthand) takesAll(line string, within []string) bool {
	name, body, _ := s.aliasOf(line, within)
	if body == "" {
		c, _ := s.words.resolve(line)
		return c.takesAll() || s.words.hidesSecret(line)
	}
	last := text.Trim(body[strings.LastIndex(strings.TrimRight(body, "; "), ";")+1:])
	return len(within) < maxAliasDepth && s.takesAll(last, append(slices.Clip(within), name))
}

func (s shorthand) aliasOf(line string, within []string) (name, body, args string) {
	name, args = text.CutWord(text.Trim(line))
	name = text.Fold(name)
	if slices.Contains(within, name) {
		return name, "", args
	}
	return name, s.aliases[name], args
}

func (s shorthand) add(commands []string, line string, within []string) (_ []string, err error) {
	name, body, args := s.aliasOf(line, within)
	switch {
	case len(line) > text.MaxLine:
		return nil, fmt.Errorf("that makes a command of over %d bytes", text.MaxLine)
	case body == "":
		commands = append(commands, s.steps(line)...)
		if len(commands) > maxExpanded {
			return nil, errTooMany
		}
		return commands, nil
	case len(within) == maxAliasDepth:
		return nil, fmt.Errorf("that has aliases within aliases more than %d deep", maxAliasDepth)
	}
	within = append(slices.Clip(within), name)
	parts := s.split(body, within) // before the arguments go in, so that a semicolon of theirs is only text
	if !placeholder.MatchString(body) {
		parts[len(parts)-1] += " $*"
	}
	for _, part := range parts {
		commands, err = s.add(commands, fillIn(part, args), within)
		if err != nil {
			return nil, err
		}
	}
	return commands, nil
}

var placeholder = regexp.MustCompile(`\$[1-9*]`)

func fillIn(part, args string) string {
	words := strings.FieldsFunc(args, text.IsSpace)
	return text.Trim(placeholder.ReplaceAllStringFunc(part, func(mark string) string {
		if n := int(mark[1] - '0'); mark == "$*" {
			return args
		} else if n <= len(words) {
			return words[n-1]
		}
		return ""
	}))
}

var (
	route = regexp.MustCompile(`^(?:(?:[1-9]\d{0,8})?[nsewud] ?)+$`)
	leg   = regexp.MustCompile(`(\d*)([nsewud])`)
)

// steps returns those of a route, or else the line. A route has a digit, since "news" and "use" are words.
func (s shorthand) steps(line string) (steps []string) {
	typed := strings.ToLower(line)
	first, _ := text.CutWord(typed)
	if !strings.ContainsAny(first, "123456789") || !route.MatchString(typed) || !s.words.game.Walks() || s.words.hasExit(typed) {
		return []string{line}
	}
	for _, one := range leg.FindAllStringSubmatch(typed, -1) {
		times, _ := strconv.Atoi(one[1])
		steps = append(steps, slices.Repeat([]string{content.SpellOut(one[2])}, min(max(times, 1), maxExpanded+1))...)
		if len(steps) > maxExpanded {
			break
		}
	}
	return steps
}

// spellOut puts the commands that a line stands for in its place, and reports whether that was anything but itself.
// Each then waits its turn, and counts against the rate, as if it had been typed.
func (s *session) spellOut(i int, in typed) (bool, error) {
	if in.spelt || in.quits || in.Kind != text.Line {
		return false, nil
	}
	line := text.Trim(in.Line)
	switch {
	case line == "!" && (s.lastLine == "" || s.words.mask(s.lastLine) != s.lastLine):
		return true, s.reject("There is no command to repeat.")
	case line == "!":
		line = s.lastLine
	case line != "":
		s.lastLine = line
	}
	short := shorthand{&s.words, s.settings.Aliases}
	commands := []string{line}
	if short.mayExpand(line) {
		var err error
		commands, err = short.expand(line)
		if err != nil {
			return true, s.reject("Nothing was done: %v.", err)
		}
	}
	if len(commands) == 0 || len(commands) == 1 && commands[0] == text.Trim(in.Line) {
		return false, nil
	}
	for n, command := range commands {
		s.typed.insert(i+n, typed{Input: text.Input{Line: command}, burst: in.burst, echoed: true, spelt: true})
	}
	return true, nil
}
