package verbs

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// ShowTurn shows a hero their room and any fight that they are in, and prompts them.
func ShowTurn(r *actions.Realm, h *game.Hero) {
	view.ShowRoom(r.State, h, r.Room(h.Room))
	if state.IsFighting(h) {
		orders.Show(r.Zone, h)
	} else {
		r.Ask(h)
	}
}

func look(r *actions.Realm, h *game.Hero, typed string) error {
	if refusal := r.Hindrance(h, ruleset.Seeing, ""); refusal != "" {
		return actions.Refusal(refusal)
	}
	typed = withoutLeading(r, typed, "at", "in", "inside", "into", "through", "under", "behind", "over", "on", "for")
	typed = withoutLeading(r, withoutLeading(r, typed, "out", "beneath", "across", "around", "closely", "up", "down"), "of", "at")
	if typed == "" || means(r, typed, "around", "room", "here") {
		ShowTurn(r, h)
		return nil
	}
	if lookAtBoard(r, h, typed) {
		return nil
	}
	typed = withoutPronoun(r, h, typed)
	words := describeNamed(r, h, typed)
	if words == "" {
		words = describeLoosely(r, h, typed)
	}
	mayBeNearby := words == "" && state.IsLitFor(r.State, h, r.Peek(h.Room)) && !entity.IsRef(typed)
	switch {
	case mayBeNearby && offerChoices(r, h, typed):
		return nil
	case mayBeNearby && isHere(r, h, typed):
		ShowTurn(r, h)
		return nil
	case words == "":
		return nothingCalled(r, h, typed)
	}
	state.Of(h).LastLookedAt = typed
	r.Show(h, game.Narration{Description: words})
	if friend := orders.FriendNamed(r.Zone, h, typed); friend != nil && words == gear.DescribeHero(friend) {
		town.ShowRepute(r, h, friend)
		town.ShowTitle(r, h, friend)
	}
	return nil
}

// describeLoosely is for a noun that names nothing as it stands. It tries the parts around a possessive or a word such as "on",
// then each word as a detail, and then a builder's answer.
func describeLoosely(r *actions.Realm, h *game.Hero, typed string) string {
	_, owned, _ := strings.Cut(typed, "'s ")
	thing, place := cutAt(r, typed, "on", "in", "of", "at", "with", "under", "by")
	var words string
	for _, name := range []string{owned, thing, place} {
		if words == "" && name != "" && name != typed && !r.OverBudget() {
			words = describeNamed(r, h, name)
		}
	}
	if words == "" && strings.Contains(typed, " ") && state.IsLitFor(r.State, h, r.Peek(h.Room)) {
		words = topicAmong(r, h, r.Peek(h.Room).Details, typed)
	}
	return cmp.Or(words, writtenAnswer(r, h, "look", typed))
}

// describeNamed returns the words for whatever best fits a noun, or nothing.
func describeNamed(r *actions.Realm, h *game.Hero, typed string) string {
	room := r.Peek(h.Room)
	way := wayMeant(r, room, text.Fold(typed))
	if exit := room.Exit(way); exit != nil {
		return view.DescribeExit(r.State, h, room, exit)
	}
	if content.DirectionOf(way) != nil {
		isWay := func(keyword string) bool { return keyword == way || keyword == view.WayWord(r.Words, way) }
		i := slices.IndexFunc(room.Details, func(d content.Detail) bool { return slices.ContainsFunc(strings.Fields(d.Keywords), isWay) })
		r.Charge(state.MatchWork * len(room.Details))
		if i >= 0 && state.IsLitFor(r.State, h, room) {
			return r.Prose(h, room.Details[i].Text)
		}
		return r.Words.Text("look_no_way")
	}
	identify := func(s sight) (entity.ID, string) { return s.id, s.kind }
	names := func(s sight) (string, string) { return s.key, s.words }
	named := noun.MatchEntities(noun.Translate(r.Words, typed), sightsOf(r, h, typed), identify, names)
	if len(named) > 0 {
		return named[0].describe()
	}
	if friend := orders.FriendNamed(r.Zone, h, typed); friend != nil {
		return gear.DescribeHero(friend)
	}
	if pet := petAmong(r, state.PetsInSight(r.State, h), typed); pet != nil {
		return view.DescribePet(r.State, h, pet)
	}
	if state.IsLitFor(r.State, h, room) && !entity.IsRef(typed) {
		return describeMentioned(r, h, typed)
	}
	return ""
}

// A sight is anything that a hero can look at.
type sight struct {
	id   entity.ID
	kind string
	// key and words are the two names that noun.MatchEntities asks for.
	key, words string
	describe   func() string
}

// maxItemDetails is how many parts of the things in reach one look searches.
const maxItemDetails = 300

// sightsOf lists what a hero can look at, likeliest first. The room comes before the pack unless they say "my".
// Otherwise "look lamp" would find the lamp oil in their pack, and never a clue in the room's lamps.
func sightsOf(r *actions.Realm, h *game.Hero, typed string) (sights []sight) {
	room := r.Peek(h.Room)
	addDetails := func(details []content.Detail) {
		r.Charge(state.MatchWork * len(details))
		for _, detail := range details {
			sights = append(sights, sight{key: detail.Keywords, describe: func() string { return r.Prose(h, detail.Text) }})
		}
	}
	addThing := func(thing game.Thing) {
		key, words := h.Item(thing).Names()
		sights = append(sights, sight{thing.ID, thing.Kind, key, words, func() string { return view.DescribeThing(r.State, h, thing) }})
	}
	isLit := state.IsLitFor(r.State, h, room)
	inReach := r.InReach(h)
	onFloor := len(inReach) - len(h.Pack) - len(h.Worn)
	for _, m := range state.NoticedMonsters(r.State, h, room) {
		if key, words := m.Names(); isLit {
			sights = append(sights, sight{m.ID, m.Kind, key, words, func() string { return view.DescribeMonster(r.State, h, m) }})
		}
	}
	if first, _ := text.CutWord(typed); isLit && !means(r, first, "my") {
		for _, thing := range inReach[:onFloor] {
			addThing(thing)
		}
		addDetails(room.Details)
	}
	for _, thing := range inReach[onFloor:] {
		addThing(thing)
	}
	left := maxItemDetails
	isListed := make(map[string]bool)
	for _, thing := range inReach {
		if details := h.Item(thing).Details; details != nil && !isListed[thing.Kind] {
			isListed[thing.Kind] = true
			details = details[:min(len(details), left)]
			left -= len(details)
			addDetails(details)
		}
	}
	for i := range room.Exits {
		if exit := &room.Exits[i]; exit.Door != nil && !staysSecret(r, h, exit, typed) {
			describe := func() string { return view.DescribeExit(r.State, h, room, exit) }
			key, words := doorNames(r, exit.Door)
			sights = append(sights, sight{key: key, words: words, describe: describe})
		}
	}
	for _, ware := range r.Wares(h, room, state.MaxWares) {
		addThing(ware.Thing)
	}
	return sights
}

// describeMentioned answers for a noun that names nothing, but that the hero may have read here.
func describeMentioned(r *actions.Realm, h *game.Hero, typed string) string {
	room := r.Peek(h.Room)
	if exit := exitToward(r, h, typed); exit != nil {
		return r.Words.Text("look_go_there", "way", view.WayWord(r.Words, exit.Verb))
	}
	if sentence := sentenceWith(r, r.Prose(h, room.Description), typed); sentence != "" {
		return sentence
	}
	for _, m := range state.NoticedMonsters(r.State, h, room) {
		for _, prose := range []string{m.Prototype().Line, m.Prototype().Description} {
			if r.OverBudget() {
				return ""
			}
			if sentence := sentenceWith(r, r.Prose(h, prose), typed); sentence != "" {
				return sentence
			}
		}
	}
	for _, detail := range room.Details {
		if mayBeNoun(r, typed) && !r.OverBudget() && hasWords(r, r.Prose(h, detail.Text), typed) {
			return r.Prose(h, detail.Text)
		}
	}
	for _, thing := range r.InSight(h) {
		if mayBeNoun(r, typed) && !r.OverBudget() && hasWords(r, r.Prose(h, h.Item(thing).Description), typed) {
			return r.Prose(h, h.Item(thing).Description)
		}
	}
	return ""
}

func read(r *actions.Realm, h *game.Hero, typed string) error {
	if number, isNote := noteMeant(r, h, typed); isNote {
		return town.ReadNote(r, h, number)
	}
	written := slices.DeleteFunc(r.InReach(h), func(t game.Thing) bool { return h.Item(t).Text == "" })
	thing, found := gear.Find(h, typed, written)
	if typed == "" && len(written) == 1 {
		thing = written[0]
		found = true
	}
	switch {
	case !state.IsLitFor(r.State, h, r.Peek(h.Room)):
		return actions.Refusal(view.WhyUnseen(r.State, h))
	case found:
		r.Show(h, game.Narration{Description: r.Prose(h, h.Item(thing).Text)})
		return nil
	case typed == "":
		return refuse(r, "read_what")
	}
	return look(r, h, typed)
}

func listExits(r *actions.Realm, h *game.Hero, _ string) error {
	room := r.Peek(h.Room)
	exits := view.NewExitList(r.State, h, room)
	r.Show(h, exits)
	var lines []string
	for _, way := range exits.Ways {
		if way.To != nil {
			lines = append(lines, "  "+text.Capitalize(view.WayWord(r.Words, way.Direction))+": "+room.Exit(way.Direction).Room().Name)
		}
	}
	if lines != nil {
		r.Show(h, game.Listing{Lines: lines})
	}
	return nil
}

func showMap(r *actions.Realm, h *game.Hero, _ string) error {
	r.Show(h, view.NewSurroundings(r.State, h))
	return nil
}

func scan(r *actions.Realm, h *game.Hero, _ string) (err error) {
	if refusal := r.Hindrance(h, ruleset.Seeing, ""); refusal != "" {
		return actions.Refusal(refusal)
	}
	room := r.Peek(h.Room)
	var lines []string
	for _, way := range view.Exits(r.State, h, room) {
		if r.OverBudget() || event.SizeOfLines(lines) > game.OutputBudget {
			err = refuse(r, "scan_too_much")
			break
		}
		if way.Door != "" {
			continue
		}
		if names := namesIn(r, h, actions.LookInto(r, room.Exit(way.Direction).To)); names != nil {
			lines = append(lines, "  "+text.Capitalize(view.WayWord(r.Words, way.Direction))+": "+view.CountedList(r.Words, names)+".")
		}
	}
	if lines != nil {
		r.Show(h, game.Listing{Heading: r.Words.Text("scan_heading"), Lines: lines})
	} else if err == nil {
		r.Note(h, r.Words.Text("scan_nobody"))
	}
	return err
}

// namesIn returns who can be seen in a room from the next one.
func namesIn(r *actions.Realm, h *game.Hero, room *state.Room) (names []string) {
	const maxHeroes = 5
	if !state.IsLitFor(r.State, h, room) {
		return []string{r.Words.Text("scan_darkness")}
	}
	r.Charge(state.ThingWork * len(room.Monsters))
	for _, m := range state.NoticedMonsters(r.State, h, room) {
		names = append(names, m.Prototype().Name)
	}
	heroes := game.Seen(r.Near(room.ID))
	names = append(names, game.Names(heroes[:min(len(heroes), maxHeroes)])...)
	if len(heroes) > maxHeroes {
		names = append(names, r.Words.Text("scan_more_heroes", "n", len(heroes)-maxHeroes))
	}
	return names
}
