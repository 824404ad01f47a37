package history

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/state"
)

// A Recorder finds the changes that each step makes to the heroes of one realm.
type Recorder struct {
	// accounts has no entry for a hero in a draft, whose history is not kept.
	accounts map[game.HeroID]*account
	// pending has the changes of the step in progress, in order.
	pending []pendingChange
	// scriptStep is the latest step in which a script or a trigger ran.
	scriptStep int64
	// passedOn has the things that scripts have taken from the realm since the last call of TakePassedOn.
	passedOn []entity.ID
}

// An account is what one hero had when they were last compared.
type account struct {
	hero     *game.Hero
	holdings holdings
	progress progressMark
	kills    int
	// changes has the hero's share of Recorder.pending.
	changes []*Change
}

type pendingChange struct {
	*Change
	account *account
}

// Open starts to follow a hero whose character has just been loaded.
func (rec *Recorder) Open(s *state.State, h *game.Hero) {
	if s.IsDraft() {
		return
	}
	if rec.accounts == nil {
		rec.accounts = make(map[game.HeroID]*account)
	}
	a := &account{hero: h, holdings: holdingsOf(h, new(holdings)), progress: markProgress(s, h), kills: h.Kills}
	rec.accounts[h.ID] = a
	if state.Of(h).LastChange == 0 {
		rec.add(s, a, &Change{Cause: Cause{How: Began}})
	}
}

// NoteScript must be called whenever a script or a trigger runs.
func (rec *Recorder) NoteScript(s *state.State) { rec.scriptStep = s.StepNumber() }

// HasScriptRun reports whether NoteScript has been called in this step.
func (rec *Recorder) HasScriptRun(s *state.State) bool { return rec.scriptStep == s.StepNumber() }

// PassOn notes that a script has taken some things, with their contents, from a floor or a monster. The script may have paid anyone
// for them, so no rollback returns them.
func (rec *Recorder) PassOn(s *state.State, things ...game.Thing) {
	if s.IsDraft() {
		return
	}
	for _, t := range things {
		if !t.Placed {
			rec.passedOn = append(rec.passedOn, t.ID)
		}
		rec.PassOn(s, state.Contents(t)...)
	}
}

// TakePassedOn implements game.Persistence.
func (rec *Recorder) TakePassedOn() []entity.ID {
	ids := rec.passedOn
	rec.passedOn = nil
	return ids
}

// Explain calls transfer, and records the cause of whatever that gives to a hero or takes from them. The hero may be nil.
func (rec *Recorder) Explain(s *state.State, h *game.Hero, cause Cause, transfer func()) {
	if h == nil || rec.accounts[h.ID] == nil {
		transfer()
		return
	}
	a := rec.accounts[h.ID]
	rec.compare(s, a, Cause{})
	transfer()
	rec.compare(s, a, cause)
}

// compare records whatever things, pets and coins a hero has gained or lost since the last call.
func (rec *Recorder) compare(s *state.State, a *account, cause Cause) {
	now := holdingsOf(a.hero, &a.holdings)
	if a.holdings.isSame(&now) {
		return
	}
	c := a.holdings.changeTo(s, &now)
	c.Cause = cause
	if stolen := now.robbed - a.holdings.robbed; stolen > 0 {
		c.Coins += stolen
		rec.add(s, a, &Change{Cause: Cause{How: Robbed}, Coins: -stolen})
	}
	a.holdings = now
	switch {
	case hows[cause.How].isSplit && c.Coins == 0:
		for i := range c.Gained {
			rec.add(s, a, &Change{Cause: cause, Gained: c.Gained[i : i+1]})
		}
		for i := range c.Lost {
			rec.add(s, a, &Change{Cause: cause, Lost: c.Lost[i : i+1]})
		}
	case c.movesAnything():
		rec.add(s, a, c)
	}
}

func (rec *Recorder) add(s *state.State, a *account, c *Change) {
	c.At = s.Now
	if room := s.Layout.Room(a.hero.Room); room != nil {
		c.Room = room.Name
	}
	a.changes = append(a.changes, c)
	rec.pending = append(rec.pending, pendingChange{c, a})
	s.HeroChanged(a.hero)
}

// compareProgress adds any change in a hero's progress to their last change in this step.
func (rec *Recorder) compareProgress(s *state.State, a *account) {
	hasSlain := a.kills != a.hero.Kills
	a.kills = a.hero.Kills
	before, notes := a.progress.advance(s, a.hero)
	if notes == nil {
		return
	}
	// The experience of a kill is shown with the kill, and not with the loot that was taken after it.
	i := slices.IndexFunc(a.changes, func(c *Change) bool { return c.Notes == nil && (c.How == Slew || c.How == "") })
	if i < 0 {
		i = len(a.changes)
		rec.add(s, a, new(Change))
		if hasSlain {
			a.changes[i].Cause = Cause{How: Slew, With: "a monster"}
		}
	}
	a.changes[i].Before = before
	a.changes[i].Notes = notes
}

// RecordRollback calls apply, which carries out a plan. It returns the change that this made, or nil if the hero is as before.
func (rec *Recorder) RecordRollback(s *state.State, h *game.Hero, plan *Plan, apply func()) *Change {
	a := rec.accounts[h.ID]
	apply()
	now := holdingsOf(h, &a.holdings)
	c := a.holdings.changeTo(s, &now)
	a.holdings = now
	c.Before, c.Notes = a.progress.advance(s, h)
	if !c.movesAnything() && c.Notes == nil {
		return nil
	}
	c.How = RolledBack
	c.Flips = plan.flips
	rec.add(s, a, c)
	return c
}

// EndStep returns the history of a step, given the heroes whom it changed.
func (rec *Recorder) EndStep(s *state.State, in game.Input, changed []*game.Hero) (entries []game.HistoryEntry) {
	for _, h := range changed {
		if a := rec.accounts[h.ID]; a != nil {
			rec.compare(s, a, Cause{})
			rec.compareProgress(s, a)
		}
	}
	rec.inferCauses(s, in)
	for _, p := range rec.pending {
		h := p.account.hero
		p.account.changes = nil
		size := p.size()
		p.Number = state.Of(h).LastChange + size
		state.Of(h).LastChange = p.Number
		entries = append(entries, game.HistoryEntry{
			Hero: h.ID, Name: h.Name, Number: p.Number, Size: size, At: p.At,
			Gained: idsOf(p.Gained), Lost: idsOf(p.Lost), Record: p.Change,
		})
	}
	rec.pending = nil
	for _, h := range changed {
		if s.Hero(h.ID) == nil {
			delete(rec.accounts, h.ID)
		}
	}
	return entries
}

// inferCauses gives a cause to each change of the step that no action has explained.
func (rec *Recorder) inferCauses(s *state.State, in game.Input) {
	var unexplained []pendingChange
	counts := make(map[*account]int)
	// payees has the heroes who have gained something that no action explains.
	payees := make(map[*account]bool)
	for _, p := range rec.pending {
		if p.How == "" {
			unexplained = append(unexplained, p)
			counts[p.account]++
			if p.Coins > 0 || len(p.Gained) > 0 || p.Notes != nil {
				payees[p.account] = true
			}
		}
	}
	hasScriptRun := rec.HasScriptRun(s)
	for _, p := range unexplained {
		before := progressBefore(p.account.changes)
		// A script can keep what it takes in a flag or with a monster, or pay it to another hero. No rollback reaches those.
		hasLost := p.Coins < 0 || len(p.Lost) > 0
		hasPaidAnother := len(payees) > 1 || len(payees) == 1 && !payees[p.account]
		isPassedOn := hasScriptRun && hasLost && (state.HasUnsavedChanges(s) || hasPaidAnother) || p.Coins < 0 && hasPaidAnother
		switch {
		case isPassedOn:
			p.How = HandedOver
		case before.Story != nil && !isSameList(before.Story.Quests, state.Of(p.account.hero).Quests.All()):
			p.How = Quest
		case hasScriptRun:
			p.How = Script
		default:
			p.How = Played
		}
		p.Command = commandOf(s, in, p.account.hero)
		p.IsEarned = hasScriptRun || before != Progress{} || counts[p.account] > 1
	}
}

// commandOf names the verb of a step, and who typed it unless that was the hero. It leaves out the rest, which may be private.
func commandOf(s *state.State, in game.Input, h *game.Hero) string {
	verb := s.Verb(in.Kind)
	switch actor := s.Hero(in.Hero); {
	case verb == nil || actor == nil:
		return ""
	case actor != h:
		return actor.Name + "'s " + verb.Name
	}
	return verb.Name
}
