package state

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/script/dg"
)

// A Character is what a hero has in a realm, besides what game.Hero keeps.
// Its saved lists are never changed in place, so a record can share them.
type Character struct {
	Quests QuestLog
	Flags  Flags
	// Memory is what DG triggers keep on the hero, or nil.
	Memory *dg.Memory
	// GearCalling is the calling whose starting gear the hero was last given. It is empty while that is their own calling.
	GearCalling string
	// CallingRemainders has what the bounds of each value cut off from it at the hero's last change of calling.
	CallingRemainders map[string]int
	// Lessons counts the lessons that the hero has taken in their present calling.
	Lessons int
	// Missing has the things whose kinds have been edited away. They come back if their kinds do.
	Missing []game.Thing
	// MissingPets is like Missing, for pets.
	MissingPets []PetRecord
	// Overflow has the things that the hero was given while their pack was at its limit. They move to the pack when it has room.
	Overflow []game.Thing
	// Balance is the money that the hero has in the realm's banks.
	Balance     int
	QuestPoints int
	// Title is shown only to those who look at the hero. Their player may have written it.
	Title   string
	Titles  Titles
	Scores  []Score
	Options Options
	// SharedGear has each kind of gear that the hero has been given as their share of a kill.
	SharedGear []string
	// LastChange is the number of the latest entry in the character's history.
	LastChange int64
	// Notices are the lines that the hero is told when they next enter.
	Notices []string
	Aid     Aid

	// Nothing below here is in the character's record.

	// Seen has the number of each room that the hero has been in.
	Seen      map[int32]bool
	newlySeen []int32
	// posted has the scores that the boards have been given since the hero entered.
	posted []Score
	// HintsGiven counts the hints that the hero has had since they entered.
	HintsGiven map[QuestStage]int
	// LastLookedAt is what the word "it" means. It is not saved.
	LastLookedAt string
	// Area is the area in which State.Occupancy counts the hero.
	Area string
	// ShownEdition is the Edition that the hero's panel was last drawn for.
	ShownEdition int
	ShownPrompt  ShownPrompt
	ShownWares   ShownWares

	// IsNew is true if the hero has just entered for the first time.
	IsNew bool
	// IsDisplaced is true if the hero has just entered, and an edit has removed their saved room.
	IsDisplaced bool
	// FormerCalling is set if the hero has just entered, and their saved calling has been replaced by its successor.
	FormerCalling string
	// Testing is true if the hero is playing a draft as a player would.
	Testing bool
	// Arriving is true from when the hero comes to a room until its on_enter scripts have run.
	Arriving bool
	// CameBy is the exit that the hero is taking, from when they leave until they have arrived.
	CameBy string
	// Intercepted is true if a DG trigger has taken the last line that the hero offered to it.
	Intercepted bool
	// UsePending is true if the hero has ordered the use of an item, and its on_use scripts have not yet run.
	UsePending bool
	// Route has the exits that the hero has yet to take on a walk.
	Route []string

	// SentTo is the room that an outcome has sent the hero to. They go there once the current action is over.
	SentTo content.RoomID
	// Postponed counts the actions that wait to be carried out for the hero. Their prompt waits for those.
	Postponed int
	// IsDying is true while the outcomes of the hero's death are carried out.
	IsDying bool
	// Deaths counts the hero's deaths since they entered.
	Deaths int
	// Seconds says when a slow regain or tick is due. It starts from the time of the hero's entry, so that short visits get their share.
	Seconds int
	// ShownHour is the hour that the hero's panel was last drawn for, as State.Hours counts it.
	ShownHour int

	// SparedUntil is when aggressive monsters stop leaving the hero alone.
	SparedUntil game.Tick
	// TruceUntil is when scripts can start a fight with the hero again, after a death or a fight that was broken off.
	TruceUntil game.Tick
	// RoundsFought counts the rounds since the hero last had a chance to do anything else.
	RoundsFought int
}

// Options are how a player likes to play a character.
type Options struct {
	// Brief leaves out the description of each room that the hero walks into.
	Brief bool `json:"brief,omitempty"`
	// AutoLoot takes what each kill leaves, and AutoSacrifice then sacrifices its corpse if that is empty.
	AutoLoot      bool `json:"auto_loot,omitempty"`
	AutoSacrifice bool `json:"auto_sacrifice,omitempty"`
	// Wimpy is the health below which the hero flees.
	Wimpy int `json:"wimpy,omitempty"`
}

// ShownWares is the last shop that a hero's status showed, with all that it was made from.
type ShownWares struct {
	Views   []game.ItemView
	Wares   []Ware
	Edition int
}

// ShownPrompt is a hero's latest prompt outside a fight, with all that it was made from.
type ShownPrompt struct {
	Text    string
	Numbers []int
	Edition int
}

// NewCharacter returns an empty character, for game.Hero.GameData.
func NewCharacter() *Character { return &Character{Seen: make(map[int32]bool)} }

// Of returns the character of a hero in a realm.
func Of(h *game.Hero) *Character { return h.GameData.(*Character) }

// Level returns a hero's level as players count it, from 1.
func Level(h *game.Hero) int { return h.Level + 1 }

// NextLevelAt returns the experience at which a hero reaches their next level, or 0 if they are at the last.
func NextLevelAt(h *game.Hero) int { return h.ExperienceFor(Level(h) + 1) }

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

// PackSize is how many things a hero can carry.
func (s *State) PackSize() int { return s.Catalog.Rules.Heroes.PackSize }

// PackLimit is how full rewards and scripts can make a pack. A hero cannot pick anything up past half of it.
func (s *State) PackLimit() int { return 2 * s.PackSize() }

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

// CallingOrFirst returns the calling with an id, or else the first one. It returns nil if the rules have no callings.
func (s *State) CallingOrFirst(id string) *ruleset.Calling {
	callings := &s.Catalog.Rules.Callings
	if len(callings.All) == 0 {
		return nil
	}
	return cmp.Or(callings.Get(id), callings.All[0])
}

// StartCalling starts a hero afresh in a calling, and gives them the realm's starting money and kit. The kit is bound,
// because otherwise a player could make new heroes just to pass it on.
func (s *State) StartCalling(h *game.Hero, calling *ruleset.Calling) {
	h.SetCalling(s.Zone, calling)
	h.Worn = s.Identify(h.Worn)
	h.Pack = s.Identify(h.Pack)
	for _, kind := range s.Layout.Realm.Kit {
		thing := s.NewThing(kind)
		thing.Bound = true
		h.Pack = append(h.Pack, thing)
	}
	h.Gold = max(0, s.Eval(s.Catalog.Rules.Heroes.Coins, s.Rolling(h, nil)))
}
