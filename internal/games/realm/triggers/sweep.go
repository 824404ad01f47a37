package triggers

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// sweepPeriod is how often each random trigger is tried.
const sweepPeriod = 13 * game.Second

// A sweep visits each room of the areas that have heroes in them, over as many steps as it needs. It fires the triggers that
// nothing else sets off. So an area with no heroes costs nothing.
type sweep struct {
	// nextAt is when the sweep next has work to do.
	nextAt game.Tick
	// startedAt is when the sweep in progress began.
	startedAt game.Tick
	// heroes, areas and rooms have what is still to be visited. The rooms are those of the current area.
	heroes []*game.Hero
	areas  []string
	rooms  []*content.Room
	// hour is what State.Hours gave when the latest sweep began, and isNewHour is true if the one before began in another.
	hour      int
	isNewHour bool
}

func (s *sweep) isDone() bool { return len(s.heroes)+len(s.areas)+len(s.rooms) == 0 }

func beginSweep(e *Engine) {
	r := e.realm
	s := &e.sweep
	s.startedAt = r.Now
	s.isNewHour = s.hour != r.Hours()
	s.hour = r.Hours()
	s.heroes = slices.Clone(r.Heroes)
	s.areas = slices.Sorted(maps.Keys(r.Occupancy))
	r.Charge(len(s.heroes)/16 + 2*len(s.areas) + len(e.monsters)/4)
	maps.DeleteFunc(e.monsters, func(_ entity.ID, m *state.Monster) bool { return m.IsGone() })
}

func continueSweep(e *Engine) {
	r := e.realm
	s := &e.sweep
	if r.Now < s.nextAt || !e.hasTimeToSpare() {
		return
	}
	if s.isDone() {
		beginSweep(e)
	}
	for !s.isDone() && e.hasTimeToSpare() {
		switch {
		case len(s.heroes) > 0:
			hero := actions.Hero(s.heroes[0])
			s.heroes = s.heroes[1:]
			if r.IsPresent(hero) {
				passTime(e, ofThings(e, nil, hero.Things(), hero, dg.Random, dg.Time, dg.Timer))
			}
		case len(s.rooms) > 0:
			built := s.rooms[0]
			s.rooms = s.rooms[1:]
			visit(e, built)
		default:
			s.rooms = r.Layout.Realm.RoomsOf(s.areas[0])
			s.areas = s.areas[1:]
		}
	}
	if s.isDone() {
		s.nextAt = s.startedAt + sweepPeriod
	}
}

func visit(e *Engine, built *content.Room) {
	r := e.realm
	r.Charge(2 * state.LookupWork)
	// An edit may have replaced the room since the sweep began.
	built = r.Layout.Room(built.ID)
	if built == nil {
		return
	}
	room := r.Peek(built.ID)
	if room != nil && !r.IsFitted(room) || isBuiltWithTriggers(e, built) {
		room = r.Room(built.ID)
	}
	if room == nil {
		return
	}
	all := ofFloor(e, ofRoom(e, nil, room, dg.Random, dg.Time), room, dg.Random, dg.Time, dg.Timer)
	for _, m := range room.Monsters {
		all = ofThings(e, ofMonster(e, all, m, dg.Random, dg.Time), m.Carries, actions.Monster(m), dg.Random, dg.Time, dg.Timer)
	}
	passTime(e, all)
	for i := 0; i < len(room.Monsters) && !r.OverBudget(); i++ {
		hunt(e, room.Monsters[i])
	}
}

// isBuiltWithTriggers reports whether a room, or anything that resets put in it, has triggers.
func isBuiltWithTriggers(e *Engine, built *content.Room) bool {
	catalog := e.realm.Catalog
	e.realm.Charge(len(built.Monsters) + len(built.Items))
	return built.Triggers != nil ||
		slices.ContainsFunc(built.Monsters, func(s content.Spawn) bool { return catalog.Monsters[s.Kind].Triggers != nil }) ||
		slices.ContainsFunc(built.Items, func(p content.Placement) bool { return catalog.Item(p.Kind).Triggers != nil })
}

func passTime(e *Engine, all candidates) {
	if len(all) == 0 {
		return
	}
	e.fireAll(all.having(dg.Random), e.isLucky)
	if e.sweep.isNewHour {
		hour := e.sweep.hour % ruleset.HoursPerDay
		e.fireAll(all.having(dg.Time), func(c candidate) bool { return c.Number == hour }, "time", strconv.Itoa(hour))
	}
	e.fireAll(all.having(dg.Timer), e.hasRunOut)
}

// These are the special values of dg.Memory.TimerAt.
const (
	timerUnset = 0
	timerSpent = -1
)

// hasRunOut reports whether a thing's timer has just run out. The timer that a thing is built with starts when it is first asked about.
func (e *Engine) hasRunOut(c candidate) bool {
	x := e.actingFor(c.owner)
	p, isFound := x.locate(c.owner.thing)
	at := p.Memory.Value().TimerAt
	switch hours := e.realm.Catalog.Item(p.Kind).Timer; {
	case !isFound, at == timerSpent, at > int64(e.realm.Now):
	case at != timerUnset:
		x.setTimer(0)
		return true
	case hours > 0:
		x.setTimer(hours)
	}
	return false
}

// setTimer has the timer of the trigger's owner run out after some hours, or stops it.
func (x *execution) setTimer(hours int) {
	at := int64(timerSpent)
	if hours > 0 {
		at = int64(x.realm.Now + game.Tick(hours)*x.hourLength())
	}
	x.remember(x.owner, func(memory *dg.Memory) { memory.TimerAt = at })
}

// maxTrail is how many rooms a monster searches for the hero whom it hunts.
const maxTrail = 300

// hunt takes a monster one room nearer to the hero whom it hunts, and has it attack them if they are there.
func hunt(e *Engine, m *state.Monster) {
	r := e.realm
	if m.Memory == nil || m.Memory.Hunted == 0 || m.IsFighting() || m.MovedAt >= e.sweep.startedAt {
		return
	}
	hunter := actions.Monster(m)
	prey := e.subjectOf(m.Memory.Hunted)
	var exit *content.Exit
	if prey.Hero != nil && prey.Room() != m.Room {
		exit = firstStep(e, r.Peek(m.Room), prey.Room())
	}
	if exit != nil {
		_ = actions.Go(r, hunter, exit) // A monster that cannot go tries again at the next sweep.
	}
	if prey.Hero != nil && prey.Room() == m.Room {
		_ = actions.Attack(r, hunter, prey.Actor) // The hunt is over even if the hero is somewhere safe.
		exit = nil
	}
	if exit == nil {
		e.actingFor(subject{}).remember(subject{Actor: hunter}, func(memory *dg.Memory) { memory.Hunted = 0 })
	}
}

// firstStep returns the exit that starts the shortest way to a room through open doors, or nil.
func firstStep(e *Engine, from *state.Room, to content.RoomID) *content.Exit {
	type step struct {
		room  *content.Room
		first *content.Exit
	}
	queue := []step{{room: from.Room}}
	seen := map[content.RoomID]bool{from.ID: true}
	for i := 0; i < min(len(queue), maxTrail) && !e.realm.OverBudget(); i++ {
		room := queue[i].room
		e.realm.Charge(state.ThingWork * len(room.Exits))
		for j := range room.Exits {
			exit := &room.Exits[j]
			if seen[exit.To] || exit.Room().Deadly || e.realm.Peek(room.ID).DoorState(exit) != content.Open {
				continue
			}
			if exit.To == to {
				return cmp.Or(queue[i].first, exit)
			}
			seen[exit.To] = true
			queue = append(queue, step{e.realm.Shuffled(exit.Room()), cmp.Or(queue[i].first, exit)})
		}
	}
	return nil
}
