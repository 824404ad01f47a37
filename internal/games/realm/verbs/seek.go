package verbs

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/formula"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// CarryOutWordy carries out one of ruleset.WordyKinds, which act on whatever a hero has named after their skill.
// It returns 0 if that did nothing, and the hero has then been told why.
func CarryOutWordy(r *actions.Realm, o *ruleset.Outcome, on combat.Outcome) (done int) {
	h, isHero := on.User.(*game.Hero)
	if !isHero || r.OverBudget() {
		return 0
	}
	var err error
	switch typed := text.Trim(on.Words); {
	case o.Kind == ruleset.Pick:
		err = pickLock(r, h, typed)
	case o.Kind == ruleset.Pilfer:
		err = pilfer(r, h, on)
	case typed == "":
		err = refuse(r, "seek_what")
	case o.Kind == ruleset.Track:
		err = track(r, h, typed)
	case o.Kind == ruleset.Fetch:
		err = fetch(r, h, typed, on.Amount)
	default:
		err = locate(r, h, typed, on.Amount)
	}
	report(r, h, err)
	return formula.Bool(err == nil)
}

func pickLock(r *actions.Realm, h *game.Hero, typed string) error {
	chosen, err := chooseOpenable(r, h, actions.Unlock, withoutLeading(r, typed, "lock"))
	if err != nil {
		return err
	}
	return actions.PickLock(r, h, chosen)
}

func pilfer(r *actions.Realm, h *game.Hero, on combat.Outcome) error {
	fighter, _ := on.Subject.(*game.Monster)
	m := r.Peek(h.Room).MonsterFor(fighter)
	if m == nil {
		return refuse(r, "skill_needs_monster")
	}
	if on.Words == "" || isMoney(r, on.Words) {
		actions.PilferCoins(r, h, m, on.Amount)
		return nil
	}
	thing, isCarried := gear.Find(h, on.Words, r.Known(m.Carries))
	if !isCarried {
		return refuse(r, "container_lacks", "container", m.Prototype().Noun())
	}
	return actions.Pilfer(r, h, m, thing)
}

// wordTest returns a test of whether some names have a word that starts with each typed word. It is much cheaper than package noun.
func wordTest(r *actions.Realm, typed string) func(key, words string) bool {
	const mostWords = 4
	wanted := strings.Fields(text.Fold(r.Words.Bare(typed)))
	wanted = wanted[:min(len(wanted), mostWords)]
	starts := func(names, word string) bool {
		return strings.Contains(names, word) && (strings.HasPrefix(names, word) || strings.Contains(names, " "+word))
	}
	return func(key, words string) bool {
		r.Charge(state.LookupWork + (len(key)+len(words))/128)
		return !slices.ContainsFunc(wanted, func(word string) bool { return !starts(key, word) && !starts(words, word) })
	}
}

// seek returns the nearest room with a hero or a monster whom some words name, and the first exit on the way there.
// A room that nobody has been near counts as having the monsters that it was built with.
func seek(r *actions.Realm, h *game.Hero, typed string) (found *content.Room, way string) {
	type visit struct {
		room *content.Room
		way  string
	}
	fits := wordTest(r, typed)
	isThere := func(room *content.Room) bool {
		if near := r.Near(room.ID); len(near) <= game.CrowdSize && game.HeroNamed(near, typed) != nil {
			return true
		}
		if live := r.Peek(room.ID); live != nil && r.IsFitted(live) {
			return slices.ContainsFunc(live.Monsters, func(m *state.Monster) bool { return fits(m.Prototype().Names()) })
		}
		return slices.ContainsFunc(room.Monsters, func(s content.Spawn) bool { return fits(r.Catalog.Monsters[s.Kind].Names()) })
	}
	queue := []visit{{room: r.Layout.Room(h.Room)}}
	isQueued := map[*content.Room]bool{queue[0].room: true}
	for i := 0; i < len(queue) && i < maxSearched && !r.OverBudget(); i++ {
		room := r.Shuffled(queue[i].room)
		if isThere(room) {
			return room, queue[i].way
		}
		r.Charge(3 + len(room.Exits)/2)
		for j := range room.Exits {
			if exit := &room.Exits[j]; !isQueued[exit.Room()] && !exit.Room().Deadly {
				isQueued[exit.Room()] = true
				queue = append(queue, visit{exit.Room(), cmp.Or(queue[i].way, exit.Verb)})
			}
		}
	}
	return nil, ""
}

func track(r *actions.Realm, h *game.Hero, typed string) error {
	found, way := seek(r, h, typed)
	if found == nil {
		return refuse(r, "seek_nothing", "name", typed)
	}
	r.Note(h, r.Words.Text("track_found", "way", view.WayWord(r.Words, way)))
	return nil
}

// fetch brings a hero the member of their group whom they name, or else the nearest such monster if it is of a level or less.
func fetch(r *actions.Realm, h *game.Hero, typed string, level int) error {
	var fetched actions.Actor
	if friend := game.HeroNamed(r.Group(h), typed); friend != nil {
		fetched = actions.Hero(friend)
	} else if found, _ := seek(r, h, typed); found != nil {
		fetched = actions.Monster(MonsterNamed(r, r.Room(found.ID), typed, isHostile))
	}
	switch m := fetched.Monster; {
	case fetched == actions.Actor{}:
		return refuse(r, "seek_nothing", "name", typed)
	case fetched.Room() == h.Room, fetched.IsFighting(), m != nil && (m.Prototype().Peaceful || m.Prototype().Level > level):
		return refuse(r, "fetch_fails", "whom", fetched.Noun())
	}
	r.PostponeFor(h, func() {
		if r.IsPresent(fetched) {
			report(r, h, actions.Teleport(r, fetched, h.Room, nil))
		}
	})
	return nil
}

// locate lists up to a number of rooms where a thing lies or a monster carries it. It searches as far as the step's budget goes.
func locate(r *actions.Realm, h *game.Hero, typed string, most int) error {
	fits := wordTest(r, typed)
	isWanted := make(map[string]bool)
	for i := 0; i < len(r.Catalog.AllItems) && !r.OverBudget(); i++ {
		if item := r.Catalog.AllItems[i]; fits(item.Names()) {
			isWanted[item.ID] = true
		}
	}
	var lines []string
	for i := 0; len(isWanted) > 0 && i < len(r.Layout.Rooms) && len(lines) < most && !r.OverBudget(); i++ {
		room := &r.Layout.Rooms[i]
		if kind := wantedIn(r, room, isWanted); kind != "" {
			line := r.Words.Text("locate_line", "item", r.Catalog.Item(kind).Noun(), "room", room.Name, "area", room.Area.Title)
			lines = append(lines, "  "+line)
		}
	}
	if lines == nil {
		return refuse(r, "seek_nothing", "name", typed)
	}
	r.Show(h, game.Listing{Lines: lines})
	return nil
}

// wantedIn returns one of the wanted kinds of item that is in a room, or "".
func wantedIn(r *actions.Realm, room *content.Room, isWanted map[string]bool) (found string) {
	looked := 1
	try := func(kind string) {
		looked++
		if isWanted[kind] {
			found = kind
		}
	}
	if live := r.Peek(room.ID); live != nil && r.IsFitted(live) {
		for i := range live.Floor {
			try(live.Floor[i].Kind)
		}
		for _, m := range live.Monsters {
			for _, t := range m.Carries {
				try(t.Kind)
			}
		}
	} else {
		for _, p := range room.Items {
			try(p.Kind)
		}
		for _, spawn := range room.Monsters {
			for _, p := range spawn.Carries {
				try(p.Kind)
			}
		}
	}
	r.Charge((looked + 1) / 2)
	return found
}
