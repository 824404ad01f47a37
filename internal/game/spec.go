package game

import (
	"cmp"
	"strconv"
	"strings"
)

// Kind is a sort of zone. Each belongs to one Game.
type Kind string

// Game returns the game that plays this kind of zone. For an unknown kind it returns a game with no verbs and no rules.
func (k Kind) Game() *Game { return cmp.Or(byKind[k], unknown) }

// A Spec says which game a zone plays. Players may see all of it.
type Spec struct {
	Kind Kind `json:"kind"`
	Size int  `json:"size,omitempty"`
	// World is the name of the loaded world that the zone plays, if there is one.
	World string `json:"world,omitempty"`
	Title string `json:"title,omitempty"`

	Mode       string `json:"mode,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`

	// Day is the date of a daily game, and is empty for any other game.
	Day string `json:"day,omitempty"`
	// Week is the ISO week whose seed the zone has, such as "2027-1". It is empty unless the policy HasWeeklySeed.
	Week string `json:"week,omitempty"`
	// Practice marks a daily game that is not ranked and banks no gold.
	Practice bool `json:"practice,omitempty"`

	// Event is the ID of the scheduled event at which this zone is a hero's one try.
	Event int64 `json:"event,omitempty"`
	// Deadline is the time by which a try at an event must end, if it is to count.
	Deadline Tick `json:"deadline_ms,omitempty"`
}

// EventKey returns the Key of the board of a scheduled event.
func EventKey(id int64) string { return "event " + strconv.FormatInt(id, 10) }

// Game returns the game that the zone plays.
func (s Spec) Game() *Game { return s.Kind.Game() }

// Policy returns the policy for the zone's Kind.
func (s Spec) Policy() Policy { return s.Game().Kinds[s.Kind] }

// Ranked reports whether this is a hero's one try at a daily.
func (s Spec) Ranked() bool { return s.Day != "" && !s.Practice }

// Try returns the key that identifies a daily game's seed, and each hero's one ranked try at it.
func (s Spec) Try() string { return strings.TrimSpace(s.Day + " " + s.Policy().Series) }

func (s Spec) String() string {
	if s.Event != 0 {
		return "the event"
	}
	return s.Game().Name(s)
}

// A Policy says how the server treats the zones of one Kind. Shared code reads these fields, and never tests the Kind.
type Policy struct {
	Admission Admission
	// Hold is how long a registered hero's place is kept while they are away.
	Hold Tick
	// Series keeps the seeds and ranked tries of this kind's dailies apart from those of other games.
	Series string

	// Lobby marks a zone where heroes wait between runs. Nothing there is saved, recorded or watched.
	Lobby bool
	// StaysLoaded keeps the zone in memory while its heroes are away, since strangers may come.
	StaysLoaded bool
	// Portable means that a hero's progress does not depend on the zone, so they can change zones in the middle of a run.
	Portable bool
	// Restarts lets a hero start again after reaching an ending.
	Restarts bool
	// Reseeds lets the operator choose the zone's size and seed, and replace it.
	Reseeds bool
	// KeepsFallen means that each new zone is given the runs of the heroes who recently died in other zones.
	KeepsFallen bool
	// TellsSeed means that the last hero to leave is told the zone's seed.
	TellsSeed bool
	// Pauses makes fights wait for orders, and for absent heroes. A hero who leaves a fight forfeits the run.
	Pauses bool
	// HasWeeklySeed gives every zone that is opened in one week the same seed.
	HasWeeklySeed bool
	// SkipsWeeklyBoard keeps the gold that is banked here off the weekly board.
	SkipsWeeklyBoard bool

	// SavesCharacters means that heroes have saved characters here instead of runs. A hero's run elsewhere is held until they
	// return to it.
	SavesCharacters bool
	// Crowded means that one zone holds any number of heroes, so no step may cost work for each of them.
	Crowded bool
	// OptionalFights lets a hero stand by while others fight in the same room.
	OptionalFights bool
	// BuilderText means that anyone may have written the zone's text, so text clients indent it.
	BuilderText bool
	// BuildersOnly lets only the builders of the zone's world enter it, watch it or read its title.
	BuildersOnly bool
	// Editable means that the building commands work here, and patch the zone's layout in place.
	Editable bool
}

// Admission says who may come into a zone.
type Admission uint8

// These are the values of Admission.
const (
	// Anyone puts strangers together in one zone.
	Anyone Admission = iota
	// Invited lets the zone's owner choose who may join.
	Invited
	// Nobody gives each hero a zone of their own.
	Nobody
)

// UsualHold is the Hold of a run that nobody else is waiting on.
const UsualHold = 30 * Day
