package orders

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

const (
	// WaitTimer is handed to Rules.Wake, which must call Expire.
	WaitTimer game.TimerKind = "orders"
	// wait is how long a party has for its orders, after the first.
	wait = 8 * game.Second
	// autoRounds ends an auto that is getting nowhere, as against two healers.
	autoRounds = 12
)

func give(z *game.Zone, h *game.Hero, order game.Order) {
	z.Changed()
	h.Order = order
	if fight := z.Fights.Of(h); !fight.Turns {
		if z.Pace > 0 && (fight.Shown || order.Kind != game.Attack) { // or else it is the blow that starts the fight
			z.Show(h, Ordered{Hero: h.Name, Order: phrase(z, h)})
		}
	} else if waiting, _ := undecided(z, h.Room); waiting != nil {
		ordered := Ordered{Hero: h.Name, Order: phrase(z, h), Waiting: game.Names(waiting), Seconds: int(wait / game.Second)}
		if i := timerOf(z, h.Room); i >= 0 {
			ordered.Seconds = int((z.Timers[i].At - z.Now + game.Second - 1) / game.Second)
		}
		z.ShowAll(h, ordered)
	}
}

// phrase tells a hero's order, so that friends can choose theirs to suit.
func phrase(z *game.Zone, h *game.Hero) string {
	order := h.Order
	target := " " + z.Monsters.In(h.Room).Target(h.Target).Name
	if friend := z.Hero(order.Friend); friend != nil && friend != h {
		target = " " + friend.Name
	} else if order.Kind == game.Guard || order.Kind == game.Flee {
		target = ""
	}
	switch catalog := z.Catalog; order.Kind {
	case game.Auto:
		return "attack" + target
	case game.UseItem:
		return "use " + content.Definite(catalog.Item(order.With).Name)
	case game.UseSkill:
		if e := &catalog.Skills[order.With].Effect; e.All || e.Helps() && order.Friend == h.ID {
			target = ""
		}
		return order.With + target
	}
	return string(order.Kind) + target
}

// undecided returns the heroes whom a fight waits for, and whether anyone who is present has given an order.
func undecided(z *game.Zone, room content.RoomID) (waiting []*game.Hero, anyOrder bool) {
	for _, h := range z.Near(room) {
		switch {
		case h.Room != room || h.Fallen || h.Noncombatant || z.IsGone(h):
		case h.Order.Kind == "":
			waiting = append(waiting, h)
		case !h.Away:
			anyOrder = true
		}
	}
	return waiting, anyOrder
}

func timerOf(z *game.Zone, room content.RoomID) int {
	return slices.IndexFunc(z.Timers, func(t game.Timer) bool { return t.Kind == WaitTimer && t.Room == room })
}

// Advance plays each round that has all its orders, and asks for those of the next.
// It belongs in Rules.AfterChange. A fight that nobody attends stands still.
func Advance(z *game.Zone) {
	for i := 0; i < len(z.Fights); {
		fight := z.Fights[i]
		if fight.Turns {
			takeTurns(z, fight)
		} else {
			keepTime(z, fight)
		}
		if i < len(z.Fights) && z.Fights[i] == fight {
			showOnce(z, fight)
			i++
		}
	}
}

func takeTurns(z *game.Zone, fight *game.Fight) {
	waiting, anyOrder := undecided(z, fight.Room)
	for anyOrder && waiting == nil {
		if !play(z, fight) {
			return
		}
		waiting, anyOrder = undecided(z, fight.Room)
	}
	fight.Due = 0
	if timer := (game.Timer{At: z.Now + wait, Kind: WaitTimer, Room: fight.Room}); !anyOrder {
		z.Timers.Cancel(timer)
	} else if timerOf(z, fight.Room) < 0 {
		z.Timers.Schedule(timer)
	}
}

// keepTime has the next round fought one pace from the last. With no pace, a few are fought
// at once and the rest a tick apart, so that an endless fight cannot hold the actor.
func keepTime(z *game.Zone, fight *game.Fight) {
	if fight.Due != 0 {
		return
	}
	for z.Pace == 0 && fight.Round < autoRounds {
		showOnce(z, fight)
		if !play(z, fight) {
			return
		}
	}
	fight.Due = z.Now + max(1, z.Pace)
	z.Timers.Schedule(game.Timer{At: fight.Due, Kind: WaitTimer, Room: fight.Room})
}

func showOnce(z *game.Zone, fight *game.Fight) {
	if fight.Shown {
		return
	}
	fight.Shown = true
	for _, h := range z.Near(fight.Room) {
		if h.Room == fight.Room && !h.Noncombatant {
			Show(z, h)
		}
	}
}

// Expire plays the round that a timer was set for. Heroes with no order attack.
func Expire(z *game.Zone, t game.Timer) {
	if fight := z.Fights.In(t.Room); fight != nil && (fight.Turns || fight.Due == t.At) {
		play(z, fight)
	}
}

func play(z *game.Zone, fight *game.Fight) (goesOn bool) {
	fight.Due = 0
	if fight.Turns {
		z.Timers.Cancel(game.Timer{Kind: WaitTimer, Room: fight.Room})
	}
	goesOn = combat.FightRound(z, fight)
	combat.RulesOf(z).AfterRound(z, fight)
	if !goesOn {
		return false
	}
	for _, h := range z.Near(fight.Room) {
		if h.Room == fight.Room && h.Order.Kind == game.Auto && (fight.Round%autoRounds == 0 || needsThought(z, h)) {
			h.Order = game.Order{}
		}
	}
	return true
}

// needsThought reports whether a monster shows something dangerous, or two such rounds could kill the hero.
func needsThought(z *game.Zone, h *game.Hero) bool {
	threat := h.Poison
	for _, m := range z.Monsters.In(h.Room) {
		if combat.IsDangerous(m) && (m.Aim == 0 || m.Aim == h.ID) {
			return true
		}
		_, most := combat.Threat(m, h)
		threat += most
	}
	return h.Health <= max(2*threat, h.MaxHealth/5)
}

// Show tells a hero what the monsters in their room intend, and asks for an order.
func Show(z *game.Zone, h *game.Hero) {
	intents := Intents{Enemies: combat.Foes(z, h)}
	for _, friend := range z.FightersIn(h.Room) {
		if friend != h {
			intents.Friends = append(intents.Friends, friend.View(0))
		}
	}
	z.Show(h, intents)
	z.Ask(h)
}

// Question asks a hero who is in a fight for their order.
func Question(h *game.Hero) string {
	condition := h.Words()
	if condition != "" {
		condition = ", " + condition
	}
	return "Your move, with " + strconv.Itoa(h.Health) + " health and " + strconv.Itoa(h.Breath) + " breath" + condition +
		" (attack, guard, " + strings.Join(h.Skills(), ", ") + ", use, flee)?"
}

// Unknown refuses a word that is no order.
func Unknown(h *game.Hero) string {
	return "That is no order. The orders are attack, guard, " + strings.Join(h.Skills(), ", ") + ", use, flee and auto."
}
