package combat

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// Rules are the rules of a game that has fights. A game embeds Base, and writes whatever it does differently.
type Rules interface {
	game.Rules

	// Explore is called for a hero who is in a room with no monster to fight.
	Explore(*game.Zone, *game.Hero)
	// Confront is called when a hero begins to fight a monster.
	Confront(*game.Zone, *game.Hero, *game.Monster)
	// Provoke is called for a hero who gives an order outside a fight. It either starts a fight or tells the hero why it cannot.
	Provoke(z *game.Zone, h *game.Hero, target string) (started bool)
	// Retreat returns the exit by which a hero would flee, or nil.
	Retreat(*game.Zone, *game.Hero) *content.Exit
	// BeforeRound may change the orders for the round that is about to be fought. It must not end the fight.
	BeforeRound(*game.Zone, *game.Fight)
	// AfterRound is called after each round of a fight with Tactics, even the last. It must not end the fight.
	AfterRound(*game.Zone, *game.Fight)
	// Reward is called when a monster has been defeated.
	Reward(z *game.Zone, m *game.Monster, victors []*game.Hero)
	// Lose is called just before a monster leaves a fight by its own move. If it escapes, it is still alive.
	Lose(z *game.Zone, m *game.Monster, escapes bool)
	// Outcome carries out an outcome that needs more than a fight, such as giving an item, and returns how much it did.
	// It may be called in the middle of a round, so it must not move anyone or end the fight.
	Outcome(z *game.Zone, o *ruleset.Outcome, on Outcome) (done int)
	// AfterSkill is called when a hero has used a skill or an item outside a fight. It asks them for their next command.
	AfterSkill(*game.Zone, *game.Hero)
	// Fall is called for a hero who has lost the last of their health.
	Fall(z *game.Zone, h *game.Hero, killer string)
	// FightOver is called when a fight ends. It is given the heroes who fought the last round, and those of them who are
	// still standing.
	FightOver(z *game.Zone, f *game.Fight, fought, standing []*game.Hero)
}

// An Outcome says whom an outcome is about.
type Outcome struct {
	// User used the skill or has the trigger, and Subject is the one whom the outcome is on.
	User, Subject game.Combatant
	Amount        int
	// Words is what the hero typed after the skill.
	Words string
}

// RulesOf returns the rules of a zone whose game has fights.
func RulesOf(z *game.Zone) Rules { return z.Rules.(Rules) }

// Base has the default for every method of Rules except ShowTurn and Question.
type Base struct{ game.Base }

func (Base) Enter(z *game.Zone, h *game.Hero) { Arrive(z, h) }

// Wake fights a round that was scheduled. A game that has its own Wake method must pass each RoundTimer on to this one.
func (Base) Wake(z *game.Zone, t game.Timer) {
	if t.Kind != game.RoundTimer {
		return
	}
	fight := z.Fights.In(t.Room)
	if FightRound(z, fight) {
		ScheduleRound(z, fight)
	}
}

func (Base) Removed(z *game.Zone, h *game.Hero) {
	if fight := z.Fights.Of(h); fight != nil && fight.Tactics && h.Health > 0 {
		afterHeroRemoved(z, fight)
	}
}

func (Base) LayoutChanged(z *game.Zone, displaced []*game.Hero) {
	for _, h := range displaced {
		z.Show(h, game.Rebuilt{Moved: true})
		Arrive(z, h)
	}
}

func (Base) Explore(z *game.Zone, h *game.Hero) {
	if h.Leaving {
		z.Leave(h)
		return
	}
	z.Rules.ShowTurn(z, h)
}

func (Base) Confront(z *game.Zone, h *game.Hero, m *game.Monster) {
	z.Show(h, Matchup(h, m, string(h.Room)))
}

func (Base) Provoke(z *game.Zone, h *game.Hero, _ string) bool {
	z.Refuse(h, "There is nothing here to fight.")
	return false
}

// Retreat returns the exit to the room that the hero came from, or nil.
func (Base) Retreat(z *game.Zone, h *game.Hero) *content.Exit {
	exits := z.Layout.Room(h.Room).Exits
	if i := slices.IndexFunc(exits, func(exit content.Exit) bool { return exit.To == h.From }); i >= 0 {
		return &exits[i]
	}
	return nil
}

// Reward shares the monster's gold equally among the victors, and rounds each share up.
func (Base) Reward(z *game.Zone, m *game.Monster, victors []*game.Hero) {
	share := (m.Gold + m.Stolen + len(victors) - 1) / len(victors)
	for _, h := range victors {
		h.Kills++
		h.Gold += share
		if share > 0 {
			z.Show(h, Looted{Monster: m.Name, Amount: share})
		}
	}
}

func (Base) Lose(*game.Zone, *game.Monster, bool) {}

func (Base) Outcome(*game.Zone, *ruleset.Outcome, Outcome) int { return 0 }

func (Base) FightOver(z *game.Zone, f *game.Fight, fought, standing []*game.Hero) {
	hasFled := func(h *game.Hero) bool { return h.Room != f.Room }
	if !slices.ContainsFunc(fought, hasFled) {
		showNeighbours(z, f.Room, game.FightHeard{Heroes: game.Names(fought), Over: true})
	}
	for _, h := range standing {
		RulesOf(z).Explore(z, h)
	}
}

func (Base) Fall(z *game.Zone, h *game.Hero, killer string) { z.Die(h, killer) }

func (Base) BeforeRound(*game.Zone, *game.Fight) {}

func (Base) AfterRound(*game.Zone, *game.Fight) {}

func (Base) AfterSkill(z *game.Zone, h *game.Hero) { z.Ask(h) }
