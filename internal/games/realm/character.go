package realm

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

// A resident is what a hero has here, besides what the kit keeps.
type resident struct {
	experience int
	quests     []progress   // only ever replaced, as a list of things is
	missing    []game.Thing // whose kinds have been edited away
	flags      flags
	seen       map[int32]bool
	newlySeen  []int32 // since the character was last saved

	isNew, isDisplaced bool   // as they enter
	edition            int    // that their panel was last drawn for
	area               string // in which the occupancy has them
	resting            bool
	testing            bool      // in a draft, as a player would
	sparedUntil        game.Tick // by aggressive monsters
	route              []string  // the exits that they have yet to take
}

func own(h *game.Hero) *resident { return h.Own.(*resident) }

// level is as players count it.
func level(h *game.Hero) int { return h.Level + 1 }

// A record is the stored form of a character.
type record struct {
	Calling    string         `json:"calling"`
	Level      int            `json:"level"`
	Experience int            `json:"experience"`
	Coins      int            `json:"coins"`
	Health     int            `json:"health"`
	Breath     int            `json:"breath"`
	Vigour     int            `json:"vigour,omitempty"`
	Room       content.RoomID `json:"room"`
	Worn       []game.Thing   `json:"worn,omitempty"`
	Pack       []game.Thing   `json:"pack,omitempty"`
	Missing    []game.Thing   `json:"missing,omitempty"`
	Quests     []progress     `json:"quests,omitempty"`
	Flags      flags          `json:"flags,omitempty"`
	Moves      int            `json:"moves"`
	Kills      int            `json:"kills"`
	Acted      game.Tick      `json:"acted"`
}

func recordOf(_ *game.Zone, h *game.Hero) (character any, seen []int32) {
	me := own(h)
	seen, me.newlySeen = me.newlySeen, nil
	return &record{
		Calling: h.Calling, Level: level(h), Experience: me.experience, Coins: h.Gold, Health: h.Health, Breath: h.Breath, Vigour: h.Vigour,
		Room: h.Room, Worn: h.Worn, Pack: h.Pack, Missing: me.missing, Quests: me.quests, Flags: me.flags,
		Moves: h.Moves, Kills: h.Kills, Acted: h.Acted,
	}, seen
}

// healedAfter is how long a hero must be away to come back whole.
const healedAfter = 5 * game.Minute

func embody(z *game.Zone, h *game.Hero, kept *game.Kept) {
	me, known := own(h), z.Catalog.Callings
	if me.isNew = kept == nil; me.isNew {
		h.Become(z.Catalog, cmp.Or(known[h.Wish], known[defaultCalling]))
		giveKit(z, h)
		return
	}
	saved := kept.Character.(*record)
	h.Character = game.Character{
		Calling: cmp.Or(known[saved.Calling], known[defaultCalling]).ID, Level: min(max(saved.Level, 1), content.MaxHeroLevel) - 1,
		Breath: saved.Breath, Vigour: saved.Vigour, Worn: saved.Worn, Pack: saved.Pack, Acted: saved.Acted,
	}
	h.Outfit(z.Catalog)
	h.Gold, h.Moves, h.Kills, h.Health = saved.Coins, saved.Moves, saved.Kills, min(max(saved.Health, 1), h.MaxHealth)
	if z.Now-saved.Acted > healedAfter {
		h.Health, h.Breath = h.MaxHealth, h.MaxBreath()
	}
	me.experience, me.quests, me.missing, me.flags, me.seen = saved.Experience, saved.Quests, saved.Missing, saved.Flags, kept.Seen
	if me.isDisplaced = z.Layout.Room(saved.Room) == nil; !me.isDisplaced {
		h.Room = saved.Room
	}
}

// giveKit binds it, or each new hero would be a purse for a friend.
func giveKit(z *game.Zone, h *game.Hero) {
	for _, kind := range z.Layout.Realm.Kit {
		thing := newThing(z, kind)
		thing.Bound = true
		h.Pack = append(h.Pack, thing)
	}
}

// fitGear brings what a hero has into line with today's catalog. A thing whose kind has
// gone is set aside until it comes back, and one that no longer fits where it is goes to the pack.
func fitGear(z *game.Zone, h *game.Hero) {
	me := own(h)
	var worn, pack, missing, back []game.Thing
	var hasMissing func(game.Thing) bool
	hasMissing = func(t game.Thing) bool {
		return z.Catalog.Items[t.Kind] == nil || slices.ContainsFunc(contents(t), hasMissing)
	}
	var sort func(t game.Thing, into *[]game.Thing)
	sort = func(t game.Thing, into *[]game.Thing) {
		item, inside := z.Catalog.Items[t.Kind], contents(t)
		if item == nil || item.Holds == 0 || slices.ContainsFunc(inside, hasMissing) {
			t = withContents(t, nil)
			for _, one := range inside {
				if item != nil && item.Holds > 0 && !hasMissing(one) {
					t = withContents(t, append(contents(t), one))
				} else {
					sort(one, &pack)
				}
			}
		}
		if item == nil {
			into = &missing
		}
		*into = append(*into, t)
	}
	filled := make(map[content.Slot]int)
	for _, t := range h.Worn {
		slot := z.Catalog.Item(t.Kind).Slot
		if filled[slot]++; filled[slot] <= slot.Holds() {
			sort(t, &worn)
		} else {
			sort(t, &pack)
		}
	}
	for _, t := range h.Pack {
		sort(t, &pack)
	}
	lost := len(missing)
	for _, t := range me.missing {
		sort(t, &back)
	}
	pack = append(pack, back...)
	if !slices.Equal(worn, h.Worn) || !slices.Equal(pack, h.Pack) {
		h.Worn, h.Pack, me.missing, h.Order = worn, pack, missing, game.Order{}
		z.Alter(h)
	}
	h.Outfit(z.Catalog)
	if lost > 0 {
		z.Show(h, Note{"The realm has been rebuilt without " + text.Count(lost, "thing", "things") + " that you had. You get back whatever returns to it."})
	}
	if back != nil {
		z.Show(h, Note{"The realm has been rebuilt, and you have " + gear.Names(h, back) + " again."})
	}
}
