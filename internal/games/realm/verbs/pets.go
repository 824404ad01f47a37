package verbs

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/noun"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// petAmong returns the pet that some words mean, or nil.
func petAmong(r *actions.Realm, pets game.Monsters, typed string) *game.Monster {
	if typed == "" || pets == nil {
		return nil
	}
	r.Charge(state.MatchWork * len(pets))
	identify := func(pet *game.Monster) (entity.ID, string) { return pet.ID, pet.Kind }
	names := func(pet *game.Monster) (key, words string) {
		key, words = pet.Prototype().Names()
		return key, words + " " + r.Words.Text("pet_keywords") + " " + text.Fold(pet.Name)
	}
	if named := noun.MatchEntities(noun.Translate(r.Words, typed), pets, identify, names); len(named) > 0 {
		return named[0]
	}
	return nil
}

func refuseUnknownPet(r *actions.Realm, h *game.Hero, typed string) error {
	if len(h.Pets) == 0 {
		return refuse(r, "pet_none")
	}
	return refuse(r, "pet_unknown", "name", typed)
}

func dismiss(r *actions.Realm, h *game.Hero, typed string) error {
	pet := petAmong(r, h.Pets, typed)
	switch {
	case typed == "" && len(h.Pets) > 0:
		return refuse(r, "dismiss_which")
	case pet == nil:
		return refuseUnknownPet(r, h, typed)
	}
	actions.DismissPet(r, h, pet)
	return nil
}

// petOrders has what a pet can be told to do, each with the commands that mean it.
var petOrders = []struct {
	commands []string
	obey     func(r *actions.Realm, pets game.Monsters, typed string) error
}{
	{[]string{"attack", "kill", "k", "hit", "fight"}, orderAttack},
	{[]string{"rescue", "guard", "protect"}, orderRescue},
	{[]string{"rest", "sleep", "sit", "flee", "stop"}, orderStandingBack(true)},
	{[]string{"assist", "stand", "wake", "follow"}, orderStandingBack(false)},
}

func order(r *actions.Realm, h *game.Hero, typed string) error {
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	if len(h.Pets) == 0 && r.Peek(h.Room).Keeper() != nil && hasMoney(r.Catalog.Rules) {
		return withFreeHands(buy)(r, h, typed)
	}
	if len(h.Pets) == 0 && showAnswer(r, h, "buy", typed) {
		return nil
	}
	if len(h.Pets) == 0 {
		return refuse(r, "pet_none")
	}
	// A pet's name may have several words, so it ends where a command begins.
	words := strings.Fields(typed)
	for i := 1; i < len(words) && !r.OverBudget(); i++ {
		isMeant := func(command string) bool {
			r.Charge(state.LookupWork)
			return means(r, words[i], command) || plain(words[i]) == plain(r.Words.CommandWord(command))
		}
		for _, o := range petOrders {
			if !slices.ContainsFunc(o.commands, isMeant) {
				continue
			}
			pets, err := petsOrdered(r, h, strings.Join(words[:i], " "))
			if err != nil {
				return err
			}
			return o.obey(r, pets, strings.Join(words[i+1:], " "))
		}
	}
	return refuse(r, "order_usage")
}

func petsOrdered(r *actions.Realm, h *game.Hero, typed string) (game.Monsters, error) {
	if means(r, typed, "all", "followers", "pets") {
		return h.Pets, nil
	}
	if pet := petAmong(r, h.Pets, typed); pet != nil {
		return game.Monsters{pet}, nil
	}
	return nil, refuseUnknownPet(r, h, typed)
}

// orderAttack starts a fight in which the pets take the first blows. Their hero fights too, since a pet never fights alone.
func orderAttack(r *actions.Realm, pets game.Monsters, typed string) error {
	h := pets[0].Bond.Master
	if !orders.HasFights(r.Catalog.Rules) {
		return refuse(r, "order_usage")
	}
	if err := provoke(r, h, typed); err != nil {
		return err
	}
	for _, pet := range pets {
		pet.Bond.StandsBack = false
	}
	r.HeroChanged(h)
	if foe := r.Monsters.In(h.Room).Target(h.Target); foe != nil {
		foe.Rival = pets[0]
	}
	return nil
}

func orderRescue(r *actions.Realm, pets game.Monsters, _ string) error {
	return actions.Shield(r, pets[0])
}

func orderStandingBack(standsBack bool) func(*actions.Realm, game.Monsters, string) error {
	return func(r *actions.Realm, pets game.Monsters, _ string) error {
		for _, pet := range pets {
			actions.SetStandingBack(r, pet, standsBack)
		}
		return nil
	}
}

// petWareNamed returns the pet for sale that some words mean, by its name or by its number in a list that has other wares first.
func petWareNamed(r *actions.Realm, pets []state.PetWare, others int, typed string) (ware state.PetWare, isFound bool) {
	if line, err := strconv.Atoi(typed); err == nil && line > others && line <= others+len(pets) {
		return pets[line-others-1], true
	}
	r.Charge(state.MatchWork * len(pets))
	named := noun.Match(parseNoun(r, typed), pets, func(w state.PetWare) (string, string) { return w.Kind.Names() })
	if len(named) != 1 && (len(named) == 0 || means(r, typed, "all")) {
		return ware, false
	}
	return named[0], true
}
