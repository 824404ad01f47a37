// Package script compiles and calls Starlark that nobody has vouched for. It knows nothing of the game.
//
// The library counts its instructions, but one of them can take any time or memory. So each that
// could is rewritten as a call that pays for its work, in the same steps, before doing it. Nothing
// is timed, so a script fails at the same point on every machine.
package script

import (
	"errors"
	"fmt"
	"hash/crc64"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"catacomb/internal/text"
)

// Limits. A step is priced to take about 25 ns at most, and to keep at most bytesPerStep.
const (
	MaxSteps  = 12_000        // of one call, or of the top level
	MaxSource = 16_000        // bytes
	MaxText   = 8_000         // bytes in one string
	MaxInt    = 2_000_000_000 // either side of zero

	maxNesting   = 150 // of statements and expressions; each elif is one deeper
	maxArguments = 20
	maxCalls     = 30 // within each other
	maxDepth     = 8  // of values within each other, when they are compared, shown or kept
	maxCause     = 200
	maxErrors    = 10

	bytesPerStep = 48
)

// An Error is at a line of a script, from 1.
type Error struct {
	Line  int
	Cause string // one short, clean line
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func errorAt(line int32, cause string) *Error {
	if len(cause) > maxCause {
		cause = cause[:maxCause] + "..."
	}
	return &Error{max(1, int(line)), text.Clean(cause)}
}

// A Dialect is the words that a host adds to the language.
type Dialect struct {
	Names   []string // that each call gives a value
	Members []string // of all its classes
}

// A Program is a script whose top level has run. Nothing in it can change, so any goroutine may call it.
type Program struct {
	Functions []Function // of the top level, in order of name
	Mentions  []Mention
	Digest    uint64 // of its source
	Size      int    // no less than the bytes that it keeps
}

// A Function is one that a host can call.
type Function struct {
	Name string
	Line int

	code *starlark.Function
}

// A Mention is a call whose first argument is written out, as in hero.give("pearl"), for a host to check early.
type Mention struct {
	Callee, Argument string
	Line             int
}

// Function returns the one of that name, or nil. The program may be nil.
func (p *Program) Function(name string) *Function {
	if p == nil {
		return nil
	}
	if i, found := slices.BinarySearchFunc(p.Functions, name, func(f Function, name string) int { return strings.Compare(f.Name, name) }); found {
		return &p.Functions[i]
	}
	return nil
}

// Accepts reports whether the function can be called with so many arguments.
func (f *Function) Accepts(arguments int) bool {
	positional := f.code.NumParams() - f.code.NumKwonlyParams()
	if f.code.HasVarargs() {
		positional--
	}
	if f.code.HasKwargs() {
		positional--
	}
	for i := min(arguments, positional); i < positional+f.code.NumKwonlyParams(); i++ {
		if f.code.ParamDefault(i) == nil {
			return false
		}
	}
	return arguments <= positional || f.code.HasVarargs()
}

var (
	options = &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}
	digests = crc64.MakeTable(crc64.ISO)
)

// A Compiler makes programs of one dialect. Any goroutine may use it.
type Compiler struct {
	names   starlark.StringDict
	members []string // sorted
}

// NewCompiler returns the one for a dialect.
func NewCompiler(d Dialect) *Compiler {
	c := &Compiler{names: make(starlark.StringDict), members: slices.Concat(d.Members, Methods())}
	slices.Sort(c.members)
	for _, table := range []map[string]operation{operators(), builtins} {
		for name, op := range table {
			c.names[name] = op.builtin(name)
		}
	}
	for _, name := range d.Names {
		c.names[name] = hostName(name)
	}
	return c
}

// Compile checks a script, runs its top level and freezes what that made. It returns a program, or else errors.
func (c *Compiler) Compile(source string) (p *Program, errs []*Error) {
	if len(source) > MaxSource {
		return nil, []*Error{errorAt(1, fmt.Sprintf("the script has %d bytes, and the most is %d", len(source), MaxSource))}
	}
	defer func() {
		if cause := recover(); cause != nil {
			p = nil
			errs = []*Error{broken(cause)}
		}
	}()
	file, err := options.Parse("script", source, 0)
	if err != nil {
		return nil, compileErrors(err)
	}
	w := rewriter{Compiler: c}
	w.statements(file.Stmts)
	if w.errs != nil {
		return nil, w.errs
	}
	code, err := starlark.FileProgram(file, c.names.Has)
	w.checkNames()
	if err != nil || w.errs != nil {
		return nil, append(compileErrors(err), w.errs...)
	}
	var m Machine
	m.start(nil)
	globals, err := code.Init(&m.thread, c.names)
	if err != nil {
		return nil, []*Error{m.explain(err)}
	}
	p = &Program{Mentions: w.mentions, Digest: crc64.Checksum([]byte(source), digests)}
	p.Size = 1000 + 3*len(source) + 40*w.nodes + bytesPerStep*m.Spent()
	m.start(nil)
	for _, name := range globals.Keys() {
		// The library's Freeze follows every path through tuples and closures, so those are first known to be few.
		if _, err := (meter{&m.thread}).walk(globals[name], scanned, true, 0); err != nil {
			return nil, []*Error{errorAt(w.lineOf(name), name+" cannot be kept: "+err.Error())}
		}
		if code, is := globals[name].(*starlark.Function); is {
			p.Functions = append(p.Functions, Function{name, int(code.Position().Line), code})
		}
	}
	globals.Freeze()
	return p, nil
}

func compileErrors(err error) (errs []*Error) {
	var unparsed syntax.Error
	var unresolved resolve.ErrorList
	switch {
	case errors.As(err, &unparsed):
		errs = append(errs, errorAt(unparsed.Pos.Line-overshoot(unparsed), unparsed.Msg))
	case errors.As(err, &unresolved):
		for _, e := range unresolved[:min(len(unresolved), maxErrors)] {
			errs = append(errs, errorAt(e.Pos.Line, strings.Replace(e.Msg, "undefined: ", "there is nothing called ", 1)))
		}
	case err != nil:
		errs = append(errs, errorAt(1, err.Error()))
	}
	return errs
}

// overshoot is 1 for a line that ends too soon, which the parser reports from the start of the next.
func overshoot(e syntax.Error) int32 {
	if e.Pos.Col == 1 && strings.HasPrefix(e.Msg, "got newline") {
		return 1
	}
	return 0
}

// broken is for a panic, which costs one script.
func broken(cause any) *Error { return errorAt(1, fmt.Sprint("a fault in the server: ", cause)) }

// Suggest returns words to follow an error, if one of those known was likely meant.
func Suggest(word string, known []string) string {
	meant := ""
	fewest := min(2+len(word)/6, 4, len(word))
	for _, candidate := range known {
		if len(word) < len(candidate)+fewest {
			if slips := text.Slips(word, candidate); slips < fewest {
				meant = candidate
				fewest = slips
			}
		}
	}
	if meant == "" {
		return ""
	}
	return " (did you mean " + meant + "?)"
}
