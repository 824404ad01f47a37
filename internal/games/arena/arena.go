package arena

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

type rules struct {
	combat.Base
	Contest contest `json:"arena"`

	// AwaitsReturns is unset in a run that format 4 or earlier stored, whose saved steps must play as they did.
	AwaitsReturns bool `json:"awaits_returns,omitempty"`
}

// A contest moves in bouts: a turn of the Standard battle, or a whole round of Survival.
type contest struct {
	Bouts    int       `json:"bouts,omitempty"`    // begun so far
	Die      int       `json:"die,omitempty"`      // the Bonus die's face
	Staked   bool      `json:"staked,omitempty"`   // to abandon that roll costs something; not in a run of the first release
	Dice     game.Dice `json:"dice"`               // for the enemies, who so do not depend on the party
	Enemies  int       `json:"enemies,omitempty"`  // in this round's group
	Rotation int       `json:"rotation,omitempty"` // Fight.Next, carried from round to round
}

// A contender is what a hero keeps here.
type contender struct {
	Ready  bool `json:"ready,omitempty"`  // for the next bout
	Auto   bool `json:"auto,omitempty"`   // ready for every bout
	Rounds int  `json:"rounds,omitempty"` // survived
	Fresh  int  `json:"fresh,omitempty"`  // health when this round began
}

func contestOf(z *game.Zone) *contest { return &z.Rules.(*rules).Contest }
func own(h *game.Hero) *contender     { return h.GameData.(*contender) }

func (a *rules) NewHero() any { return new(contender) }

func (a *rules) Start(z *game.Zone, _ []game.Run) {
	a.AwaitsReturns = true
	a.Contest.Dice = z.Dice.Split()
	if z.Spec.Difficulty == bonus {
		a.Contest.Die = z.Dice.Roll(1, 6)
		a.Contest.Staked = z.Spec.Event == 0
	}
}

func (a *rules) ClosedReason(*game.Zone) string {
	if a.Contest.Bouts > 0 {
		return "That arena has closed its gates. Friends must join before the first blow."
	}
	return ""
}

func (a *rules) Enter(z *game.Zone, h *game.Hero) {
	t := termsOf(z)
	h.Health = cmp.Or(t.health, z.Dice.Roll(900, 1000))
	h.Attack = cmp.Or(t.attack, z.Dice.Roll(30, 40)) * game.OnePoint
	h.Armor = cmp.Or(t.armor, z.Dice.Roll(10, 20)) * game.OnePoint
	h.MaxHealth = h.Health
	h.Spread = 0
	stockBattle(z)
	showTerms(z, h)
	for _, member := range z.Heroes {
		a.ShowTurn(z, member)
	}
}

func (a *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.ShowCompany(h)
	showLineup(z, h)
	z.Ask(h)
}

func showLineup(z *game.Zone, h *game.Hero) {
	lineup := Lineup{Enemies: enemies(z)}
	for _, other := range z.FightersIn(h.Room) {
		lineup.Heroes = append(lineup.Heroes, other.View(0))
	}
	z.Show(h, lineup)
}

func enemies(z *game.Zone) (all []game.FighterView) {
	for _, m := range z.Monsters {
		all = append(all, m.View(m.Number))
	}
	return all
}

func (a *rules) Question(z *game.Zone, h *game.Hero) string {
	switch {
	case h.Fallen:
		return "You watch from the stands. What next (look, retire)?"
	case z.Spec.Mode == Standard:
		return "Which enemy do you attack (" + targets(z) + ", auto)?"
	}
	return "Ready for round " + strconv.Itoa(a.Contest.Bouts+1) + " (next, auto, retire)?"
}

func (a *rules) InputState(z *game.Zone, h *game.Hero) game.RulesInputState {
	stance := game.RulesInputState{Ordered: hasOrdered(h), Progress: own(h).Rounds}
	if z.Spec.Mode == Standard {
		stance.Words = targetWords
	}
	return stance
}

func (a *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	s.Where = "Arena · " + contestName(z.Spec)
	s.Scene = "swords"
	s.FirstRoom = 1
	s.Rounds, s.Enemies = own(h).Rounds, enemies(z)
	if z.Spec.Mode == Survival {
		s.Facts = []game.Fact{s.GoldFact(), game.Figure("Rounds", s.Rounds, event.Plain)}
	}
}

// PlayerGone has a battle that has begun fought on, and otherwise calls off any order.
func (a *rules) PlayerGone(z *game.Zone, h *game.Hero) {
	own(h).Ready = false
	if h.Away && a.AwaitsReturns {
		own(h).Auto = false
		z.AwaitReturn(h)
	} else {
		fightOnFor(z, h)
	}
}

// fightOnFor finishes the battle of a hero who will give no more orders.
func fightOnFor(z *game.Zone, h *game.Hero) {
	fight := z.Fights.Of(h)
	own(h).Auto = fight != nil && fight.Turns
}

func (a *rules) FightOver(z *game.Zone, fight *game.Fight, _, standing []*game.Hero) {
	a.Contest.Rotation = fight.Next
	for _, h := range standing {
		if z.Spec.Mode == Standard {
			conclude(z, h, game.Won)
		} else {
			surviveRound(z, h)
		}
	}
	if i := slices.IndexFunc(z.Heroes, func(h *game.Hero) bool { return own(h).Auto }); i >= 0 {
		callParty(z, z.Heroes[i])
	}
}

func (a *rules) End(z *game.Zone, h *game.Hero, outcome game.Outcome) {
	if outcome == game.Left && own(h).Rounds == 0 {
		z.Finish(h, outcome)
		return
	}
	conclude(z, h, outcome)
}

func (a *rules) Record(z *game.Zone, h *game.Hero, run *game.Run) {
	run.Rounds = own(h).Rounds
	run.Abandoned = a.Contest.Staked && !h.Fallen && run.Outcome != game.Died && run.Rounds < playedOut
}

// conclude ends a hero's run. One who falls stays to watch the rest.
func conclude(z *game.Zone, h *game.Hero, outcome game.Outcome) {
	z.ShowAll(h, Verdict{Hero: h.Name, Mode: z.Spec.Mode, Outcome: outcome, Rounds: own(h).Rounds})
	if outcome != game.Died || h.Away || len(z.FightersIn(h.Room)) == 1 {
		z.Finish(h, outcome)
		return
	}
	z.Record(h, outcome)
	h.Fallen, h.GameData, h.Target, h.Moves, h.Gold = true, new(contender), 0, 0, 0 // so that leaving is no second run
	z.Ask(h)
}
