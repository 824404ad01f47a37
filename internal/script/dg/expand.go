package dg

import (
	"strings"
	"unicode/utf8"
)

const (
	// referenceWork is the price of one name or field between percent signs.
	referenceWork = 6
	// bytesPerWork is how much text can be searched or copied for one unit of work.
	bytesPerWork = 16
	// maxNesting limits both the references inside a reference's brackets, and the operators inside an expression.
	maxNesting = 50
)

// expand replaces each reference in a line, such as %actor.name%, with its value.
func (in *interpreter) expand(line string) string { return in.expandNested(line, 0) }

func (in *interpreter) expandNested(line string, depth int) string {
	line = truncate(line)
	in.host.Charge(len(line) / bytesPerWork)
	if !strings.Contains(line, "%") || depth > maxNesting {
		return line
	}
	var expanded strings.Builder
	for line != "" && expanded.Len() < MaxLine && in.host.Status() != MustStop {
		literal, reference, rest := cutReference(line)
		expanded.WriteString(literal)
		if reference != "" {
			expanded.WriteString(in.valueOf(reference, depth))
		}
		line = rest
	}
	in.host.Charge(expanded.Len() / bytesPerWork)
	return truncate(expanded.String())
}

func truncate(line string) string {
	if len(line) <= MaxLine {
		return line
	}
	return strings.ToValidUTF8(line[:MaxLine], "")
}

// cutReference splits a line at its first reference, which it returns without the percent signs. The reference is empty if the
// line has none, or if two percent signs stand for one.
func cutReference(line string) (literal, reference, rest string) {
	start := strings.IndexByte(line, '%') + 1
	if start == 0 {
		return line, "", ""
	}
	if strings.HasPrefix(line[start:], "%") {
		return line[:start], "", line[start+1:]
	}
	brackets := 0
	hasField := false
	for i := start; i < len(line); i++ {
		switch c := line[i]; {
		case c == '%' && brackets <= 0:
			return line[:start-1], line[start:i], line[i+1:]
		case c == '.':
			hasField = true
		case c == '(' && hasField:
			brackets++
		case c == ')' && hasField:
			brackets--
		}
	}
	// A reference that ends its line needs no closing sign. Anything else with a lone sign is prose, such as "50% off".
	if start == len(line) || strings.Contains(line[start:], " ") {
		return line, "", ""
	}
	return line[:start-1], line[start:], ""
}

// cutField splits "eq(wield).name" into "eq", "wield" and "name".
func cutField(fields string) (field, argument, rest string) {
	end := strings.IndexAny(fields, ".(")
	if end < 0 {
		return fields, "", ""
	}
	if fields[end] == '.' {
		return fields[:end], "", fields[end+1:]
	}
	closing := end + closingBracket(fields[end:])
	_, rest, _ = strings.Cut(fields[closing:], ".")
	return fields[:end], fields[end+1 : closing], rest
}

// closingBracket returns the index of the bracket that closes the one at the start of a text, or else the text's length.
func closingBracket(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(text)
}

func (in *interpreter) valueOf(reference string, depth int) string {
	name, fields, _ := strings.Cut(reference, ".")
	name = strings.ToLower(name)
	value, isSet := in.lookUp(name)
	if !isSet && name == "self" {
		value = in.host.Self().Ref()
		isSet = true
	}
	if !isSet && fields == "" {
		return in.host.Builtin(name, "", "")
	}
	for fields != "" && in.host.Status() != MustStop {
		var field, argument string
		field, argument, fields = cutField(fields)
		field = strings.ToLower(field)
		argument = in.expandNested(argument, depth+1)
		in.host.Charge(referenceWork + len(value)/bytesPerWork)
		if isSet {
			value = in.fieldOf(value, field, argument)
		} else {
			value = in.host.Builtin(name, field, argument)
			isSet = true
		}
	}
	return value
}

// lookUp finds a variable among the run's own, and then among its owner's.
func (in *interpreter) lookUp(name string) (value string, isSet bool) {
	in.host.Charge(referenceWork + len(in.Locals)/32)
	if i := in.Locals.find(name, anyContext); i >= 0 {
		return in.Locals[i].Value, true
	}
	own := in.host.Variables(in.host.Self())
	if i := own.find(name, in.Context); i >= 0 {
		return own[i].Value, true
	}
	return "", false
}

// fieldOf returns one of the fields that any text has, or else asks the host.
func (in *interpreter) fieldOf(value, field, argument string) string {
	switch field {
	case "car":
		first, _ := CutWord(value)
		return first
	case "cdr":
		_, rest := CutWord(value)
		return rest
	case "trim":
		return strings.TrimSpace(value)
	case "strlen":
		return itoa(utf8.RuneCountInString(value))
	case "charat":
		return nthLetter(value, ToInt(argument))
	case "contains":
		return Bool(contains(value, argument))
	case "mudcommand":
		in.host.Charge(commandWork)
		return CommandFor(value)
	}
	if value == "" {
		return ""
	}
	return in.host.Field(value, field, argument)
}
