package game

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

// A Repute is what anyone may know of a hero's character in a realm.
type Repute struct {
	// Level is 0 in a realm that has no levels.
	Level int `json:"level,omitempty"`
	// Title is one that the hero has earned, or empty.
	Title string `json:"title,omitempty"`
}

// A Standing is one hero's score on one of a realm's boards. It is the Record of a Change, and the store keeps it in a table of its
// own so that it follows the hero's name. A Score of 0 takes the hero off the board.
type Standing struct {
	Board string `json:"board"`
	Hero  HeroID `json:"hero"`
	Name  string `json:"name"`
	Score int    `json:"score"`
	// Week is 0 unless the board starts empty each week.
	Week int `json:"week,omitempty"`
	// Since is when the score was reached. Of two equal scores, the earlier comes first.
	Since Tick `json:"since"`
}

const (
	// StandingPrefix starts the key of each Standing among a realm's records.
	StandingPrefix = "standing "
	// UnrankedPrefix starts the key of a record that the store adds for each name that an admin keeps off the boards.
	// The rest of the key is the name's shape, and the record is the Tick at which that ends, or 0 for never.
	UnrankedPrefix = "unranked "
	// FirstPrefix starts the key of a record that says at which Tick a quest was first finished. The rest is the quest's ID.
	FirstPrefix = "first "
	// MaxLeaders is how many of the best standings on each board a realm keeps in memory.
	MaxLeaders = 100
)

// Key returns the key of the standing's record.
func (s Standing) Key() string {
	return StandingPrefix + s.Board + " " + strconv.FormatInt(int64(s.Hero), 10)
}

// News is word from a realm to the whole server. A zone shows it to one hero as its actor. Their session applies the server's
// rules for talk, and then passes it on to everyone.
type News struct {
	// Hero is the hero whose action has caused the news. It is empty if none has.
	Hero string `json:"hero,omitempty"`
	// Realm is set if the line starts with the realm's title, and not with the hero's name.
	Realm string `json:"realm,omitempty"`
	Words string `json:"words"`
	// IsFirst means that no hero on this server has done the same before.
	IsFirst bool `json:"first,omitempty"`

	language *wording.Catalog
}

// NewsMark starts each line of News, so that a builder's words cannot pose as a player's or the server's.
const NewsMark = "[News] "

func (e News) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e News) Speaker() string { return e.Hero }

func (e News) Text(event.View) string {
	if e.Realm != "" {
		return NewsMark + e.Realm + ": " + e.Words
	}
	return NewsMark + e.Hero + " " + e.Deed()
}

// Deed returns all that follows the hero's name.
func (e News) Deed() string {
	if e.IsFirst {
		return e.Words + " " + e.language.Text("server_news_first")
	}
	return e.Words
}

// titlesOf returns the earned title of each of some heroes, who are named in the order in which they stand in a room.
// It returns nil if none of them has one.
func titlesOf(z *Zone, names []string, room content.RoomID) (titles []string) {
	if z.game.Persistence == nil {
		return nil
	}
	near := z.Near(room)
	for i, name := range names {
		at := slices.IndexFunc(near[:min(len(near), CrowdSize)], func(h *Hero) bool { return h.Name == name })
		if at < 0 {
			continue
		}
		if title := z.game.Persistence.Repute(z, near[at]).Title; title != "" {
			if titles == nil {
				titles = make([]string, len(names))
			}
			titles[i] = title
		}
		near = near[at+1:]
	}
	return titles
}
