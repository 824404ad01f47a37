package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

func checkRoomForPet(r *Realm, h *game.Hero) error {
	if len(h.Pets) >= state.MaxPets {
		return Refuse(r, "pet_too_many", "n", state.MaxPets)
	}
	return nil
}

// BuyPet has a hero buy a pet.
func BuyPet(r *Realm, h *game.Hero, ware state.PetWare) error {
	if err := checkRoomForPet(r, h); err != nil {
		return err
	}
	if ware.Price > h.Gold {
		return Refuse(r, "buy_too_dear", "price", ware.Price, "n", h.Gold)
	}
	explain(r, h, history.Bought, "a pet shop", func() {
		h.Gold -= ware.Price
		state.AddPet(r.State, h, ware.Kind, r.NewID())
	})
	r.SaveFirst(h)
	r.tellAct(Hero(h), "act_buy_pet", "who", h.Noun(), "monster", ware.Kind.Noun(), "price", ware.Price)
	Redraw(r, h.Room)
	return nil
}

// DismissPet has a hero send a pet away for good.
func DismissPet(r *Realm, h *game.Hero, pet *game.Monster) {
	h.LosePet(pet)
	r.SaveFirst(h)
	r.tellAct(Hero(h), "act_dismiss_pet", "who", h.Noun(), "monster", pet.Prototype().Noun())
	Redraw(r, h.Room)
}

// SetStandingBack keeps a pet out of its hero's fights, or lets it join them again.
func SetStandingBack(r *Realm, pet *game.Monster, standsBack bool) {
	pet.Bond.StandsBack = standsBack
	r.HeroChanged(pet.Bond.Master)
	key := "pet_is_ready"
	if standsBack {
		key = "pet_stands_back"
	}
	tellOfPet(r, pet, key)
}

// Shield has a pet draw the blows of the monsters that are attacking its hero.
func Shield(r *Realm, pet *game.Monster) error {
	h := pet.Bond.Master
	if !state.IsFighting(h) {
		return Refuse(r, "not_in_fight")
	}
	for _, m := range r.Monsters.In(h.Room) {
		if m.Aim == h.ID {
			m.Rival = pet
		}
	}
	pet.Bond.StandsBack = false
	r.HeroChanged(h)
	tellOfPet(r, pet, "pet_shields")
	return nil
}

func tellOfPet(r *Realm, pet *game.Monster, key string) {
	r.MarkStepChanged()
	r.ShowRoom(pet.Bond.Master.Room, nil, view.Ambient{Words: r.Words.Text(key, "pet", pet.Noun())})
}

// passPetsTime lets a pulse pass for a hero's pets. A charm runs out only while its hero is at peace and their player is there.
func passPetsTime(r *Realm, h *game.Hero) {
	if state.IsFighting(h) {
		return
	}
	for _, pet := range h.Pets {
		pet.Room = h.Room
		health := pet.Health
		r.EndEffects(pet, func(e *ruleset.Effect) bool { return e.Lasts != ruleset.ForEver || !r.Catalog.Rules.Monsters.Remembers })
		restMonster(r, pet, 1)
		isCharmed := pet.Bond.SecondsLeft > 0 && !h.Away
		if isCharmed || pet.Health != health {
			r.HeroChanged(h)
		}
		if !isCharmed {
			continue
		}
		pet.Bond.SecondsLeft -= int(pulsePeriod / game.Second)
		if pet.Bond.SecondsLeft <= 0 {
			h.LosePet(pet)
			tellOfPet(r, pet, "pet_wanders_off")
			Redraw(r, h.Room)
		}
	}
}

// makePet carries out an outcome that gives its user a pet, and reports whether it does.
func makePet(r *Realm, kind ruleset.OutcomeKind, h *game.Hero, subject Actor, amount int) bool {
	if h == nil {
		return false
	}
	if err := checkRoomForPet(r, h); err != nil {
		r.Note(h, Explain(r, err))
		return false
	}
	switch kind {
	case ruleset.Tame:
		m := subject.Monster
		return m != nil && !m.Prototype().Boss && !m.Prototype().Peaceful && r.PostponeFor(h, func() { tame(r, h, m, amount) })
	case ruleset.Double:
		conjure(r, h, "pet_double", amount)
		return true
	}
	room := r.Peek(h.Room)
	i := slices.IndexFunc(room.Floor, func(f state.FloorThing) bool { return isCorpse(f) && !f.IsClaimedAgainst(h.ID, r.Now) })
	if i >= 0 {
		removeCorpse(r, room, room.Floor[i])
		conjure(r, h, "pet_zombie", amount)
	}
	return i >= 0
}

func conjure(r *Realm, h *game.Hero, nameKey string, level int) {
	welcome(r, state.AddPet(r.State, h, content.Conjure(r.Catalog.Rules, r.Words.Text(nameKey), level), r.NewID()))
}

func welcome(r *Realm, pet *game.Monster) {
	h := pet.Bond.Master
	r.SaveFirst(h)
	r.tellAct(Hero(h), "act_gain_pet", "who", h.Noun(), "monster", pet.Prototype().Noun())
	Redraw(r, h.Room)
}

// tame takes a monster out of the realm, and gives it to a hero. What resets gave it goes with it, since it has not been
// beaten. What it has had from heroes is left behind.
func tame(r *Realm, h *game.Hero, m *state.Monster, seconds int) {
	if m.IsGone() || m.Room != h.Room || checkRoomForPet(r, h) != nil || r.IsOutdated(m) {
		return
	}
	room := r.Peek(m.Room)
	for _, thing := range m.Carries {
		if !thing.Placed {
			r.AddToFloor(room, state.FloorThing{Thing: r.TakeFrom(m, thing.ID)})
		}
	}
	pet := state.AddPet(r.State, h, m.Prototype(), m.ID)
	pet.Health = min(m.Health, pet.MaxHealth)
	pet.Bond.SecondsLeft = max(1, seconds)
	welcome(r, pet)
	if m.Stolen > 0 {
		explain(r, h, history.Recovered, m.Name, func() { Pay(r, h, m.Stolen) })
		m.Stolen = 0
		m.Thefts = nil
	}
	Purge(r, m)
}

// RefitPets gives every pet the numbers that its kind has after an edit.
func RefitPets(r *Realm) {
	for _, h := range r.Heroes {
		if records := state.PetRecords(h); records != nil {
			state.LoadPets(r.State, h, records)
			r.HeroChanged(h)
		}
	}
}
