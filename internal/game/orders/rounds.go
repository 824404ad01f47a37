package orders

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

const (
	// WaitTimer says that a round is due. A game's Rules.Wake must pass it to Expire.
	WaitTimer game.TimerKind = "orders"
	// orderTimeout is how long the rest of a party has to give their orders, once one hero has given theirs.
	orderTimeout = 8 * game.Second
	// autoRounds limits an auto order, which could otherwise go on for ever against monsters that heal each other.
	autoRounds = 12
)

// actsAtOnce reports whether a hero is in an automatic fight, and has yet to use the one order that they have in each round.
func actsAtOnce(z *game.Zone, h *game.Hero) bool {
	fight := z.Fights.Of(h)
	return fight != nil && !fight.TurnBased && !h.HasActed && z.Catalog.Rules.HasAutomaticFights()
}

// setOrder sets a hero's order for the next round, and announces it if the round will not be played at once.
func setOrder(z *game.Zone, h *game.Hero, order game.Order) {
	fight := z.Fights.Of(h)
	isAttack := order.Kind == game.Attack || order.Kind == game.Auto
	// Only the blow that opens a fight is struck at once, since the rounds bring all the others.
	if actsAtOnce(z, h) && (!isAttack || fight.Round == 0 && !fight.IntentsShown) {
		UseAtOnce(z, h, order)
		return
	}
	z.MarkStepChanged()
	h.Order = order
	if !fight.TurnBased {
		startsFight := !fight.IntentsShown && order.Kind == game.Attack
		if z.Pace > 0 && !startsFight {
			z.Show(h, Ordered{Hero: h.Name, Order: describeOrder(z, h), words: z.Words})
		}
		return
	}
	waiting, _ := undecided(z, h.Room)
	if waiting == nil {
		return
	}
	ordered := Ordered{Hero: h.Name, Order: describeOrder(z, h), Waiting: game.Names(waiting), Seconds: int(orderTimeout / game.Second)}
	ordered.words = z.Words
	if i := timerOf(z, h.Room); i >= 0 {
		ordered.Seconds = int((z.Timers[i].At - z.Now + game.Second - 1) / game.Second)
	}
	z.ShowAll(h, ordered)
}

// describeOrder describes a hero's order, so that their friends can choose orders to suit it.
func describeOrder(z *game.Zone, h *game.Hero) string {
	order := h.Order
	target := z.Monsters.In(h.Room).Target(h.Target).Noun()
	friend := z.Hero(order.Friend)
	if friend != nil && friend != h {
		target = friend.Noun()
	}
	switch order.Kind {
	case game.Flee:
		return z.Words.CommandWord("flee")
	case game.UseItem:
		return z.Words.Text("order_use", "item", z.Catalog.Item(order.With).Noun())
	case game.UseSkill:
		skill := z.Catalog.Rules.Skills.Get(order.With)
		isForFriend := friend != nil && friend != h
		if skill.HitsAll || !isForFriend && (!skill.Harms || skill.Helps && friend == h) {
			return skill.Command()
		}
		return z.Words.Text("order_at", "verb", skill.Command(), "target", target)
	}
	return z.Words.Text("order_at", "verb", z.Words.CommandWord("attack"), "target", target)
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

// timerOf returns the index of the WaitTimer for a room, or -1.
func timerOf(z *game.Zone, room content.RoomID) int {
	return slices.IndexFunc(z.Timers, func(t game.Timer) bool { return t.Kind == WaitTimer && t.Room == room })
}

// Advance plays each round that has all its orders, and asks for the orders of the next. Call it from
// Rules.AfterChange. A turn-based fight stands still while none of its heroes is present.
func Advance(z *game.Zone) {
	for i := 0; i < len(z.Fights); {
		fight := z.Fights[i]
		if fight.TurnBased {
			advanceTurnBased(z, fight)
		} else {
			advanceTimed(z, fight)
		}
		// A fight that has ended is no longer in the list, and the next fight has taken its index.
		if i < len(z.Fights) && z.Fights[i] == fight {
			showIntentsOnce(z, fight)
			i++
		}
	}
}

// advanceTurnBased plays the rounds of a turn-based fight until it must wait for an order.
func advanceTurnBased(z *game.Zone, fight *game.Fight) {
	waiting, anyOrder := undecided(z, fight.Room)
	for anyOrder && waiting == nil {
		if !playRound(z, fight) {
			return
		}
		waiting, anyOrder = undecided(z, fight.Room)
	}
	fight.NextRoundAt = 0
	timer := game.Timer{At: z.Now + orderTimeout, Kind: WaitTimer, Room: fight.Room}
	if !anyOrder {
		z.Timers.Cancel(timer)
	} else if timerOf(z, fight.Room) < 0 {
		z.Timers.Schedule(timer)
	}
}

// advanceTimed schedules the next round of a timed fight. If the zone has no Pace, the first rounds are fought at once and
// the rest one tick apart, so that an endless fight cannot block the goroutine that runs the zone.
func advanceTimed(z *game.Zone, fight *game.Fight) {
	if fight.NextRoundAt != 0 {
		endWarningIfHeeded(z, fight)
		return
	}
	for z.Pace == 0 && fight.Round < autoRounds && !z.OverBudget() {
		showIntentsOnce(z, fight)
		if !playRound(z, fight) {
			return
		}
	}
	pause := max(1, z.Pace)
	if z.Pace > 0 && isBossWarning(z, fight) {
		pause = max(pause, orderTimeout)
	}
	scheduleRound(z, fight, z.Now+pause)
}

func scheduleRound(z *game.Zone, fight *game.Fight, at game.Tick) {
	fight.NextRoundAt = at
	z.Timers.Schedule(game.Timer{At: at, Kind: WaitTimer, Room: fight.Room})
}

// isBossWarning reports whether a boss has a dangerous intent. An ordinary round is too short for anyone to read that and answer it.
func isBossWarning(z *game.Zone, fight *game.Fight) bool {
	boss := z.Monsters.In(fight.Room).Boss()
	return boss != nil && combat.IsDangerous(z, boss)
}

// endWarningIfHeeded brings a round that waits on a boss's warning back to the usual pace, once every hero has given an order.
func endWarningIfHeeded(z *game.Zone, fight *game.Fight) {
	usual := z.Now + max(1, z.Pace)
	if fight.NextRoundAt <= usual {
		return
	}
	if waiting, _ := undecided(z, fight.Room); waiting == nil {
		z.Timers.Cancel(game.Timer{Kind: WaitTimer, Room: fight.Room})
		scheduleRound(z, fight, usual)
	}
}

// showIntentsOnce shows the monsters' intents to the heroes in a fight, unless they have already seen them.
func showIntentsOnce(z *game.Zone, fight *game.Fight) {
	if fight.IntentsShown {
		return
	}
	fight.IntentsShown = true
	for _, h := range z.Near(fight.Room) {
		if h.Room == fight.Room && !h.Noncombatant {
			Show(z, h)
		}
	}
}

// Expire plays the round that a timer was set for. Heroes who have given no order attack.
func Expire(z *game.Zone, t game.Timer) {
	if fight := z.Fights.In(t.Room); fight != nil && (fight.TurnBased || fight.NextRoundAt == t.At) {
		playRound(z, fight)
	}
}

func playRound(z *game.Zone, fight *game.Fight) (goesOn bool) {
	fight.NextRoundAt = 0
	if fight.TurnBased {
		z.Timers.Cancel(game.Timer{Kind: WaitTimer, Room: fight.Room})
	}
	goesOn = combat.FightRound(z, fight)
	combat.RulesOf(z).AfterRound(z, fight)
	if !goesOn {
		return false
	}
	for _, h := range z.Near(fight.Room) {
		if h.Room == fight.Room && h.Order.Kind == game.Auto && (fight.Round%autoRounds == 0 || shouldStopAuto(z, h)) {
			h.Order = game.Order{}
		}
	}
	return true
}

// shouldStopAuto reports whether a hero's auto order should stop. It should if a monster has a dangerous intent, if two
// more rounds like the next could kill the hero, or if the hero is down to a fifth of their health.
func shouldStopAuto(z *game.Zone, h *game.Hero) bool {
	threat := combat.DamageEachRound(z, h)
	for _, m := range z.Monsters.In(h.Room) {
		if combat.IsDangerous(z, m) && (m.Aim == 0 || m.Aim == h.ID) {
			return true
		}
		_, most := combat.DamageRange(z, m, h)
		threat += most
	}
	return h.Health <= max(2*threat, h.MaxHealth/5)
}

// Show tells a hero what the monsters in their room intend, and asks for an order.
func Show(z *game.Zone, h *game.Hero) {
	if fight := z.Fights.Of(h); fight != nil && !fight.TurnBased && z.Catalog.Rules.HasAutomaticFights() {
		showStanding(z, h)
		return
	}
	intents := Intents{Enemies: combat.AppendEnemies(nil, z, h), words: z.Words}
	for _, friend := range z.FightersIn(h.Room) {
		if friend != h {
			intents.Friends = append(intents.Friends, friend.View(0))
		}
	}
	z.Show(h, intents)
	z.Ask(h)
}

// showStanding tells a hero how an automatic fight stands, in one line.
func showStanding(z *game.Zone, h *game.Hero) {
	if m := z.Monsters.In(h.Room).Target(h.Target); m != nil {
		line := z.Words.Text("fight_standing", "gauges", describeGauges(z, h), "monster", m.Noun(), "n", m.Health)
		z.Show(h, Standing{Words: line})
	}
}

// Question returns the prompt for a hero who is in a fight.
func Question(z *game.Zone, h *game.Hero) string {
	return z.Words.Text("fight_prompt", "gauges", describeGauges(z, h), "effects", h.DescribeEffects(),
		"orders", strings.Join(orderNames(z, h), ", "))
}

// UnknownOrderRefusal returns the refusal for a word that is not an order.
func UnknownOrderRefusal(z *game.Zone, h *game.Hero) string {
	names := orderNames(z, h)
	if needsOrders(z.Catalog.Rules) {
		names = append(names, z.Words.CommandWord("auto"))
	}
	return z.Words.Text("no_such_order", "orders", z.Words.And(names))
}
