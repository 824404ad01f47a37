// Package script compiles and runs untrusted Starlark. It knows nothing about the game. Package content compiles
// builders' scripts with it, and the realm game, which is the host, calls them.
//
// The Starlark library counts instructions, but a single instruction can take any amount of time or memory. This
// package therefore rewrites each such instruction as a call that first charges for its work, in the same steps that
// the library counts. Nothing is timed, so a script fails at the same point on every machine.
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

// These are the limits of a script. Work is priced so that a step takes at most about 25 ns, and keeps at most
// bytesPerStep bytes of memory.
const (
	// MaxSteps is the budget of one call, or of a script's top level.
	MaxSteps = 12_000
	// MaxSource is the size limit of a script, in bytes.
	MaxSource = 16_000
	// MaxText is the size limit of one string, in bytes.
	MaxText = 8_000
	// MaxInt is the largest magnitude of a number.
	MaxInt = 2_000_000_000

	// maxNesting is how deeply statements and expressions can be nested. Each elif counts as one level.
	maxNesting   = 150
	maxArguments = 20
	// maxCalls is how deeply calls can be nested.
	maxCalls = 30
	// maxDepth is how deeply values can be nested when they are compared, shown or stored in a global.
	maxDepth  = 8
	maxCause  = 200
	maxErrors = 10

	bytesPerStep = 48
)

// An Error is a mistake at a line of a script. Lines are numbered from 1.
type Error struct {
	Line int
	// Cause is one short line with no control characters.
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func errorAt(line int32, cause string) *Error {
	if len(cause) > maxCause {
		cause = cause[:maxCause] + "..."
	}
	return &Error{max(1, int(line)), text.Clean(cause)}
}

// A Dialect lists the names that a host adds to the language.
type Dialect struct {
	// Names are the global names for which the host supplies values during a call.
	Names []string
	// Members are the names of the fields and methods of all the host's classes.
	Members []string
}

// A Program is a script whose top level has run. Nothing in it can change, so any goroutine may call it.
type Program struct {
	// Functions are the script's top-level functions, sorted by name.
	Functions []Function
	Mentions  []Mention
	// Computed names each function that the script calls with a first argument that is no string literal.
	Computed []string
	// Digest is a checksum of the source.
	Digest uint64
	// Size is an upper bound on the bytes of memory that the program keeps.
	Size int
}

// A Function is a top-level function of a script, which a host can call.
type Function struct {
	Name string
	Line int

	code *starlark.Function
}

// Doc returns the string that starts the function's body, or "".
func (f *Function) Doc() string { return f.code.Doc() }

// A Mention is a call whose first argument is a string literal, as in hero.give("pearl"). A host can check such names
// before the script runs.
type Mention struct {
	Callee, Argument string
	Line             int
}

// Function returns the function with a name, or nil. A nil program has no functions.
func (p *Program) Function(name string) *Function {
	if p == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(p.Functions, name, func(f Function, name string) int { return strings.Compare(f.Name, name) })
	if found {
		return &p.Functions[i]
	}
	return nil
}

// Accepts reports whether the function can be called with the given number of positional arguments.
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
	names starlark.StringDict
	// members has the sorted names of every field and method that a script may use.
	members []string
}

// NewCompiler returns a compiler for a dialect.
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

// Compile checks a script, runs its top level, and freezes the resulting globals. It returns either a program or
// errors.
func (c *Compiler) Compile(source string) (p *Program, errs []*Error) {
	if len(source) > MaxSource {
		return nil, []*Error{errorAt(1, fmt.Sprintf("the script has %d bytes, and the most is %d", len(source), MaxSource))}
	}
	defer func() {
		if cause := recover(); cause != nil {
			p = nil
			errs = []*Error{panicError(cause)}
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
	return c.runTopLevel(code, &w, source)
}

// runTopLevel runs the top level of a rewritten script, and makes a program of the globals that it defines.
func (c *Compiler) runTopLevel(code *starlark.Program, w *rewriter, source string) (*Program, []*Error) {
	var m Machine
	m.start(nil)
	globals, err := code.Init(&m.thread, c.names)
	if err != nil {
		return nil, []*Error{m.explain(err)}
	}
	p := &Program{Mentions: w.mentions, Computed: w.computed, Digest: crc64.Checksum([]byte(source), digests)}
	p.Size = 1000 + 3*len(source) + 40*w.nodes + bytesPerStep*m.StepsUsed()
	m.start(nil)
	for _, name := range globals.Keys() {
		// The library's Freeze follows every path through tuples and closures, which could take exponential time.
		// Walking the value first proves that there are few paths.
		if _, err := (meter{&m.thread}).walk(globals[name], scanned, true, 0); err != nil {
			return nil, []*Error{errorAt(w.lineOf(name), name+" cannot be kept: "+err.Error())}
		}
		if function, ok := globals[name].(*starlark.Function); ok {
			p.Functions = append(p.Functions, Function{name, int(function.Position().Line), function})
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

// overshoot returns how many lines too late the parser has placed an error. The parser reports a line that ends too
// soon at the start of the next line.
func overshoot(e syntax.Error) int32 {
	if e.Pos.Col == 1 && strings.HasPrefix(e.Msg, "got newline") {
		return 1
	}
	return 0
}

// panicError turns a panic into an error, so that a bug in the server stops only one script.
func panicError(cause any) *Error { return errorAt(1, fmt.Sprint("a fault in the server: ", cause)) }

// Suggest returns " (did you mean X?)" if a word is probably a misspelling of a known word X. Otherwise it returns "".
func Suggest(word string, known []string) string {
	closest := ""
	fewest := min(2+len(word)/6, 4, len(word))
	for _, candidate := range known {
		if len(word) < len(candidate)+fewest {
			if slips := text.EditDistance(word, candidate); slips < fewest {
				closest = candidate
				fewest = slips
			}
		}
	}
	if closest == "" {
		return ""
	}
	return " (did you mean " + closest + "?)"
}
