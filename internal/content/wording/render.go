package wording

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"

	"catacomb/internal/text"
)

// maxOwnText is how much longer than its arguments a phrase can grow, whatever its template repeats.
const maxOwnText = 4 << 10

var pluralForms = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

type renderer struct {
	catalog *Catalog
	args    []any
	// isIncluded is true while one phrase is rendered inside another. A third phrase then gives only its leading text,
	// so phrases cannot form a loop.
	isIncluded bool
}

func (c *Catalog) render(t template, args []any) string {
	if len(t) == 1 && t[0].kind == literal {
		return t[0].text
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = renderer{catalog: c, args: args}.appendTemplate((*buffer)[:0], t)
	return string(*buffer)
}

// buffers saves an allocation for each phrase. A buffer on the stack would not, because the renderer is recursive.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (r renderer) appendTemplate(out []byte, t template) []byte {
	for i := 0; i < len(t) && !r.isFull(out); i++ {
		switch p := &t[i]; {
		case p.kind == literal:
			out = append(out, p.text...)
		case p.cases != nil:
			out = r.appendTemplate(out, r.choose(p))
		default:
			out = r.appendPlaceholder(out, p)
		}
	}
	return out
}

func (r renderer) isFull(out []byte) bool {
	limit := maxOwnText
	for i := 1; i < len(r.args) && len(out) >= limit; i += 2 {
		switch argument := r.args[i].(type) {
		case string:
			limit += len(argument)
		case Name:
			limit += len(argument.Text)
		}
	}
	return len(out) >= limit
}

func (r renderer) argument(name string) any {
	for i := 0; i+1 < len(r.args); i += 2 {
		if r.args[i] == name {
			return r.args[i+1]
		}
	}
	return nil
}

func (r renderer) appendPlaceholder(out []byte, p *part) []byte {
	var words string
	isExact := false
	switch p.kind {
	case commandWord:
		words = r.catalog.CommandWord(p.text)
	case otherPhrase:
		words = r.include(p.text)
	default:
		words, isExact = r.format(r.argument(p.text), p.modifier)
	}
	if p.capitalized && !isExact {
		words = text.Capitalize(words)
	}
	if isExact || len(r.catalog.contractions) == 0 {
		return append(out, words...)
	}
	return r.appendContracted(out, words)
}

func (r renderer) include(key string, args ...any) string {
	included := r.catalog.phrases[key]
	if included == nil {
		return ""
	}
	if r.isIncluded {
		return included.others.leadingText()
	}
	return string(renderer{catalog: r.catalog, args: args, isIncluded: true}.appendTemplate(nil, included.others))
}

func (t template) leadingText() string {
	if len(t) == 0 || t[0].kind != literal {
		return ""
	}
	return t[0].text
}

// format returns an argument as text, and whether that is a player's own spelling, which must not be changed.
func (r renderer) format(value any, modifier string) (words string, isExact bool) {
	switch value := value.(type) {
	case int:
		if modifier == "money" {
			return r.include("money", "n", value), false
		}
		return strconv.Itoa(value), false
	case Name:
		if value.IsPlayers {
			return value.Text, true
		}
		words = value.Text
	case string:
		words = value
	}
	switch modifier {
	case "the":
		return r.catalog.The(words), false
	case "bare":
		return r.catalog.Bare(words), false
	case "word":
		return r.catalog.CommandWord(words), false
	}
	return words, false
}

// appendContracted joins the last word of the output to the article that starts a name, if the language does that.
func (r renderer) appendContracted(out []byte, words string) []byte {
	article, rest, _ := strings.Cut(words, " ")
	before, endsWord := bytes.CutSuffix(out, []byte(" "))
	start := bytes.LastIndexByte(before, ' ') + 1
	joined := r.catalog.contractions[string(before[start:])+" "+article]
	if !endsWord || joined == "" || rest == "" {
		return append(out, words...)
	}
	return append(out[:start], joined+" "+rest...)
}

func (r renderer) choose(p *part) template {
	value := r.argument(p.text)
	for _, choice := range p.cases {
		if !slices.ContainsFunc(choice.conditions, func(condition string) bool { return !r.fits(value, condition) }) {
			return choice.body
		}
	}
	return nil
}

func (r renderer) fits(value any, condition string) bool {
	switch value := value.(type) {
	case int:
		if strings.Trim(condition, "-0123456789") == "" {
			return condition == strconv.Itoa(value)
		}
		// Plural rules look only at the last few digits, and the library needs a number that is not negative.
		digits := max(value, -value)
		if digits >= 1_000_000 {
			digits = 1_000_000 + digits%1_000_000
		}
		form := plural.Cardinal.MatchPlural(r.catalog.tag, digits, 0, 0, 0, 0)
		return condition == pluralForms[form]
	case bool:
		return value == (condition == "yes")
	case string:
		return condition == value || condition == "empty" && value == "" || r.fitsName(Name{Text: value}, condition)
	case Name:
		return r.fitsName(value, condition) || condition == "empty" && value.Text == ""
	}
	return false
}

func (r renderer) fitsName(name Name, condition string) bool {
	gender, isPlural := r.catalog.agreement(name)
	return condition == string(gender) || condition == "plural" && isPlural || condition == "singular" && !isPlural
}
