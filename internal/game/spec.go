package game

import (
	"cmp"
	"strings"
)

// Kind is a sort of zone. Each belongs to one Game.
type Kind string

// Game is never nil: an unknown kind has a game with no verbs and no rules.
func (k Kind) Game() *Game { return cmp.Or(byKind[k], unknown) }

// A Spec says which game a zone plays. Players may see all of it.
type Spec struct {
	Kind  Kind   `json:"kind"`
	Size  int    `json:"size,omitempty"`
	World string `json:"world,omitempty"` // the Name of a layout on the shelf
	Title string `json:"title,omitempty"`

	Mode       string `json:"mode,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`

	Day      string `json:"day,omitempty"`      // of a daily
	Practice bool   `json:"practice,omitempty"` // a daily that is not ranked, and banks nothing
}

// Game returns the game that is played.
func (s Spec) Game() *Game { return s.Kind.Game() }

// Policy returns how such a zone is kept.
func (s Spec) Policy() Policy { return s.Game().Kinds[s.Kind] }

// Ranked reports whether this is a hero's one try at a daily.
func (s Spec) Ranked() bool { return s.Day != "" && !s.Practice }

// Try names the one ranked try, and the seed, of a daily.
func (s Spec) Try() string { return strings.TrimSpace(s.Day + " " + s.Policy().Series) }

func (s Spec) String() string { return s.Game().Name(s) }
