package wording

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A template is text with placeholders in braces:
//
//	{item}                       the value of the argument "item"
//	{Item}                       the same, with a capital letter
//	{item.the} and {item.bare}   a name with the definite article, or with none
//	{n.money}                    an amount of money
//	{way.word}                   the word for a command or a direction
//	{n|one=coin|coins}           the first case that fits, or else the last
//	{@health}                    another phrase, which takes no arguments
//	{/look}                      the word for the command look
//
// A case for a number is the number itself, or a plural form such as one or few. A case for a name is plural or singular, a gender,
// or both with a space between them. A case for a bool is yes, and a case for a string is the string itself or the word empty.
// Two opening braces stand for one.
type template []part

type part struct {
	kind partKind
	// text is the literal text, or the name of an argument, a phrase or a command.
	text        string
	modifier    string
	capitalized bool
	cases       []option
}

type partKind uint8

const (
	literal partKind = iota
	argument
	otherPhrase
	commandWord
)

// An option is one case of a choice. With no conditions, it always fits.
type option struct {
	conditions []string
	body       template
}

const (
	// maxPlaceholders limits how much longer than its template a phrase can be.
	maxPlaceholders = 64
	maxNesting      = 4
)

var modifiers = []string{"the", "bare", "money", "word"}

func parsePhrase(forms Forms) (*phrase, error) {
	others, err := parseTemplate(forms.Others)
	p := &phrase{actor: others, target: others, others: others}
	if err == nil && forms.Actor != "" {
		p.actor, err = parseTemplate(forms.Actor)
	}
	if err == nil && forms.Target != "" {
		p.target, err = parseTemplate(forms.Target)
	}
	return p, err
}

type parser struct {
	rest         string
	placeholders int
}

func parseTemplate(source string) (template, error) { return (&parser{rest: source}).template(0) }

// template reads up to the end of the text or, inside a choice, up to the end of the case.
func (p *parser) template(depth int) (parts template, err error) {
	stops := "{"
	if depth > 0 {
		stops = "{|}"
	}
	for p.rest != "" {
		end := strings.IndexAny(p.rest, stops)
		switch {
		case end < 0:
			end = len(p.rest)
			fallthrough
		case end > 0:
			parts = append(parts, part{text: p.rest[:end]})
			p.rest = p.rest[end:]
		case strings.HasPrefix(p.rest, "{{"):
			parts = append(parts, part{text: "{"})
			p.rest = p.rest[2:]
		case p.rest[0] == '{':
			next, err := p.placeholder(depth)
			if err != nil {
				return nil, err
			}
			parts = append(parts, next)
		default:
			return parts, nil
		}
	}
	return parts, nil
}

var errUnclosed = errors.New("it has a { with no } after it")

func (p *parser) placeholder(depth int) (next part, err error) {
	p.placeholders++
	end := strings.IndexAny(p.rest, "|}")
	switch {
	case end < 0:
		return next, errUnclosed
	case p.placeholders > maxPlaceholders || depth >= maxNesting:
		return next, fmt.Errorf("it has over %d placeholders, or nests them over %d deep", maxPlaceholders, maxNesting)
	}
	next, err = parseHead(p.rest[1:end])
	p.rest = p.rest[end:]
	for err == nil && strings.HasPrefix(p.rest, "|") {
		p.rest = p.rest[1:]
		var choice option
		if end := strings.IndexAny(p.rest, "={|}"); end > 0 && p.rest[end] == '=' {
			choice.conditions = strings.Fields(p.rest[:end])
			p.rest = p.rest[end+1:]
		}
		choice.body, err = p.template(depth + 1)
		next.cases = append(next.cases, choice)
	}
	if err == nil && p.rest == "" {
		err = errUnclosed
	}
	p.rest = strings.TrimPrefix(p.rest, "}")
	return next, err
}

// parseHead reads what a placeholder has before any cases.
func parseHead(head string) (part, error) {
	next := part{kind: argument}
	if strings.HasPrefix(head, "if ") || strings.HasPrefix(head, "show ") {
		return next, fmt.Errorf("{%.40s} is a formula, and phrases take placeholders, not formulas", head)
	}
	if name, found := strings.CutPrefix(head, "@"); found {
		next.kind = otherPhrase
		head = name
	} else if name, found := strings.CutPrefix(head, "/"); found {
		next.kind = commandWord
		head = name
	}
	name, modifier, _ := strings.Cut(head, ".")
	first, _ := utf8.DecodeRuneInString(name)
	next.text = strings.ToLower(name)
	next.modifier = modifier
	next.capitalized = unicode.IsUpper(first)
	if name == "" || modifier != "" && !slices.Contains(modifiers, modifier) {
		return next, fmt.Errorf("{%.40s} is no placeholder; a name can be followed by .%s", head, strings.Join(modifiers, ", ."))
	}
	return next, nil
}

func (p *phrase) placeholders() []string {
	names := p.others.placeholders(p.target.placeholders(p.actor.placeholders(nil)))
	slices.SortFunc(names, cmp.Compare)
	return slices.Compact(names)
}

// placeholders appends the names of the arguments that the template uses.
func (t template) placeholders(names []string) []string {
	for _, next := range t {
		if next.kind == argument {
			names = append(names, next.text)
		}
		for _, choice := range next.cases {
			names = choice.body.placeholders(names)
		}
	}
	return names
}
