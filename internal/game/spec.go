package game

import "fmt"

// Kind is a sort of zone.
type Kind string

// The kinds of zone.
const (
	Camp      Kind = "camp"
	Shared    Kind = "catacomb"
	Private   Kind = "private"
	Daily     Kind = "daily"
	Adventure Kind = "adventure"
	Arena     Kind = "arena"
)

// IsCatacomb reports whether the zone is a grid with an exit.
func (k Kind) IsCatacomb() bool { return k == Shared || k == Private || k == Daily }

// IsOpen reports whether strangers are put together in one zone.
func (k Kind) IsOpen() bool { return k == Camp || k == Shared || k == Adventure }

// ByInvitation reports whether the zone has an owner who chooses its company.
func (k Kind) ByInvitation() bool { return k == Private || k == Arena }

// A Spec says which game a zone plays. Players may see all of it.
type Spec struct {
	Kind  Kind   `json:"kind"`
	Size  int    `json:"size,omitempty"`
	World string `json:"world,omitempty"` // an adventure's Layout.Name
	Title string `json:"title,omitempty"`

	Mode       Mode   `json:"mode,omitempty"`
	Difficulty string `json:"difficulty,omitempty"` // one of Difficulties, in Survival

	Day      string `json:"day,omitempty"`      // of a daily
	Practice bool   `json:"practice,omitempty"` // a daily that is not ranked, and banks nothing
}

// String names the game as a place: "in " + spec reads well.
func (s Spec) String() string {
	switch s.Kind {
	case Shared:
		return "the shared catacomb"
	case Private:
		return fmt.Sprintf("a private %dx%d catacomb", s.Size, s.Size)
	case Daily:
		if s.Practice {
			return "the daily catacomb (practice)"
		}
		return "the daily catacomb"
	case Adventure:
		return s.Title
	case Arena:
		if s.Mode == Survival {
			return "the arena (" + s.Difficulty + " survival)"
		}
		return "the arena (standard battle)"
	}
	return "the camp"
}
