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
	"catacomb/internal/content/classic"
	"catacomb/internal/content/classic/convert"
	"catacomb/internal/content/classic/diku"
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
	return "The exit status is 1 if the world cannot load. Warnings leave it 0.\n\n" +
		"Examples:\n\n\tmud check examples/cottage\n\tmud check tbamud --all"
}

// These say how many warnings, and how many triggers that do not run, are listed for a classic world without --all.
const (
	maxListedWarnings = 5
	maxListedTriggers = 20
)

// A checkReport is what mud check prints. It has realmCounts only for a realm, and classicCounts only for a classic
// world.
type checkReport struct {
	Rooms    int `json:"rooms"`
	Exits    int `json:"exits"`
	Objects  int `json:"objects"`
	Monsters int `json:"monsters"`
	*realmCounts
	*classicCounts
	Warnings []worldfile.Problem `json:"warnings"`

	showAll bool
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

	// unattached has the triggers that do not run, which even a summary lists.
	unattached worldfile.Omissions
	// dgTriggers leaves out the mob programs, which Triggers counts and which never run.
	dgTriggers int
}

func (c *checkCommand) Run() error {
	world, err := loadWorld(c.Path)
	if err != nil {
		return err
	}
	r := newCheckReport(world, c.All)
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err = fmt.Printf("%s: %s\n", world.Layout.Title, r)
	return err
}

// loadWorld loads the world at path. The name of the built-in realm loads that realm, unless a file or a folder has the
// same name.
func loadWorld(path string) (*shelf.World, error) {
	if _, err := os.Lstat(path); path == builtin.Realm && err != nil {
		return shelf.LoadBuiltIn(builtin.Worlds, path)
	}
	return shelf.Load(path)
}

// newCheckReport counts what is in a world. Unless showAll is set, the report on a classic world is a summary.
func newCheckReport(world *shelf.World, showAll bool) *checkReport {
	layout := world.Layout
	r := &checkReport{
		Rooms:    len(layout.Rooms),
		Exits:    world.Exits,
		Objects:  len(layout.Objects),
		Monsters: len(layout.Lairs),
		// The list is never nil, so that JSON shows an empty list as [].
		Warnings: append([]worldfile.Problem{}, world.Warnings...),
		showAll:  showAll || world.Classic == nil,
	}
	if layout.Realm != nil {
		r.countRealm(layout.Realm)
	}
	if world.Classic != nil {
		r.classicCounts = countClassic(world, showAll)
	}
	return r
}

func countClassic(world *shelf.World, showAll bool) *classicCounts {
	// The vnum is read from the room's ID, because the room's Number differs from a vnum that is 0 or very large.
	startVnum, _ := strconv.Atoi(path.Base(string(world.Layout.Start().ID)))
	counts := &classicCounts{
		Triggers:   world.Classic.Triggers,
		Start:      startVnum,
		dgTriggers: world.Classic.Triggers,
		PassedOver: append([]worldfile.Omissions{}, world.Classic.Omissions...),
	}
	for i, omission := range counts.PassedOver {
		switch omission.What {
		case convert.UnattachedTriggers:
			counts.unattached = omission
		case diku.Programs:
			counts.dgTriggers -= omission.Count
		}
		if !showAll {
			counts.PassedOver[i].Places = nil
		}
	}
	return counts
}

func (r *checkReport) countRealm(realm *content.Realm) {
	r.realmCounts = &realmCounts{Shops: len(realm.Shops), Areas: len(realm.Areas), Quests: len(realm.Quests)}
	r.Monsters = len(realm.Catalog.Monsters)
	for id := range realm.Catalog.Items {
		// An ID with no area belongs to the starting gear of a calling, which is not counted.
		if strings.Contains(id, "/") && !classic.IsSecondKind(id) {
			r.Objects++
		}
	}
}

func (r *checkReport) String() string {
	counts := []string{
		text.Count(r.Rooms, "room", "rooms"),
		text.Count(r.Exits, "exit", "exits"),
		text.Count(r.Objects, "object", "objects"),
		text.Count(r.Monsters, "monster", "monsters"),
	}
	if r.realmCounts != nil {
		counts = append(counts,
			text.Count(r.Shops, "shop", "shops"),
			text.Count(r.Areas, "area", "areas"),
			text.Count(r.Quests, "quest", "quests"),
		)
	}
	counts = append(counts, text.Count(len(r.Warnings), "warning", "warnings"))
	lines := []string{strings.Join(counts, ", ")}
	for i, warning := range r.Warnings {
		if i == maxListedWarnings && !r.showAll {
			lines = append(lines, fmt.Sprintf("... and %d more", len(r.Warnings)-maxListedWarnings))
			break
		}
		lines = append(lines, warning.Error())
	}
	if r.classicCounts != nil {
		lines = append(lines, r.lines()...)
	}
	if !r.showAll && len(r.Warnings)+len(r.PassedOver) > 0 {
		lines = append(lines, "mud check --all lists each, with its file and line.")
	}
	return strings.Join(lines, "\n")
}

func (c *classicCounts) lines() []string {
	lines := []string{fmt.Sprintf("Heroes start in room %d.", c.Start)}
	if c.dgTriggers > 0 {
		lines[0] += fmt.Sprintf(" Of %s, %d can run.", text.Count(c.dgTriggers, "trigger", "triggers"), c.dgTriggers-c.unattached.Count)
	}
	if len(c.PassedOver) > 0 {
		lines[0] += " Passed over:"
	}
	for _, omission := range c.PassedOver {
		lines = append(lines, fmt.Sprintf("%6d %s", omission.Count, omission.What))
		if omission.What == c.unattached.What && omission.Places == nil {
			omission.Places = c.unattached.Places[:min(len(c.unattached.Places), maxListedTriggers)]
		}
		for _, place := range omission.Places {
			lines = append(lines, "         "+place.String())
		}
	}
	return lines
}
