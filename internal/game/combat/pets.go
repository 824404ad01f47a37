package combat

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// rivalOdds means that one in this many of a pet's attacks turns its victim against it.
const rivalOdds = 4

// isOnHeroesSide reports whether a combatant is a hero or a pet.
func isOnHeroesSide(who game.Combatant) bool {
	_, isHero := who.(*game.Hero)
	return isHero || game.IsPet(who)
}

// isInRound reports whether a pet is alive, and beside a hero who is in the round.
func isInRound(r *round, pet *game.Monster) bool {
	master := pet.Bond.Master
	return slices.Contains(r.heroes, master) && slices.Contains(master.Pets, pet)
}

// petsAct has each pet attack the monster that its hero is attacking.
func petsAct(r *round) {
	for _, pet := range game.FightingPets(r.heroes...) {
		foe := r.monsters.Target(pet.Bond.Master.Target)
		if foe == nil || !isInRound(r, pet) || r.isOverLimit() {
			continue
		}
		pet.Room = r.fight.Room
		r.heldBeforeTurn = pet.Stats.Effects()
		if pet.Stats.Preventing(ruleset.Acting) != nil {
			r.tell(pet, nil, game.ActionReport{Act: "stunned"})
		} else {
			r.plainAttack(pet, foe)
			if pet.Dice.Roll(1, rivalOdds) == 1 && rivalOf(r, foe) == nil {
				foe.Rival = pet
			}
		}
		r.countDown(pet, ruleset.ForTurn, 0)
	}
}

// rivalOf returns the pet that takes a monster's blows, or nil.
func rivalOf(r *round, m *game.Monster) *game.Monster {
	if m.Rival == nil || m.Rival.Bond.StandsBack || !isInRound(r, m.Rival) {
		return nil
	}
	return m.Rival
}

// slayPet takes a pet from its hero. It leaves nothing, and earns nobody anything.
func slayPet(r *round, pet *game.Monster) {
	pet.Health = 0
	pet.Bond.Master.LosePet(pet)
	r.zone.HeroChanged(pet.Bond.Master)
	r.zone.ShowRoom(r.fight.Room, nil, Told{Words: r.zone.Words.Text("pet_slain", "pet", pet.Noun()), colour: event.Danger})
}
