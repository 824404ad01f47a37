// Package triggers runs a realm's DG triggers. Package actions tells it what happens, package dg interprets the scripts, and this
// package gives their words a meaning, by calling actions in turn.
//
// A trigger that can refuse an action runs inside that action. Any other is postponed, so none runs in the middle of a round or a reset.
package triggers

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// Timer wakes the realm for the triggers that are waiting, and for the sweep.
const Timer game.TimerKind = "trigger"

// These limits are in units of game.WorkBudget. A run starts only in a step that is within that budget, and the runs that it sets
// off share its allowance, so no step passes game.MaxWork.
const (
	// pauseAfter is how much a run may do before it must wait for a later step.
	pauseAfter = 6_000
	// stopAfter is how much a run may do, in a line that goes on past pauseAfter, before it is given up.
	stopAfter = 12_000
	// startWork is the price of starting, suspending or resuming a run.
	startWork = 60
	// maxDepth is how many runs can be inside one another.
	maxDepth = 10
)

// An Engine is the triggers of one realm in play.
type Engine struct {
	realm *actions.Realm
	waits waitList
	sweep sweep
	// busy has each trigger that is running or waiting. Such a trigger does not fire again for the same owner.
	busy map[attachment]bool
	// monsters has the monsters whose IDs triggers have been given. The sweep removes those that have gone.
	monsters map[entity.ID]*state.Monster

	// depth counts the runs in progress, and firstWork is what the step had been charged when the outermost began.
	depth, firstWork int
	// unprompted has the heroes whom the runs in progress have forced to act.
	unprompted []*game.Hero
	// alarmAt is when the Timer is due, or 0 if it is not set.
	alarmAt game.Tick
	// reportedAt is when a fault was last passed to the builders.
	reportedAt game.Tick
}

// An attachment is one trigger on one owner.
type attachment struct {
	Owner   dg.ID  `json:"owner"`
	Trigger string `json:"trigger"`
}

// New returns the engine of a realm, and has the realm tell it what happens.
func New(r *actions.Realm) *Engine {
	e := &Engine{realm: r, busy: make(map[attachment]bool), monsters: make(map[entity.ID]*state.Monster)}
	r.Watcher = actions.Watcher{Ask: e.ask, Tell: e.tell, Attempt: e.attempt}
	return e
}

// Start sets the Timer. It is called when a hero enters and after an edit, since a realm with no heroes or no triggers has none set.
func (e *Engine) Start() {
	if !e.realm.Timers.Has(Timer) {
		e.alarmAt = 0
		e.sweep = sweep{nextAt: e.realm.Now + sweepPeriod, hour: e.realm.Hours()}
		e.setAlarm()
	}
}

func (e *Engine) setAlarm() {
	r := e.realm
	if len(r.Heroes) == 0 || !actions.HasTriggers(r) {
		return
	}
	at := max(r.Now+actions.ScriptPause, game.Sooner(e.waits.next(), e.sweep.nextAt))
	if e.alarmAt == 0 || at < e.alarmAt {
		r.Timers.Cancel(game.Timer{Kind: Timer})
		r.Timers.Schedule(game.Timer{At: at, Kind: Timer})
		e.alarmAt = at
	}
}

// Wake resumes the triggers whose waits are over, and then goes on with the sweep, for as long as the step can afford.
func (e *Engine) Wake() {
	e.alarmAt = 0
	for e.hasTimeToSpare() && e.waits.next() != 0 && e.waits.next() <= e.realm.Now {
		e.resume(e.waits.pop())
	}
	continueSweep(e)
	e.setAlarm()
}

// hasTimeToSpare reports whether the step can take on work that no hero is waiting for.
func (e *Engine) hasTimeToSpare() bool {
	return e.realm.Work() < game.WorkBudget/4 && len(e.realm.Heroes) > 0 && e.hasBudget()
}

func (e *Engine) hasBudget() bool {
	if e.depth > 0 {
		return e.depth < maxDepth && e.realm.Work() < e.firstWork+pauseAfter
	}
	return !e.realm.OverBudget() && actions.ScriptsHaveBudget(e.realm)
}

// isSwamped reports whether the step has done so much that it cannot even put a trigger off. Such a trigger is skipped.
func (e *Engine) isSwamped() bool { return e.realm.Work() >= game.WorkBudget+pauseAfter }

// start runs a trigger until it waits or ends, and reports whether it allows the action that set it off.
// The variables are pairs of a name and a value.
func (e *Engine) start(owner subject, trigger *content.Trigger, variables ...string) (isAllowed bool) {
	return e.run(owner, trigger, newRun(variables))
}

func newRun(variables []string) *dg.Run {
	run := new(dg.Run)
	for i := 0; i < len(variables); i += 2 {
		if variables[i+1] != "" {
			run.Set(variables[i], variables[i+1])
		}
	}
	return run
}

func (e *Engine) run(owner subject, trigger *content.Trigger, run *dg.Run) (isAllowed bool) {
	r := e.realm
	if e.depth == 0 {
		e.firstWork = r.Work()
	}
	r.Charge(startWork + len(run.Locals)/4)
	r.MarkStepChanged()
	x := &execution{Engine: e, owner: owner, trigger: trigger, run: run, isDeath: owner.Monster != nil && owner.Monster.IsGone()}
	key := attachment{e.idOf(owner), trigger.ID}
	e.busy[key] = true
	result := e.nested(func() dg.Result { return run.Continue(trigger.Program, x) }, key)
	switch {
	case result.Fault != "":
		e.report(trigger, result.Line, "%s", result.Fault)
	case x.isOverLimit():
		e.report(trigger, run.Line(trigger.Program), "the line takes too much work")
	case result.Wait != nil && !x.isDeath:
		e.suspend(x, key, *result.Wait)
	}
	if e.depth == 0 {
		actions.CountAgainstScripts(r, r.Work()-e.firstWork)
		e.promptForced()
	}
	return result.Allows
}

// nested keeps the engine's own counts right even if a run panics, since the realm plays on after a panic in one step.
func (e *Engine) nested(run func() dg.Result, key attachment) dg.Result {
	e.depth++
	defer func() {
		e.depth--
		delete(e.busy, key)
	}()
	return run()
}

func (e *Engine) promptForced() {
	for _, h := range e.unprompted {
		e.realm.Prompt(h)
	}
	e.unprompted = nil
}

// report passes a fault to the builders, at most once a second.
func (e *Engine) report(trigger *content.Trigger, line int, format string, args ...any) {
	if now := e.realm.Now; e.reportedAt == 0 || now-e.reportedAt >= game.Second {
		e.reportedAt = now
		e.realm.Report(game.ScriptError{Thing: "trigger " + trigger.ID, Line: line, Cause: text.Clean(fmt.Sprintf(format, args...))})
	}
}
