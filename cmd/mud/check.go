package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

type checkCommand struct {
	Path string `arg:"" help:"A realm, a classic world, a rooms file or its folder. The word realm is the built-in one."`
	JSON bool   `name:"json" help:"Print the counts and warnings as JSON."`
	All  bool   `help:"For a classic world, list every warning and each place that was passed over."`
}

func (*checkCommand) Help() string {
	return "The exit status is 1 if the world cannot load. Warnings leave it 0.\n\nExamples:\n\n\tmud check examples/cottage\n\tmud check tbamud --all"
}

type report struct {
	Rooms    int `json:"rooms"`
	Exits    int `json:"exits"`
	Objects  int `json:"objects"`
	Monsters int `json:"monsters"`
	*realmCounts
	*classicCounts
	Warnings []worldfile.Problem `json:"warnings"`

	isWhole bool
}

type realmCounts struct {
	Shops  int `json:"shops"`
	Areas  int `json:"areas"`
	Quests int `json:"quests"`
}

type classicCounts struct {
	Triggers   int                   `json:"triggers"`
	Start      int                   `json:"start"`
	PassedOver []worldfile.Omissions `json:"passed_over"`
}

func (c *checkCommand) Run() error {
	world, err := loadWorld(c.Path)
	if err != nil {
		return err
	}
	r := reportOn(world, c.All)
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err = fmt.Printf("%s: %s\n", world.Layout.Title, r)
	return err
}

// loadWorld finds the built-in realm by its name, unless a file or a folder has that.
func loadWorld(path string) (*shelf.World, error) {
	if _, err := os.Lstat(path); path == builtin.Realm && err != nil {
		return shelf.LoadBuiltIn(builtin.Worlds, path)
	}
	return shelf.Load(path)
}

// reportOn sums up what was passed over, unless it is to be whole.
func reportOn(world *shelf.World, isWhole bool) *report {
	layout := world.Layout
	r := &report{
		Rooms: len(layout.Rooms), Exits: world.Exits, Objects: len(layout.Objects), Monsters: len(layout.Lairs),
		Warnings: append([]worldfile.Problem{}, world.Warnings...), // [] rather than null
		isWhole:  isWhole || world.Classic == nil,
	}
	if layout.Realm != nil {
		r.countRealm(layout.Realm)
	}
	if world.Classic != nil {
		start, _ := strconv.Atoi(path.Base(string(layout.Start().ID))) // its vnum, which its Number is not if that is 0 or huge
		r.classicCounts = &classicCounts{world.Classic.Triggers, start, append([]worldfile.Omissions{}, world.Classic.PassedOver...)}
		for i := range r.PassedOver {
			if !isWhole {
				r.PassedOver[i].Places = nil
			}
		}
	}
	return r
}

func (r *report) countRealm(realm *content.Realm) {
	r.realmCounts = &realmCounts{Shops: len(realm.Shops), Areas: len(realm.Areas), Quests: len(realm.Quests)}
	r.Monsters = len(realm.Catalog.Monsters)
	for id := range realm.Catalog.Items {
		if strings.Contains(id, "/") { // the callings' gear is of no area
			r.Objects++
		}
	}
}

func (r *report) String() string {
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
	const few = 5
	for i, warning := range r.Warnings {
		if i == few && !r.isWhole {
			lines = append(lines, fmt.Sprintf("... and %d more", len(r.Warnings)-few))
			break
		}
		lines = append(lines, warning.Error())
	}
	if r.classicCounts != nil {
		lines = append(lines, r.lines()...)
	}
	if !r.isWhole && len(r.Warnings)+len(r.PassedOver) > 0 {
		lines = append(lines, "mud check --all lists each, with its file and line.")
	}
	return strings.Join(lines, "\n")
}

func (c *classicCounts) lines() []string {
	lines := []string{fmt.Sprintf("Heroes start in room %d.", c.Start)}
	if len(c.PassedOver) > 0 {
		lines[0] += " Passed over:"
	}
	for _, o := range c.PassedOver {
		lines = append(lines, fmt.Sprintf("%6d %s", o.Count, o.What))
		for _, place := range o.Places {
			lines = append(lines, "         "+place.String())
		}
	}
	return lines
}
