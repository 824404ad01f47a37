package view

import (
	"cmp"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

func showPets(s *state.State, h *game.Hero) {
	var list lineList
	for _, pet := range state.PetsInSight(s, h) {
		if key := (lineKey{name: pet.Name}); !list.count(key) {
			s.Charge(state.ThingWork)
			list.add(key, s.Words.Text("room_pet", "pet", pet.Noun()))
		}
	}
	if list.lines != nil {
		s.Show(h, MonsterList{list.finish()})
	}
}

// DescribePet tells what a hero sees by looking at a pet.
func DescribePet(s *state.State, h *game.Hero, pet *game.Monster) string {
	words := cmp.Or(s.Prose(h, pet.Prototype().Description), s.Words.Text("look_nothing_special", "name", pet.Prototype().Noun()))
	return words + "\n" + s.Words.Text("look_pet", "pet", pet.Noun(), "n", pet.Health, "most", pet.MaxHealth)
}

// describePets returns a panel's entry for each pet that a hero can see. Their own have buttons for orders.
func describePets(s *state.State, h *game.Hero) (views []game.ItemView) {
	for _, pet := range state.PetsInSight(s, h) {
		s.Charge(state.ThingWork)
		shown := game.ItemView{ID: pet.Kind, Ref: pet.ID.Ref(), Name: pet.Name}
		shown.Summary = s.Words.Text("zone_group_health", "n", pet.Health, "max", pet.MaxHealth)
		shown.AddAction(s.Words.Text("realm_button_look"), "look")
		if pet.Bond.Master == h && s.Catalog.Rules.Fights != nil {
			order := "rest"
			if pet.Bond.StandsBack {
				order = "assist"
			}
			line := s.Words.CommandWord("order") + " " + shown.Ref + " " + s.Words.CommandWord(order)
			shown.Actions = append(shown.Actions, event.Choice{Label: s.Words.Text("pet_button_" + order), Line: line})
		}
		views = append(views, shown)
	}
	return views
}

// describePetWares returns a pet shop's lines, each with its price and its button.
func describePetWares(s *state.State, wares []state.PetWare) (views []game.ItemView) {
	for _, ware := range wares {
		shown := game.ItemView{ID: ware.Kind.ID, Name: s.Words.Bare(ware.Kind.Name), Price: ware.Price}
		shown.Summary = s.Words.Text("pet_ware_summary", "n", ware.Kind.Level)
		shown.Actions = []event.Choice{{Label: s.Words.Text("realm_button_buy"), Line: "buy " + shown.Name}}
		views = append(views, shown)
	}
	return views
}

// NewPetWares returns a shop's list for a hero, with its pets after any other wares.
func NewPetWares(s *state.State, h *game.Hero, wares []state.Ware, pets []state.PetWare) Wares {
	list := Wares{Keeper: s.Words.Text("pet_shop"), Coins: h.Gold, words: s.Words}
	if wares != nil {
		list = NewWares(s, h, wares)
	}
	list.Things = append(list.Things, describePetWares(s, pets)...)
	return list
}
