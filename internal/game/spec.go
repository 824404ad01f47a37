package game

import (
	"cmp"
	"strconv"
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

	Event    int64 `json:"event,omitempty"`       // whose one try this is
	Deadline Tick  `json:"deadline_ms,omitempty"` // by which it must end to count
}

// EventKey is that of an event's board.
func EventKey(id int64) string { return "event " + strconv.FormatInt(id, 10) }

// Game returns the game that is played.
func (s Spec) Game() *Game { return s.Kind.Game() }

// Policy returns how such a zone is kept.
func (s Spec) Policy() Policy { return s.Game().Kinds[s.Kind] }

// Ranked reports whether this is a hero's one try at a daily.
func (s Spec) Ranked() bool { return s.Day != "" && !s.Practice }

// Try names the one ranked try, and the seed, of a daily.
func (s Spec) Try() string { return strings.TrimSpace(s.Day + " " + s.Policy().Series) }

func (s Spec) String() string {
	if s.Event != 0 {
		return "the event"
	}
	return s.Game().Name(s)
}
