package content

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"catacomb/internal/script"
)

// A ScriptOwner is a kind of thing that can have a script.
type ScriptOwner string

// The kinds.
const (
	ScriptedRoom    ScriptOwner = "room"
	ScriptedMonster ScriptOwner = "monster"
	ScriptedItem    ScriptOwner = "item"
)

// A Handler is a function of a script's that the game calls.
type Handler struct {
	Name   string
	Params []string
	Of     []ScriptOwner
}

// The handlers' names.
const (
	OnEnter = "on_enter"
	OnLeave = "on_leave"
	OnSay   = "on_say"
	OnTake  = "on_take"
	OnDrop  = "on_drop"
	OnGive  = "on_give"
	OnUse   = "on_use"
	OnRound = "on_round"
	OnDeath = "on_death"
	OnFall  = "on_fall"
	OnReset = "on_reset"
	OnTimer = "on_timer"
	// OnVerb and then a word is the handler of a builder's own verb.
	OnVerb = "do_"
)

const (
	// MaxScriptVerbs is how many one script can have.
	MaxScriptVerbs = 12
	// MaxScriptsSize bounds the sum of the Sizes of a realm's programs.
	MaxScriptsSize = 8 << 20
)

var (
	anyScripted = []ScriptOwner{ScriptedRoom, ScriptedMonster, ScriptedItem}
	notItems    = anyScripted[:2]
	// Handlers are all that there are.
	Handlers = []Handler{
		{OnEnter, []string{"hero"}, notItems},
		{OnLeave, []string{"hero", "way"}, notItems},
		{OnSay, []string{"hero", "words"}, anyScripted},
		{OnVerb, []string{"hero", "words"}, anyScripted},
		{OnTake, []string{"hero", "item"}, anyScripted},
		{OnDrop, []string{"hero", "item"}, anyScripted},
		{OnGive, []string{"hero", "item"}, anyScripted[1:]},
		{OnUse, []string{"hero", "item"}, anyScripted},
		{OnRound, []string{"hero", "number"}, notItems},
		{OnDeath, []string{"hero"}, []ScriptOwner{ScriptedMonster}},
		{OnFall, []string{"hero"}, notItems},
		{OnReset, nil, notItems},
		{OnTimer, []string{"hero", "name"}, anyScripted},
	}
)

// Dialect is the words that the realm game gives a meaning, so that a misspelt one is found before it runs.
var Dialect = script.Dialect{
	Names: strings.Fields("me room roll chance pick find_room after cancel"),
	Members: strings.Fields(`id name level health max_health coins calling fighting room heroes monsters flag set_flag tell echo say
		has give take give_coins take_coins hurt heal move quest stage open close lock is_open spawn place attack remove`),
}

var compiler = sync.OnceValue(func() *script.Compiler { return script.NewCompiler(Dialect) })

// CompileScript returns a program, unless there are errors. A warning is of a handler that will never be called.
func CompileScript(source string, of ScriptOwner) (p *script.Program, errs, warnings []*script.Error) {
	p, errs = compiler().Compile(source)
	if p == nil {
		return nil, errs, nil
	}
	verbs := 0
	for i := range p.Functions {
		f := &p.Functions[i]
		problem := func(format string, args ...any) *script.Error {
			return &script.Error{Line: f.Line, Cause: fmt.Sprintf(format, args...)}
		}
		name := f.Name
		word, isVerb := strings.CutPrefix(name, OnVerb)
		if isVerb {
			name = OnVerb
			verbs = verbs + 1
		}
		switch h := slices.IndexFunc(Handlers, func(h Handler) bool { return h.Name == name }); {
		case h < 0:
			if meant := script.Suggest(strings.ToLower(name), handlerNames()); meant != "" || strings.HasPrefix(name, "on_") {
				warnings = append(warnings, problem("%.40s is no handler%s", name, meant))
			}
		case !f.Accepts(len(Handlers[h].Params)):
			errs = append(errs, problem("this handler must be written def %.40s(%s)", f.Name, strings.Join(Handlers[h].Params, ", ")))
		case !slices.Contains(Handlers[h].Of, of):
			warnings = append(warnings, problem("no %s's %s is ever called", of, name))
		case isVerb && verbs == MaxScriptVerbs+1:
			errs = append(errs, problem("a script has at most %d verbs", MaxScriptVerbs))
		case isVerb && !MayBeVerb(word):
			warnings = append(warnings, problem("%.40s is never called: a verb is 2 to 30 small letters, and no direction or basic command", f.Name))
		}
	}
	if errs != nil {
		p = nil
	}
	return p, errs, warnings
}

func handlerNames() (names []string) {
	for _, h := range Handlers {
		if h.Name != OnVerb {
			names = append(names, h.Name)
		}
	}
	return names
}

// MayBeVerb reports whether a builder can give a word a meaning.
func MayBeVerb(word string) bool {
	return len(word) > 1 && len(word) <= 30 && strings.ToLower(word) == word && DirectionOf(SpellOut(word)) == nil && !IsBasicCommand(word)
}

// VerbsOf yields the words that a program has handlers for. It may be nil.
func VerbsOf(p *script.Program) iter.Seq[string] {
	return func(yield func(string) bool) {
		if p == nil {
			return
		}
		first, _ := slices.BinarySearchFunc(p.Functions, OnVerb, func(f script.Function, name string) int { return strings.Compare(f.Name, name) })
		for i := first; i < len(p.Functions); i++ {
			if word, isVerb := strings.CutPrefix(p.Functions[i].Name, OnVerb); !isVerb || MayBeVerb(word) && !yield(word) {
				return
			}
		}
	}
}
