package state

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

// MaxPets is how many pets a hero can have.
const MaxPets = 3

// A PetRecord is the stored form of a pet. It is part of its hero's record, so no crash can part the two.
type PetRecord struct {
	ID   entity.ID `json:"id"`
	Kind string    `json:"kind,omitempty"`
	// Name and Level take the place of Kind for a pet that a spell has made.
	Name        string `json:"name,omitempty"`
	Level       int    `json:"level,omitempty"`
	Health      int    `json:"health"`
	SecondsLeft int    `json:"seconds_left,omitempty"`
	StandsBack  bool   `json:"stands_back,omitempty"`
}

// AddPet gives a hero a new pet of a kind. Its identity decides its health, if that is rolled.
func AddPet(s *State, h *game.Hero, kind *content.MonsterKind, id entity.ID) *game.Monster {
	s.Charge(MonsterWork)
	pet := game.NewMonster(kind, 0, s.Dice.Split())
	pet.ID = id
	pet.Room = h.Room
	pet.Gold = 0
	pet.Bond = &game.Bond{Master: h}
	pet.Name = s.Words.Text("pet_name", "hero", h.Noun(), "monster", kind.Noun())
	rollHealth(pet)
	h.Pets = append(slices.Clip(h.Pets), pet)
	return pet
}

// PetRecords returns the stored form of a hero's pets, with those whose kinds have been edited away.
func PetRecords(h *game.Hero) (records []PetRecord) {
	for _, pet := range h.Pets {
		record := PetRecord{
			ID: pet.ID, Kind: pet.Kind, Health: pet.Health, SecondsLeft: pet.Bond.SecondsLeft, StandsBack: pet.Bond.StandsBack,
		}
		if pet.Kind == "" {
			record.Name = pet.Prototype().Name
			record.Level = pet.Prototype().Level
		}
		records = append(records, record)
	}
	return append(records, Of(h).MissingPets...)
}

// LoadPets makes a hero's pets anew from their records, with the numbers that their kinds have now. One whose kind is gone
// comes back when its kind does, and the hero has room for it.
func LoadPets(s *State, h *game.Hero, records []PetRecord) {
	h.Pets = nil
	var missing []PetRecord
	for _, record := range records {
		kind := s.Catalog.Monsters[record.Kind]
		if record.Kind == "" {
			kind = content.Conjure(s.Catalog.Rules, record.Name, record.Level)
		}
		if kind == nil || len(h.Pets) == MaxPets {
			missing = append(missing, record)
			continue
		}
		pet := AddPet(s, h, kind, record.ID)
		pet.Health = min(max(record.Health, 1), pet.MaxHealth)
		pet.Bond.SecondsLeft = record.SecondsLeft
		pet.Bond.StandsBack = record.StandsBack
	}
	Of(h).MissingPets = missing
}

// A PetWare is a kind of monster that a pet shop sells.
type PetWare struct {
	Kind  *content.MonsterKind
	Price int
}

// PetWares returns what a room sells as pets. It goes by the monsters that its other room was built with, so it never sells out.
func PetWares(s *State, room *Room) (wares []PetWare) {
	if room.PetShop == "" {
		return nil
	}
	for _, spawn := range s.Layout.Room(room.PetShop).Monsters {
		kind := s.Catalog.Monsters[spawn.Kind]
		if !slices.ContainsFunc(wares, func(w PetWare) bool { return w.Kind == kind }) {
			s.Charge(ThingWork)
			price := s.Eval(s.Catalog.Rules.Monsters.Price, s.Context(game.NewMonster(kind, 0, 0), nil))
			wares = append(wares, PetWare{kind, max(0, price)})
		}
	}
	return wares
}

// PetsInSight returns the pets of the heroes whom a hero can see, their own first. In a crowd they notice only their own.
func PetsInSight(s *State, h *game.Hero) game.Monsters {
	pets := slices.Clip(h.Pets)
	if near := s.Near(h.Room); len(near) <= game.CrowdSize {
		for _, other := range near {
			if other != h && len(other.Pets) > 0 && s.Notices(h, other) {
				pets = append(pets, other.Pets...)
			}
		}
	}
	return pets
}
