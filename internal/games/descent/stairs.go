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
	// stairsWait is how long a friend can do nothing before the party carries them down.
	stairsWait = game.Minute
)

// onStairs offers a line to a hero who can take the stairs now.
func onStairs(line string) func(*game.Zone, *game.Hero) []event.Choice {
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

func mayTakeStairs(z *game.Zone, h *game.Hero) bool {
	if z.Fights.Of(h) != nil {
		z.Refuse(h, "Not in the middle of a fight. Type attack, or flee to go back the way you came.")
		return false
	}
	if !gear.RequireNoFight(z, h) {
		return false
	}
	if row, col := z.Layout.Room(h.Room).Position(); !isOnStairs(z, h) {
		z.Refuse(h, fmt.Sprintf("The stairs are %d south and %d east of you.", z.Spec.Size-1-row, z.Spec.Size-1-col))
		return false
	}
	return true
}

func (d *delver) leaveStairs() {
	d.Descends = false
	d.Warned = false
	d.WarnedOfEscape = false
}

func escape(z *game.Zone, h *game.Hero, _ string) {
	if !mayTakeStairs(z, h) {
		return
	}
	i := slices.IndexFunc(z.Heroes, func(h *game.Hero) bool { return h.Fallen })
	if i >= 0 && !own(h).WarnedOfEscape && rulesOf(z).SparesFriends {
		z.Changed()
		own(h).WarnedOfEscape = true
		fallen := z.Heroes[i]
		z.Refuse(h, fmt.Sprintf("%s lies fallen at %s, and will die unless raised. Type escape again to go anyway.", fallen.Name, fallen.Room))
		return
	}
	ending := Ending{Hero: h.Name, Gold: h.Gold}
	z.Show(h, ending)
	z.ShowZone(h, ending)
	z.Rules.End(z, h, game.Escaped)
}

func descend(z *game.Zone, h *game.Hero, _ string) {
	if !mayTakeStairs(z, h) {
		return
	}
	z.Changed()
	if i := slices.IndexFunc(z.Heroes, func(h *game.Hero) bool { return h.Fallen }); i >= 0 && !own(h).Warned {
		own(h).Warned = true
		z.Refuse(h, fmt.Sprintf("%s lies fallen at %s, and will die if you go down. Type descend again to go anyway.", z.Heroes[i].Name, z.Heroes[i].Room))
		return
	}
	own(h).Descends = true
	if waiting, _ := rulesOf(z).stragglers(z); waiting != nil {
		ready := Ready{Hero: h.Name, Waiting: game.Names(waiting)}
		z.Show(h, ready)
		z.ShowZone(h, ready)
	}
}

// thinkAgain takes back whatever waits for friends: an order, or a wish to descend.
func thinkAgain(z *game.Zone, h *game.Hero, _ string) {
	orders.TakeBack(z, h)
	if own(h).Descends {
		z.Changed()
		own(h).Descends = false
		z.ShowAll(h, orders.Ordered{Hero: h.Name})
	}
	z.Ask(h)
}

// stragglers returns those whom the stairs wait for, and when the first of them will have done nothing for too long.
func (d *rules) stragglers(z *game.Zone) (waiting []*game.Hero, until game.Tick) {
	for _, h := range z.Heroes {
		if idle := max(cmp.Or(d.Waiting, z.Now), h.Acted) + stairsWait; !h.Fallen && !own(h).Descends && z.Now < idle {
			waiting = append(waiting, h)
			until = game.Sooner(until, idle)
		}
	}
	return waiting, until
}

func (d *rules) rest(h *game.Hero) int {
	missing := h.MaxHealth - h.Health
	return min(missing*d.plan().Rest/100+h.Trait(content.Rested), missing)
}

// takeStairs has the party go down together, once all who are playing have said so.
func (d *rules) takeStairs(z *game.Zone) {
	z.Timers.Cancel(game.Timer{Kind: stairsTimer})
	if !slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return own(h).Descends && !h.Away }) {
		d.Waiting = 0
		return
	}
	if waiting, until := d.stragglers(z); waiting != nil {
		d.Waiting = cmp.Or(d.Waiting, z.Now)
		z.Timers.Schedule(game.Timer{At: until, Kind: stairsTimer})
		return
	}
	d.Waiting = 0
	// Nobody is carried out of a fight: it is fought for them first.
	for _, fight := range slices.Clone(z.Fights) {
		for combat.FightRound(z, fight) {
			continue
		}
	}
	for _, h := range slices.Clone(z.Heroes) {
		if h.Fallen {
			z.Die(h, own(h).FelledBy)
		}
	}
	d.goDown(z)
}

func (d *rules) goDown(z *game.Zone) {
	rested := make([]int, len(z.Heroes))
	for i, h := range z.Heroes {
		rested[i] = h.Heal(d.rest(h))
	}
	d.open(z, d.Floor+1)
	for i, h := range z.Heroes {
		h.Room = z.Layout.Start().ID
		h.From = ""
		h.Seen = make(map[content.RoomID]int)
		own(h).leaveStairs()
		z.Show(h, d.opening(rested[i]))
	}
	for _, h := range z.Heroes {
		d.arrive(z, h)
	}
}

func (d *rules) opening(rested int) Opening {
	f := d.plan()
	opening := Opening{Floor: d.Floor, Depth: f.depth.Name, Words: f.Opening, Rested: rested, Size: f.Size}
	for i, s := range d.Sites {
		switch room := grid.Layout(f.Size).Rooms[i].ID; s.Feature {
		case event.ShrineMark:
			opening.Shrine = room
		case event.PedlarMark:
			opening.Pedlar = room
		}
	}
	return opening
}

// conquer ends the run for the whole party, the fallen too, once the last stairs are clear.
func (d *rules) conquer(z *game.Zone) {
	last := z.Layout.Rooms[len(z.Layout.Rooms)-1].ID
	if d.Floor < len(floors) || d.Sites.at(z, last).sleeps() || z.Monsters.Front(last) != nil {
		return
	}
	for _, h := range slices.Clone(z.Heroes) {
		z.Show(h, game.Narration{Description: d.plan().depth.Ending})
		z.Show(h, Ending{Hero: h.Name, Gold: h.Gold, Conquered: true})
		d.End(z, h, game.Won)
	}
}
