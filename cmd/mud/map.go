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

// A plan is where a catacomb's seed puts things.
type plan struct {
	Seed     int64         `json:"seed"`
	Size     int           `json:"size"`
	Monsters []planMonster `json:"monsters"`
	Gold     []planPile    `json:"gold"`
}

type planMonster struct {
	Name string `json:"name"`
	Row  int    `json:"row"`
	Col  int    `json:"col"`
}

type planPile struct {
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
	p := plan{Seed: wire.NewID(), Size: c.Size}
	if c.Seed != nil {
		p.Seed = *c.Seed
	}
	z := game.New(game.ZoneConfig{Spec: game.Spec{Kind: catacomb.Private, Size: p.Size}, Seed: p.Seed})
	for _, m := range z.Monsters {
		row, col := z.Layout.Room(m.Room).Position()
		p.Monsters = append(p.Monsters, planMonster{m.Name, row, col})
	}
	for _, pile := range catacomb.Piles(z) {
		row, col := z.Layout.Room(pile.Room).Position()
		p.Gold = append(p.Gold, planPile{row, col, pile.Amount})
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(p)
	}
	_, err := fmt.Printf("Seed %d, size %d\n%s\nM a monster   $ gold\n", p.Seed, p.Size, p.draw())
	return err
}

func (p plan) draw() string {
	contents := make([][]string, p.Size*p.Size)
	put := func(row, col int, what string) { contents[row*p.Size+col] = append(contents[row*p.Size+col], what) }
	put(0, 0, "start")
	put(p.Size-1, p.Size-1, "exit")
	for _, m := range p.Monsters {
		put(m.Row, m.Col, strings.Replace(m.Name, "Monster ", "M", 1))
	}
	for _, pile := range p.Gold {
		put(pile.Row, pile.Col, "$"+strconv.Itoa(pile.Amount))
	}
	table := [][]string{{""}}
	for row := range p.Size {
		table[0] = append(table[0], strconv.Itoa(row))
		line := []string{strconv.Itoa(row)}
		for _, things := range contents[row*p.Size : (row+1)*p.Size] {
			line = append(line, text.Pad(cmp.Or(strings.Join(things, ","), "."), 3))
		}
		table = append(table, line)
	}
	return text.Table(table)
}
