package link

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/worldfile"
)

func (l linker) addRoom(entry *format.Entry[format.Room], in *content.Area) {
	r := &entry.Value
	at := l.at(entry.Line)
	room := content.Room{
		ID:          content.RoomID(l.defined[roomKind][len(l.Rooms)].id),
		Number:      r.Number,
		Name:        string(r.Name),
		Description: string(r.Description),
		RealmRoom: &content.RealmRoom{
			Area: in, Details: l.details(r.Details), Values: l.values(r.Values, "value of rooms", rules.RoomValues),
			Script: string(r.Script), Program: l.script(r.Script, r.ScriptPosition, content.ScriptedRoom, at),
			Triggers: l.attached(r.Triggers), Answers: l.details(r.Answers), Choices: l.choices(r.Choices, at),
			Monsters: l.spawns(r.Monsters, at), Items: l.placements(r.Items, 0),
			Dark: r.Dark, Safe: r.Safe, Deadly: r.Deadly, NoWander: r.NoWander, Maze: r.Maze,
			Indoors: r.Indoors, PetShop: content.RoomID(l.id(roomKind, l.area, r.PetShop)),
		},
	}
	if other, taken := l.roomsByNumber[r.Number]; taken {
		cause := fmt.Sprintf("the number %d already belongs to %s", r.Number, worldfile.Quote(string(other)))
		at.Fail(cause, "change or remove one of them")
	} else if r.Number != 0 {
		l.roomsByNumber[r.Number] = room.ID
	}
	l.addExits(&room, r.Exits)
	l.Rooms = append(l.Rooms, room)
}

// addExits gives a room each exit that leads to a known room.
func (l linker) addExits(room *content.Room, exits format.Table[format.Exit]) {
	linked := make([]linkedExit, 0, len(exits))
	room.Exits = make([]content.Exit, 0, len(exits))
	for i := range exits {
		e := &exits[i].Value
		at := l.at(exits[i].Line)
		verb := exitVerb(exits, i, at)
		to := l.find(roomKind, l.area, e.To)
		if first := slices.IndexFunc(room.Exits, func(other content.Exit) bool { return other.Verb == verb }); first >= 0 {
			cause := fmt.Sprintf("the exit %s is already on line %d", worldfile.Quote(verb), linked[first].line)
			at.Fail(cause, "remove or rename one of them")
		}
		door := l.door(e.Door, "door", e.Lock, at)
		if door != nil {
			door.Keywords = string(e.Keywords)
		}
		if to >= 0 {
			linked = append(linked, linkedExit{to, at.Line})
			room.Exits = append(room.Exits, content.Exit{
				Verb:        verb,
				To:          content.RoomID(l.defined[roomKind][to].id),
				Door:        door,
				Description: string(e.Description),
				Hidden:      e.Hidden,
			})
		}
	}
	l.exits = append(l.exits, linked)
}

// exitVerb returns the word that a player types for one of a room's exits.
func exitVerb(exits format.Table[format.Exit], i int, at decode.Position) string {
	word := exits[i].Key
	if way := content.DirectionOf(word); way != nil {
		return way.Name
	}
	// The words are joined, so that "north-east" means "northeast".
	if way := content.DirectionOf(strings.ReplaceAll(worldfile.Words(word), " ", "")); way != nil {
		return way.Name
	}
	meant := worldfile.MisspeltDirection(word)
	switch {
	case !format.IsID(word) || worldfile.Words(word) != word:
		at.Fail("the exit "+worldfile.Quote(word)+" is not a single word", "use a direction, or one word such as ladder")
	case word == content.Forced:
		at.Fail("an exit cannot be called "+worldfile.Quote(word), "choose another word")
	case meant != "" && !slices.ContainsFunc(exits, func(e format.Entry[format.Exit]) bool {
		return content.ExpandDirection(e.Key) == meant
	}):
		at.Warn("misspelt direction: "+worldfile.Quote(word)+" is read as a named exit", decode.DidYouMean(meant))
	case content.IsBasicCommand(word):
		at.Warn("the exit "+worldfile.Quote(word)+" is also a command", "choose another word, or players must type go "+word)
	}
	return word
}

func (l linker) spawns(written []format.Spawn, room decode.Position) (spawns []content.Spawn) {
	for _, s := range written {
		before := l.placed
		count := cmp.Or(s.Count, 1)
		spawn := content.Spawn{Kind: l.use(monsterKind, l.area, s.Monster), Carries: l.placements(s.Carries, 0)}
		if len(spawns)+count > content.MaxMonsters {
			room.Fail(fmt.Sprintf("the room has over %d monsters", content.MaxMonsters), "move some to another room")
			break
		}
		if l.countCopies(before, count, l.at(s.Monster.Line)) && spawn.Kind != "" {
			spawns = append(spawns, slices.Repeat([]content.Spawn{spawn}, count)...)
		}
	}
	return spawns
}

// placements links a list of items, with one element for each copy. The list is inside as many containers as within says.
func (l linker) placements(written []format.Placement, within int) (all []content.Placement) {
	for _, p := range written {
		at := l.at(p.Item.Line)
		before := l.placed
		count := cmp.Or(p.Count, 1)
		placement := content.Placement{Kind: l.use(itemKind, l.area, p.Item), Chance: p.Chance % 100, Limit: p.Limit}
		item := l.Items[placement.Kind]
		if item == nil {
			continue
		}
		if within >= content.MaxNesting && (item.Holds > 0 || len(p.Inside) > 0) {
			at.Fail(fmt.Sprintf("containers are nested over %d deep", content.MaxNesting), "take "+worldfile.Quote(p.Item.ID)+" out")
			continue
		}
		placement.Inside = l.placements(p.Inside, within+1)
		if inside := len(placement.Inside); inside > item.Holds {
			cause := fmt.Sprintf("%s holds %d, and has %d inside", worldfile.Quote(p.Item.ID), item.Holds, inside)
			at.Fail(cause, fmt.Sprintf("give the item holds = %d or more", inside))
		}
		if len(all)+count > content.MaxThings {
			at.Fail(fmt.Sprintf("there are over %d things in one place", content.MaxThings), "move some elsewhere")
			break
		}
		if l.countCopies(before, count, at) {
			all = append(all, slices.Repeat([]content.Placement{placement}, count)...)
		}
	}
	return all
}

// countCopies adds count copies of a monster or an item to the total that is placed, and reports whether the total is
// within the limit. Each copy includes its contents, which are all that has been placed since the total was before.
func (l linker) countCopies(before, count int, at decode.Position) bool {
	if l.placed > maxPlaced {
		return false
	}
	l.placed = before + count*(1+l.placed-before)
	if l.placed > maxPlaced {
		at.FailUnread(fmt.Sprintf("the realm places over %d monsters and items", maxPlaced), "lower some counts")
	}
	return l.placed <= maxPlaced
}
