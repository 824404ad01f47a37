package descent

import (
	_ "embed"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"catacomb/internal/text"
)

//go:embed descent.toml
var planFile string

// A depth is three floors with the same prose and the same monsters.
type depth struct {
	Name    string   `toml:"name"`
	Smells  []string `toml:"smells"` // all that there are, in the order in which they are told
	Rooms   []string `toml:"rooms"`
	Stairs  string   `toml:"stairs"`
	Ending  string   `toml:"ending"` // in the last depth
	Shrine  string   `toml:"shrine"`
	Pedlar  string   `toml:"pedlar"`
	Warning string   `toml:"warning"` // of a trap, and followed by where it is
	Trap    string   `toml:"trap"`    // followed by its victim
	Harm    [2]int   `toml:"harm"`    // that a trap does
	Floors  []floor  `toml:"floor"`

	number int      // from 1
	notes  []string // in words, for each set of Smells
}

// A floor says what is scattered over one. The seed says where.
type floor struct {
	Size    int        `toml:"size"`
	Opening string     `toml:"opening"`
	Packs   [][]string `toml:"packs"`
	Lairs   int        `toml:"lairs"`  // each has one of the packs, and none is repeated before all have been used
	Hoards  int        `toml:"hoards"` // how many of the lairs hold an item
	Boss    string     `toml:"boss"`
	Caches  int        `toml:"caches"` // items that nothing guards
	Piles   int        `toml:"piles"`
	Gold    [2]int     `toml:"gold"` // in a pile
	Traps   int        `toml:"traps"`
	Shrine  bool       `toml:"shrine"`
	Pedlar  bool       `toml:"pedlar"`
	Rest    int        `toml:"rest"`  // percent of lost health that its stairs give back
	Below   string     `toml:"below"` // a warning on its stairs

	depth *depth
}

type planned struct {
	Depths []depth `toml:"depth"`
	Titles []struct {
		Name  string `toml:"name"`
		Price int    `toml:"price"`
	} `toml:"title"`
}

var plan, floors = readPlan()

func readPlan() (p planned, floors []*floor) {
	if err := toml.NewDecoder(strings.NewReader(planFile)).DisallowUnknownFields().Decode(&p); err != nil {
		panic(err)
	}
	for i := range p.Depths {
		d := &p.Depths[i]
		d.number = i + 1
		for set := range 1 << len(d.Smells) {
			var smells []string
			for bit, smell := range d.Smells {
				if set>>bit&1 == 1 {
					smells = append(smells, smell)
				}
			}
			d.notes = append(d.notes, text.List(smells, "and"))
		}
		for j := range d.Floors {
			d.Floors[j].depth = d
			floors = append(floors, &d.Floors[j])
		}
	}
	return p, floors
}
