package descent

import (
	"cmp"
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
)

const (
	stairsTimer game.TimerKind = "stairs"
	// stairsWait is how long a hero may be idle, while a friend waits on the stairs, before they are taken down too.
	stairsWait = game.Minute
)

// stairsChoice returns a Verb.Targets that offers a line whenever the hero can take the stairs.
func stairsChoice(line string) func(*game.Zone, *game.Hero) []event.Choice {
	return func(z *game.Zone, h *game.Hero) []event.Choice {
		if !isOnStairs(z, h) || h.Fallen || z.Fights.Of(h) != nil {
			return nil
		}
		return event.Choices(line)
	}
}

func isOnStairs(z *game.Zone, h *game.Hero) bool {
	return z.Layout.Room(h.Room).Number == len(z.Layout.Rooms)
}

// requireStairs reports whether a hero can take the stairs now. If not, it tells them why.
func requireStairs(z *game.Zone, h *game.Hero) bool {
	if z.Fights.Of(h) != nil {
		z.Refuse(h, "Not in the middle of a fight. Type attack, or flee to go back the way you came.")
		return false
	}
	if !gear.RequireNoFight(z, h) {
		return false
	}
	if !isOnStairs(z, h) {
		row, col := z.Layout.Room(h.Room).Position()
		z.Refuse(h, fmt.Sprintf("The stairs are %d south and %d east of you.", z.Spec.Size-1-row, z.Spec.Size-1-col))
		return false
	}
	return true
}

func (d *heroData) leaveStairs() {
	d.WantsToDescend = false
	d.WarnedOfDescent = false
	d.WarnedOfEscape = false
}

func escape(z *game.Zone, h *game.Hero, _ string) {
	if !requireStairs(z, h) {
		return
	}
	fallen := firstFallen(z)
	if fallen != nil && !dataOf(h).WarnedOfEscape && rulesOf(z).SparesFriends {
		z.MarkStepChanged()
		dataOf(h).WarnedOfEscape = true
		const warning = "%s lies fallen at %s, and will die unless raised. Type escape again to go anyway."
		z.Refuse(h, fmt.Sprintf(warning, fallen.Name, fallen.Room))
		return
	}
	ending := Ending{Hero: h.Name, Gold: h.Gold}
	z.Show(h, ending)
	z.ShowZone(h, ending)
	z.Rules.End(z, h, game.Escaped)
}

func descend(z *game.Zone, h *game.Hero, _ string) {
	if !requireStairs(z, h) {
		return
	}
	z.MarkStepChanged()
	fallen := firstFallen(z)
	if fallen != nil && !dataOf(h).WarnedOfDescent {
		dataOf(h).WarnedOfDescent = true
		const warning = "%s lies fallen at %s, and will die if you go down. Type descend again to go anyway."
		z.Refuse(h, fmt.Sprintf(warning, fallen.Name, fallen.Room))
		return
	}
	dataOf(h).WantsToDescend = true
	if waiting, _ := rulesOf(z).heroesNotReady(z); waiting != nil {
		ready := Ready{Hero: h.Name, Waiting: game.Names(waiting)}
		z.Show(h, ready)
		z.ShowZone(h, ready)
	}
}

// stop cancels whatever a hero has asked for that is waiting on friends: an order in a fight, or a wish to descend.
func stop(z *game.Zone, h *game.Hero, _ string) {
	orders.TakeBack(z, h)
	if dataOf(h).WantsToDescend {
		z.MarkStepChanged()
		dataOf(h).WantsToDescend = false
		z.ShowAll(h, orders.Ordered{Hero: h.Name})
	}
	z.Ask(h)
}

// heroesNotReady returns the heroes for whom the party is waiting, and the earliest time at which one of them will have
// been idle for too long.
func (r *rules) heroesNotReady(z *game.Zone) (waiting []*game.Hero, until game.Tick) {
	for _, h := range z.Heroes {
		deadline := max(cmp.Or(r.WaitingSince, z.Now), h.Acted) + stairsWait
		if !h.Fallen && !dataOf(h).WantsToDescend && z.Now < deadline {
			waiting = append(waiting, h)
			until = game.Sooner(until, deadline)
		}
	}
	return waiting, until
}

// stairsHealing returns the health that a hero would regain by going down.
func (r *rules) stairsHealing(h *game.Hero) int {
	missing := h.MaxHealth - h.Health
	return min(missing*r.floorPlan().RestPercent/100+h.Stats.AmountOf("rested"), missing)
}

// descendIfReady takes the whole party down, once every hero who is still playing has asked to descend.
func (r *rules) descendIfReady(z *game.Zone) {
	z.Timers.Cancel(game.Timer{Kind: stairsTimer})
	if !slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return dataOf(h).WantsToDescend && !h.Away }) {
		r.WaitingSince = 0
		return
	}
	if waiting, until := r.heroesNotReady(z); waiting != nil {
		r.WaitingSince = cmp.Or(r.WaitingSince, z.Now)
		z.Timers.Schedule(game.Timer{At: until, Kind: stairsTimer})
		return
	}
	r.WaitingSince = 0
	// An idle hero cannot be taken out of a fight, so the fight is first played to its end.
	for _, fight := range slices.Clone(z.Fights) {
		for combat.FightRound(z, fight) {
			continue
		}
	}
	for _, h := range slices.Clone(z.Heroes) {
		if h.Fallen {
			z.Die(h, dataOf(h).Killer)
		}
	}
	r.goDown(z)
}

func (r *rules) goDown(z *game.Zone) {
	rested := make([]int, len(z.Heroes))
	for i, h := range z.Heroes {
		rested[i] = h.Heal(r.stairsHealing(h))
	}
	r.generateFloor(z, r.Floor+1)
	for i, h := range z.Heroes {
		h.Room = z.Layout.Start().ID
		h.From = ""
		h.RoomNotes = make(map[content.RoomID]int)
		dataOf(h).leaveStairs()
		z.Show(h, r.floorEvent(rested[i]))
	}
	for _, h := range z.Heroes {
		r.arrive(z, h)
	}
}

func (r *rules) floorEvent(rested int) FloorEntered {
	f := r.floorPlan()
	e := FloorEntered{Floor: r.Floor, Depth: f.depth.Name, Words: f.Opening, Rested: rested, Size: f.Size}
	if f.Keepers != nil && r.HasKeepers {
		e.Words += " " + f.KeepersSign
	}
	for i, s := range r.Rooms {
		room := grid.Layout(f.Size).Rooms[i].ID
		switch s.Feature {
		case event.ShrineMark:
			e.Shrine = room
		case event.PedlarMark:
			e.Pedlar = room
		}
	}
	return e
}

// endRunsIfWon gives every hero a victory, even the fallen, once the boss on the last stairs is dead.
func (r *rules) endRunsIfWon(z *game.Zone) {
	last := z.Layout.Rooms[len(z.Layout.Rooms)-1].ID
	if r.Floor < len(floors) || r.Rooms.at(z, last).hasUnspawnedPack() || z.Monsters.Front(last) != nil {
		return
	}
	for _, h := range slices.Clone(z.Heroes) {
		z.Show(h, game.Narration{Description: r.floorPlan().depth.Ending})
		z.Show(h, Ending{Hero: h.Name, Gold: h.Gold, Conquered: true})
		r.End(z, h, game.Won)
	}
}
