package script

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A rewriter changes a syntax tree so that it has only instructions of small, fixed cost. Every other instruction
// becomes a call of an operator, whose name no script can spell. A node of an unknown type is an error, and is never
// let through.
type rewriter struct {
	*Compiler
	errs     []*Error
	mentions []Mention
	computed []string
	// idents has the identifiers that appear in the source.
	idents []*syntax.Ident
	nodes  int
	depth  int
	// at is the position of the statement that is being rewritten.
	at syntax.Position
}

func (w *rewriter) fail(at syntax.Position, cause string) {
	e := errorAt(at.Line, cause)
	if len(w.errs) < maxErrors && !slices.ContainsFunc(w.errs, func(other *Error) bool { return *other == *e }) {
		w.errs = append(w.errs, e)
	}
}

// descend reports whether a node may be entered. If it returns true, the caller must call ascend afterwards.
func (w *rewriter) descend() bool {
	if w.depth == maxNesting {
		w.fail(w.at, "this is nested too deeply")
		return false
	}
	w.nodes++
	w.depth++
	return true
}

func (w *rewriter) ascend() { w.depth-- }

func call(operator string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: operator}, Lparen: at, Args: args, Rparen: at}
}

func (w *rewriter) statements(all []syntax.Stmt) {
	for i := range all {
		if w.descend() {
			all[i] = w.statement(all[i])
			w.ascend()
		}
	}
}

func (w *rewriter) statement(stmt syntax.Stmt) syntax.Stmt {
	w.at = syntax.Start(stmt)
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		if s.Op != syntax.EQ {
			return w.augmented(s)
		}
		s.LHS = w.target(s.LHS)
		s.RHS = w.expr(s.RHS)
	case *syntax.DefStmt:
		w.idents = append(w.idents, s.Name)
		entry := w.function(s.Def, s.Params, func() { w.statements(s.Body) })
		s.Body = slices.Insert(s.Body, afterDoc(s.Body), syntax.Stmt(&syntax.ExprStmt{X: entry}))
	case *syntax.ExprStmt:
		s.X = w.expr(s.X)
	case *syntax.IfStmt:
		s.Cond = w.expr(s.Cond)
		w.statements(s.True)
		w.statements(s.False)
	case *syntax.ForStmt:
		s.Vars = w.target(s.Vars)
		s.X = call(opLoop, s.For, w.expr(s.X))
		w.statements(s.Body)
	case *syntax.WhileStmt:
		s.Cond = w.expr(s.Cond)
		w.statements(s.Body)
	case *syntax.ReturnStmt:
		s.Result = w.expr(s.Result)
	case *syntax.BranchStmt:
	default:
		w.fail(w.at, "a script cannot load another")
	}
	return stmt
}

// nodesPerFunction is what a function adds to a Program's Size, in nodes, in addition to its body.
const nodesPerFunction = 8

// function rewrites a function's default arguments and body. It returns a call that charges for the function's frame,
// whose size is bounded by the number of nodes in the function.
func (w *rewriter) function(at syntax.Position, params []syntax.Expr, body func()) syntax.Expr {
	if len(params) > maxArguments {
		w.fail(at, fmt.Sprintf("a function has at most %d parameters", maxArguments))
	}
	steps := 4 + 2*len(params)
	before := w.nodes
	for _, param := range params {
		switch p := param.(type) {
		case *syntax.BinaryExpr:
			p.Y = w.expr(p.Y)
		case *syntax.UnaryExpr:
			steps += dictSteps
		}
	}
	body()
	steps += (w.nodes - before) / 2
	w.nodes += nodesPerFunction
	return call(opEnter, at, &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(steps)})
}

// augmented rewrites an assignment such as x += y.
func (w *rewriter) augmented(s *syntax.AssignStmt) syntax.Stmt {
	if s.Op == syntax.SLASH_EQ {
		w.fail(s.OpPos, noFractions)
	}
	target := s.LHS
	for {
		paren, ok := target.(*syntax.ParenExpr)
		if !ok {
			break
		}
		target = paren.X
	}
	switch t := target.(type) {
	case *syntax.Ident:
		old := w.expr(&syntax.Ident{NamePos: t.NamePos, Name: t.Name})
		s.RHS = call(opName(s.Op), s.OpPos, old, w.expr(s.RHS))
		s.LHS = t
		s.Op = syntax.EQ
	case *syntax.IndexExpr:
		// The old value is read before the right side runs, because the right side may change it.
		place := call(opPlace, t.Lbrack, w.expr(t.X), w.expr(t.Y))
		return &syntax.ExprStmt{X: call(opIndex+opName(s.Op), s.OpPos, place, w.expr(s.RHS))}
	default:
		w.fail(s.OpPos, notAssignable)
	}
	return s
}

const (
	noFractions   = "there are only whole numbers: divide with //"
	notAssignable = "only a variable, or a place in a list or a dict, can be assigned to"
)

// target rewrites the left side of an assignment, or the variables of a loop.
func (w *rewriter) target(target syntax.Expr) syntax.Expr {
	if !w.descend() {
		return target
	}
	defer w.ascend()
	var parts []syntax.Expr
	switch t := target.(type) {
	case *syntax.Ident:
		w.idents = append(w.idents, t)
	case *syntax.IndexExpr:
		t.X = call(opStore, t.Lbrack, w.expr(t.X))
		t.Y = w.expr(t.Y)
	case *syntax.ParenExpr:
		t.X = w.target(t.X)
	case *syntax.TupleExpr:
		parts = t.List
	case *syntax.ListExpr:
		parts = t.List
	default:
		w.fail(w.at, notAssignable)
	}
	for i := range parts {
		parts[i] = w.target(parts[i])
	}
	return target
}

func (w *rewriter) exprs(all []syntax.Expr) {
	for i := range all {
		all[i] = w.expr(all[i])
	}
}

func (w *rewriter) expr(expr syntax.Expr) syntax.Expr {
	if expr == nil || !w.descend() {
		return expr
	}
	defer w.ascend()
	switch e := expr.(type) {
	case *syntax.Ident:
		w.idents = append(w.idents, e)
		if _, ok := w.names[e.Name].(hostName); ok {
			return call(opHost, e.NamePos, e)
		}
	case *syntax.Literal:
		w.literal(e)
	case *syntax.ParenExpr:
		e.X = w.expr(e.X)
	case *syntax.UnaryExpr:
		e.X = w.expr(e.X)
		if e.Op != syntax.NOT {
			return call(opUnary+opName(e.Op), e.OpPos, e.X)
		}
	case *syntax.BinaryExpr:
		e.X = w.expr(e.X)
		e.Y = w.expr(e.Y)
		if e.Op == syntax.SLASH {
			w.fail(e.OpPos, noFractions)
		} else if e.Op != syntax.AND && e.Op != syntax.OR {
			return call(opName(e.Op), e.OpPos, e.X, e.Y)
		}
	case *syntax.CondExpr:
		e.Cond = w.expr(e.Cond)
		e.True = w.expr(e.True)
		e.False = w.expr(e.False)
	case *syntax.IndexExpr:
		return call(opIndex, e.Lbrack, w.expr(e.X), w.expr(e.Y))
	case *syntax.SliceExpr:
		e.X = call(opSlice, e.Lbrack, w.expr(e.X))
		e.Lo = w.expr(e.Lo)
		e.Hi = w.expr(e.Hi)
		e.Step = w.expr(e.Step)
	case *syntax.DotExpr:
		if _, known := slices.BinarySearch(w.members, e.Name.Name); !known && len(w.errs) < maxErrors {
			w.fail(e.Dot, "nothing has a ."+e.Name.Name+Suggest(e.Name.Name, w.members))
		}
		return call(opMember, e.Dot, w.expr(e.X), &syntax.Literal{Token: syntax.STRING, TokenPos: e.Dot, Value: e.Name.Name})
	case *syntax.CallExpr:
		w.call(e)
	case *syntax.ListExpr:
		w.exprs(e.List)
		return call(opMade, e.Lbrack, e)
	case *syntax.TupleExpr:
		w.exprs(e.List)
		return call(opMade, w.at, e)
	case *syntax.DictExpr:
		w.exprs(e.List)
		return call(opDictLiteral, e.Lbrace, &syntax.ListExpr{Lbrack: e.Lbrace, List: e.List, Rbrack: e.Rbrace})
	case *syntax.DictEntry:
		return &syntax.TupleExpr{List: []syntax.Expr{w.expr(e.Key), w.expr(e.Value)}}
	case *syntax.Comprehension:
		return w.comprehension(e)
	case *syntax.LambdaExpr:
		entry := w.function(e.Lambda, e.Params, func() { e.Body = w.expr(e.Body) })
		e.Body = &syntax.BinaryExpr{X: entry, OpPos: e.Lambda, Op: syntax.OR, Y: e.Body}
		return call(opMade, e.Lambda, e)
	default:
		w.fail(w.at, "a script cannot have such an expression")
	}
	return expr
}

func (w *rewriter) literal(e *syntax.Literal) {
	number, isSmall := e.Value.(int64)
	switch {
	case e.Token == syntax.FLOAT:
		w.fail(e.TokenPos, "there are only whole numbers")
	case e.Token == syntax.BYTES:
		w.fail(e.TokenPos, "there are no bytes: leave out the b")
	case e.Token == syntax.INT && (!isSmall || number > MaxInt):
		w.fail(e.TokenPos, errLargeInt.Error())
	case e.Token == syntax.STRING && len(e.Value.(string)) > MaxText:
		w.fail(e.TokenPos, errLongText.Error())
	}
}

func (w *rewriter) call(e *syntax.CallExpr) {
	if len(e.Args) > maxArguments {
		w.fail(e.Lparen, errManyArguments.Error())
	}
	w.noteMention(e)
	e.Fn = w.expr(e.Fn)
	for i, arg := range e.Args {
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			named.Y = call(opNamed, named.OpPos, w.expr(named.Y))
		} else if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			spread.X = call(opSpread, spread.OpPos, w.expr(spread.X))
		} else {
			e.Args[i] = w.expr(arg)
		}
	}
}

func (w *rewriter) noteMention(e *syntax.CallExpr) {
	callee, _ := e.Fn.(*syntax.Ident)
	if dot, ok := e.Fn.(*syntax.DotExpr); ok {
		callee = dot.Name
	} else if callee == nil || w.names[callee.Name] == nil {
		return
	}
	if len(e.Args) == 0 {
		return
	}
	if first, ok := e.Args[0].(*syntax.Literal); ok && first.Token == syntax.STRING {
		w.mentions = append(w.mentions, Mention{callee.Name, first.Value.(string), int(first.TokenPos.Line)})
	} else if !slices.Contains(w.computed, callee.Name) {
		w.computed = append(w.computed, callee.Name)
	}
}

// comprehension rewrites a comprehension. A dict comprehension becomes a list of pairs, so that each key is charged for
// as it goes into the dict.
func (w *rewriter) comprehension(e *syntax.Comprehension) syntax.Expr {
	if len(e.Clauses) > maxArguments {
		w.fail(e.Lbrack, "this is nested too deeply")
		return e
	}
	for _, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.ForClause:
			c.Vars = w.target(c.Vars)
			c.X = call(opLoop, c.For, w.expr(c.X))
		case *syntax.IfClause:
			c.Cond = w.expr(c.Cond)
		}
	}
	e.Body = w.expr(e.Body)
	if e.Curly {
		e.Curly = false
		return call(opDict, e.Lbrack, e)
	}
	return call(opMade, e.Lbrack, e)
}

// checkNames runs after the resolver. It rejects the library's own built-ins, which the resolver allows but which do
// not charge for their work.
func (w *rewriter) checkNames() {
	for _, id := range w.idents {
		binding, _ := id.Binding.(*resolve.Binding)
		isUniversal := binding != nil && binding.Scope == resolve.Universal
		if isUniversal && !slices.Contains([]string{"None", "True", "False"}, id.Name) {
			w.fail(id.NamePos, "there is nothing called "+id.Name+" in a script")
		}
	}
}

// lineOf returns the line on which a global first appears.
func (w *rewriter) lineOf(name string) int32 {
	for _, id := range w.idents {
		if b, _ := id.Binding.(*resolve.Binding); id.Name == name && b != nil && b.Scope == resolve.Global {
			return id.NamePos.Line
		}
	}
	return 1
}

// afterDoc returns the index of the first statement after a function's doc string, which must stay first to be found.
func afterDoc(body []syntax.Stmt) int {
	if first, isExpression := body[0].(*syntax.ExprStmt); isExpression {
		if _, isLiteral := first.X.(*syntax.Literal); isLiteral {
			return 1
		}
	}
	return 0
}
