// Package convert builds a realm from the records of a classic world. Package classic calls it.
//
// Any realm that it builds can be written as realm files, and read back from them unchanged.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/stock"
	"catacomb/internal/text"
)

// ErrNoRooms means that a world has no room in which a hero could survive.
var ErrNoRooms = errors.New("there is no room here that a hero could start in")

// A builder holds the first record with each vnum, together with the content that is made from the record.
type builder struct {
	// base names the built-in rules that the world plays by.
	base     string
	isROM    bool
	tables   tables
	areas    *areaIndex
	rooms    table[room]
	monsters table[monster]
	objects  table[object]
	shops    []*content.Shop
	byKeeper map[*monster][]*shop
}

// A table holds the records of one kind, in the order of the files.
type table[T any] struct {
	all    []T
	byVnum map[int32]int32
}

func (t *table[T]) get(vnum int) *T {
	if i, found := t.byVnum[int32(vnum)]; found {
		return &t.all[i]
	}
	return nil
}

// An origin is the log of the file that a record came from, with the record's area and its ID in the realm.
type origin struct {
	log  *diku.Log
	area *area
	id   string
}

// collect builds the table for one kind of record. It leaves out a record whose vnum has already been used.
func collect[R, T any](
	b *builder, parts []*diku.Part, what string,
	recordsOf func(*diku.Part) []R, headerOf func(*R) diku.Record, wrap func(*R, origin) T,
) table[T] {
	count := 0
	for _, part := range parts {
		count += len(recordsOf(part))
	}
	t := table[T]{make([]T, 0, count), make(map[int32]int32, count)}
	for _, part := range parts {
		records := recordsOf(part)
		for i := range records {
			record := headerOf(&records[i])
			if t.get(record.Vnum) != nil {
				cause := fmt.Sprintf("%s %d is left out, since an earlier one has its number", what, record.Vnum)
				part.Warn(record.Line, cause, "renumber or remove one of them")
				continue
			}
			in := b.areas.of(record)
			t.byVnum[int32(record.Vnum)] = int32(len(t.all))
			t.all = append(t.all, wrap(&records[i], origin{&part.Log, in, in.ID + "/" + strconv.Itoa(record.Vnum)}))
		}
	}
	return t
}

func newBuilder(parts []*diku.Part) *builder {
	b := &builder{areas: newAreaIndex(parts), byKeeper: make(map[*monster][]*shop)}
	b.rooms = collect(b, parts, "room",
		func(p *diku.Part) []diku.Room { return p.Rooms },
		func(r *diku.Room) diku.Record { return r.Record },
		func(r *diku.Room, o origin) room { return room{Room: r, origin: o} })
	b.monsters = collect(b, parts, "monster",
		func(p *diku.Part) []diku.Monster { return p.Monsters },
		func(m *diku.Monster) diku.Record { return m.Record },
		func(m *diku.Monster, o origin) monster { return monster{Monster: m, origin: o} })
	b.objects = collect(b, parts, "object",
		func(p *diku.Part) []diku.Object { return p.Objects },
		func(r *diku.Object) diku.Record { return r.Record },
		func(r *diku.Object, o origin) object { return object{Object: r, origin: o} })
	b.chooseRules()
	return b
}

// chooseRules picks the rules of the latest format among the world's records.
func (b *builder) chooseRules() {
	form := diku.Circle
	for i := range b.rooms.all {
		form = max(form, b.rooms.all[i].Form)
	}
	for i := range b.monsters.all {
		form = max(form, b.monsters.all[i].Form)
	}
	for i := range b.objects.all {
		form = max(form, b.objects.all[i].Form)
	}
	b.isROM = form == diku.ROM
	switch {
	case b.isROM:
		b.base = rules.ROM
	case form >= diku.Merc:
		b.base = rules.Merc
	default:
		b.base = rules.Diku
	}
}

// level returns the nearest level that a realm's monsters and areas can have.
func (*builder) level(theirs int) int { return clamp(theirs, 1, content.MaxMonsterLevel) }

// Realm builds a layout that lacks only its title, credits and digest. It adds warnings and omissions to the parts' logs.
// Heroes start in the room whose vnum is start. If that room is missing or deadly, Realm chooses another, and
// isStartUsable is false.
func Realm(name string, parts []*diku.Part, start int, services Services) (_ *content.Layout, isStartUsable bool, _ error) {
	b := newBuilder(parts)
	finishTriggers := b.startTriggers(parts)
	rooms := b.makeRooms()
	b.addShops(parts)
	b.runResets()
	items := b.makeItems()
	b.markGuilds(services)
	monsters := b.makeMonsters(parts)
	b.addServices(services)
	b.stockShops()
	b.setShopHours()
	b.barGuilds()

	// Another goroutine indexes the catalog while this one finishes the rooms. From here on, this goroutine must not
	// read any item, and may read only the behaviour flags of a monster.
	realm := &content.Realm{Shops: b.shops, Kit: b.startingKit(), Quests: b.makeQuests(parts), Manual: b.makeManual(parts)}
	realm.Triggers = finishTriggers()
	var indexing sync.WaitGroup
	var err error
	indexing.Go(func() { realm.Catalog, err = stock.ForRealm(rules.Classic(b.base), monsters, items) })
	defer indexing.Wait()

	b.populate()
	startRoom := b.rooms.get(start)
	b.chooseEntrances(startRoom)
	isStartUsable = startRoom != nil && !startRoom.made.Deadly
	if !isStartUsable {
		startRoom = b.fallbackStart()
		if startRoom == nil {
			return nil, false, ErrNoRooms
		}
	}
	// A layout starts in its first room.
	rooms[0], *startRoom.made = *startRoom.made, rooms[0]
	realm.Areas = b.finishAreas()
	layout := (&content.Layout{Name: name, Rooms: rooms, Realm: realm}).Index()
	indexing.Wait()
	if err == nil {
		layout.IndexTriggers()
	}
	return layout, isStartUsable, err
}

// nameOf returns the name of a monster or an object for use inside a sentence, with its article in lower case and no
// full stop.
func nameOf(names diku.Names, otherwise string) string {
	name := cmp.Or(names.Name, names.Keywords, otherwise)
	if article, rest, found := strings.Cut(name, " "); found && slices.Contains([]string{"A", "An", "The", "Some"}, article) {
		name = strings.ToLower(article) + " " + rest
	}
	return cmp.Or(strings.TrimRight(name, ". "), name)
}

func lineOf(names diku.Names) string {
	if names.InRoom == "" || names.InRoom[0] < 'a' || names.InRoom[0] > 'z' {
		return names.InRoom
	}
	return text.Capitalize(names.InRoom)
}

func clamp(n, least, most int) int { return min(max(n, least), most) }
