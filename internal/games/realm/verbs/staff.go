package verbs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// asStaff returns the Run function of a verb for staff.
func asStaff(run func(s actions.Staffer, typed string) error) func(*game.Zone, *game.Hero, string) {
	return anytime(func(r *actions.Realm, h *game.Hero, typed string) error {
		return run(actions.Staffer{Realm: r, Hero: h}, typed)
	})
}

func usage(r *actions.Realm, example string) error {
	return refuse(r, "staff_usage", "example", example)
}

func staffGoto(s actions.Staffer, typed string) error {
	if typed == "" {
		return usage(s.Realm, "goto Ann")
	}
	room, err := findPlace(s, typed)
	if err != nil {
		return err
	}
	if room.ID == s.Hero.Room {
		ShowTurn(s.Realm, s.Hero)
		return nil
	}
	return s.Move(s.Hero, room)
}

func summon(s actions.Staffer, typed string) error {
	name, place := text.CutWord(typed)
	if name == "" {
		return usage(s.Realm, "summon Ann")
	}
	h, err := findHero(s, name)
	if err != nil {
		return err
	}
	room, err := findPlace(s, withoutLeading(s.Realm, place, "to"))
	if err != nil {
		return err
	}
	return s.Move(h, room)
}

func load(s actions.Staffer, typed string) error {
	r := s.Realm
	sort, name := cutSort(typed)
	if name == "" {
		return usage(r, "load item torch")
	}
	receiver := s.Hero
	if thing, whom := cutLastWord(r, name, "to"); whom != "" {
		var err error
		receiver, err = findHero(s, whom)
		if err != nil {
			return err
		}
		sort = itemSort
		name = thing
	}
	sorts := []string{monsterSort, itemSort}
	if slices.Contains(sorts, sort) {
		sorts = []string{sort}
	}
	found, err := findEntry(r, name, sorts...)
	switch {
	case err != nil:
		return err
	case found.sort == monsterSort:
		return s.LoadMonster(r.Catalog.Monsters[found.id])
	}
	return s.LoadItem(r.Catalog.Items[found.id], receiver)
}

func purge(s actions.Staffer, typed string) error {
	r := s.Realm
	if name, whom := cutLastWord(r, typed, "from"); whom != "" {
		return purgeHeld(s, name, whom)
	}
	room := r.Peek(s.Hero.Room)
	monsters := room.Monsters
	things := floorOf(room)
	if m := MonsterNamed(r, room, typed, anyMonster); typed != "" && m != nil {
		monsters = []*state.Monster{m}
		things = nil
	} else if typed != "" {
		monsters = nil
		things = gear.Match(s.Hero, typed, r.Known(things))
	}
	if len(monsters)+len(things) == 0 {
		return refuse(r, "staff_nothing_to_purge", "name", typed)
	}
	s.Purge(monsters, things)
	return nil
}

func purgeHeld(s actions.Staffer, name, whom string) error {
	h, err := findHero(s, whom)
	if err != nil {
		return err
	}
	thing, found := gear.Find(h, name, state.Held(h))
	if !found || gear.MeansAll(h, name) {
		return refuse(s.Realm, "staff_not_held", "hero", h.Noun(), "name", name)
	}
	s.Take(h, thing)
	return nil
}

func floorOf(room *state.Room) (things []game.Thing) {
	for _, f := range room.Floor {
		things = append(things, f.Thing)
	}
	return things
}

func advance(s actions.Staffer, typed string) error {
	words := strings.Fields(typed)
	if len(words) != 2 {
		return usage(s.Realm, "advance Ann 5")
	}
	return set(s, words[0]+" level "+words[1])
}

func set(s actions.Staffer, typed string) error {
	r := s.Realm
	words := strings.Fields(typed)
	if len(words) < 3 {
		return usage(r, "set Ann coins 100")
	}
	h, err := findHero(s, words[0])
	if err != nil {
		return err
	}
	last := len(words) - 1
	what := plain(strings.Join(words[1:last], " "))
	all := settingsOf(s, h)
	i := slices.IndexFunc(all, func(one setting) bool { return slices.Contains(one.words, what) })
	if i < 0 {
		var names []string
		for _, one := range all {
			names = append(names, one.words[0])
		}
		return refuse(r, "staff_no_setting", "name", what, "names", strings.Join(names, ", "))
	}
	n, err := strconv.Atoi(words[last])
	if err != nil || n < all[i].least || n > all[i].most {
		return refuse(r, "staff_bad_number", "least", all[i].least, "most", all[i].most)
	}
	all[i].apply(n)
	return nil
}

// A setting is one number of a character that staff can set.
type setting struct {
	words       []string
	least, most int
	apply       func(n int)
}

// maxSetting is within what the rules can store.
const maxSetting = 1_000_000_000

func settingsOf(s actions.Staffer, h *game.Hero) (all []setting) {
	r := s.Realm
	rules := r.Catalog.Rules
	if rules.Advancement != nil {
		words := []string{"level", plain(r.Words.Text("staff_level"))}
		all = append(all, setting{words, 1, rules.MaxLevel(), func(n int) { s.SetLevel(h, n) }})
	}
	if rules.Heroes.HasMoney {
		coins := r.Words.Text("money_many")
		bank := r.Words.Text("staff_bank")
		all = append(all,
			setting{[]string{"coins", "gold", "money", plain(coins)}, 0, maxSetting, func(n int) { s.SetMoney(h, coins, &h.Gold, n) }},
			setting{[]string{"bank", plain(bank)}, 0, maxSetting, func(n int) { s.SetMoney(h, bank, &state.Of(h).Balance, n) }})
	}
	for _, v := range rules.Values.All {
		if v.ID == ruleset.HealthID || v.IsOfFighters() && v.IsStored() {
			all = append(all, setting{[]string{v.ID, plain(v.Name)}, -maxSetting, maxSetting, func(n int) { s.SetValue(h, v, n) }})
		}
	}
	return all
}

func restore(s actions.Staffer, typed string) error {
	h, err := findHero(s, cmp.Or(typed, s.Hero.Name))
	if err == nil {
		s.Restore(h)
	}
	return err
}

func resetLiveArea(s actions.Staffer, typed string) error {
	r := s.Realm
	area := r.Peek(s.Hero.Room).Area
	if typed != "" && typed != "." {
		found, err := findEntry(r, typed, areaSort)
		if err != nil {
			return err
		}
		area = r.Layout.Realm.Areas[slices.IndexFunc(r.Layout.Realm.Areas, func(a *content.Area) bool { return a.ID == found.id })]
	}
	s.Reset(area)
	return nil
}

func toggleUnseen(s actions.Staffer, _ string) error {
	if s.Hero.Unseen {
		return reveal(s.Realm, s.Hero, "")
	}
	return s.Hide()
}

func reveal(r *actions.Realm, h *game.Hero, _ string) error {
	if !h.Unseen {
		return refuse(r, "staff_not_unseen")
	}
	actions.Reveal(r, h)
	return nil
}
