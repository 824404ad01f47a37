package arena

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

// rules implements combat.Rules for one arena. Its exported fields are saved in the zone's snapshot.
type rules struct {
	combat.Base
	Match match `json:"arena"`

	// AwaitsReturns makes a battle wait for a hero who has lost their connection. It is false in a run that snapshot
	// format 4 or earlier stored, because the saved steps of that run must replay as they were played.
	AwaitsReturns bool `json:"awaits_returns,omitempty"`
}

// A match is the progress of the whole party. It advances in bouts. A bout is one turn of the Standard battle, or one
// whole round of Survival.
type match struct {
	// Bouts counts the bouts that have begun.
	Bouts int `json:"bouts,omitempty"`
	// Die is the face that the Bonus die shows, or 0 at any other difficulty.
	Die int `json:"die,omitempty"`
	// Staked means that leaving early counts as abandoning the die's roll. It is false in an event, and in a run that
	// the first release stored.
	Staked bool `json:"staked,omitempty"`
	// Dice roll the enemies. They are apart from the zone's dice, so the enemies do not depend on who has joined.
	Dice game.Dice `json:"dice"`
	// Enemies is the size of this round's group.
	Enemies int `json:"enemies,omitempty"`
	// Rotation carries Fight.Next from one round to the next.
	Rotation int `json:"rotation,omitempty"`
}

// heroData is what the arena keeps for each hero, in Hero.GameData.
type heroData struct {
	// Ready means that the hero has given an order for the next bout.
	Ready bool `json:"ready,omitempty"`
	// Auto means that the hero is ready for every bout.
	Auto bool `json:"auto,omitempty"`
	// Rounds counts the rounds that the hero has survived.
	Rounds int `json:"rounds,omitempty"`
	// StartHealth is the health that the hero had when this bout began.
	StartHealth int `json:"fresh,omitempty"`
}

func matchOf(z *game.Zone) *match { return &z.Rules.(*rules).Match }

func dataOf(h *game.Hero) *heroData { return h.GameData.(*heroData) }

func (r *rules) NewHero() any { return new(heroData) }

func (r *rules) Start(z *game.Zone, _ []game.Run) {
	r.AwaitsReturns = true
	r.Match.Dice = z.Dice.Split()
	if z.Spec.Difficulty == bonus {
		r.Match.Die = z.Dice.Roll(1, 6)
		r.Match.Staked = z.Spec.Event == 0
	}
}

func (r *rules) ClosedReason(*game.Zone) string {
	if r.Match.Bouts > 0 {
		return "That arena has closed its gates. Friends must join before the first blow."
	}
	return ""
}

// Enter rolls a new hero's health, attack and armor. Each is rolled even if a perk then replaces it.
func (r *rules) Enter(z *game.Zone, h *game.Hero) {
	s := settingsOf(z)
	h.Health = cmp.Or(s.health, z.Dice.Roll(900, 1000))
	h.Attack = cmp.Or(s.attack, z.Dice.Roll(30, 40)) * game.OnePoint
	h.Armor = cmp.Or(s.armor, z.Dice.Roll(10, 20)) * game.OnePoint
	h.MaxHealth = h.Health
	h.Spread = 0
	spawnBattleEnemies(z)
	showSettings(z, h)
	for _, member := range z.Heroes {
		r.ShowTurn(z, member)
	}
}

func (r *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.ShowOtherHeroes(h)
	showLineup(z, h)
	z.Ask(h)
}

func showLineup(z *game.Zone, h *game.Hero) {
	lineup := Lineup{Enemies: enemyViews(z)}
	for _, other := range z.FightersIn(h.Room) {
		lineup.Heroes = append(lineup.Heroes, other.View(0))
	}
	z.Show(h, lineup)
}

func enemyViews(z *game.Zone) (all []game.FighterView) {
	for _, m := range z.Monsters {
		all = append(all, m.View(m.Number))
	}
	return all
}

func (r *rules) Question(z *game.Zone, h *game.Hero) string {
	switch {
	case h.Fallen:
		return "You watch from the stands. What next (look, retire)?"
	case z.Spec.Mode == Standard:
		return "Which enemy do you attack (" + targetNumbers(z) + ", auto)?"
	}
	return "Ready for round " + strconv.Itoa(r.Match.Bouts+1) + " (next, auto, retire)?"
}

func (r *rules) InputState(z *game.Zone, h *game.Hero) game.RulesInputState {
	state := game.RulesInputState{Ordered: hasOrdered(h), Progress: dataOf(h).Rounds}
	if z.Spec.Mode == Standard {
		state.Words = targetWords
	}
	return state
}

func (r *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	s.Where = "Arena · " + modeName(z.Spec)
	s.Scene = "swords"
	s.FirstRoom = 1
	s.Rounds = dataOf(h).Rounds
	s.Enemies = enemyViews(z)
	if z.Spec.Mode == Survival {
		s.Facts = []game.Fact{s.GoldFact(), game.Figure("Rounds", s.Rounds, event.Plain)}
	}
}

// PlayerGone cancels a hero's order. A battle that has begun waits for a hero who is away, and is otherwise finished on
// auto.
func (r *rules) PlayerGone(z *game.Zone, h *game.Hero) {
	dataOf(h).Ready = false
	if h.Away && r.AwaitsReturns {
		dataOf(h).Auto = false
		z.AwaitReturn(h)
	} else {
		autoFinishBattle(z, h)
	}
}

// autoFinishBattle puts a hero on auto if they are in a Standard battle, and takes them off auto if they are not.
func autoFinishBattle(z *game.Zone, h *game.Hero) {
	fight := z.Fights.Of(h)
	dataOf(h).Auto = fight != nil && fight.TurnBased
}

// FightOver ends the battle with a victory, or rewards the survivors of a round.
func (r *rules) FightOver(z *game.Zone, fight *game.Fight, _, standing []*game.Hero) {
	r.Match.Rotation = fight.NextVictim
	for _, h := range standing {
		if z.Spec.Mode == Standard {
			endRun(z, h, game.Won)
		} else {
			rewardSurvivor(z, h)
		}
	}
	if i := slices.IndexFunc(z.Heroes, func(h *game.Hero) bool { return dataOf(h).Auto }); i >= 0 {
		announceReady(z, z.Heroes[i])
	}
}

// End gives no verdict to a hero who leaves before surviving a round.
func (r *rules) End(z *game.Zone, h *game.Hero, outcome game.Outcome) {
	if outcome == game.Left && dataOf(h).Rounds == 0 {
		z.Finish(h, outcome)
		return
	}
	endRun(z, h, outcome)
}

func (r *rules) Record(z *game.Zone, h *game.Hero, run *game.Run) {
	run.Rounds = dataOf(h).Rounds
	died := h.Fallen || run.Outcome == game.Died
	run.Abandoned = r.Match.Staked && !died && run.Rounds < minBonusRounds
}

// endRun shows the verdict and ends a hero's run. A hero who dies while friends fight on stays to watch them.
func endRun(z *game.Zone, h *game.Hero, outcome game.Outcome) {
	z.ShowAll(h, Verdict{Hero: h.Name, Mode: z.Spec.Mode, Outcome: outcome, Rounds: dataOf(h).Rounds})
	if outcome != game.Died || h.Away || len(z.FightersIn(h.Room)) == 1 {
		z.Finish(h, outcome)
		return
	}
	z.RecordRun(h, outcome)
	h.Fallen = true
	// The run has been recorded. Clearing its figures keeps a second run from being counted when the hero leaves.
	h.GameData = new(heroData)
	h.Target = 0
	h.Moves = 0
	h.Gold = 0
	z.Ask(h)
}
