package realm

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script"
)

// A handler that can refuse runs at once, before the action, and only ever from a verb. Any other is a cue, which
// waits until the rules are between things. So no script runs inside another's effects, a round or a reset.

const (
	scriptTimer game.TimerKind = "script"
	// breather is how long cues wait when a step has no budget left, so that the actor serves others.
	breather = 20

	maxCues  = 400
	maxChain = 8 // handlers that set each other off
)

// scripts is the state of a realm's. It knows things by ID, since an edit may replace or remove any.
type scripts struct {
	memory
	budget
	machine script.Machine

	cues     []cue
	alarm    game.Tick // of the scriptTimer, if it is set
	cause    *run      // whose handler or effects are in progress
	summoned []*dweller
	// onItems is false only if no item has a script, so that such a realm never looks through packs for one.
	onItems bool
}

// An owner is a room, a kind of item or one monster, as the thing that has a script and flags.
type owner struct {
	Kind    content.Scripted `json:"kind"`
	ID      string           `json:"id"`
	dweller *dweller
}

func roomOwner(id content.RoomID) owner { return owner{Kind: content.ScriptedRoom, ID: string(id)} }
func itemOwner(kind string) owner       { return owner{Kind: content.ScriptedItem, ID: kind} }
func (d *dweller) owner() owner         { return owner{content.ScriptedMonster, d.Kind, d} }

func (d *dweller) isGone() bool { return d.post.dweller != d }

// String is the same for all monsters of a kind.
func (o owner) String() string { return string(o.Kind) + " " + o.ID }

// program is nil if the owner has none, or has been edited away.
func (o owner) program(z *game.Zone) *script.Program {
	switch o.Kind {
	case content.ScriptedRoom:
		if rm := z.Layout.Room(content.RoomID(o.ID)); rm != nil {
			return rm.Program
		}
	case content.ScriptedMonster:
		if kind := z.Catalog.Creatures[o.ID]; kind != nil {
			return kind.Program
		}
	case content.ScriptedItem:
		if item := z.Catalog.Items[o.ID]; item != nil {
			return item.Program
		}
	}
	return nil
}

// A cue is one call of a handler. One with no handler ends its hero's arrival in its room.
type cue struct {
	owner   owner
	handler string
	room    content.RoomID
	hero    game.HeroID
	detail  any // the argument after the hero, if any: a string, an int or an itemKind
	chain   int // how many handlers led to it
}

type itemKind string

// add reports whether a cue will run.
func (s *scripts) add(z *game.Zone, c cue) bool {
	p := c.owner.program(z)
	if p.Function(c.handler) == nil || s.accountOf(c.owner, p).isOff {
		return false
	}
	if s.cause != nil {
		c.chain = s.cause.chain + 1
	}
	switch {
	case c.chain >= maxChain:
		s.cause.account.overrun(z, s.cause.line, fmt.Sprintf("it is in a chain of %d handlers that set each other off, which has been cut", maxChain))
	case len(s.cues) >= maxCues:
		s.starve(z, s.accountOf(c.owner, p), p.Function(c.handler), s.second.greediest)
	default:
		z.Changed()
		s.cues = append(s.cues, c)
		return true
	}
	return false
}

// runCues runs as many as the budget allows, and leaves the rest for a moment later.
func (r *rules) runCues(z *game.Zone) {
	s := &r.scripts
	if len(s.cues) == 0 || len(z.Heroes) == 0 {
		return
	}
	for len(s.cues) > 0 && (s.cues[0].handler == "" || s.hasRoom(z)) {
		c := s.cues[0]
		s.cues = slices.Delete(s.cues, 0, 1)
		if c.handler != "" {
			call(z, c)
		} else if h := z.Hero(c.hero); h != nil && h.Room == c.room && h.Aloof {
			meet(z, h, r.room(z, h.Room))
		}
	}
	if len(s.cues) > 0 && s.second.spent >= realmSteps {
		s.second.greediest.overrun(z, 0, tookTheMost)
	}
	s.setAlarm(z)
}

// setAlarm sees that the zone wakes for whatever waits, unless nobody is there.
func (s *scripts) setAlarm(z *game.Zone) {
	var at game.Tick
	switch {
	case len(z.Heroes) == 0:
		return
	case len(s.cues) > 0:
		at = z.Now + breather
	case len(s.Timers) > 0:
		at = max(s.Timers[0].At, z.Now+breather)
	default:
		return
	}
	if s.alarm == 0 || at < s.alarm {
		z.Timers.Cancel(game.Timer{Kind: scriptTimer})
		z.Timers.Schedule(game.Timer{At: at, Kind: scriptTimer})
		s.alarm = at
	}
}

// wakeScripts makes cues of a few timers at a time, so that those never crowd out what heroes do.
func wakeScripts(z *game.Zone) {
	r := rulesOf(z)
	const atOnce = 20
	s := &r.scripts
	s.alarm = 0
	for n := len(s.cues); n < atOnce && len(s.Timers) > 0 && s.Timers[0].At <= z.Now; n++ {
		t := s.Timers[0]
		s.Timers = slices.Delete(s.Timers, 0, 1)
		if h := z.Hero(t.Hero); h != nil && t.Owner.Kind == content.ScriptedItem && len(carried(h, t.Owner.ID)) > 0 {
			t.Room = h.Room
		}
		s.add(z, cue{owner: t.Owner, handler: content.OnTimer, room: t.Room, hero: t.Hero, detail: t.Name})
	}
	r.runCues(z)
	s.setAlarm(z)
}

// An outcome is what came of a call. One that failed, or was never made, has the zero outcome.
type outcome struct {
	ran, refused bool
	acted        bool // it had some effect
}

// call runs a handler, and then its effects if it finished.
func call(z *game.Zone, c cue) outcome {
	r := rulesOf(z)
	s, p, h := &r.scripts, c.owner.program(z), z.Hero(c.hero)
	d, f := c.owner.dweller, p.Function(c.handler)
	if d != nil {
		c.room = d.Room
	}
	if f == nil || z.Layout.Room(c.room) == nil || d != nil && d.isGone() && c.handler != content.OnDeath ||
		h == nil && c.handler != content.OnTimer && c.handler != content.OnReset {
		return outcome{}
	}
	a := s.accountOf(c.owner, p)
	if !s.admit(z, a, f) {
		return outcome{}
	}
	area, _, _ := strings.Cut(c.owner.ID, "/")
	x := &run{cue: c, rules: r, zone: z, account: a, line: f.Line, area: area}
	s.cause = x
	defer func() { s.cause = nil }()
	refused, failure := s.machine.Call(f, x.name, x.arguments(h)...)
	s.spend(a, callSteps+s.machine.Spent())
	if failure != nil {
		a.fail(z, failure)
		return outcome{}
	}
	a.failures = 0
	x.commit()
	return outcome{ran: true, refused: refused, acted: len(x.effects) > 0}
}

// A run is one call in progress. Until it commits it changes nothing but the dice.
type run struct {
	cue
	rules   *rules
	zone    *game.Zone
	account *account
	line    int    // of the handler
	area    string // of the script

	effects []func()
	flags   []flagDraft
	purses  []*purse
	added   map[content.RoomID]*additions
	timers  int // that it has set
}

func (x *run) arguments(h *game.Hero) []script.Value {
	switch detail := x.detail.(type) {
	case nil:
		if x.handler == content.OnReset {
			return nil
		}
		return []script.Value{x.heroValue(h)}
	case itemKind:
		return []script.Value{x.heroValue(h), x.itemValue(string(detail))}
	}
	return []script.Value{x.heroValue(h), x.detail}
}

func (x *run) charge(steps int) error { return x.rules.scripts.machine.Charge(steps) }

// later has an effect follow, if the handler finishes.
func (x *run) later(effect func()) (script.Value, error) {
	x.effects = append(x.effects, effect)
	return nil, nil
}

// laterFor is later, for an effect on a hero whom an earlier one may have taken out of the realm.
func (x *run) laterFor(h *game.Hero, effect func()) (script.Value, error) {
	return x.later(func() {
		if x.zone.Hero(h.ID) == h {
			effect()
		}
	})
}

func (x *run) commit() {
	for _, draft := range x.flags {
		x.rules.scripts.keepFlags(x.zone, draft)
	}
	for _, effect := range x.effects {
		x.zone.Changed()
		effect()
	}
	if x.timers > 0 {
		x.rules.scripts.setAlarm(x.zone)
	}
}

// whole returns "area/id" for an ID as a script writes it.
func (x *run) whole(id string) string {
	if strings.Contains(id, "/") {
		return id
	}
	return x.area + "/" + id
}

// short is the reverse of whole.
func (x *run) short(id string) string { return strings.TrimPrefix(id, x.area+"/") }
