package descent

import (
	_ "embed"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"catacomb/internal/text"
)

//go:embed descent.toml
var planFile string

// A depth is a group of three floors that share their descriptions and their monsters.
type depth struct {
	Name string `toml:"name"`
	// Smells lists every smell of the depth's monsters, in the order in which players are told of them.
	Smells []string `toml:"smells"`
	Rooms  []string `toml:"rooms"`
	Stairs string   `toml:"stairs"`
	// Ending is the story of a victory. Only the last depth has one.
	Ending string `toml:"ending"`
	Shrine string `toml:"shrine"`
	Pedlar string `toml:"pedlar"`
	// TrapWarning starts a sentence that ends with the direction of a trap.
	TrapWarning string `toml:"warning"`
	// Trap starts a sentence that ends with the trap's victim.
	Trap string `toml:"trap"`
	// TrapDamage is the least and the most damage that a trap does.
	TrapDamage [2]int  `toml:"harm"`
	Floors     []floor `toml:"floor"`

	// number counts the depths from 1.
	number int
	// smellPhrases has the words for each combination of Smells. It is indexed by odor.smells.
	smellPhrases []string
}

// A floor says what one floor holds. The seed decides which room each thing is in.
type floor struct {
	Size    int        `toml:"size"`
	Opening string     `toml:"opening"`
	Packs   [][]string `toml:"packs"`
	// Lairs counts the rooms that hold one of the Packs. No pack is used again until all have been used.
	Lairs int `toml:"lairs"`
	// Hoards counts the lairs that also hold an item.
	Hoards int    `toml:"hoards"`
	Boss   string `toml:"boss"`
	// Keepers is the pack on the stairs of a floor that has no Boss, and KeepersSign is the opening's warning of them.
	Keepers     []string `toml:"keepers"`
	KeepersSign string   `toml:"keepers_sign"`
	// Caches counts the items that no monster guards.
	Caches int `toml:"caches"`
	Piles  int `toml:"piles"`
	// Gold is the least and the most gold in a pile.
	Gold   [2]int `toml:"gold"`
	Traps  int    `toml:"traps"`
	Shrine bool   `toml:"shrine"`
	Pedlar bool   `toml:"pedlar"`
	// RestPercent is the share of lost health that a hero regains by taking this floor's stairs.
	RestPercent int `toml:"rest"`
	// StairsWarning tells a hero on the stairs what waits below.
	StairsWarning string `toml:"below"`

	depth *depth
}

// A dungeonPlan is the contents of descent.toml.
type dungeonPlan struct {
	Depths []depth `toml:"depth"`
	Titles []struct {
		Name  string `toml:"name"`
		Price int    `toml:"price"`
	} `toml:"title"`
}

var plan, floors = readPlan()

// readPlan decodes the embedded file, and lists the floors of all depths from the top down. An error is a mistake in
// that file, so it panics.
func readPlan() (p dungeonPlan, floors []*floor) {
	if err := toml.NewDecoder(strings.NewReader(planFile)).DisallowUnknownFields().Decode(&p); err != nil {
		panic(err)
	}
	for i := range p.Depths {
		d := &p.Depths[i]
		d.number = i + 1
		d.smellPhrases = phrasesFor(d.Smells)
		for j := range d.Floors {
			d.Floors[j].depth = d
			floors = append(floors, &d.Floors[j])
		}
	}
	return p, floors
}

// phrasesFor returns a phrase for every subset of the smells. Each bit of a phrase's index stands for one smell.
func phrasesFor(smells []string) (phrases []string) {
	for set := range 1 << len(smells) {
		var subset []string
		for bit, smell := range smells {
			if set>>bit&1 == 1 {
				subset = append(subset, smell)
			}
		}
		phrases = append(phrases, text.List(subset, "and"))
	}
	return phrases
}
