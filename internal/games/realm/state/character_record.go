package state

import (
	"encoding/json"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/script/dg"
)

// A characterRecord is the stored form of a character.
type characterRecord struct {
	Calling     string         `json:"calling"`
	GearCalling string         `json:"gear_calling,omitempty"`
	Remainders  map[string]int `json:"calling_remainders,omitempty"`
	Lessons     int            `json:"lessons,omitempty"`
	Level       int            `json:"level"`
	Experience  int            `json:"experience"`
	Coins       int            `json:"coins"`
	Health      int            `json:"health"`
	Stats       statsRecord    `json:"stats,omitzero"`
	Room        content.RoomID `json:"room"`
	Worn        []game.Thing   `json:"worn,omitempty"`
	Pack        []game.Thing   `json:"pack,omitempty"`
	Missing     []game.Thing   `json:"missing,omitempty"`
	Overflow    []game.Thing   `json:"overflow,omitempty"`
	Quests      []Progress     `json:"quests,omitempty"`
	Flags       Flags          `json:"flags,omitempty"`
	Memory      *dg.Memory     `json:"memory,omitempty"`
	Balance     int            `json:"balance,omitempty"`
	QuestPoints int            `json:"quest_points,omitempty"`
	Title       string         `json:"title,omitempty"`
	Titles      Titles         `json:"titles,omitzero"`
	Scores      []Score        `json:"scores,omitempty"`
	SharedGear  []string       `json:"shared_gear,omitempty"`
	Options     Options        `json:"options,omitzero"`
	Pets        []PetRecord    `json:"pets,omitempty"`
	Moves       int            `json:"moves"`
	Kills       int            `json:"kills"`
	Acted       game.Tick      `json:"acted"`
	LastChange  int64          `json:"last_change,omitempty"`
	Notices     []string       `json:"notices,omitempty"`
	Aid         Aid            `json:"staff_aid,omitempty"`
	Unseen      bool           `json:"unseen,omitempty"`
}

// A statsRecord is most of a character's record, so it keeps the memory for its JSON from one use to the next.
type statsRecord struct {
	ruleset.Stats
	encoded []byte
}

func (r *statsRecord) IsZero() bool { return r.Stats.IsZero() }

func (r *statsRecord) MarshalJSON() (_ []byte, err error) {
	r.encoded, err = r.AppendJSON(r.encoded[:0])
	return r.encoded, err
}

// SaveCharacter implements game.Persistence.
func SaveCharacter(h *game.Hero, spare any) (_ any, seen []int32) {
	c := Of(h)
	seen = c.newlySeen
	c.newlySeen = nil
	record, isSpare := spare.(*characterRecord)
	if !isSpare {
		record = new(characterRecord)
	}
	*record = characterRecord{
		Calling: h.Calling, GearCalling: c.GearCalling, Level: Level(h), Experience: h.Experience, Coins: h.Gold,
		Health: h.Health, Stats: statsRecord{h.Stats, record.Stats.encoded}, Remainders: c.CallingRemainders, Lessons: c.Lessons, Room: h.Room,
		Worn: h.Worn, Pack: h.Pack, Missing: c.Missing, Overflow: c.Overflow,
		Quests: c.Quests.all, Flags: c.Flags, Memory: c.Memory, Moves: h.Moves, Kills: h.Kills, Acted: h.Acted,
		Balance: c.Balance, QuestPoints: c.QuestPoints, Title: c.Title, Options: c.Options, Pets: PetRecords(h),
		LastChange: c.LastChange, Notices: c.Notices, Aid: c.Aid, Unseen: h.Unseen, Titles: c.Titles, Scores: c.Scores,
		SharedGear: c.SharedGear,
	}
	return record, seen
}

// DecodeCharacter implements game.Persistence.
func DecodeCharacter(data []byte) (any, error) {
	var stored struct {
		characterRecord
		// Up to format 4, a record had these two values in place of its stats.
		Breath int `json:"breath"`
		Vigour int `json:"vigour"`
	}
	err := json.Unmarshal(data, &stored)
	if stored.Stats.IsZero() {
		stored.Stats.Stats = ruleset.FromSaved(ruleset.Saved{Values: map[string]int{"breath": stored.Breath, "vigour": stored.Vigour}})
	}
	return &stored.characterRecord, err
}

// healedAfter is how long a hero must be away to come back with each value that refills at its maximum.
const healedAfter = 5 * game.Minute

// LoadCharacter gives an entering hero their saved character, or a new one if there is none. A calling or a level that the rules
// no longer have is kept, in case they come to have it again.
func (s *State) LoadCharacter(h *game.Hero, saved *game.SavedCharacter) {
	c := Of(h)
	if saved == nil {
		c.IsNew = true
		s.StartCalling(h, s.CallingOrFirst(h.WantedCalling))
		return
	}
	record := saved.Character.(*characterRecord)
	h.Character = game.Character{
		Calling: record.Calling, Level: max(record.Level, 1) - 1, Experience: record.Experience, Stats: record.Stats.Stats,
		Acted: record.Acted, Worn: s.Identify(record.Worn), Pack: s.Identify(record.Pack),
	}
	h.Gold = record.Coins
	h.Moves = record.Moves
	h.Kills = record.Kills
	h.Health = max(record.Health, 1)
	c.Quests = NewQuestLog(record.Quests)
	c.Missing = s.Identify(record.Missing)
	c.Overflow = record.Overflow
	c.Flags = record.Flags
	c.Memory = record.Memory
	c.GearCalling = record.GearCalling
	c.CallingRemainders = record.Remainders
	c.Lessons = record.Lessons
	c.Balance = record.Balance
	c.QuestPoints = record.QuestPoints
	c.Title = record.Title
	c.Titles = record.Titles
	c.Scores = record.Scores
	c.SharedGear = record.SharedGear
	c.Options = record.Options
	c.LastChange = record.LastChange
	c.Notices = record.Notices
	c.Aid = record.Aid
	h.Unseen = record.Unseen
	c.Seen = saved.Seen
	if successor := s.Catalog.Rules.Successor(h.Calling); successor != nil {
		// The values and effects of other rules would mean something else under these.
		c.FormerCalling = h.Calling
		h.Calling = successor.ID
		h.Stats = ruleset.Stats{}
		c.GearCalling = ""
		c.CallingRemainders = nil
	}
	if limit := s.PackLimit(); len(h.Pack) > limit {
		c.Overflow = slices.Concat(h.Pack[limit:], c.Overflow)
		h.Pack = slices.Clip(h.Pack[:limit])
	}
	c.IsDisplaced = s.Layout.Room(record.Room) == nil
	if !c.IsDisplaced {
		h.Room = record.Room
	}
	LoadPets(s, h, record.Pets)
	// The rules' formulas may read the hero's flags, quests and room, so this comes last.
	h.Recalculate(s.Zone)
	h.EndFightEffects()
	if s.Now-record.Acted > healedAfter {
		s.Refill(h, func(v *ruleset.Value) bool { return v.Refills })
	}
}

// Refill sets each of a hero's values that a test picks to its maximum.
func (s *State) Refill(h *game.Hero, picks func(*ruleset.Value) bool) {
	for _, v := range s.Catalog.Rules.Values.All {
		switch {
		case !picks(v):
		case v.ID == ruleset.HealthID:
			h.Health = h.MaxHealth
		default:
			s.Store(h, v, s.MaxOf(h, v))
		}
	}
}
