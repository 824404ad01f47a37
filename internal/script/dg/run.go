package dg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Host is the world, as one running trigger sees it.
type Host interface {
	// Self returns the ID of the trigger's owner.
	Self() ID
	// Variables returns the variables of whatever has an ID, or nil.
	Variables(id ID) Variables
	SetVariables(id ID, all Variables)
	// Field returns a field of the hero, monster, thing or room that a value stands for or names.
	Field(value, field, argument string) string
	// Builtin returns a variable that no script has set, such as random.6. The field may be empty.
	Builtin(name, field, argument string) string
	// Do carries out a line that is not one of the language's own statements.
	Do(line string)
	// DoTyped is like Do, but only for a command that a player could give.
	DoTyped(line string)

	// Charge counts work. One unit is about the time of one step of a Starlark script.
	Charge(work int)
	// Status says whether the run may go on.
	Status() Status
}

// A Status is a Host's word on whether a run may go on.
type Status uint8

// These are the values of Status.
const (
	MayGoOn Status = iota
	// MustPause asks the run to wait for a moment, once it has finished its line.
	MustPause
	// MustStop ends the run at once, as when its owner has been destroyed.
	MustStop
)

const (
	// MaxTurns is how many times a run can go round its loops, all together.
	MaxTurns = 100
	// turnsBeforePause is how many times a run goes round a loop before it lets the world move.
	turnsBeforePause = 30
	// maxLocals and maxLocalBytes limit a run's own variables.
	maxLocals     = 300
	maxLocalBytes = 16 << 10
	// lineWork is the price of a line, besides that of its length and its variables.
	lineWork = 6
)

// A Run is a trigger in progress.
type Run struct {
	// Next is the index of the statement to run next.
	Next    int       `json:"next"`
	Locals  Variables `json:"locals,omitempty"`
	Context int64     `json:"context,omitempty"`
	Turns   int       `json:"turns,omitempty"`
}

// Set gives the run a variable. The name must be in lower case.
func (run *Run) Set(name, value string) {
	if i := run.Locals.find(name, anyContext); i >= 0 {
		run.Locals[i].Value = value
	} else {
		run.Locals = append(run.Locals, Variable{Name: name, Value: value})
	}
}

// A Result says why Continue returned.
type Result struct {
	// Allows is false if the script has said "return 0". That refuses an action, and lets a command through.
	Allows bool
	// Wait is nil if the run is over.
	Wait *Wait
	// Fault says why the run was cut short, if it was.
	Fault string
	// Line is the line of the Fault.
	Line int
}

// A Wait says how long a run wants to wait.
type Wait struct {
	Unit   Unit
	Amount int
}

// A Unit says what the Amount of a Wait counts.
type Unit uint8

// These are the units.
const (
	// Tenths counts tenths of a real second.
	Tenths Unit = iota
	// GameHours counts hours of the day inside the game, whose real length the realm's rules set.
	GameHours
	// UntilMinute waits until the realm's clock next shows that many minutes past midnight.
	UntilMinute
)

// An interpreter runs one Run until it waits or ends.
type interpreter struct {
	*Run
	program *Program
	host    Host
	result  Result
	// turnsSincePause counts the turns of the current loop.
	turnsSincePause int
}

// Continue runs a trigger from where it last waited, until it waits again or ends.
func (run *Run) Continue(p *Program, host Host) Result {
	// A run that has waited shares its variables with the record that saved it.
	run.Locals = slices.Clone(run.Locals)
	in := interpreter{Run: run, program: p, host: host, result: Result{Allows: true}}
	for run.Next >= 0 && run.Next < len(p.statements) && in.result.Wait == nil && in.result.Fault == "" {
		in.step()
		if status := host.Status(); status == MustStop {
			in.result.Wait = nil
			break
		} else if status == MustPause && in.result.Wait == nil && in.result.Fault == "" && run.Next < len(p.statements) {
			in.result.Wait = &Wait{}
		}
	}
	return in.result
}

// Line returns the line of the source that the run has reached, counted from 1.
func (run *Run) Line(p *Program) int { return p.lineOf(run.Next - 1) }

func (in *interpreter) fail(format string, args ...any) {
	in.result.Fault = fmt.Sprintf(format, args...)
	in.result.Line = in.Line(in.program)
}

func (in *interpreter) step() {
	s := in.program.statements[in.Next]
	text := in.program.text(s)
	in.Next++
	in.host.Charge(lineWork)
	switch s.keyword {
	case plainLine:
		in.runPlainLine(text)
	case ifLine:
		if !in.holds(text) {
			in.enterBranch(s, func(branch statement) bool { return in.holds(in.program.text(branch)) })
		}
	case switchLine:
		value := in.evaluate(text)
		in.enterBranch(s, func(branch statement) bool { return compare(value, strings.TrimSpace(in.program.text(branch))) == 0 })
	case whileLine:
		if !in.holds(text) {
			in.Next = int(s.closer) + 1
			in.turnsSincePause = 0
		}
	case doneLine:
		in.repeat(int(s.next))
	case elseIfLine, elseLine, breakLine:
		in.Next = int(s.closer) + 1
	}
}

// enterBranch goes to the first branch of an if or a switch that passes a test, or that has none, or else past the block.
func (in *interpreter) enterBranch(opener statement, passes func(branch statement) bool) {
	i := opener.next
	for ; i != opener.closer && in.host.Status() != MustStop; i = in.program.statements[i].next {
		in.host.Charge(1)
		branch := in.program.statements[i]
		if branch.keyword == elseLine || branch.keyword == defaultLine || passes(branch) {
			break
		}
	}
	in.Next = int(i) + 1
}

func (in *interpreter) repeat(while int) {
	if !in.holds(in.program.text(in.program.statements[while])) {
		return
	}
	in.Turns++
	if in.Turns >= MaxTurns {
		in.Next = len(in.program.statements)
		return
	}
	in.Next = while + 1
	in.turnsSincePause++
	if in.turnsSincePause == turnsBeforePause {
		in.result.Wait = &Wait{Tenths, 1}
	}
}

// runLine runs a line whose variables have been replaced.
func (in *interpreter) runLine(line string) {
	word, rest := CutWord(line)
	name, value := CutWord(rest)
	name = strings.ToLower(name)
	switch strings.ToLower(word) {
	case "", "nop":
	case "set":
		in.setLocal(name, value)
	case "eval":
		in.setLocal(name, in.evaluate(value))
	case "extract":
		position, words := CutWord(value)
		in.setLocal(name, nthWord(words, ToInt(position)))
	case "dg_letter":
		position, letters := CutWord(value)
		in.setLocal(name, nthLetter(letters, ToInt(position)))
	case "makeuid":
		in.makeRef(name, value)
	case "unset":
		in.unset(name)
	case "global":
		in.makeGlobal(name)
	case "context":
		in.Context = max(0, int64(ParseID(name)))
	case "remote":
		in.setRemote(name, ParseID(value))
	case "rdelete":
		in.deleteRemote(name, ParseID(value))
	case "return":
		in.result.Allows = rest == "" || ToInt(rest) != 0
	case "halt":
		in.Next = len(in.program.statements)
	case "wait":
		in.result.Wait = parseWait(rest)
	default:
		in.host.Do(line)
	}
}

func (in *interpreter) setLocal(name, value string) {
	if name == "" {
		return
	}
	in.host.Charge(1 + len(in.Locals)/16)
	in.Set(name, value)
	if len(in.Locals) > maxLocals || in.Locals.Size() > maxLocalBytes {
		in.fail("a trigger can have %d variables, of %d KiB together", maxLocals, maxLocalBytes>>10)
	}
}

// makeRef sets a variable to stand for what has an ID, or for the monster, the thing or the room that has a name.
func (in *interpreter) makeRef(name, what string) {
	if sort, called := CutWord(what); called != "" && slices.Contains([]string{"mob", "obj"}, sort) {
		in.setLocal(name, ParseID(in.host.Field(called, "id", "")).Ref())
	} else {
		in.setLocal(name, ParseID(in.evaluate(what)).Ref())
	}
}

func (in *interpreter) unset(name string) {
	self := in.host.Self()
	own := in.host.Variables(self)
	if i := own.find(name, in.Context); i >= 0 {
		in.host.SetVariables(self, own.without(i))
	} else if i := in.Locals.find(name, anyContext); i >= 0 {
		in.Locals = slices.Delete(in.Locals, i, i+1)
	}
}

// makeGlobal moves one of the run's variables to its owner.
func (in *interpreter) makeGlobal(name string) {
	if i := in.Locals.find(name, anyContext); i >= 0 {
		self := in.host.Self()
		in.host.SetVariables(self, in.host.Variables(self).With(Variable{name, in.Locals[i].Value, in.Context}))
		in.Locals = slices.Delete(in.Locals, i, i+1)
	}
}

func (in *interpreter) setRemote(name string, id ID) {
	if value, isSet := in.lookUp(name); isSet {
		in.host.SetVariables(id, in.host.Variables(id).With(Variable{Name: name, Value: value}))
	}
}

func (in *interpreter) deleteRemote(name string, id ID) {
	all := in.host.Variables(id)
	if i := all.find(name, in.Context); i >= 0 {
		in.host.SetVariables(id, all.without(i))
	} else if name == "*" || name == "all" {
		in.host.SetVariables(id, nil)
	}
}

// parseWait reads "5", "5 s", "5 t", "until 14:30" or "until 1430".
func parseWait(text string) *Wait {
	text = strings.ToLower(text)
	if clock, isUntil := strings.CutPrefix(text, "until "); isUntil {
		if hours, minutes, hasColon := strings.Cut(clock, ":"); hasColon {
			return &Wait{UntilMinute, 60*ToInt(hours) + ToInt(minutes)}
		}
		return &Wait{UntilMinute, ToInt(clock)/100*60 + ToInt(clock)%100}
	}
	amount := max(0, ToInt(text))
	switch unit := strings.TrimLeft(text, "0123456789 "); {
	case strings.HasPrefix(unit, "s"):
		return &Wait{Tenths, 10 * amount}
	case strings.HasPrefix(unit, "t"):
		return &Wait{GameHours, amount}
	}
	return &Wait{Tenths, amount}
}

// CutWord splits a line after its first word, and drops the spaces around that word.
func CutWord(line string) (word, rest string) {
	line = strings.TrimLeft(line, " \t")
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		return line[:i], strings.TrimLeft(line[i:], " \t")
	}
	return line, ""
}

func nthWord(words string, n int) string {
	if all := strings.Fields(words); n >= 1 && n <= len(all) {
		return all[n-1]
	}
	return ""
}

func nthLetter(letters string, n int) string {
	if all := []rune(letters); n >= 1 && n <= len(all) {
		return string(all[n-1])
	}
	return ""
}

// Bool returns a truth as scripts write it.
func Bool(isTrue bool) string {
	if isTrue {
		return "1"
	}
	return "0"
}

func itoa(n int) string { return strconv.Itoa(min(max(n, -maxNumber), maxNumber)) }
