package commands

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/session/internal/conversation"
)

// These limit what one line may expand to.
const (
	maxExpandedCommands = 50
	maxAliasDepth       = 5
)

var (
	placeholderPattern = regexp.MustCompile(`\$[1-9*]`)
	routePattern       = regexp.MustCompile(`^(?:(?:[1-9]\d{0,8})?[nsewud] ?)+$`)
	routeLegPattern    = regexp.MustCompile(`(\d*)([nsewud])`)
)

// Shorthand expands a line that has aliases, semicolons, a route such as 3n2e, or the ! that repeats the last line.
//
// Several of its methods take a list called active, which names the aliases that are being expanded. Inside its own
// text, an alias's name has its ordinary meaning, so that "alias look look;score" works.
type Shorthand struct {
	conv     *conversation.Conversation
	settings *store.Settings
	words    *Vocabulary
	lastLine string
}

// NewShorthand returns the shorthand of the hero who is on a conversation.
func NewShorthand(conv *conversation.Conversation, words *Vocabulary) *Shorthand {
	return &Shorthand{conv: conv, settings: &conv.Settings, words: words}
}

// Expand puts the commands that an input stands for into the typeahead, at the index that the input had.
// Each of them then waits its turn and counts against the rate limit, as if it had been typed.
// Expand returns false if the input stands only for itself, and the caller should then run it.
func (s *Shorthand) Expand(index int, in conversation.Input) (expanded bool, err error) {
	if in.Expanded || in.Quits || in.Kind != text.Line {
		return false, nil
	}
	typed := text.Trim(in.Line)
	line := typed
	switch {
	case typed == "!" && (s.lastLine == "" || s.words.holdsPassword(s.lastLine)):
		return true, s.conv.Decline("server_nothing_to_repeat")
	case typed == "!":
		line = s.lastLine
	case typed != "":
		s.lastLine = typed
	}
	commands := []string{line}
	if s.mayExpand(line) {
		commands, err = s.expand(line)
		if err != nil {
			return true, s.conv.Decline("server_not_expanded", "reason", err.Error())
		}
	}
	if len(commands) == 0 || len(commands) == 1 && commands[0] == typed {
		return false, nil
	}
	for i, command := range commands {
		part := conversation.Input{Input: text.Input{Line: command}, Burst: in.Burst, Echoed: true, Expanded: true}
		s.conv.Typeahead.Insert(index+i, part)
	}
	return true, nil
}

// mayExpand is a quick test that spares nearly every line the work of expand.
func (s *Shorthand) mayExpand(line string) bool {
	return len(s.settings.Aliases) > 0 || strings.ContainsAny(line, ";0123456789")
}

func (s *Shorthand) expand(line string) (commands []string, err error) {
	for _, part := range s.split(line, nil) {
		commands, err = s.appendExpanded(commands, part, nil)
		if err != nil {
			return nil, err
		}
	}
	return commands, nil
}

// split cuts a line at each semicolon, until it meets a command that takes the whole rest of the line.
func (s *Shorthand) split(line string, active []string) []string {
	var parts []string
	for line != "" {
		part, others, hasOthers := strings.Cut(line, ";")
		if hasOthers && s.takesWholeLine(part, active) {
			_, args := text.CutWord(expandPunctuation(text.Trim(part)))
			if args == "" && s.words.masksArguments(part) {
				// In "password;secret" the semicolon becomes a space, so that the command is found and the secret masked.
				return append(parts, part+" "+others)
			}
			return append(parts, line)
		}
		if text.Trim(part) != "" {
			parts = append(parts, text.Trim(part))
		}
		line = others
	}
	return parts
}

// takesWholeLine reports whether a line's command, or the last command of its alias, takes the rest of the line.
func (s *Shorthand) takesWholeLine(line string, active []string) bool {
	name, body, _ := s.findAlias(line, active)
	if body == "" {
		c, _ := s.words.resolve(line)
		return c.takesWholeLine() || s.words.masksArguments(line)
	}
	lastSemicolon := strings.LastIndex(strings.TrimRight(body, "; "), ";")
	lastCommand := text.Trim(body[lastSemicolon+1:])
	return len(active) < maxAliasDepth && s.takesWholeLine(lastCommand, append(slices.Clip(active), name))
}

// findAlias returns an empty body if the line does not start with an alias.
func (s *Shorthand) findAlias(line string, active []string) (name, body, args string) {
	name, args = text.CutWord(text.Trim(line))
	name = text.Fold(name)
	if slices.Contains(active, name) {
		return name, "", args
	}
	return name, s.settings.Aliases[name], args
}

// appendExpanded appends the commands that one part of a line stands for.
func (s *Shorthand) appendExpanded(commands []string, line string, active []string) ([]string, error) {
	name, body, args := s.findAlias(line, active)
	switch {
	case len(line) > text.MaxLine:
		return nil, errors.New(s.conv.Words.Text("server_expands_too_far", "n", text.MaxLine))
	case body == "":
		commands = append(commands, s.expandRoute(line)...)
		if len(commands) > maxExpandedCommands {
			return nil, errors.New(s.conv.Words.Text("server_too_many_commands", "n", maxExpandedCommands))
		}
		return commands, nil
	case len(active) == maxAliasDepth:
		return nil, errors.New(s.conv.Words.Text("server_aliases_too_deep", "n", maxAliasDepth))
	}
	active = append(slices.Clip(active), name)
	// The body is split before the arguments go in, so that a semicolon in an argument is only text.
	parts := s.split(body, active)
	if !placeholderPattern.MatchString(body) {
		parts[len(parts)-1] += " $*"
	}
	for _, part := range parts {
		var err error
		commands, err = s.appendExpanded(commands, fillPlaceholders(part, args), active)
		if err != nil {
			return nil, err
		}
	}
	return commands, nil
}

// fillPlaceholders replaces $1 to $9 with one argument each, and $* with all of them.
func fillPlaceholders(part, args string) string {
	words := strings.FieldsFunc(args, text.IsSpace)
	return text.Trim(placeholderPattern.ReplaceAllStringFunc(part, func(placeholder string) string {
		if placeholder == "$*" {
			return args
		}
		if n := int(placeholder[1] - '0'); n <= len(words) {
			return words[n-1]
		}
		return ""
	}))
}

// expandRoute returns the steps of a route, or else the line itself. A route needs a digit, since "news" and "use" are words.
func (s *Shorthand) expandRoute(line string) []string {
	typed := strings.ToLower(line)
	route := strings.Map(s.englishStep, typed)
	firstWord, _ := text.CutWord(route)
	isRoute := strings.ContainsAny(firstWord, "123456789") && routePattern.MatchString(route)
	if !isRoute || !s.words.game.Walks() || s.words.hasExit(typed) {
		return []string{line}
	}
	var steps []string
	for _, leg := range routeLegPattern.FindAllStringSubmatch(route, -1) {
		count, _ := strconv.Atoi(leg[1])
		// One step over the limit is enough for the caller to refuse the line.
		count = min(max(count, 1), maxExpandedCommands+1)
		steps = append(steps, slices.Repeat([]string{s.conv.Words.CommandWord(content.ExpandDirection(leg[2]))}, count)...)
		if len(steps) > maxExpandedCommands {
			break
		}
	}
	return steps
}

// englishStep turns a letter that means a direction in the zone's language into the English letter.
func (s *Shorthand) englishStep(letter rune) rune {
	if way := content.DirectionOf(s.conv.Words.Command(string(letter))); way != nil && len(way.Short) == 1 {
		return rune(way.Short[0])
	}
	return letter
}
