package state

import (
	"cmp"
	"encoding/json"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// A Character is what a hero has in a realm, besides what game.Hero keeps.
// Its saved lists are never changed in place, so a record can share them.
type Character struct {
	Experience int
	Quests     QuestLog
	Flags      Flags
	// Missing has the things whose kinds have been edited away. They come back if their kinds do.
	Missing []game.Thing
	// Overflow has the things that the hero was given while their pack was at its limit. They move to the pack when it has room.
	Overflow []game.Thing

	// Nothing below here is in the character's record.

	// Seen has the number of each room that the hero has been in.
	Seen      map[int32]bool
	newlySeen []int32
	// Area is the area in which State.Occupancy counts the hero.
	Area string
	// ShownEdition is the Edition that the hero's panel was last drawn for.
	ShownEdition int

	// IsNew is true if the hero has just entered for the first time.
	IsNew bool
	// IsDisplaced is true if the hero has just entered, and an edit has removed their saved room.
	IsDisplaced bool
	Resting     bool
	// Testing is true if the hero is playing a draft as a player would.
	Testing bool
	// Arriving is true from when the hero comes to a room until its on_enter scripts have run.
	Arriving bool
	// UsePending is true if the hero has ordered the use of an item, and its on_use scripts have not yet run.
	UsePending bool
	// Route has the exits that the hero has yet to take on a walk.
	Route []string

	// SparedUntil is when aggressive monsters stop leaving the hero alone.
	SparedUntil game.Tick
	// TruceUntil is when scripts can start a fight with the hero again, after a death or a fight that was broken off.
	TruceUntil game.Tick
	// RoundsFought counts the rounds since the hero last had a chance to do anything else.
	RoundsFought int
}

// DefaultCalling is the calling of a hero who has chosen none.
const DefaultCalling = "warden"

// NewCharacter returns an empty character, for game.Hero.GameData.
func NewCharacter() *Character { return &Character{Seen: make(map[int32]bool)} }

// Of returns the character of a hero in a realm.
func Of(h *game.Hero) *Character { return h.GameData.(*Character) }

// Level returns a hero's level as players count it, from 1.
func Level(h *game.Hero) int { return h.Level + 1 }

// NextLevelAt returns the experience at which a hero reaches their next level, or 0 if they are at the last.
func NextLevelAt(h *game.Hero) int {
	if Level(h) == content.MaxHeroLevel {
		return 0
	}
	return content.ExperienceFor(Level(h) + 1)
}

// IsFighting reports whether a hero is in a fight.
func IsFighting(h *game.Hero) bool { return !h.Noncombatant }

// HasSeen reports whether the hero has been in a room.
func (c *Character) HasSeen(room *content.Room) bool { return c.Seen[int32(room.Number)] }

// See notes that the hero has been in a room.
func (c *Character) See(room *content.Room) {
	if !c.HasSeen(room) {
		c.Seen[int32(room.Number)] = true
		c.newlySeen = append(c.newlySeen, int32(room.Number))
	}
}

// Reset resets the character to a new one, except that it remembers the rooms that it has seen.
func (c *Character) Reset() {
	*c = Character{Seen: c.Seen, newlySeen: c.newlySeen, Area: c.Area, ShownEdition: c.ShownEdition}
}

// PackLimit is how full rewards and scripts can make a pack. A hero cannot pick anything up past half of it.
func (s *State) PackLimit() int { return 2 * s.Catalog.PackSize }

// Held returns what a hero carries, and then what they wear.
func Held(h *game.Hero) []game.Thing { return slices.Concat(h.Pack, h.Worn) }

// HeldOfKind returns the things of one kind that a hero carries or wears. It does not look in containers.
func HeldOfKind(h *game.Hero, kind string) (things []game.Thing) {
	for _, list := range [...][]game.Thing{h.Pack, h.Worn} {
		for i := range list {
			if list[i].Kind == kind {
				things = append(things, list[i])
			}
		}
	}
	return things
}

// StartCalling starts a hero afresh in a calling, and gives them the realm's starting kit. The kit is bound, because
// otherwise a player could make new heroes just to pass it on.
func (s *State) StartCalling(h *game.Hero, calling *content.Calling) {
	h.SetCalling(s.Catalog, calling)
	h.Worn = s.Identify(h.Worn)
	h.Pack = s.Identify(h.Pack)
	for _, kind := range s.Layout.Realm.Kit {
		thing := s.NewThing(kind)
		thing.Bound = true
		h.Pack = append(h.Pack, thing)
	}
}

// A characterRecord is the stored form of a character.
type characterRecord struct {
	Calling    string         `json:"calling"`
	Level      int            `json:"level"`
	Experience int            `json:"experience"`
	Coins      int            `json:"coins"`
	Health     int            `json:"health"`
	Breath     int            `json:"breath"`
	Vigour     int            `json:"vigour,omitempty"`
	Room       content.RoomID `json:"room"`
	Worn       []game.Thing   `json:"worn,omitempty"`
	Pack       []game.Thing   `json:"pack,omitempty"`
	Missing    []game.Thing   `json:"missing,omitempty"`
	Overflow   []game.Thing   `json:"overflow,omitempty"`
	Quests     []Progress     `json:"quests,omitempty"`
	Flags      Flags          `json:"flags,omitempty"`
	Moves      int            `json:"moves"`
	Kills      int            `json:"kills"`
	Acted      game.Tick      `json:"acted"`
}

// SaveCharacter implements game.Persistence.
func SaveCharacter(_ *game.Zone, h *game.Hero) (record any, seen []int32) {
	c := Of(h)
	seen = c.newlySeen
	c.newlySeen = nil
	return &characterRecord{
		Calling: h.Calling, Level: Level(h), Experience: c.Experience, Coins: h.Gold,
		Health: h.Health, Breath: h.Breath, Vigour: h.Vigour, Room: h.Room,
		Worn: h.Worn, Pack: h.Pack, Missing: c.Missing, Overflow: c.Overflow,
		Quests: c.Quests.all, Flags: c.Flags, Moves: h.Moves, Kills: h.Kills, Acted: h.Acted,
	}, seen
}

// DecodeCharacter implements game.Persistence.
func DecodeCharacter(data []byte) (any, error) {
	record := new(characterRecord)
	return record, json.Unmarshal(data, record)
}

// healedAfter is how long a hero must be away to come back with full health.
const healedAfter = 5 * game.Minute

// LoadCharacter gives an entering hero their saved character, or a new one if there is none.
func (s *State) LoadCharacter(h *game.Hero, saved *game.SavedCharacter) {
	c := Of(h)
	callings := s.Catalog.Callings
	if saved == nil {
		c.IsNew = true
		s.StartCalling(h, cmp.Or(callings[h.WantedCalling], callings[DefaultCalling]))
		return
	}
	record := saved.Character.(*characterRecord)
	h.Character = game.Character{
		Calling: cmp.Or(callings[record.Calling], callings[DefaultCalling]).ID,
		Level:   min(max(record.Level, 1), content.MaxHeroLevel) - 1,
		Breath:  record.Breath, Vigour: record.Vigour, Acted: record.Acted,
		Worn: s.Identify(record.Worn), Pack: s.Identify(record.Pack),
	}
	h.Recalculate(s.Catalog)
	h.Gold = record.Coins
	h.Moves = record.Moves
	h.Kills = record.Kills
	h.Health = min(max(record.Health, 1), h.MaxHealth)
	if s.Now-record.Acted > healedAfter {
		h.Health = h.MaxHealth
		h.Breath = h.MaxBreath()
	}
	c.Experience = record.Experience
	c.Quests = newQuestLog(record.Quests)
	c.Missing = s.Identify(record.Missing)
	c.Overflow = record.Overflow
	c.Flags = record.Flags
	c.Seen = saved.Seen
	if limit := s.PackLimit(); len(h.Pack) > limit {
		c.Overflow = slices.Concat(h.Pack[limit:], c.Overflow)
		h.Pack = slices.Clip(h.Pack[:limit])
	}
	c.IsDisplaced = s.Layout.Room(record.Room) == nil
	if !c.IsDisplaced {
		h.Room = record.Room
	}
}
