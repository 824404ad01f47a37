package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

type mapCommand struct {
	Path string `arg:"" optional:"" help:"A realm, a classic world, a rooms file or its folder, to draw for Graphviz."`
	Seed *int64 `placeholder:"N" help:"The catacomb's seed (random)."`
	Size int    `default:"7" placeholder:"N" help:"Rooms a side, 5 to 10 (${default})."`
	JSON bool   `name:"json" help:"Print the monsters and gold as JSON."`
}

func (*mapCommand) Help() string {
	return "Examples:\n\n\tmud map --seed 42 --size 7\n\tmud map examples/cottage | dot -Tsvg > cottage.svg"
}

func (c *mapCommand) Validate() error { return admin.CheckSize(c.Size) }

// A catacombMap says where a seed puts the monsters and the gold of a catacomb.
type catacombMap struct {
	Seed     int64        `json:"seed"`
	Size     int          `json:"size"`
	Monsters []mapMonster `json:"monsters"`
	Gold     []mapGold    `json:"gold"`
}

type mapMonster struct {
	Name string `json:"name"`
	Row  int    `json:"row"`
	Col  int    `json:"col"`
}

type mapGold struct {
	Row    int `json:"row"`
	Col    int `json:"col"`
	Amount int `json:"amount"`
}

func (c *mapCommand) Run() error {
	if c.Path != "" {
		if c.Seed != nil || c.JSON {
			return errors.New("--seed and --json are for a catacomb; leave them out to draw a world")
		}
		return drawWorld(c.Path)
	}
	seed := wire.NewID()
	if c.Seed != nil {
		seed = *c.Seed
	}
	m := newCatacombMap(seed, c.Size)
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(m)
	}
	_, err := fmt.Printf("Seed %d, size %d\n%s\nM a monster   $ gold\n", m.Seed, m.Size, m.draw())
	return err
}

func newCatacombMap(seed int64, size int) catacombMap {
	m := catacombMap{Seed: seed, Size: size}
	zone := game.New(game.ZoneConfig{Spec: game.Spec{Kind: catacomb.Private, Size: size}, Seed: seed})
	for _, monster := range zone.Monsters {
		row, col := zone.Layout.Room(monster.Room).Position()
		m.Monsters = append(m.Monsters, mapMonster{Name: monster.Name, Row: row, Col: col})
	}
	for _, pile := range catacomb.Piles(zone) {
		row, col := zone.Layout.Room(pile.Room).Position()
		m.Gold = append(m.Gold, mapGold{Row: row, Col: col, Amount: pile.Amount})
	}
	return m
}

// draw returns the map as a grid of text, with numbered rows and columns.
func (m catacombMap) draw() string {
	contents := make([][]string, m.Size*m.Size)
	put := func(row, col int, what string) { contents[row*m.Size+col] = append(contents[row*m.Size+col], what) }
	put(0, 0, "start")
	put(m.Size-1, m.Size-1, "exit")
	for _, monster := range m.Monsters {
		put(monster.Row, monster.Col, strings.Replace(monster.Name, "Monster ", "M", 1))
	}
	for _, pile := range m.Gold {
		put(pile.Row, pile.Col, "$"+strconv.Itoa(pile.Amount))
	}
	table := [][]string{{""}}
	for row := range m.Size {
		table[0] = append(table[0], strconv.Itoa(row))
		line := []string{strconv.Itoa(row)}
		for _, labels := range contents[row*m.Size : (row+1)*m.Size] {
			line = append(line, text.Pad(cmp.Or(strings.Join(labels, ","), "."), 3))
		}
		table = append(table, line)
	}
	return text.Table(table)
}
