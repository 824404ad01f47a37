package content

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"catacomb/internal/script"
	"catacomb/internal/text"
)

// A ScriptOwner says whether a script belongs to a room, a monster, an item, a skill or the whole realm.
type ScriptOwner string

// These are the owners that a script can have.
const (
	ScriptedRoom    ScriptOwner = "room"
	ScriptedMonster ScriptOwner = "monster"
	ScriptedItem    ScriptOwner = "item"
	ScriptedSkill   ScriptOwner = "skill"
	ScriptedRealm   ScriptOwner = "realm"
)

// A Handler describes a function that a script may define for the game to call.
type Handler struct {
	Name   string
	Params []string
	// Owners lists the owners for which the game calls the handler.
	Owners []ScriptOwner
}

// These are the names of the handlers.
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
	OnLogin = "on_login"
	OnLevel = "on_level"
	OnKill  = "on_kill"
	OnTry   = "on_try"
	OnSkill = "on_skill"
	OnHour  = "on_hour"
	OnDawn  = "on_dawn"
	OnWeek  = "on_week"
	// OnVictory is called for each victor, where OnDeath is called only for the first.
	OnVictory = "on_victory"
	// OnVerb is the prefix of a handler for a verb that the builder invents, as in do_pull.
	OnVerb = "do_"
)

const (
	// MaxScriptVerbs is how many verbs one script can define.
	MaxScriptVerbs = 12
	// MaxScriptsSize bounds the total Size of a realm's compiled scripts.
	MaxScriptsSize = 8 << 20
)

var (
	// The realm's own script hears whatever the script of any room would.
	listeners  = []ScriptOwner{ScriptedRoom, ScriptedMonster, ScriptedItem, ScriptedRealm}
	bystanders = []ScriptOwner{ScriptedRoom, ScriptedMonster, ScriptedRealm}
	// Handlers lists every handler.
	Handlers = []Handler{
		{OnEnter, []string{"hero"}, bystanders},
		{OnLeave, []string{"hero", "way"}, bystanders},
		{OnSay, []string{"hero", "words"}, listeners},
		{OnVerb, []string{"hero", "words"}, listeners},
		{OnTake, []string{"hero", "item"}, listeners},
		{OnDrop, []string{"hero", "item"}, listeners},
		{OnGive, []string{"hero", "item"}, []ScriptOwner{ScriptedMonster, ScriptedItem}},
		{OnUse, []string{"hero", "item"}, listeners},
		{OnRound, []string{"hero", "number"}, bystanders},
		{OnDeath, []string{"hero"}, []ScriptOwner{ScriptedMonster}},
		{OnVictory, []string{"hero"}, []ScriptOwner{ScriptedMonster}},
		{OnFall, []string{"hero"}, bystanders},
		{OnReset, nil, []ScriptOwner{ScriptedRoom, ScriptedMonster}},
		{OnTimer, []string{"hero", "name"}, append([]ScriptOwner{ScriptedSkill}, listeners...)},
		{OnLogin, []string{"hero"}, []ScriptOwner{ScriptedRealm}},
		{OnLevel, []string{"hero"}, []ScriptOwner{ScriptedRealm}},
		{OnKill, []string{"hero", "monster"}, []ScriptOwner{ScriptedRealm}},
		{OnTry, []string{"hero", "words"}, []ScriptOwner{ScriptedSkill}},
		{OnHour, nil, []ScriptOwner{ScriptedRealm}},
		{OnDawn, nil, []ScriptOwner{ScriptedRealm}},
		{OnWeek, nil, []ScriptOwner{ScriptedRealm}},
		{OnSkill, []string{"user", "target", "words"}, []ScriptOwner{ScriptedSkill}},
	}
)

// Dialect lists the names that the realm game provides to scripts, so that a misspelt name is found before the script
// runs.
var Dialect = script.Dialect{
	Names: strings.Fields("me room realm roll chance pick shuffled find_room after cancel"),
	Members: strings.Fields(`id name level health max_health coins calling fighting follows room heroes monsters flag set_flag tell echo say
		has give take give_coins take_coins hurt heal move quest stage open close lock is_open spawn place attack remove
		experience give_experience value max_value change set_value effect add_effect end_effect items wears knows teach
		do kill go drop use day hour night pass_hours entries add_entry remove_entry week weekday overcome
		give_title score add_score announce top group`),
}

var compiler = sync.OnceValue(func() *script.Compiler { return script.NewCompiler(Dialect) })

// CompileScript compiles a script and checks its handlers. The program is nil if there are any errors.
// A warning is about a function that looks like a handler but will never be called.
func CompileScript(source string, owner ScriptOwner) (p *script.Program, errs, warnings []*script.Error) {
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
			verbs++
		}
		handler := handlerNamed(name)
		switch {
		case handler == nil:
			suggestion := script.Suggest(strings.ToLower(name), handlerNames())
			if suggestion != "" || strings.HasPrefix(name, "on_") {
				warnings = append(warnings, problem("%.40s is no handler%s", name, suggestion))
			}
		case !f.Accepts(len(handler.Params)):
			errs = append(errs, problem("this handler must be written def %.40s(%s)", f.Name, strings.Join(handler.Params, ", ")))
		case !slices.Contains(handler.Owners, owner):
			warnings = append(warnings, problem("no %s's %s is ever called", owner, name))
		case isVerb && verbs == MaxScriptVerbs+1:
			errs = append(errs, problem("a script has at most %d verbs", MaxScriptVerbs))
		case isVerb && !MayBeVerb(word):
			const badVerb = "%.40s is never called: a verb is 2 to 30 small letters, and no direction or basic command"
			warnings = append(warnings, problem(badVerb, f.Name))
		}
	}
	if errs != nil {
		return nil, errs, warnings
	}
	return p, nil, warnings
}

// TakesNoArguments reports whether a handler is called with no hero, and with nothing else.
func TakesNoArguments(name string) bool {
	handler := handlerNamed(name)
	return handler != nil && handler.Params == nil
}

func handlerNamed(name string) *Handler {
	for i := range Handlers {
		if Handlers[i].Name == name {
			return &Handlers[i]
		}
	}
	return nil
}

func handlerNames() (names []string) {
	for _, h := range Handlers {
		if h.Name != OnVerb {
			names = append(names, h.Name)
		}
	}
	return names
}

// MayBeVerb reports whether a script may define a word as a verb.
func MayBeVerb(word string) bool {
	isWellFormed := len(word) > 1 && len(word) <= 30 && strings.ToLower(word) == word
	return isWellFormed && DirectionOf(ExpandDirection(word)) == nil && !IsBasicCommand(word)
}

// VerbsOf yields the verbs that a program defines. A nil program has none.
func VerbsOf(p *script.Program) iter.Seq[string] {
	return func(yield func(string) bool) {
		if p == nil {
			return
		}
		// The functions are sorted by name, so the verbs are next to each other.
		first, _ := slices.BinarySearchFunc(p.Functions, OnVerb, func(f script.Function, name string) int {
			return strings.Compare(f.Name, name)
		})
		for i := first; i < len(p.Functions); i++ {
			word, isVerb := strings.CutPrefix(p.Functions[i].Name, OnVerb)
			if !isVerb {
				return
			}
			if MayBeVerb(word) && !yield(word) {
				return
			}
		}
	}
}

// maxHelp limits the help of a script's verb, in bytes.
const maxHelp = 400

// HelpOf returns the string that starts the handler of one of a program's verbs, as one line of plain text. It may be empty.
func HelpOf(p *script.Program, verb string) string {
	doc := p.Function(OnVerb + verb).Doc()
	doc = strings.ToValidUTF8(doc[:min(len(doc), maxHelp)], "")
	return text.Clean(strings.Join(strings.Fields(doc), " "))
}
