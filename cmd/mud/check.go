package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/rooms"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

type checkCommand struct {
	Path string `arg:"" help:"A realm, a rooms file or its folder."`
	JSON bool   `name:"json" help:"Print the counts and warnings as JSON."`
}

func (*checkCommand) Help() string {
	return "The exit status is 1 if the world cannot load. Warnings leave it 0.\n\nExample: mud check examples/cottage"
}

type report struct {
	Rooms    int `json:"rooms"`
	Exits    int `json:"exits"`
	Objects  int `json:"objects"`
	Monsters int `json:"monsters"`
	*realmCounts
	Warnings []worldfile.Problem `json:"warnings"`
}

type realmCounts struct {
	Shops  int `json:"shops"`
	Areas  int `json:"areas"`
	Quests int `json:"quests"`
}

func (c *checkCommand) Run() error {
	world, err := rooms.Load(c.Path)
	if err != nil {
		return err
	}
	layout := world.Layout
	r := report{
		Rooms: len(layout.Rooms), Exits: world.Exits, Objects: len(layout.Objects), Monsters: len(layout.Lairs),
		Warnings: append([]worldfile.Problem{}, world.Warnings...), // [] rather than null
	}
	if layout.Realm != nil {
		r.countRealm(layout.Realm)
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err = fmt.Printf("%s: %s\n", layout.Title, r)
	return err
}

func (r *report) countRealm(realm *content.Realm) {
	r.realmCounts = &realmCounts{Areas: len(realm.Areas), Quests: len(realm.Quests)}
	r.Monsters = len(realm.Catalog.Creatures)
	for id := range realm.Catalog.Items {
		if strings.Contains(id, "/") { // the callings' gear is of no area
			r.Objects++
		}
	}
	for _, creature := range realm.Catalog.Creatures {
		if creature.Shop != nil {
			r.Shops++
		}
	}
}

func (r report) String() string {
	counts := []string{
		text.Count(r.Rooms, "room", "rooms"),
		text.Count(r.Exits, "exit", "exits"),
		text.Count(r.Objects, "object", "objects"),
		text.Count(r.Monsters, "monster", "monsters"),
	}
	if r.realmCounts != nil {
		counts = append(counts, text.Count(r.Shops, "shop", "shops"), text.Count(r.Areas, "area", "areas"), text.Count(r.Quests, "quest", "quests"))
	}
	lines := []string{strings.Join(append(counts, text.Count(len(r.Warnings), "warning", "warnings")), ", ")}
	for _, warning := range r.Warnings {
		lines = append(lines, warning.Error())
	}
	return strings.Join(lines, "\n")
}
