package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// PulseTimer wakes the realm for a pulse, which updates some of its heroes and the rooms around them.
const PulseTimer game.TimerKind = "pulse"

const (
	// pulsePeriod is how often each hero is updated.
	pulsePeriod = 3 * game.Second
	// heroesPerPulse is kept small, so that a full realm has more pulses instead of longer ones.
	heroesPerPulse = 16
	// wanderOdds means that a wandering monster moves at one pulse in this many.
	wanderOdds = 8
	// monsterRegain is the percent of its health that a pulse gives a monster back.
	monsterRegain = 5
)

func (r *Realm) schedulePulse() {
	if r.isPulsing {
		return
	}
	pulses := (len(r.Heroes) + heroesPerPulse - 1) / heroesPerPulse
	r.Timers.Schedule(game.Timer{At: r.Now + max(1, pulsePeriod/game.Tick(pulses)), Kind: PulseTimer})
	r.isPulsing = true
}

// Pulse lets time pass for the next few heroes. If the step runs out of budget, the rest of them are updated a moment later.
func Pulse(r *Realm) {
	if r.nextPulse >= len(r.Heroes) {
		r.nextPulse = 0
	}
	end := min(len(r.Heroes), (r.nextPulse/heroesPerPulse+1)*heroesPerPulse)
	// A pulse can kill a hero who was waiting to leave, and so shorten the list.
	for ; r.nextPulse < min(end, len(r.Heroes)); r.nextPulse++ {
		if r.OverBudget() {
			r.Timers.Schedule(game.Timer{At: r.Now + ScriptPause, Kind: PulseTimer})
			return
		}
		r.pulseHero(r.Heroes[r.nextPulse])
	}
	r.queueClockScripts()
	r.Sweep()
	r.isPulsing = false
	if len(r.Heroes) > 0 {
		r.schedulePulse()
	}
}

// pulseHero gives one hero their share of a pulse, and updates their room and the rooms next to it.
func (r *Realm) pulseHero(h *game.Hero) {
	c := state.Of(h)
	if c.ShownEdition != r.Edition {
		c.ShownEdition = r.Edition
		r.HeroChanged(h)
	}
	room := r.catchUp(h.Room)
	exchangeQuests(r, h)
	RespawnFor(r, h, room)
	endMetStages(r, h)
	r.receiveOverflow(h)
	if !state.IsFighting(h) && !r.ambush(h, room) {
		c.RoundsFought = 0
	}
	if isLevelDue(h) && !r.OverBudget() {
		GainExperience(r, h, 0)
	}
	meetMonsters(r, h, room)
	passPetsTime(r, h)
	r.tellTime(h)
	r.passTime(h)
	for i := 0; i < len(room.Exits) && !r.OverBudget(); i++ {
		r.catchUp(room.Exits[i].To)
	}
}

// queueClockScripts has the realm's on_hour, on_dawn and on_week called if they are due. Each is called once, however many have passed.
func (r *Realm) queueClockScripts() {
	isNewHour, isNewDawn := r.TakeHours()
	if isNewHour {
		r.Scripts.Queue(Call{Owner: state.RealmOwner, Handler: content.OnHour, Room: r.Layout.Start().ID})
	}
	if isNewDawn {
		r.Scripts.Queue(Call{Owner: state.RealmOwner, Handler: content.OnDawn, Room: r.Layout.Start().ID})
	}
	if r.Layout.Realm.Program.Function(content.OnWeek) != nil && state.TakeWeek(r.State) {
		r.Scripts.Queue(Call{Owner: state.RealmOwner, Handler: content.OnWeek, Room: r.Layout.Start().ID})
	}
}

// SkipHours moves the clock on. The hero who caused that, if there is one, sees the new time at once, and the others at their next pulse.
func SkipHours(r *Realm, h *game.Hero, hours int) {
	r.PassHours(hours)
	if h != nil {
		r.tellTime(h)
	}
	r.queueClockScripts()
}

// tellTime redraws a hero's panel at each new hour, and tells them of dawn and dusk.
func (r *Realm) tellTime(h *game.Hero) {
	c := state.Of(h)
	clock := r.Catalog.Rules.Clock
	hour := r.Hours()
	if clock == nil || hour == c.ShownHour {
		return
	}
	wasNight := clock.IsNight(c.ShownHour % ruleset.HoursPerDay)
	c.ShownHour = hour
	burnLights(r, h)
	r.HeroChanged(h)
	switch isNight := r.IsNight(); {
	case isNight && !wasNight:
		r.Show(h, view.Ambient{Words: r.Words.Text("dusk")})
	case wasNight && !isNight:
		r.Show(h, view.Ambient{Words: r.Words.Text("dawn")})
	}
}

// passTime has a hero's values regain and their effects run down. Time costs nothing to a builder at work, nor to a hero whose
// player has lost their connection.
func (r *Realm) passTime(h *game.Hero) {
	const seconds = int(pulsePeriod / game.Second)
	c := state.Of(h)
	c.Seconds += seconds
	runQuestClocks(r, h, seconds)
	wasResting := h.Resting && r.CanRest(h)
	combat.Tick(r.Zone, h, combat.Time{Seconds: seconds, Total: c.Seconds, IsHarmless: h.Away || state.IsSafe(r.State, h), KeepsEffects: h.Away})
	if wasResting && h.Resting && !r.CanRest(h) {
		h.Resting = false
		r.Note(h, r.Words.Text("rest_over"))
		r.Ask(h)
	}
}

// LookInto returns a neighbouring room, as it would be if a hero walked in.
func LookInto(r *Realm, id content.RoomID) *state.Room { return r.catchUp(id) }

// catchUp returns a room as Realm.Room does, and also lets its monsters heal and wander for the time that has passed.
// They do so at the same rate however many heroes are near.
func (r *Realm) catchUp(id content.RoomID) *state.Room {
	room := r.Room(id)
	pulses := int((r.Now - room.LastPulse + pulsePeriod/3) / pulsePeriod)
	if pulses == 0 {
		return room
	}
	room.LastPulse = r.Now
	decayCorpses(r, room)
	r.Charge(2 * len(room.Monsters))
	// The list is copied because a monster may wander out of it.
	for _, m := range append(make([]*state.Monster, 0, 8), room.Monsters...) {
		if m.IsFighting() || m.IsGone() {
			continue
		}
		restMonster(r, m.Monster, pulses)
		if m.Health == m.MaxHealth {
			m.Cornered = false
			m.MoveCount = 0
		}
		isFree := m.Leader == (state.Leader{}) && m.Stats.Preventing(ruleset.Moving) == nil
		if m.Prototype().Wanders && r.Now-m.MovedAt >= pulsePeriod && r.Dice.Roll(1, wanderOdds) == 1 && isFree {
			if exit := r.PickExit(m, room); exit != nil {
				_ = Go(r, Monster(m), exit) // A monster that cannot go stays where it is.
			}
		}
	}
	return room
}

// restMonster lets some pulses pass for a monster that is in no fight.
func restMonster(r *Realm, m *game.Monster, pulses int) {
	const secondsPerMinute = 60
	rules := &r.Catalog.Rules.Monsters
	seconds := ruleset.Clamp(pulses * int(pulsePeriod/game.Second))
	if rules.Remembers {
		combat.PassSeconds(r.Zone, m, seconds)
	}
	switch {
	case m.Health == m.MaxHealth:
	case rules.Regain.IsEmpty():
		m.Heal(min(pulses, 100) * max(1, m.MaxHealth*monsterRegain/100))
	default:
		m.Regained += seconds * max(0, r.Eval(rules.Regain, r.Context(m, nil)))
		m.Heal(m.Regained / secondsPerMinute)
		m.Regained %= secondsPerMinute
	}
}

// meetMonsters sets off the on_meet of each monster beside a hero who is at peace.
func meetMonsters(r *Realm, h *game.Hero, room *state.Room) {
	if r.Catalog.Rules.Triggered[ruleset.OnMeet] == nil || h.Away || state.IsSafe(r.State, h) {
		return
	}
	for _, m := range slices.Clone(room.Monsters) {
		isAtPeace := !state.IsFighting(h) && !m.IsFighting() && !m.IsGone() && h.Room == room.ID && r.IsPresent(Hero(h))
		if isAtPeace && m.Stats.Worn() != nil && !r.OverBudget() {
			stolen := m.Stolen
			combat.Meet(r.Zone, m.Monster, h)
			if m.Stolen != stolen {
				r.MarkChanged(m.SpawnPoint.Home) // The coins must be saved with the thief, as their loss is with the hero.
			}
		}
	}
}

// burnLights spends an hour of each light that a hero wears.
func burnLights(r *Realm, h *game.Hero) {
	for _, t := range h.Worn {
		item := h.Item(t)
		if !item.Burns || t.IsSpent(item) || h.Away {
			continue
		}
		h.UseUp(t)
		if left := item.Charges - t.Spent - 1; left <= 1 {
			r.Note(h, r.Words.Text("light_burns_down", "item", item.Noun(), "n", max(0, left)))
		}
	}
}
