package dg

import (
	"cmp"
	"slices"
	"strings"
)

// operators are in order from the loosest to the tightest. An expression is split at the leftmost of its loosest operators, so
// 10 - 2 - 3 is 11. Worlds were written and tested with that rule.
var operators = []string{"||", "&&", "==", "!=", "<=", ">=", "<", ">", "/=", "-", "+", "/", "*", "!"}

// maxNumber bounds every number, so that no product overflows.
const maxNumber = 1<<31 - 1

func (in *interpreter) holds(condition string) bool { return isTrue(in.evaluate(condition)) }

func isTrue(value string) bool { return value != "" && value[0] != '0' }

// evaluate works out an expression. Its references are replaced only after it has been split, so their values are never operators.
func (in *interpreter) evaluate(expression string) string {
	return in.evaluateNested(truncate(expression), 0)
}

func (in *interpreter) evaluateNested(expression string, depth int) string {
	expression = strings.TrimSpace(expression)
	if depth > maxNesting || in.host.Status() == MustStop {
		return ""
	}
	in.host.Charge(1 + len(expression)/4)
	if at, operator := loosestOperator(expression); operator != "" {
		left := in.evaluateNested(expression[:at], depth+1)
		right := in.evaluateNested(expression[at+len(operator):], depth+1)
		return operate(operator, left, right)
	}
	if strings.HasPrefix(expression, "(") {
		return in.evaluateNested(expression[1:closingBracket(expression)], depth+1)
	}
	return strings.TrimSpace(in.expand(expression))
}

// loosestOperator finds the operator at which an expression is split. It skips whatever is in brackets or double quotes.
func loosestOperator(expression string) (at int, operator string) {
	loosest := len(operators)
	for i := 0; i < len(expression); i++ {
		switch rest := expression[i:]; rest[0] {
		case '(':
			i += closingBracket(rest)
		case '"':
			quoted, _, _ := strings.Cut(rest[1:], `"`)
			i += len(quoted) + 1
		case '|', '&', '=', '!', '<', '>', '/', '-', '+', '*':
			if rank := slices.IndexFunc(operators[:loosest], func(op string) bool { return strings.HasPrefix(rest, op) }); rank >= 0 {
				loosest = rank
				at = i
			}
		}
	}
	if loosest == len(operators) {
		return 0, ""
	}
	return at, operators[loosest]
}

func operate(operator, left, right string) string {
	switch operator {
	case "||":
		return Bool(isTrue(left) || isTrue(right))
	case "&&":
		return Bool(isTrue(left) && isTrue(right))
	case "==":
		return Bool(compare(left, right) == 0)
	case "!=":
		return Bool(compare(left, right) != 0)
	case "<=":
		return Bool(compare(left, right) <= 0)
	case ">=":
		return Bool(compare(left, right) >= 0)
	case "<":
		return Bool(compare(left, right) < 0)
	case ">":
		return Bool(compare(left, right) > 0)
	case "/=":
		return Bool(contains(left, right))
	case "!":
		return Bool(right == "" || IsNumber(right) && ToInt(right) == 0)
	case "-":
		return itoa(ToInt(left) - ToInt(right))
	case "+":
		return itoa(ToInt(left) + ToInt(right))
	case "*":
		return itoa(ToInt(left) * ToInt(right))
	}
	if ToInt(right) == 0 {
		return "0"
	}
	return itoa(ToInt(left) / ToInt(right))
}

// compare orders two numbers by size, and anything else by its letters in lower case.
func compare(left, right string) int {
	if IsNumber(left) && IsNumber(right) {
		// IDs are compared too, and may be above maxNumber.
		return cmp.Compare(ParseID(left), ParseID(right))
	}
	return strings.Compare(strings.ToLower(left), strings.ToLower(right))
}

// contains reports whether a text has a part, in either case. No text contains the empty one.
func contains(text, part string) bool {
	return part != "" && strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// IsNumber reports whether a value is all digits, after any sign.
func IsNumber(value string) bool {
	if value != "" && (value[0] == '-' || value[0] == '+') {
		value = value[1:]
	}
	return value != "" && strings.TrimLeft(value, "0123456789") == ""
}

// ToInt returns the number at the start of a value, or 0 if there is none.
func ToInt(value string) (n int) {
	value = strings.TrimSpace(value)
	digits, isNegative := strings.CutPrefix(strings.TrimPrefix(value, "+"), "-")
	for i := 0; i < len(digits) && '0' <= digits[i] && digits[i] <= '9'; i++ {
		n = min(10*n+int(digits[i]-'0'), maxNumber)
	}
	if isNegative {
		return -n
	}
	return n
}
