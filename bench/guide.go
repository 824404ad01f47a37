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

// largeWorld is the name of the large realm, whether it is tbaMUD's or a generated one.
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

// A realmGuide is what a bot knows about a realm in advance. A person would see the same at a glance.
type realmGuide struct {
	// areas lists the areas to which a new hero might travel.
	areas []string
	// Each of shopRoutes is the lines that lead from anywhere to one shop.
	shopRoutes [][]string
	// landmarks is keyed by rowKey.
	landmarks map[string]landmark
}

// A landmark is what one row of a room's description tells a bot.
type landmark struct {
	// weakMonster is the name of a monster that a new hero can beat.
	weakMonster           string
	isShopkeeper, isStart bool
}

// rowKey returns the start of a row, which is short enough never to be wrapped.
func rowKey(row []byte) []byte { return row[:min(len(row), 40)] }

func newRealmGuide(worlds string) *realmGuide {
	const maxAreaLevel, maxMonsterLevel = 10, 4
	layout := must(shelf.Load(filepath.Join(worlds, largeWorld))).Layout
	g := &realmGuide{landmarks: make(map[string]landmark)}
	note := func(row string, s landmark) { g.landmarks[string(rowKey([]byte(row)))] = s }
	note(layout.Start().Name, landmark{isStart: true})
	for _, area := range layout.Realm.Destinations() {
		if area.Entrance != "" && area.Levels[0] <= maxAreaLevel {
			g.areas = append(g.areas, area.ID)
			g.findShops(layout, area)
		}
	}
	for _, kind := range layout.Realm.Catalog.Monsters {
		row, _, _ := strings.Cut(cmp.Or(kind.Line, text.Capitalize(kind.Name)+" is here."), "\n")
		if len(kind.Shops) > 0 {
			note(row, landmark{isShopkeeper: true})
		} else if !kind.Peaceful && kind.Level <= maxMonsterLevel {
			note(row, landmark{weakMonster: content.WithoutArticle(kind.Name)})
		}
	}
	return g
}

// findShops adds a route to each shop near an area's entrance that a new hero could trade with.
func (g *realmGuide) findShops(layout *content.Layout, area *content.Area) {
	const maxRouteLength, maxPrice = 6, 20
	catalog := layout.Realm.Catalog
	routes := map[content.RoomID][]string{area.Entrance: {"travel " + area.ID}}
	for queue := []content.RoomID{area.Entrance}; len(queue) > 0; queue = queue[1:] {
		room := layout.Room(queue[0])
		route := routes[queue[0]]
		for _, spawn := range room.Monsters {
			shop := catalog.Monsters[spawn.Kind].ShopIn(room.ID)
			if shop == nil || len(route) <= 1 {
				continue
			}
			buysAnything := shop.Buys && shop.Sorts == nil
			if buysAnything || len(shop.Sells) > 0 && catalog.Item(shop.Sells[0]).Price <= maxPrice {
				g.shopRoutes = append(g.shopRoutes, route)
			}
		}
		for _, exit := range room.Exits {
			isOpenWay := layout.Room(exit.To) != nil && exit.Door == nil && exit.Direction() != nil
			if isOpenWay && routes[exit.To] == nil && len(route) < maxRouteLength {
				routes[exit.To] = append(slices.Clip(route), exit.Verb)
				queue = append(queue, exit.To)
			}
		}
	}
}
