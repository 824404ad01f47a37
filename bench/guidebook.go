//go:build linux

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/content/shelf"
	"catacomb/internal/text"
)

// largeWorld is what the realm is called, whichever it is.
const largeWorld = "large"

// writeLargeWorld returns a folder of worlds with one in it: tbaMUD's, or else a generated one of its size.
func (b *bench) writeLargeWorld() (worlds, title string) {
	worlds = b.newDataDir()
	home := filepath.Join(worlds, largeWorld)
	if b.TbaMUD != "" && !b.Quick {
		check(os.CopyFS(home, os.DirFS(b.TbaMUD)))
		return worlds, "tbaMUD's world"
	}
	size := 12_700
	if b.Quick {
		size = 200
	}
	files := nativetest.Generate(size, size/2)
	for name, file := range files {
		if name != "realm.toml" {
			file.Data = append([]byte("entrance = \"r1\"\n"), file.Data...)
		}
	}
	check(os.CopyFS(home, files))
	return worlds, "a generated world"
}

// A guidebook is what a person would know of a realm at a glance.
type guidebook struct {
	areas  []string         // that a new hero might travel to
	trips  [][]string       // the lines that lead from anywhere to a shop
	sights map[string]sight // by the opening of their rows
}

type sight struct {
	prey              string // what to call a monster that a new hero can beat
	isKeeper, isStart bool
}

// opening is short enough never to be wrapped.
func opening(row []byte) []byte { return row[:min(len(row), 40)] }

func newGuidebook(worlds string) *guidebook {
	const hardestArea, hardestPrey = 10, 4
	layout := must(shelf.Load(filepath.Join(worlds, largeWorld))).Layout
	g := &guidebook{sights: make(map[string]sight)}
	note := func(row string, s sight) { g.sights[string(opening([]byte(row)))] = s }
	note(layout.Start().Name, sight{isStart: true})
	for _, area := range layout.Realm.Destinations() {
		if area.Entrance != "" && area.Levels[0] <= hardestArea {
			g.areas = append(g.areas, area.ID)
			g.findShops(layout, area)
		}
	}
	for _, kind := range layout.Realm.Catalog.Monsters {
		row, _, _ := strings.Cut(cmp.Or(kind.Line, text.Capitalize(kind.Name)+" is here."), "\n")
		if len(kind.Shops) > 0 {
			note(row, sight{isKeeper: true})
		} else if !kind.Peaceful && kind.Level <= hardestPrey {
			note(row, sight{prey: content.WithoutArticle(kind.Name)})
		}
	}
	return g
}

// findShops adds a trip to each shop near an area's entrance that a new hero could trade with.
func (g *guidebook) findShops(layout *content.Layout, area *content.Area) {
	const longestTrip, dearest = 6, 20
	catalog := layout.Realm.Catalog
	trips := map[content.RoomID][]string{area.Entrance: {"travel " + area.ID}}
	for queue := []content.RoomID{area.Entrance}; len(queue) > 0; queue = queue[1:] {
		room := layout.Room(queue[0])
		trip := trips[queue[0]]
		for _, spawn := range room.Monsters {
			shop := catalog.Monsters[spawn.Kind].ShopIn(room.ID)
			if shop != nil && len(trip) > 1 && (shop.Buys && shop.Sorts == nil || len(shop.Sells) > 0 && catalog.Item(shop.Sells[0]).Price <= dearest) {
				g.trips = append(g.trips, trip)
			}
		}
		for _, exit := range room.Exits {
			if trips[exit.To] == nil && layout.Room(exit.To) != nil && exit.Door == nil && exit.Direction() != nil && len(trip) < longestTrip {
				trips[exit.To] = append(slices.Clip(trip), exit.Verb)
				queue = append(queue, exit.To)
			}
		}
	}
}
