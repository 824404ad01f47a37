// Package formula compiles the formulas in a realm's rules, and the conditions in its texts. Package ruleset says what their
// names mean.
//
// A formula is a Starlark expression over whole numbers. It has no loops, so its cost is known once it is compiled. It is
// compiled to Go closures, because the general interpreter would make a round of a fight several times slower.
package formula

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/syntax"
)

const (
	// MaxSource is the most bytes in one formula.
	MaxSource = 1000
	// MaxCost is the most operations in one formula, counting those of the named formulas that it uses.
	MaxCost = 400
	// Limit is the largest result of any operation. It leaves room to add two results, and to check a product.
	Limit = 1 << 50
)

// A Formula gives a number for a context of type C. True is 1, and false is 0. The zero Formula is empty, and gives 0.
type Formula[C any] struct {
	eval func(*C) int
	// Cost is the most operations that one evaluation takes.
	Cost int
}

// Of makes a formula from a function that costs one operation.
func Of[C any](eval func(*C) int) Formula[C] { return Formula[C]{eval, 1} }

// Constant returns a formula that always gives one number.
func Constant[C any](n int) Formula[C] { return Of(func(*C) int { return n }) }

// IsEmpty reports whether the formula was left out.
func (f Formula[C]) IsEmpty() bool { return f.eval == nil }

// Eval returns the formula's value.
func (f Formula[C]) Eval(context *C) int {
	if f.eval == nil {
		return 0
	}
	return f.eval(context)
}

// Holds reports whether the formula is empty or gives anything but 0. So a condition that is left out always holds.
func (f Formula[C]) Holds(context *C) bool { return f.eval == nil || f.eval(context) != 0 }

// Bool converts a truth value to a formula's result.
func Bool(is bool) int {
	if is {
		return 1
	}
	return 0
}

// A Reference is a use of a name in a formula.
type Reference[C any] struct {
	// Owner is "target" in target.health, and is empty for a plain name.
	Owner, Name string
	// Word is the text in flag("met") or in calling == "tech". It is empty for any other use.
	Word string
	// Args are the arguments of a call such as roll(1, 6).
	Args []Formula[C]
}

// A Scope returns the formula for a reference, or an error that says why there is none.
type Scope[C any] func(Reference[C]) (Formula[C], error)

// Compile compiles a formula. An empty source gives the empty formula.
func Compile[C any](source string, scope Scope[C]) (Formula[C], error) {
	source = strings.Join(strings.Fields(source), " ")
	if source == "" {
		return Formula[C]{}, nil
	}
	if len(source) > MaxSource {
		return Formula[C]{}, fmt.Errorf("it is over %d characters long", MaxSource)
	}
	if n, err := strconv.Atoi(source); err == nil {
		return Constant[C](clamp(n)), nil
	}
	expr, err := new(syntax.FileOptions).ParseExpr("", source, 0)
	if failure, isSyntax := errors.AsType[syntax.Error](err); isSyntax {
		return Formula[C]{}, fmt.Errorf("it cannot be read near character %d: %s", failure.Pos.Col, failure.Msg)
	} else if err != nil {
		return Formula[C]{}, err
	}
	c := &compiler[C]{scope: scope}
	eval := c.compile(expr)
	if c.err != nil {
		return Formula[C]{}, c.err
	}
	return Formula[C]{eval, c.cost}, nil
}

func clamp(n int) int { return min(max(n, -Limit), Limit) }

// A compiler keeps its first error, and compiles nothing after it.
type compiler[C any] struct {
	scope Scope[C]
	cost  int
	err   error
}

func (c *compiler[C]) fail(format string, args ...any) func(*C) int {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
	return nil
}

func (c *compiler[C]) spend(operations int) {
	c.cost += operations
	if c.cost > MaxCost {
		c.fail("it takes over %d operations, counting those of the formulas that it names", MaxCost)
	}
}

func (c *compiler[C]) compile(expr syntax.Expr) func(*C) int {
	if c.err != nil {
		return nil
	}
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return c.compile(e.X)
	case *syntax.Ident, *syntax.DotExpr:
		return c.reference(e, "", nil)
	}
	c.spend(1)
	switch e := expr.(type) {
	case *syntax.Literal:
		return c.literal(e)
	case *syntax.UnaryExpr:
		return c.unary(e)
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.IndexExpr:
		return c.index(e)
	case *syntax.CondExpr:
		condition := c.compile(e.Cond)
		yes := c.compile(e.True)
		no := c.compile(e.False)
		return func(x *C) int {
			if condition(x) != 0 {
				return yes(x)
			}
			return no(x)
		}
	}
	return c.fail("it may have only whole numbers, names, operators, calls, and A if B else C")
}

func (c *compiler[C]) literal(e *syntax.Literal) func(*C) int {
	n, isWhole := e.Value.(int64)
	switch {
	case e.Token == syntax.STRING:
		return c.fail(`the text %.30s can only follow ==, as in calling == "tech", or go in a call such as flag("met")`, e.Raw)
	case !isWhole || n > Limit:
		return c.fail("%.30s is not a whole number up to %d; to take a fraction of a number, write x * 3 // 2", e.Raw, Limit)
	}
	return func(*C) int { return int(n) }
}

func (c *compiler[C]) reference(expr syntax.Expr, word string, args []Formula[C]) func(*C) int {
	ref := Reference[C]{Word: word, Args: args}
	if dot, isDot := expr.(*syntax.DotExpr); isDot {
		owner, isName := dot.X.(*syntax.Ident)
		if !isName {
			return c.fail("a name can have only one dot, as in target.health")
		}
		ref.Owner = owner.Name
		expr = dot.Name
	}
	name, isName := expr.(*syntax.Ident)
	if !isName {
		return c.fail("only a name can be called, or compared with text")
	}
	ref.Name = name.Name
	if truth, isTruth := map[string]int{"True": 1, "true": 1, "False": 0, "false": 0}[ref.Name]; isTruth {
		return func(*C) int { return truth }
	}
	found, err := c.scope(ref)
	if err != nil {
		return c.fail("%w", err)
	}
	c.spend(found.Cost)
	if found.IsEmpty() {
		return func(*C) int { return 0 }
	}
	return found.eval
}

// wordOf returns the text of a string literal, or "".
func wordOf(expr syntax.Expr) string {
	if literal, isLiteral := expr.(*syntax.Literal); isLiteral {
		word, _ := literal.Value.(string)
		return word
	}
	return ""
}

func (c *compiler[C]) call(e *syntax.CallExpr) func(*C) int {
	if len(e.Args) == 1 && wordOf(e.Args[0]) != "" {
		return c.reference(e.Fn, wordOf(e.Args[0]), nil)
	}
	args := make([]Formula[C], len(e.Args))
	for i, arg := range e.Args {
		args[i].eval = c.compile(arg)
	}
	name, _ := e.Fn.(*syntax.Ident)
	switch {
	case c.err != nil:
		return nil
	case name == nil || name.Name != "min" && name.Name != "max" && name.Name != "abs":
		return c.reference(e.Fn, "", args)
	case name.Name == "abs" && len(args) == 1:
		return func(x *C) int {
			n := args[0].eval(x)
			return max(n, -n)
		}
	case name.Name == "abs" || len(args) < 2:
		return c.fail("abs takes one number, and min and max take two or more")
	}
	isMin := name.Name == "min"
	return func(x *C) int {
		best := args[0].eval(x)
		for _, arg := range args[1:] {
			if n := arg.eval(x); isMin == (n < best) {
				best = n
			}
		}
		return best
	}
}

// index compiles a lookup in a list, such as [0, 2, 5][level]. An index past either end gives the element at that end.
func (c *compiler[C]) index(e *syntax.IndexExpr) func(*C) int {
	list, isList := e.X.(*syntax.ListExpr)
	if !isList || len(list.List) == 0 {
		return c.fail("only a list can be indexed, as in [0, 2, 5][level]")
	}
	// Only one element is evaluated, so the list costs as much as its dearest element.
	before := c.cost
	most := before
	var elements []func(*C) int
	for _, element := range list.List {
		c.cost = before
		elements = append(elements, c.compile(element))
		most = max(most, c.cost)
	}
	c.cost = most
	position := c.compile(e.Y)
	return func(x *C) int { return elements[min(max(position(x), 0), len(elements)-1)](x) }
}
