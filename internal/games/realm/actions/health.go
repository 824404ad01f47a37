package actions

import (
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// deathCoinPercent is the percent of a hero's coins that a death costs.
const deathCoinPercent = 10

// Hurt takes health from an actor. A monster keeps its last point, because only a hero's blow earns a kill. A hero who
// is fighting also keeps their last point, because only a round can end a fight.
func Hurt(r *Realm, a Actor, amount int) {
	if m := a.Monster; m != nil {
		m.Health = max(1, m.Health-amount)
		return
	}
	h := a.Hero
	lost := min(amount, h.Health)
	if state.IsFighting(h) {
		lost = min(amount, h.Health-1)
	}
	if lost == 0 {
		return
	}
	h.Health -= lost
	r.HeroChanged(h)
	r.Show(h, view.Threat{Words: "You lose " + strconv.Itoa(lost) + " health."})
	if h.Health == 0 {
		Kill(r, h, "")
	}
}

// Heal gives an actor back some health.
func Heal(r *Realm, a Actor, amount int) {
	if a.Monster != nil {
		a.Monster.Heal(amount)
		return
	}
	healed := a.Hero.Heal(amount)
	if healed > 0 {
		r.HeroChanged(a.Hero)
		r.Note(a.Hero, "You regain "+strconv.Itoa(healed)+" health.")
	}
}

// Kill sends a dead hero back to the start. They must already be out of any fight. Death costs coins, but never gear
// or a level. The killer is empty for a deadly room or a script.
func Kill(r *Realm, h *game.Hero, killer string) {
	c := state.Of(h)
	room := r.Peek(h.Room)
	start := r.Layout.Start()
	death := view.Death{Hero: h.Name, Killer: killer, Coins: h.Gold * deathCoinPercent / 100}
	r.ShowAll(h, death)
	for _, friend := range r.Group(h) {
		if friend.Room != h.Room {
			r.Note(friend, h.Name+" has been killed at "+room.Name+", and wakes at "+start.Name+". You stay where you are.")
		}
	}
	r.Scripts.queueEach(scriptedIn(room), content.OnFall, h, nil)
	r.HeroChanged(h)
	r.Interrupt(h)
	h.Gold -= death.Coins
	h.Health = max(1, h.MaxHealth/2)
	c.Route = nil
	r.startTruce(h)
	r.catchUp(start.ID)
	r.MoveHero(h, start.ID)
	Arrive(r, h)
}

// GainExperience gives a hero experience, and any levels that it earns.
func GainExperience(r *Realm, h *game.Hero, amount int) {
	c := state.Of(h)
	c.Experience += amount
	for state.NextLevelAt(h) != 0 && c.Experience >= state.NextLevelAt(h) {
		known := len(h.Skills())
		h.GainLevels(1)
		h.Health = h.MaxHealth
		levelled := view.Levelled{Hero: h.Name, Level: state.Level(h), Health: h.MaxHealth}
		for _, id := range h.Skills()[known:] {
			levelled.Learnt = append(levelled.Learnt, id+", for "+r.Catalog.Skills[id].Summary)
		}
		r.SaveFirst(h)
		r.ShowAll(h, levelled)
	}
}
