package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"catacomb/internal/content/rooms"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

type checkCommand struct {
	Path string `arg:"" help:"A rooms file or its folder."`
	JSON bool   `name:"json" help:"Print the counts and warnings as JSON."`
}

func (*checkCommand) Help() string {
	return "The exit status is 1 if the world cannot load. Warnings leave it 0.\n\nExample: mud check examples/cottage"
}

type report struct {
	Rooms    int                 `json:"rooms"`
	Exits    int                 `json:"exits"`
	Objects  int                 `json:"objects"`
	Monsters int                 `json:"monsters"`
	Warnings []worldfile.Problem `json:"warnings"`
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
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err = fmt.Printf("%s: %s\n", layout.Title, r)
	return err
}

func (r report) String() string {
	lines := []string{strings.Join([]string{
		text.Count(r.Rooms, "room", "rooms"),
		text.Count(r.Exits, "exit", "exits"),
		text.Count(r.Objects, "object", "objects"),
		text.Count(r.Monsters, "monster", "monsters"),
		text.Count(len(r.Warnings), "warning", "warnings"),
	}, ", ")}
	for _, warning := range r.Warnings {
		lines = append(lines, warning.Error())
	}
	return strings.Join(lines, "\n")
}
