package actions

import (
	"fmt"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// explain calls transfer, and gives the history the cause of what that does to a hero's things and coins. The hero may be nil.
func explain(r *Realm, h *game.Hero, how history.How, with string, transfer func()) {
	r.History.Explain(r.State, h, history.Cause{How: how, With: with}, transfer)
}

// TakeForScript is Take for a monster whose script has told it to. The thing has then passed on, and no rollback returns it.
func TakeForScript(r *Realm, a Actor, thing game.Thing) error {
	err := Take(r, a, thing)
	if err == nil {
		r.History.PassOn(r.State, thing)
	}
	return err
}

// RollBack puts a character back to an earlier time, as far as that doubles nothing. The hero need not be in the realm.
func RollBack(r *Realm, in game.Input) *game.RollbackReport {
	request := in.Rollback
	h := r.Hero(request.Hero)
	if h == nil {
		h = r.NewHero(request.Hero, request.Name)
		r.LoadCharacter(h, in.Saved)
	}
	c := state.Of(h)
	if c.FormerCalling != "" {
		return &game.RollbackReport{Refusal: "the realm's rules have replaced its calling, so the hero must first enter once"}
	}
	plan := history.NewPlan(r.State, h, request, in.History)
	report := &plan.Report
	if report.Refusal != "" {
		return report
	}
	if !r.IsPresent(Hero(h)) {
		r.History.Open(r.State, h)
	}
	coins := h.Gold
	bank := c.Balance
	change := r.History.RecordRollback(r.State, h, plan, func() { applyPlan(r, h, plan) })
	r.SaveFirst(h)
	if change == nil {
		return report
	}
	report.IsChanged = true
	report.Returned = history.Names(change.Gained)
	report.Removed = history.Names(change.Lost)
	if change.Coins != 0 {
		report.Others = append(report.Others, fmt.Sprintf("coins %d to %d", coins, h.Gold))
	}
	if change.Bank != 0 {
		report.Others = append(report.Others, fmt.Sprintf("bank %d to %d", bank, c.Balance))
	}
	report.Others = append(report.Others, change.Notes...)
	addRollbackNotices(r, h, request, change)
	if r.IsPresent(Hero(h)) {
		tellNotices(r, h)
		Redraw(r, h.Room)
		r.Prompt(h)
	}
	return report
}

func applyPlan(r *Realm, h *game.Hero, plan *history.Plan) {
	c := state.Of(h)
	h.Gold = plan.Coins
	c.Balance = plan.Bank
	plan.Progress.Restore(h)
	var loose []game.Thing
	for _, list := range []*[]game.Thing{&h.Worn, &h.Pack, &c.Overflow, &c.Missing} {
		*list = withoutRemoved(*list, plan.Removed, &loose)
	}
	pets := state.PetRecords(h)
	hadPets := len(pets)
	pets = slices.DeleteFunc(pets, func(pet state.PetRecord) bool { return plan.Removed[pet.ID] })
	hasOtherPets := len(pets) != hadPets
	for _, a := range plan.Returned {
		switch item := r.Catalog.Items[a.Thing.Kind]; {
		case a.Pet != nil:
			pets = append(pets, *a.Pet)
			hasOtherPets = true
		case item == nil:
			c.Missing = append(c.Missing, a.Thing)
		case a.IsWorn && len(h.WornIn(item.Slot)) < h.SlotCapacity(item.Slot):
			h.Worn = append(h.Worn, a.Thing)
		default:
			loose = append(loose, a.Thing)
		}
	}
	r.addToPack(h, loose...)
	if hasOtherPets {
		state.LoadPets(r.State, h, pets)
	}
	if plan.Removed[h.Order.Thing] || plan.Progress.Growth != nil {
		h.Order = game.Order{}
	}
	h.Recalculate(r.Zone)
	h.Health = min(h.Health, h.MaxHealth)
}

// withoutRemoved returns a new list that lacks some things, however deep they lie. What stays of their contents is added to loose.
func withoutRemoved(things []game.Thing, isRemoved map[entity.ID]bool, loose *[]game.Thing) (kept []game.Thing) {
	for _, t := range things {
		inside := withoutRemoved(state.Contents(t), isRemoved, loose)
		if isRemoved[t.ID] {
			*loose = append(*loose, inside...)
		} else {
			kept = append(kept, state.WithContents(t, inside))
		}
	}
	return kept
}

const (
	maxNotices = 20
	// maxNamed is how many kinds of thing one notice names.
	maxNamed = 30
)

func addRollbackNotices(r *Realm, h *game.Hero, request *game.RollbackRequest, change *history.Change) {
	c := state.Of(h)
	lines := []string{r.Words.Text("rollback_done", "when", request.When, "undo", request.Undo, "reason", request.Reason)}
	addList := func(key string, assets []history.Asset) {
		if names := history.Names(assets); names != nil {
			list := text.List(names[:min(len(names), maxNamed)], r.Words.Text("and"))
			lines = append(lines, r.Words.Text(key, "things", list))
		}
	}
	addList("rollback_returned", change.Gained)
	addList("rollback_removed", change.Lost)
	if change.Coins != 0 || change.Bank != 0 {
		lines = append(lines, r.Words.Text("money_count", "n", h.Gold, "banked", c.Balance))
	}
	if change.Notes != nil {
		lines = append(lines, r.Words.Text("rollback_progress"))
	}
	lines = slices.Concat(c.Notices, lines)
	c.Notices = lines[max(0, len(lines)-maxNotices):]
}

func tellNotices(r *Realm, h *game.Hero) {
	c := state.Of(h)
	for _, line := range c.Notices {
		r.Note(h, line)
	}
	c.Notices = nil
}
