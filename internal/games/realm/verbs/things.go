package verbs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

func take(r *actions.Realm, h *game.Hero, typed string) error {
	room := r.Peek(h.Room)
	typed = withoutLeading(r, typed, "up")
	if last := strings.LastIndexByte(typed, ' '); last >= 0 && means(r, typed[last+1:], "up") {
		typed = typed[:last]
	}
	floor := r.InSight(h)
	loose := slices.DeleteFunc(slices.Clone(floor), func(t game.Thing) bool { return h.Item(t).Fixed })
	// Of two that are alike, a hero means the one that they may take.
	isClaimed := func(t game.Thing) bool { return room.OnFloor(t.ID).IsClaimedAgainst(h.ID, r.Now) }
	if slices.ContainsFunc(room.VisibleFloor(), func(f state.FloorThing) bool { return f.IsClaimedAgainst(h.ID, r.Now) }) {
		r.Charge(state.MatchWork * len(loose))
		claimed := slices.DeleteFunc(slices.Clone(loose), func(t game.Thing) bool { return !isClaimed(t) })
		loose = append(slices.DeleteFunc(loose, isClaimed), claimed...)
	}
	named := gear.Match(h, typed, loose)
	if (typed == "" || means(r, typed, "it")) && len(loose) == 1 {
		named = loose
	}
	if meant := withoutPronoun(r, h, typed); len(named) == 0 && meant != typed {
		typed = meant
		named = gear.Match(h, typed, loose)
	}
	if len(named) > 0 {
		return forEach(r, h, named, func(t game.Thing) error { return actions.Take(r, actions.Hero(h), t) })
	}
	if name, from := cutAtContainer(r, h, typed, "from", "in", "out"); from != "" {
		container, err := chooseContainer(r, h, from)
		if container.ID == 0 && (isScenery(r, h, from) || isScenery(r, h, name)) {
			return take(r, h, name)
		}
		if err != nil {
			return err
		}
		return takeOut(r, h, name, container)
	}
	if name, container, found := findInOpenContainer(r, h, typed); found {
		return takeOut(r, h, name, container)
	}
	if first, rest := text.CutWord(typed); rest != "" && gear.MeansAll(h, first) && r.Catalog.Rules.Monsters.CorpseSeconds > 0 {
		if container, err := chooseContainer(r, h, rest); container.ID != 0 {
			return cmp.Or(err, refuse(r, "look_empty", "container", h.Item(container).Noun()))
		}
	}
	return whyNotTaken(r, h, typed, floor)
}

// cutAtContainer splits a phrase at the preposition that comes before the name of a container. There may be
// several, as in "llave de hierro del cofre".
func cutAtContainer(r *actions.Realm, h *game.Hero, typed string, prepositions ...string) (name, container string) {
	const maxTried = 4
	name, container = cutAt(r, typed, prepositions...)
	container = withoutLeading(r, container, "of")
	for range maxTried {
		more, rest := cutAt(r, container, prepositions...)
		if rest == "" {
			break
		}
		if _, found := gear.Find(h, container, containersAmong(h, r.InReach(h))); found {
			break
		}
		name += " " + more
		container = withoutLeading(r, rest, "of")
	}
	return name, container
}

func whyNotTaken(r *actions.Realm, h *game.Hero, typed string, floor []game.Thing) error {
	room := r.Peek(h.Room)
	fixed, isFixed := gear.Find(h, typed, floor)
	held, isHeld := gear.Find(h, typed, state.Held(h))
	isDetail := detailNamed(r, room.Details, typed) != nil
	_, whom := cutAt(r, typed, "to")
	worn := strings.TrimSuffix(strings.TrimPrefix(typed, "off "), " off")
	switch {
	case worn != typed && gear.Match(h, worn, h.Worn) != nil:
		return remove(r, h, worn)
	case whom != "" && monsterMentioned(r, h, whom) != nil:
		return give(r, h, typed)
	case typed == "":
		return refuse(r, "take_what")
	case !state.IsLitFor(r.State, h, room):
		return actions.Refusal(view.WhyUnseen(r.State, h))
	case gear.MeansAll(h, typed):
		return refuse(r, "take_nothing")
	case showAnswer(r, h, "take", typed), room.Program != nil && isScenery(r, h, typed) && actions.DoCustomVerb(r, h, "take", typed):
		return nil
	case isFixed:
		return actions.Take(r, actions.Hero(h), fixed)
	case isHeld && !isDetail:
		return refuse(r, "take_held", "item", h.Item(held).Noun())
	case usualAnswer(r, h, "take") != "" && (offerChoices(r, h, typed) || answerForScenery(r, h, "take", typed)):
		return nil
	case usualAnswer(r, h, "take") != "" && namesSomeone(r, h, typed) && answerAbout(r, h, "take", typed):
		return nil
	case isDetail && room.Program != nil: // The room's script may have a verb of its own for it.
		return refuse(r, "take_try_look", "name", typed)
	case isDetail, noticedMonster(r, h, typed, anyMonster) != nil:
		return refuse(r, "take_cannot")
	case taskMentioning(r, h, typed) != "" && describeNamed(r, h, typed) == "":
		return orAnswerAbout(r, h, "take", typed, nothingCalled(r, h, typed))
	}
	return nothingCalled(r, h, typed)
}

func containersAmong(h *game.Hero, things []game.Thing) []game.Thing {
	return slices.DeleteFunc(slices.Clone(things), func(t game.Thing) bool { return h.Item(t).Holds == 0 && len(state.Contents(t)) == 0 })
}

// chooseContainer returns the open container that a hero names, or says why there is none.
func chooseContainer(r *actions.Realm, h *game.Hero, typed string) (game.Thing, error) {
	inReach := r.InReach(h)
	if container, found := gear.Find(h, typed, containersAmong(h, inReach)); found {
		return actions.OpenContainer(r, actions.Hero(h), container.ID)
	}
	if rules := r.Catalog.Rules; rules.Fights != nil && rules.Monsters.CorpseSeconds == 0 && means(r, r.Words.Bare(typed), "corpse", "body") {
		return game.Thing{}, refuse(r, "take_no_corpses")
	}
	if other, found := gear.Find(h, typed, inReach); found {
		return other, refuse(r, "container_is_none", "item", h.Item(other).Noun())
	}
	return game.Thing{}, nothingCalled(r, h, typed)
}

// findInOpenContainer reads "pearl" beside an open chest, and "all chest". It returns the words for the things, and their container.
func findInOpenContainer(r *actions.Realm, h *game.Hero, typed string) (name string, container game.Thing, found bool) {
	words := strings.Fields(typed)
	for _, container := range containersAmong(h, r.InReach(h)) {
		if len(words) == 0 || r.OverBudget() {
			break
		}
		if _, err := actions.OpenContainer(r, actions.Hero(h), container.ID); err != nil {
			continue
		}
		name := typed
		if _, isNamed := gear.Find(h, words[len(words)-1], []game.Thing{container}); isNamed && len(words) > 1 {
			name = strings.Join(words[:len(words)-1], " ")
		} else if gear.MeansAll(h, typed) && r.Peek(h.Room).OnFloor(container.ID) == nil {
			continue // The word all means what lies here, and never what is in the hero's own bag.
		}
		if len(gear.Match(h, name, r.Known(state.Contents(container)))) > 0 {
			return name, container, true
		}
	}
	return "", game.Thing{}, false
}

func takeOut(r *actions.Realm, h *game.Hero, name string, container game.Thing) error {
	named := gear.Match(h, name, r.Known(state.Contents(container)))
	if len(named) == 0 {
		return refuse(r, "container_lacks", "container", h.Item(container).Noun())
	}
	return forEach(r, h, named, func(t game.Thing) error { return actions.TakeOut(r, actions.Hero(h), t, container.ID) })
}

func drop(r *actions.Realm, h *game.Hero, typed string) error {
	things := withoutBound(findOwnOrRefuse(r, h, "drop", typed))
	return forEach(r, h, things, func(t game.Thing) error { return actions.Drop(r, actions.Hero(h), t) })
}

func put(r *actions.Realm, h *game.Hero, typed string) error {
	name, into := cutAtContainer(r, h, typed, "in", "into", "inside")
	words := strings.Fields(typed)
	switch {
	case len(words) < 2:
		return refuse(r, "put_usage")
	case words[0] == "on" && hasSlots(r.Catalog.Rules):
		return wear(r, h, strings.Join(words[1:], " "))
	case words[len(words)-1] == "on" && hasSlots(r.Catalog.Rules):
		return wear(r, h, strings.Join(words[:len(words)-1], " "))
	case words[len(words)-1] == "down":
		return drop(r, h, strings.Join(words[:len(words)-1], " "))
	case means(r, words[0], "down"):
		return drop(r, h, strings.Join(words[1:], " "))
	case into == "":
		name = strings.Join(words[:len(words)-1], " ")
		into = words[len(words)-1]
	}
	container, err := chooseContainer(r, h, into)
	if container.ID == 0 && answerForScenery(r, h, "put", into) {
		return nil
	}
	if err != nil {
		return err
	}
	things := withoutBound(findOwnOrRefuse(r, h, "put", name))
	if len(things) > 1 {
		things = state.Without(things, container.ID)
	}
	return forEach(r, h, things, func(t game.Thing) error { return actions.PutIn(r, actions.Hero(h), t, container.ID) })
}

func give(r *actions.Realm, h *game.Hero, typed string) error {
	const maxReadings = 4
	name, whom := cutAt(r, typed, "to")
	type reading struct{ name, whom string }
	readings := []reading{{name, whom}}
	// A name may have the word in it, as in "give letter to the king to Ann".
	for more, rest := cutAt(r, whom, "to"); rest != "" && len(readings) < maxReadings; more, rest = cutAt(r, whom, "to") {
		name += " " + more
		whom = rest
		readings = append(readings, reading{name, whom})
	}
	if words := strings.Fields(typed); whom == "" && len(words) > 1 {
		last := len(words) - 1
		readings = []reading{{strings.Join(words[:last], " "), words[last]}, {strings.Join(words[1:], " "), words[0]}}
	}
	others := slices.DeleteFunc(r.HeroesIn(h.Room), func(other *game.Hero) bool { return other == h })
	for _, reading := range readings {
		friend := game.HeroNamed(others, reading.whom)
		m := noticedMonster(r, h, reading.whom, anyMonster)
		// A button has the whole name of its hero. If they have gone, it must not mean another whose name starts the same.
		mayBeShortened := m == nil && !entity.IsRef(reading.name)
		switch {
		case reading.whom == "":
		case friend != nil && (mayBeShortened || text.Fold(friend.Name) == text.Fold(reading.whom)):
			return giveToHero(r, h, friend, reading.name)
		case m != nil && actions.HasTriggers(r) && coinsMeant(r, h, reading.name) != nil:
			return actions.Bribe(r, h, m, *coinsMeant(r, h, reading.name))
		case m != nil && isOnlyInStory(r, h, m, reading.name):
			converse(r, h, m)
			return nil
		case m != nil && takesNothing(r, h, m) && narrate(r, h, answerOf(r, h, m, "give")):
			return nil
		case m != nil:
			if things := findOwnOrRefuse(r, h, "give", reading.name); things != nil {
				return actions.Offer(r, h, m, things[0])
			}
			return nil
		}
	}
	switch {
	case answerForScenery(r, h, "give", whom):
		return nil
	case whom != "":
		return nobodyCalled(r, whom)
	}
	return refuse(r, "give_usage")
}

// takesNothing reports whether no script, trigger or quest could have a use for what a hero offers a monster.
func takesNothing(r *actions.Realm, h *game.Hero, m *state.Monster) bool {
	return m.Prototype().Program.Function(content.OnGive) == nil && !actions.HasTriggers(r) && !r.WantsToTalk(h, m.Kind)
}

// coinsMeant returns the amount that a phrase such as "10 coins" means, or nil if it is not about money.
func coinsMeant(r *actions.Realm, h *game.Hero, typed string) *int {
	number, unit := text.CutWord(text.Fold(typed))
	amount, err := strconv.Atoi(number)
	switch {
	case means(r, number, "all") && isMoney(r, unit):
		return new(h.Gold)
	case err == nil && (unit == "" && hasMoney(r.Catalog.Rules) || isMoney(r, unit)):
		return &amount
	}
	return nil
}

func giveToHero(r *actions.Realm, h, friend *game.Hero, name string) error {
	if amount := coinsMeant(r, h, name); amount != nil {
		return actions.GiveCoins(r, h, friend, *amount)
	}
	things := withoutBound(findOwnOrRefuse(r, h, "give", name))
	return forEach(r, h, things, func(t game.Thing) error { return actions.Give(r, actions.Hero(h), actions.Hero(friend), t) })
}

func junk(r *actions.Realm, h *game.Hero, typed string) error {
	thing, found := gear.FindOrRefuse(r.Zone, h, "junk", typed, h.Pack)
	if !found {
		return nil
	}
	name := r.Words.Bare(h.Item(thing).Name)
	untagged, _, _ := strings.Cut(typed, " [")
	if plain(r.Words.Bare(untagged)) != plain(name) {
		return refuse(r, "junk_confirm", "item", h.Item(thing).Noun())
	}
	return actions.Junk(r, h, thing)
}
