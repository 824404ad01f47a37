package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// No content may hold a hero in a fight for ever, since they cannot leave the realm while they are in one.
const (
	// stalemateRounds and stalematePercent define a stalemate, which ends the fight. It is that many rounds in which
	// neither side's health has changed by that percent.
	stalemateRounds  = 12
	stalematePercent = 3
	// MaxRoundsInARow is how long a hero can be kept fighting, in one fight or in many with no pause between them.
	MaxRoundsInARow = 150
)

// AfterChange runs what has been waiting for the current action to end: postponed actions, scripts, and rounds of fights that are ready.
func AfterChange(r *Realm) {
	r.advance()
	// A script or a round can postpone an action. Whatever that postpones in turn waits for a step of its own.
	if len(r.postponed) > 0 {
		r.advance()
		r.Scripts.SetAlarm()
	}
}

func (r *Realm) advance() {
	r.runPostponed()
	r.Scripts.RunQueued()
	for i := len(r.Fights) - 1; i >= 0; i-- {
		if fight := r.Fights[i]; !fight.IntentsShown {
			r.chooseTiming(fight)
			r.breakOffIfEndless(fight)
		}
	}
	orders.Advance(r.Zone)
}

func (r *Realm) breakOffIfEndless(fight *game.Fight) {
	isStalemate := r.isStalemate(fight)
	for _, h := range r.FightersIn(fight.Room) {
		if isStalemate || state.Of(h).RoundsFought >= MaxRoundsInARow {
			r.ShowAll(h, view.NewAct(r.Words, "act_break_off", "who", h.Noun()))
			BreakOff(r, h)
			r.Prompt(h)
		}
	}
}

// isStalemate compares the health of both sides with what it was some rounds ago. A fighter who joins or leaves counts
// as a change.
func (r *Realm) isStalemate(fight *game.Fight) bool {
	room := r.Peek(fight.Room)
	last := room.FightMark
	if last.HeroHealth != 0 && fight.Round < last.Round+stalemateRounds {
		return false
	}
	mark := state.FightMark{Round: fight.Round}
	for _, h := range r.FightersIn(fight.Room) {
		mark.HeroHealth += h.Health
	}
	for _, m := range r.Monsters.In(fight.Room) {
		mark.MonsterHealth += m.Health
	}
	room.FightMark = mark
	hasMoved := func(before, now int) bool { return 100*max(before-now, now-before) >= stalematePercent*before }
	return !hasMoved(last.HeroHealth, mark.HeroHealth) && !hasMoved(last.MonsterHealth, mark.MonsterHealth)
}

// BreakOff takes a hero out of their fight, if they are in one. Nothing attacks them for a while.
func BreakOff(r *Realm, h *game.Hero) {
	if !state.IsFighting(h) {
		return
	}
	r.startTruce(h)
	combat.Disengage(r.Zone, h)
	if h.Leaving {
		r.Leave(h)
	}
}

func (r *Realm) startTruce(h *game.Hero) {
	c := state.Of(h)
	c.SparedUntil = r.Now + graceTime
	c.TruceUntil = r.Now + graceTime
	c.RoundsFought = 0
}

// BeforeRound asks the scripts about each item that is about to be used. A hero whom they refuse attacks instead.
func BeforeRound(r *Realm, fight *game.Fight) {
	for _, h := range r.FightersIn(fight.Room) {
		c := state.Of(h)
		c.RoundsFought++
		mustAsk := c.UsePending && h.Order.Kind == game.UseItem
		c.UsePending = false
		if !mustAsk {
			continue
		}
		isAllowed, hasScriptActed := r.mayUse(h, h.Order)
		if isAllowed {
			h.Order.IsCommitted = hasScriptActed // Otherwise a friend's killing blow would let the hero keep the item too.
		} else {
			h.Order = game.Order{}
		}
	}
}

// AfterRound calls on_round for a room and its fighting monsters, unless the round ended the fight.
func AfterRound(r *Realm, fight *game.Fight) {
	room := r.Peek(fight.Room)
	if r.Fights.In(fight.Room) == fight {
		owners := slices.DeleteFunc(r.scriptedIn(room), func(o state.Owner) bool { return o.Monster != nil && !o.Monster.IsFighting() })
		fighters := r.FightersIn(fight.Room)
		r.Charge(state.MonsterWork * len(fighters) * len(room.Monsters) / 2) // Each hero is shown each monster's intent.
		r.Scripts.queueEach(owners, content.OnRound, fighters[(fight.Round-1)%len(fighters)], fight.Round)
		TellTriggers(r, Happening{Event: dg.Fight, Room: room.ID})
		fleeIfWimpy(r, fighters)
	}
	for _, m := range room.Monsters {
		if m.Stolen > 0 {
			r.MarkChanged(m.SpawnPoint.Home) // The coins must be saved with the thief, as their loss is with the hero.
		}
	}
	r.Scripts.RunQueued()
}

// Reward is called when a monster is defeated. A monster that was called to the fight gives no experience or loot,
// because its caller would otherwise be an endless source of both.
func Reward(r *Realm, fighter *game.Monster, victors []*game.Hero) {
	m := r.Peek(fighter.Room).MonsterFor(fighter)
	earners := victors
	if m != nil && state.IsEarly(r.State, m) {
		earners = slices.DeleteFunc(slices.Clone(victors), func(h *game.Hero) bool { return !isMeantFor(r, m, h) })
	}
	if m != nil && len(earners) > 0 && fighter.Prototype().Program != nil {
		r.Scripts.queueEach([]state.Owner{m.Owner()}, content.OnDeath, earners[0], nil)
		queueVictories(r, m, earners)
	}
	if m != nil && len(earners) > 0 {
		r.Scripts.queueEach(r.realmScript(), content.OnKill, earners[0], m)
		TellTriggers(r, Happening{Event: dg.Death, Room: m.Room, Actor: Hero(earners[0]), Target: Monster(m)})
	}
	if m != nil || fighter.Gold+fighter.Stolen > 0 {
		paySpoils(r, fighter, m, victors, earners)
	}
	if m != nil {
		isUnearned := state.IsEarly(r.State, m) && len(earners) == 0
		r.RemoveMonster(m)
		NoteVictors(m, victors)
		m.Carries = shareLoot(r, m, victors)
		if isUnearned {
			m.Carries = slices.DeleteFunc(slices.Clone(m.Carries), func(t game.Thing) bool { return t.Placed })
		}
		m.Carries = shareGear(r, m, earners)
		r.dropLoot(m, earners)
		lootIfWanted(r, m, earners)
	}
	for _, h := range victors {
		NoteGoal(r, h, content.Slay, fighter.Kind)
		noteRoomCleared(r, h)
	}
}

// queueVictories has on_victory called for each hero who has earned a kill, and for any of their company whom a full fight kept out.
func queueVictories(r *Realm, m *state.Monster, earners []*game.Hero) {
	if m.Prototype().Program.Function(content.OnVictory) == nil {
		return
	}
	heroes := slices.Clone(earners)
	if len(earners) == maxFighters {
		isCounted := func(h *game.Hero) bool { return slices.Contains(earners, h) || !isMeantFor(r, m, h) }
		heroes = append(heroes, slices.DeleteFunc(Company(r, earners[0]), isCounted)...)
	}
	for _, h := range heroes {
		r.Scripts.queueEach([]state.Owner{m.Owner()}, content.OnVictory, h, nil)
	}
}

// paySpoils shares out a monster's coins and experience. A victor who is not one of the earners gets only what it had stolen.
func paySpoils(r *Realm, fighter *game.Monster, m *state.Monster, victors, earners []*game.Hero) {
	how := history.Slew
	if fighter.Stolen > 0 {
		how = history.Recovered
	}
	owed, unclaimed := returnStolen(r, fighter, victors)
	for i, h := range victors {
		isEarner := slices.Contains(earners, h)
		purse := unclaimed
		if isEarner {
			purse += fighter.Gold
		} else {
			r.Note(h, r.Words.Text("quest_monster_not_yours", "monster", fighter.Prototype().Noun()))
		}
		spoils := view.NewGains(r.State, owed[i]+(purse+len(victors)-1-i)/len(victors), 0)
		if m != nil && isEarner {
			spoils.Experience = ExperienceShare(r, fighter, h, len(victors)+len(game.FightingPets(victors...)))
		}
		h.Kills++
		if m != nil && m.StaffMade {
			MarkAided(r, h, state.Aided)
		}
		explain(r, h, how, fighter.Prototype().Noun().Text, func() { h.Gold += spoils.Coins })
		if spoils.Coins > 0 || r.Catalog.Rules.Advancement != nil && isEarner {
			r.Show(h, spoils)
		}
		GainExperience(r, h, spoils.Experience)
	}
}

// returnStolen pays back those of a slain thief's victims who are in the realm but not among its victors. It returns what each victor
// is owed, and the coins that are nobody's.
func returnStolen(r *Realm, thief *game.Monster, victors []*game.Hero) (owed []int, unclaimed int) {
	owed = make([]int, len(victors))
	unclaimed = thief.Stolen
	for _, theft := range thief.Thefts {
		victim := r.Hero(theft.Hero)
		coins := min(theft.Gold, unclaimed)
		if victim == nil || coins <= 0 {
			continue
		}
		unclaimed -= coins
		if i := slices.Index(victors, victim); i >= 0 {
			owed[i] = coins
			continue
		}
		name := thief.Prototype().Noun()
		explain(r, victim, history.Recovered, name.Text, func() { victim.Gold += coins })
		r.Note(victim, r.Words.Text("theft_returned", "monster", name, "money", r.Words.Money(coins)))
		r.HeroChanged(victim)
	}
	return owed, unclaimed
}

// ExperienceShare returns the experience that a hero earns for a kill. Victors counts all who share it: heroes, and their pets that fought.
func ExperienceShare(r *Realm, m *game.Monster, h *game.Hero, victors int) int {
	advancement := r.Catalog.Rules.Advancement
	if advancement == nil {
		return 0
	}
	context := r.Rolling(h, m)
	context.Friends = victors - 1
	return max(0, r.Eval(advancement.Kill, context))
}

// MonsterLeaves is called when a monster leaves a fight by its own move. A monster that runs gets only as far as the next room.
func MonsterLeaves(r *Realm, fighter *game.Monster, escapes bool) {
	room := r.Peek(fighter.Room)
	m := room.MonsterFor(fighter)
	if m == nil {
		return
	}
	if !escapes {
		r.RemoveMonster(m)
		return
	}
	m.Monster = new(*fighter) // The round is about to count the original as gone.
	m.Name = r.Words.The(fighter.Prototype().Name)
	m.Number = 0
	m.Intent = ""
	m.Cornered = true
	r.MarkChanged(m.SpawnPoint.Home)
	exit := r.PickExit(m, room)
	if exit == nil || Go(r, Monster(m), exit) != nil {
		r.announce(room, r.Words.Text("monster_cowers", "monster", m.Noun()))
	} else if r.Fights.In(exit.To) == nil {
		r.refitMonsters(r.Peek(exit.To))
	}
}

// EndFight readies a room's monsters for the next fight, and lets go those of its heroes who were waiting to leave.
func EndFight(r *Realm, fight *game.Fight, standing []*game.Hero) {
	r.Monsters = slices.DeleteFunc(r.Monsters, func(m *game.Monster) bool { return m.Room == fight.Room })
	r.Timers.Cancel(game.Timer{Kind: orders.WaitTimer, Room: fight.Room})
	r.refitMonsters(r.Peek(fight.Room))
	for _, h := range standing {
		if h.Leaving {
			r.Leave(h)
		} else if state.Of(h).Postponed == 0 {
			r.Ask(h)
		}
	}
}
