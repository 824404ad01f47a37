package actions

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
)

// A handler that can refuse an action runs at once, inside that action. Any other waits in a queue until the
// current action is over. So no script ever runs inside another's effects, a round or a reset.

// ScriptTimer wakes the realm for the calls that wait, and for the timers that scripts have set.
const ScriptTimer game.TimerKind = "script"

const (
	// ScriptPause is how long calls wait when a step has no budget left, so that other heroes' commands can run.
	ScriptPause game.Tick = 20
	// MaxQueued is how many calls can wait. Any more are skipped.
	MaxQueued = 400
	// MaxChain is how many handlers can set each other off in a row.
	MaxChain = 8
	// timersAtOnce is how many timers become calls in one step, so that they never crowd out what heroes do.
	timersAtOnce = 20
)

// A Call is one call of a handler.
type Call struct {
	Owner   state.Owner
	Handler string
	Room    content.RoomID
	Hero    game.HeroID
	// Detail is the argument after the hero, if there is one: a string, an int, an ItemKind, a SkillUse or a *state.Monster.
	Detail any
	// Thing says which of its kind is meant, in a call about an item.
	Thing entity.ID

	// chain counts the handlers that led to this one.
	chain int
}

// An ItemKind is the Detail of a call about an item.
type ItemKind string

// A Runner runs one handler. It changes nothing but the dice, and returns what else is to be done if the handler finished.
type Runner func(r *Realm, call Call, handler *script.Function) Run

// A Run is the result of running a handler's code.
type Run struct {
	Steps   int
	Failure *script.Error
	Refused bool
	// Commit carries out the handler's effects, and reports whether it had any that a hero could notice.
	Commit func() (acted bool)
}

// An Outcome is what came of a call. One that was never made has the zero Outcome.
type Outcome struct {
	Ran, Refused, Acted bool
	// Failed means that the handler stopped at an error, and so had no effect.
	Failed bool
}

// Scripts schedules the handlers of a realm's scripts.
type Scripts struct {
	budget
	// MayBeOnItems is false only if no item has a script. Such a realm never looks through packs for one.
	MayBeOnItems bool

	realm *Realm
	run   Runner
	// usages has the usage of each script. Its keys have no Monster, since all monsters of a kind share one script.
	usages map[state.Owner]*scriptUsage
	// verbLists is the cache of verbsOf.
	verbLists map[*script.Program][]string
	// queue has the calls that wait. An entry with no Handler means that its hero's arrival is to be finished.
	queue []Call
	// alarmAt is when the ScriptTimer is due, or 0 if it is not set.
	alarmAt game.Tick
	running *runningCall
	// chain counts the handlers that led to the postponed action that is being carried out, if there is one.
	chain int
}

// A runningCall is the handler whose code or effects are in progress.
type runningCall struct {
	usage *scriptUsage
	line  int
	chain int
}

// Queued returns how many calls wait.
func (s *Scripts) Queued() int { return len(s.queue) }

// Queue has a handler called soon, and reports whether it will be.
func (s *Scripts) Queue(call Call) bool {
	r := s.realm
	r.Charge(2 * state.LookupWork)
	program := r.ScriptOf(call.Owner)
	handler := program.Function(call.Handler)
	if handler == nil {
		return false
	}
	usage := s.usageOf(call.Owner, program)
	call.chain = s.chain
	if s.running != nil {
		call.chain = s.running.chain + 1
	}
	switch {
	case usage.isOff:
	case call.chain >= MaxChain:
		s.cutChain()
	case len(s.queue) >= MaxQueued:
		s.noteSkipped(usage, handler, s.second.topSpender)
	default:
		r.MarkStepChanged()
		s.queue = append(s.queue, call)
		return true
	}
	return false
}

// cutChain tells the builders of the running script that what it set off has been dropped.
func (s *Scripts) cutChain() {
	if s.running != nil {
		cause := fmt.Sprintf("it is in a chain of %d handlers that set each other off, which has been cut", MaxChain)
		s.noteOverrun(s.running.usage, s.running.line, cause)
	}
}

// queueEach queues a handler of each of some owners for a hero, and reports whether any will be called.
func (s *Scripts) queueEach(owners []state.Owner, handler string, h *game.Hero, detail any) (isAnyQueued bool) {
	for _, owner := range owners {
		if s.Queue(Call{Owner: owner, Handler: handler, Room: h.Room, Hero: h.ID, Detail: detail}) {
			isAnyQueued = true
		}
	}
	return isAnyQueued
}

// RunQueued makes as many of the waiting calls as the budget allows, and leaves the rest for a moment later.
func (s *Scripts) RunQueued() {
	r := s.realm
	if len(s.queue) == 0 || len(r.Heroes) == 0 {
		return
	}
	for len(s.queue) > 0 && !r.OverBudget() && (s.queue[0].Handler == "" || s.realmHasBudget()) {
		call := s.queue[0]
		s.queue = slices.Delete(s.queue, 0, 1)
		if call.Handler != "" {
			s.callQueued(call)
		} else if h := r.Hero(call.Hero); h != nil && h.Room == call.Room {
			r.finishArrival(h)
		}
	}
	if len(s.queue) > 0 && s.second.spent >= realmStepsPerSecond && s.second.topSpender != nil {
		s.noteOverrun(s.second.topSpender, 0, UsedMostOfBudget)
	}
	s.SetAlarm()
}

// callQueued makes a call that has waited. A hero is told if it was their own skill that failed, since they have paid for it.
func (s *Scripts) callQueued(call Call) {
	outcome := s.Call(call)
	if use, isSkill := call.Detail.(SkillUse); isSkill && !outcome.Ran && use.User.Hero != nil && s.realm.IsPresent(use.User) {
		s.realm.Show(use.User.Hero, event.Refused{Reason: s.realm.Words.Text("script_failed")})
	}
}

// SetAlarm sets the ScriptTimer for the next waiting call or script timer, unless the realm has no heroes.
func (s *Scripts) SetAlarm() {
	r := s.realm
	at := r.Now + ScriptPause
	isIdle := len(s.queue) == 0 && len(r.postponed) == 0
	switch {
	case len(r.Heroes) == 0, isIdle && r.ScriptTimers.Len() == 0:
		return
	case isIdle:
		at = max(at, r.ScriptTimers.Next())
	}
	if s.alarmAt == 0 || at < s.alarmAt {
		r.Timers.Cancel(game.Timer{Kind: ScriptTimer})
		r.Timers.Schedule(game.Timer{At: at, Kind: ScriptTimer})
		s.alarmAt = at
	}
}

// Wake queues on_timer for the scripts' timers that are due, and then runs the handlers that are waiting.
func (s *Scripts) Wake() {
	r := s.realm
	s.alarmAt = 0
	for n := len(s.queue); n < timersAtOnce && r.ScriptTimers.Len() > 0 && r.ScriptTimers.Next() <= r.Now; n++ {
		t := r.ScriptTimers.Pop()
		if h := r.Hero(t.Hero); h != nil && t.Owner.Kind == content.ScriptedItem && state.HeldOfKind(h, t.Owner.ID) != nil {
			t.Room = h.Room
		}
		s.Queue(Call{Owner: t.Owner, Handler: content.OnTimer, Room: t.Room, Hero: t.Hero, Detail: t.Name})
	}
	s.RunQueued()
	s.SetAlarm()
}

// Call runs a handler now, and then its effects if it finished.
func (s *Scripts) Call(call Call) Outcome {
	r := s.realm
	r.Charge(2 * state.LookupWork)
	program := r.ScriptOf(call.Owner)
	handler := program.Function(call.Handler)
	m := call.Owner.Monster
	if m != nil {
		call.Room = m.Room
	}
	needsHero := call.Handler != content.OnTimer && !content.TakesNoArguments(call.Handler)
	if handler == nil || r.Layout.Room(call.Room) == nil || needsHero && r.Hero(call.Hero) == nil {
		return Outcome{}
	}
	if m != nil && !r.IsFitted(r.Ensure(m.Room)) {
		r.Room(m.Room) // A timer can wake a monster that nobody has been near since an edit or a restart.
	}
	usage := s.usageOf(call.Owner, program)
	isTooLate := m != nil && m.IsGone() && call.Handler != content.OnDeath && call.Handler != content.OnVictory
	if isTooLate || !s.admit(usage, handler) {
		return Outcome{}
	}
	s.running = &runningCall{usage, handler.Line, max(call.chain, s.chain)}
	defer func() { s.running = nil }()
	r.History.NoteScript(r.State)
	run := s.run(r, call, handler)
	s.spend(usage, CallSteps+run.Steps)
	if run.Failure != nil {
		s.noteFailure(usage, run.Failure)
		return Outcome{Failed: true}
	}
	usage.failures = 0
	acted := run.Commit()
	// The room is saved, so that a restart does not run on_reset again and double what it has made.
	if call.Handler == content.OnReset && m != nil {
		r.MarkChanged(m.SpawnPoint.Home)
	} else if call.Handler == content.OnReset {
		r.MarkChanged(r.Ensure(call.Room))
	}
	return Outcome{Ran: true, Refused: run.Refused, Acted: acted}
}

// consult asks the script of each owner in turn about an action, until one refuses it. A script that moves or attacks
// the hero counts as refusing, since the action then makes no sense. Scripts are asked only about the actions of
// heroes.
func (s *Scripts) consult(a Actor, owners []state.Owner, call Call) (all Outcome) {
	r := s.realm
	h := a.Hero
	if h == nil {
		return all
	}
	from := h.Room
	wasFighting := state.IsFighting(h)
	call.Room = from
	call.Hero = h.ID
	for _, owner := range owners {
		call.Owner = owner
		one := s.Call(call)
		all.Ran = all.Ran || one.Ran
		all.Acted = all.Acted || one.Acted
		all.Refused = one.Refused || h.Room != from || state.IsFighting(h) != wasFighting || r.Hero(h.ID) != h
		if all.Refused {
			break
		}
	}
	if all.Refused && !all.Acted {
		r.Show(h, event.Refused{Reason: r.Words.Text("script_refused")})
	}
	return all
}

// consultAbout is like consult, for an action with a thing. The thing's own script is asked first.
func (s *Scripts) consultAbout(a Actor, others []state.Owner, handler string, thing game.Thing) Outcome {
	if s.realm.Catalog.Item(thing.Kind).Program != nil {
		others = slices.Insert(others, 0, state.ItemOwner(thing.Kind))
	}
	return s.consult(a, others, Call{Handler: handler, Detail: ItemKind(thing.Kind), Thing: thing.ID})
}
