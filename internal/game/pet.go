package game

import "slices"

// A Bond makes a monster a hero's pet. A pet is in no list of monsters but its hero's, so it is always wherever they are, and
// nothing that looks for the monsters of a room or a fight finds it.
type Bond struct {
	Master *Hero
	// SecondsLeft is how long the pet will stay. It is 0 for one that stays for good.
	SecondsLeft int
	// StandsBack keeps the pet out of fights.
	StandsBack bool
}

// IsPet reports whether a combatant is a hero's pet.
func IsPet(who Combatant) bool {
	m, isMonster := who.(*Monster)
	return isMonster && m.Bond != nil
}

// LosePet takes a pet from a hero, for good.
func (h *Hero) LosePet(pet *Monster) {
	h.Pets = slices.DeleteFunc(slices.Clone(h.Pets), func(other *Monster) bool { return other == pet })
}

// FightingPets returns the pets that fight beside some heroes.
func FightingPets(heroes ...*Hero) (pets Monsters) {
	for _, h := range heroes {
		for _, pet := range h.Pets {
			if !pet.Bond.StandsBack {
				pets = append(pets, pet)
			}
		}
	}
	return pets
}

// PetMembers describes a hero's pets to a member of their group.
func PetMembers(z *Zone, h, reader *Hero) (members []Member) {
	for _, pet := range h.Pets {
		member := z.Member(h, reader)
		member.Name = Sentence(pet.Name)
		member.Health = pet.Health
		member.MaxHealth = pet.MaxHealth
		members = append(members, member)
	}
	return members
}
