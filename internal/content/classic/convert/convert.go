// Package convert makes a realm of a classic world's records.
//
// Whatever it makes can be written as realm files, and read from them unchanged.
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
	"catacomb/internal/content/stock"
	"catacomb/internal/text"
)

// ErrNoRooms is that of a world in which no hero could stand.
var ErrNoRooms = errors.New("there is no room here that a hero could start in")

// A builder has the first definition of each vnum, and what is made of it.
type builder struct {
	scale
	areas    *atlas
	rooms    table[room]
	monsters table[monster]
	objects  table[object]
	shops    []*content.Shop
	byKeeper map[*monster][]*shop
}

// A table is in the order of the files.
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

// An origin is where a record came from, and where it belongs.
type origin struct {
	log  *diku.Log
	area *area
	id   string
}

// collect makes a table of one sort of record.
func collect[R, T any](b *builder, parts []*diku.Part, what string, of func(*diku.Part) []R, head func(*R) diku.Record, wrap func(*R, origin) T) table[T] {
	count := 0
	for _, part := range parts {
		count += len(of(part))
	}
	t := table[T]{make([]T, 0, count), make(map[int32]int32, count)}
	for _, part := range parts {
		records := of(part)
		for i := range records {
			record := head(&records[i])
			if t.get(record.Vnum) != nil {
				part.Warn(record.Line, fmt.Sprintf("%s %d is left out, since an earlier one has its number", what, record.Vnum), "renumber or remove one of them")
				continue
			}
			in := b.areas.of(record)
			t.byVnum[int32(record.Vnum)] = int32(len(t.all))
			t.all = append(t.all, wrap(&records[i], origin{&part.Log, in, in.ID + "/" + strconv.Itoa(record.Vnum)}))
		}
	}
	return t
}

// Realm returns a layout that lacks only its title, credits and digest. It adds to the parts' logs.
// Heroes start in the room with that vnum, and isAsked is false if they cannot.
func Realm(name string, parts []*diku.Part, start int) (_ *content.Layout, isAsked bool, _ error) {
	b := &builder{areas: newAtlas(parts), byKeeper: make(map[*monster][]*shop)}
	b.rooms = collect(b, parts, "room", func(p *diku.Part) []diku.Room { return p.Rooms },
		func(r *diku.Room) diku.Record { return r.Record }, func(r *diku.Room, o origin) room { return room{Room: r, origin: o} })
	b.monsters = collect(b, parts, "monster", func(p *diku.Part) []diku.Monster { return p.Monsters },
		func(m *diku.Monster) diku.Record { return m.Record }, func(m *diku.Monster, o origin) monster { return monster{Monster: m, origin: o} })
	b.objects = collect(b, parts, "object", func(p *diku.Part) []diku.Object { return p.Objects },
		func(r *diku.Object) diku.Record { return r.Record }, func(r *diku.Object, o origin) object { return object{Object: r, origin: o} })
	b.scale = scaleOf(b.monsters.all)

	rooms := b.makeRooms()
	b.addShops(parts)
	b.boot()
	items := b.makeItems()
	creatures := b.makeCreatures(parts)
	b.stockShops()

	// The catalog is indexed meanwhile, so from here on no item is read, and of a creature only its habits.
	realm := &content.Realm{Shops: b.shops, Kit: b.firstLight()}
	var indexing sync.WaitGroup
	var err error
	indexing.Go(func() { realm.Catalog, err = stock.ForRealm(creatures, items) })
	defer indexing.Wait()

	b.populate()
	first := b.rooms.get(start)
	b.chooseEntrances(first)
	isAsked = first != nil && !first.made.Deadly
	if !isAsked {
		first = b.anyStart()
		if first == nil {
			return nil, false, ErrNoRooms
		}
	}
	rooms[0], *first.made = *first.made, rooms[0]
	realm.Areas = b.finishAreas()
	layout := (&content.Layout{Name: name, Rooms: rooms, Realm: realm}).Index()
	indexing.Wait()
	return layout, isAsked, err
}

// nameOf gives an article the lower case that it has in our sentences.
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
