package formula

import (
	"math/bits"

	"go.starlark.net/syntax"
)

func (c *compiler[C]) unary(e *syntax.UnaryExpr) func(*C) int {
	if e.X == nil {
		return c.fail("%s needs a number after it", e.Op)
	}
	operand := c.compile(e.X)
	switch e.Op {
	case syntax.PLUS:
		return operand
	case syntax.MINUS:
		return func(x *C) int { return -operand(x) }
	case syntax.NOT:
		return func(x *C) int { return Bool(operand(x) == 0) }
	}
	return c.fail("a formula cannot use %s", e.Op)
}

func (c *compiler[C]) binary(e *syntax.BinaryExpr) func(*C) int {
	if word := wordOf(e.Y); word != "" && (e.Op == syntax.EQL || e.Op == syntax.NEQ) {
		matches := c.reference(e.X, word, nil)
		if e.Op == syntax.NEQ {
			return func(x *C) int { return Bool(matches(x) == 0) }
		}
		return matches
	}
	a := c.compile(e.X)
	b := c.compile(e.Y)
	switch e.Op {
	case syntax.AND:
		return func(x *C) int {
			if a(x) == 0 {
				return 0
			}
			return b(x)
		}
	case syntax.OR:
		return func(x *C) int {
			if n := a(x); n != 0 {
				return n
			}
			return b(x)
		}
	case syntax.PLUS:
		return func(x *C) int { return clamp(a(x) + b(x)) }
	case syntax.MINUS:
		return func(x *C) int { return clamp(a(x) - b(x)) }
	case syntax.STAR:
		return func(x *C) int { return multiply(a(x), b(x)) }
	case syntax.SLASHSLASH:
		return func(x *C) int { return divide(a(x), b(x)) }
	case syntax.PERCENT:
		return func(x *C) int { return remainder(a(x), b(x)) }
	case syntax.EQL:
		return func(x *C) int { return Bool(a(x) == b(x)) }
	case syntax.NEQ:
		return func(x *C) int { return Bool(a(x) != b(x)) }
	case syntax.LT:
		return func(x *C) int { return Bool(a(x) < b(x)) }
	case syntax.LE:
		return func(x *C) int { return Bool(a(x) <= b(x)) }
	case syntax.GT:
		return func(x *C) int { return Bool(a(x) > b(x)) }
	case syntax.GE:
		return func(x *C) int { return Bool(a(x) >= b(x)) }
	case syntax.SLASH:
		return c.fail("formulas have only whole numbers, so divide with // and not with /")
	}
	return c.fail("a formula cannot use %s", e.Op)
}

// multiply stops at Limit instead of overflowing.
func multiply(a, b int) int {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	switch {
	case high == 0 && low <= Limit:
		return a * b
	case (a < 0) == (b < 0):
		return Limit
	}
	return -Limit
}

// divide rounds down, as Starlark does. Dividing by 0 gives 0, because a formula must not fail in the middle of a fight.
func divide(a, b int) int {
	if b == 0 {
		return 0
	}
	quotient := a / b
	if (a < 0) != (b < 0) && quotient*b != a {
		quotient--
	}
	return quotient
}

func remainder(a, b int) int {
	if b == 0 {
		return 0
	}
	return a - b*divide(a, b)
}
