package formula

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// A Text is prose in which some parts depend on formulas:
//
//	{if night}The hall is dark.{elif flag("lamp")}A lamp burns.{else}The sun shines in.{end} You have {show oxygen} air.
//
// Any other braces are ordinary text. The zero Text is empty.
type Text[C any] struct {
	parts []textPart[C]
	// Cost is the most operations that one rendering takes.
	Cost int
	// size is the length of the source.
	size int
}

// Labels returns the text that {show NAME} gives in place of a number. It is empty for a name that has none.
type Labels[C any] func(name string) Text[C]

// bytesPerOperation prices the length of a label, so that labels within labels cannot multiply into a huge text.
const bytesPerOperation = 32

// A textPart is exactly one of literal text, a number to show, a label to show, and a choice between branches.
type textPart[C any] struct {
	literal  string
	number   Formula[C]
	label    *Text[C]
	branches []branch[C]
}

// A branch with an empty condition is an else.
type branch[C any] struct {
	condition Formula[C]
	parts     []textPart[C]
}

const maxTextDepth = 8

// HasFormulas reports whether prose needs to be compiled. It is cheap enough to call on every text that is shown.
func HasFormulas(source string) bool {
	return strings.Contains(source, "{") && (strings.Contains(source, "{if ") || strings.Contains(source, "{show "))
}

// CompileText compiles prose. All of its formulas together may take MaxCost operations.
func CompileText[C any](source string, scope Scope[C], labels Labels[C]) (Text[C], error) {
	p := &textParser[C]{rest: source, scope: scope, labels: labels}
	parts, stop, _ := p.parse(0)
	if stop != "" {
		p.fail(fmt.Errorf("it has {%s} with no {if ...} before it", stop))
	}
	if p.err != nil {
		return Text[C]{}, p.err
	}
	return Text[C]{parts, p.cost, len(source)}, nil
}

type textParser[C any] struct {
	rest   string
	scope  Scope[C]
	labels Labels[C]
	cost   int
	err    error
}

func (p *textParser[C]) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// parse reads up to the end of the text, or up to an elif, an else or an end, which it returns with its formula.
func (p *textParser[C]) parse(depth int) (parts []textPart[C], stop, source string) {
	for p.err == nil && p.rest != "" {
		var literal, keyword string
		literal, keyword, source = p.nextTag()
		if literal != "" {
			parts = append(parts, textPart[C]{literal: literal})
		}
		switch keyword {
		case "":
		case "show":
			parts = append(parts, p.parseShow(source))
		case "if":
			parts = append(parts, textPart[C]{branches: p.parseBranches(source, depth+1)})
		default:
			return parts, keyword, source
		}
	}
	return parts, "", ""
}

func (p *textParser[C]) parseShow(source string) textPart[C] {
	label := p.labels(strings.TrimSpace(source))
	if label.IsEmpty() {
		return textPart[C]{number: p.compile(source)}
	}
	p.charge(1 + label.Cost + label.size/bytesPerOperation)
	return textPart[C]{label: &label}
}

func (p *textParser[C]) charge(cost int) {
	p.cost += cost
	if p.cost > MaxCost {
		p.fail(fmt.Errorf("its formulas take over %d operations", MaxCost))
	}
}

// nextTag consumes the text up to the end of the next tag. The keyword is empty if there are no more tags.
func (p *textParser[C]) nextTag() (literal, keyword, source string) {
	whole := p.rest
	for start := 0; ; start++ {
		offset := strings.IndexByte(whole[start:], '{')
		if offset < 0 {
			p.rest = ""
			return whole, "", ""
		}
		start += offset
		for _, opening := range [...]string{"{if ", "{elif ", "{show ", "{else}", "{end}"} {
			if !strings.HasPrefix(whole[start:], opening) {
				continue
			}
			tag, rest, isClosed := strings.Cut(whole[start+1:], "}")
			if !isClosed {
				p.fail(errors.New("it has " + opening + "with no } after it"))
			}
			p.rest = rest
			keyword, source, _ = strings.Cut(tag, " ")
			return whole[:start], keyword, source
		}
	}
}

func (p *textParser[C]) parseBranches(source string, depth int) (branches []branch[C]) {
	if depth > maxTextDepth {
		p.fail(fmt.Errorf("it has {if ...} nested over %d deep", maxTextDepth))
	}
	for keyword := "if"; keyword != "end" && p.err == nil; {
		var next branch[C]
		if keyword != "else" {
			next.condition = p.compile(source)
		}
		next.parts, keyword, source = p.parse(depth)
		branches = append(branches, next)
		if keyword == "" {
			p.fail(errors.New("it has {if ...} with no {end} after it"))
		}
	}
	return branches
}

func (p *textParser[C]) compile(source string) Formula[C] {
	compiled, err := Compile(source, p.scope)
	switch {
	case err != nil:
		p.fail(fmt.Errorf("in the formula %.60q, %w", source, err))
	case compiled.IsEmpty():
		p.fail(errors.New("it has a tag with no formula in it"))
	}
	p.charge(compiled.Cost + 1)
	return compiled
}

// IsEmpty reports whether the text was left out.
func (t Text[C]) IsEmpty() bool { return t.parts == nil }

// Render returns the text as it reads in a context.
func (t Text[C]) Render(context *C) string {
	if len(t.parts) == 1 && t.parts[0].literal != "" {
		return t.parts[0].literal
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = appendParts((*buffer)[:0], t.parts, context)
	return string(bytes.TrimSpace(*buffer))
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func appendParts[C any](out []byte, parts []textPart[C], context *C) []byte {
	for i := range parts {
		part := &parts[i]
		literal := part.literal
		if len(out) > 0 && out[len(out)-1] == ' ' {
			// A branch that is left out would otherwise leave two spaces side by side.
			literal = strings.TrimPrefix(literal, " ")
		}
		out = append(out, literal...)
		if !part.number.IsEmpty() {
			out = strconv.AppendInt(out, int64(part.number.Eval(context)), 10)
		}
		if part.label != nil {
			out = append(out, part.label.Render(context)...)
		}
		for _, b := range part.branches {
			if b.condition.Holds(context) {
				out = appendParts(out, b.parts, context)
				break
			}
		}
	}
	return out
}
