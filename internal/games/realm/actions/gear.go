package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// Remove has a hero take off a thing that they wear.
func Remove(r *Realm, h *game.Hero, thing game.Thing) error {
	if h.IsPackFull() {
		return PackFull
	}
	if err := askAboutHeld(r, Hero(h), ruleset.OnPart, thing); err != nil {
		return err
	}
	if err := askTriggersAboutHeld(r, Hero(h), dg.Remove, thing); err != nil {
		return err
	}
	r.addToPack(h, r.release(Hero(h), thing.ID))
	r.ShowAction(h.Room, h, nil, game.ActionReport{Act: "remove", Who: h.Name}.Using(h.Item(thing)))
	return nil
}

// UseUp has a hero use a thing from their pack that has an effect. The words in onWhom name its target, and may be empty.
func UseUp(r *Realm, h *game.Hero, thing game.Thing, onWhom string) error {
	order, isPossible := orders.CheckUse(r.Zone, h, thing, onWhom)
	if !isPossible {
		return ErrStopped
	}
	// In a timed fight the order can change until its round, so the scripts are not asked before then.
	fight := r.Fights.Of(h)
	isLater := !orders.UsesAtOnce(r.Zone, h) && !fight.TurnBased
	state.Of(h).UsePending = isLater
	if !isLater {
		isAllowed, _ := r.mayUse(h, order)
		if !isAllowed {
			return ErrStopped
		}
	}
	orders.OrderUse(r.Zone, h, order)
	return nil
}

// UseAimed is like UseUp, for an order outside a fight that is aimed at a thing or a monster.
func UseAimed(r *Realm, h *game.Hero, order game.Order) error {
	if isAllowed, _ := r.mayUse(h, order); !isAllowed {
		return ErrStopped
	}
	orders.UseAtOnce(r.Zone, h, order)
	return nil
}

func (r *Realm) mayUse(h *game.Hero, order game.Order) (isAllowed, hasScriptActed bool) {
	thing, _ := h.Usable(order)
	outcome := r.Scripts.consultAbout(Hero(h), r.scriptedIn(r.Peek(h.Room)), content.OnUse, thing)
	_, isUsable := h.Usable(order)
	return !outcome.Refused && isUsable, outcome.Acted
}

// UseByScript has a hero use a thing that has no effect of its own, and reports whether the scripts made anything of it.
func UseByScript(r *Realm, h *game.Hero, thing game.Thing) bool {
	outcome := r.Scripts.consultAbout(Hero(h), r.scriptedIn(r.Room(h.Room)), content.OnUse, thing)
	return outcome.Refused || outcome.Acted
}

// fitGear brings what a hero has into line with the catalog. A thing whose kind has been removed is set aside until
// the kind comes back. A thing that no longer fits its slot or container goes to the pack.
func (r *Realm) fitGear(h *game.Hero) {
	c := state.Of(h)
	sorter := gearSorter{realm: r}
	var worn, returned []game.Thing
	filled := make(map[content.Slot]int)
	for _, t := range h.Worn {
		slot := r.Catalog.Item(t.Kind).Slot
		filled[slot]++
		if filled[slot] <= h.SlotCapacity(slot) {
			sorter.sort(t, &worn)
		} else {
			sorter.sort(t, &sorter.pack)
		}
	}
	for _, t := range h.Pack {
		sorter.sort(t, &sorter.pack)
	}
	lost := len(sorter.missing)
	for _, t := range c.Missing {
		sorter.sort(t, &returned)
	}
	pack := append(sorter.pack, returned...)
	if lost > 0 {
		r.Note(h, r.Words.Text("rebuilt_without", "n", lost))
	}
	if !slices.Equal(worn, h.Worn) || !slices.Equal(pack, h.Pack) {
		h.Worn = worn
		h.Pack = nil
		h.Order = game.Order{}
		c.Missing = sorter.missing
		r.addToPack(h, pack...)
	}
	isItemUseless := h.Order.Kind == game.UseItem && r.Catalog.Item(h.Order.With).Use == nil
	isSkillGone := h.Order.Kind == game.UseSkill && r.Catalog.Rules.Skills.Get(h.Order.With) == nil
	if isItemUseless || isSkillGone {
		h.Order = game.Order{}
	}
	if h.Stats.Rules() != r.Catalog.Rules {
		r.HeroChanged(h)
	}
	h.Recalculate(r.Zone)
	if returned != nil {
		r.Note(h, r.Words.Text("rebuilt_with", "things", gear.Names(h, returned[:min(len(returned), r.PackLimit())])))
	}
}

// A gearSorter takes a hero's things apart where the catalog no longer lets them stay together.
type gearSorter struct {
	realm         *Realm
	pack, missing []game.Thing
}

func (s *gearSorter) hasMissing(t game.Thing) bool {
	s.realm.Charge(state.LookupWork)
	return s.realm.Catalog.Items[t.Kind] == nil || slices.ContainsFunc(state.Contents(t), s.hasMissing)
}

// sort adds a thing to a list, or to the missing things. Whatever cannot stay inside it is sorted into the pack.
func (s *gearSorter) sort(t game.Thing, into *[]game.Thing) {
	s.realm.Charge(state.LookupWork)
	item := s.realm.Catalog.Items[t.Kind]
	isContainer := item != nil && item.Holds > 0
	if !isContainer || slices.ContainsFunc(state.Contents(t), s.hasMissing) {
		var kept []game.Thing
		for _, inside := range state.Contents(t) {
			if isContainer && !s.hasMissing(inside) {
				kept = append(kept, inside)
			} else {
				s.sort(inside, &s.pack)
			}
		}
		t = state.WithContents(t, kept)
	}
	if item == nil {
		into = &s.missing
	}
	*into = append(*into, t)
}

// Refit is called after an edit of the realm. It fits the rooms that have heroes in them. Any other room is fitted
// when it is next used. The displaced heroes have lost their rooms, and have been put at the start.
func Refit(r *Realm, displaced []*game.Hero) {
	r.NoteEdit()
	r.Scripts.noteEdit()
	r.StartClock()
	for _, m := range r.Monsters {
		if m.Stats.Rules() != r.Catalog.Rules {
			m.FitStats(r.Zone)
		}
	}
	for _, h := range r.Heroes {
		state.Of(h).Route = nil
		r.fitGear(h)
		r.Occupancy.Move(h, r.Room(h.Room).Area.ID, r.Now)
	}
	for r.Catalog.Rules.Fights == nil && len(r.Fights) > 0 {
		r.abandonFight(r.Fights[0])
	}
	for _, h := range displaced {
		h.LeaveCombat()
		r.HeroChanged(h)
		r.Interrupt(h)
		r.Show(h, game.Rebuilt{Moved: true})
		Arrive(r, h)
	}
	r.Sweep()
}

// abandonFight ends a fight with no victor, and consults no rules.
func (r *Realm) abandonFight(fight *game.Fight) {
	fighters := r.FightersIn(fight.Room)
	r.Fights.End(fight)
	for _, h := range fighters {
		h.LeaveCombat()
		r.HeroChanged(h)
	}
	EndFight(r, fight, fighters)
}
