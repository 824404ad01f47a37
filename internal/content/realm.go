package content

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"catacomb/internal/script"
)

// A Realm is a persistent world that all players share. It holds everything except the rooms, which are in the Layout.
// Its IDs have the form "area/id", and every ID that it mentions exists.
type Realm struct {
	// Welcome is shown to a hero on the first visit.
	Welcome string
	Credits string
	Licence string
	// Kit has the IDs of the items that each new character is given. They are bound to that character.
	Kit     []string
	Catalog *Catalog
	Areas   []*Area
	Shops   []*Shop
	Quests  []*Quest
	Manual  Manual
	// Topics are known to all who talk. Answers apply in every room.
	Topics, Answers []Detail
	// Triggers has the realm's DG triggers, by ID.
	Triggers map[string]*Trigger
	// Script is the realm's own script, whose handlers and verbs work everywhere. Program is that script, compiled.
	Script  string
	Program *script.Program
	// WrittenRules is the realm's rules as they were written. Only package native reads it, to write the realm out again.
	WrittenRules any

	destinations []*Area
	allowsTravel bool
	quests       map[string]*Quest
	byGiver      map[string][]*Quest
	byNumber     map[int]*Room
	// byArea has only the areas with rooms, except in a draft, where it has every area.
	byArea      map[string]*Area
	forTriggers triggerIndex
}

// The readers of world files enforce these limits, and the game keeps to them during play.
const (
	// MaxThings is the limit for one floor or one container.
	MaxThings = 100
	// MaxMonsters is the limit for one room.
	MaxMonsters = 30
	// MaxNesting is how deeply containers can be nested.
	MaxNesting = 4
)

// An Area is a named part of a realm.
type Area struct {
	ID, Title, Author string
	// Levels is the range of hero levels that the area is meant for, or zero.
	Levels  [2]int
	Credits string
	// Entrance is the room that the travel command leads to, or empty if heroes cannot travel here.
	Entrance RoomID
	// Unlisted keeps the area out of Destinations.
	Unlisted bool

	// Reset is the number of seconds until monsters, items and doors are restored while no hero is in the area. It may
	// be Never, as may the two fields below.
	Reset int
	// BusyReset takes the place of Reset while a hero is in the area. It is never less than Reset.
	BusyReset int
	// BusyRestock takes the place of BusyReset for items on the floor.
	BusyRestock int
}

const (
	// DefaultReset is the Reset of an area that does not state one.
	DefaultReset = 180
	// Never is a number of seconds that is longer than any server runs.
	Never = math.MaxInt32
)

// A RealmRoom holds the parts of a Room that exist only in a realm.
type RealmRoom struct {
	// Values holds the room's values, among those that the rules give to rooms.
	Values   map[string]int
	Area     *Area
	Details  []Detail
	Answers  []Detail
	Choices  []Choice
	Monsters []Spawn
	Items    []Placement
	Script   string
	// Program is the compiled Script.
	Program *script.Program
	// Triggers has the IDs of the room's DG triggers.
	Triggers []string
	// Maze is how many of MazeWays are shuffled at each reset.
	Maze int
	// PetShop is the room whose monsters are for sale in this one, or empty.
	PetShop RoomID

	// Dark means that nobody can see here without a light.
	Dark bool
	// Safe means that no fight can start here.
	Safe bool
	// Deadly means that the room kills whoever enters it.
	Deadly bool
	// NoWander keeps wandering monsters out.
	NoWander bool
	// Indoors means that the weather cannot be seen from here.
	Indoors bool
}

// A Detail is text that a player finds by keyword: something to look at, a topic to ask about, or the answer to a verb.
// The first keyword of an answer is its verb, and any others are its nouns.
type Detail struct{ Keywords, Text string }

// A Choice is a command that a room, a monster or an item offers as a button.
type Choice struct {
	// Label is empty if the button shows the command.
	Command, Label string
	// If is the source of a formula about the hero. If it is empty, the choice is always offered.
	If string
}

// A Spawn is one monster that a reset puts in a room.
type Spawn struct {
	Kind string
	// Carries is what this monster has in addition to the Loot of its kind.
	Carries []Placement
}

// A Placement is one item that a reset puts in a room, in a container or on a monster.
type Placement struct {
	Kind   string
	Inside []Placement
	// Chance is the percentage chance that the item appears. Zero means that it always does.
	Chance int
	// Limit stops the item from appearing while that many copies are still where resets put them. Zero means no limit.
	Limit int
}

// A DoorState is the state of a door or a lid.
type DoorState uint8

// These are the states of a door.
const (
	Open DoorState = iota
	Closed
	Locked
)

func (s DoorState) String() string { return [...]string{"open", "closed", "locked"}[s] }

// A Door is part of an Exit. If the exit that leads straight back also has a Door, the two are the sides of one door.
type Door struct {
	// Name has no article.
	Name string
	// WithArticle is the name as it was written, if its article gives it another gender or number than a door usually has.
	WithArticle string
	// Keywords are other words by which a player can refer to the door.
	Keywords string
	// Key is the ID of the item that locks the door, or empty.
	Key string
	// State is the door's state after a reset.
	State DoorState
	// Pickproof means that only the key opens the lock.
	Pickproof bool
}

// A RealmMonster holds the parts of a MonsterKind that matter only in a realm.
type RealmMonster struct {
	Level int
	// MostHealth is 0 unless each monster has a health that is rolled between the Health of its kind and this.
	MostHealth int
	// HealthDice and DamageDice are how many dice roll those numbers. 0 means one.
	HealthDice, DamageDice int
	// Keywords are other words by which a player can refer to the monster.
	Keywords string
	// Line is how a room's description shows the monster. If it is empty, the Name is used.
	Line    string
	Script  string
	Program *script.Program
	// Triggers has the IDs of the DG triggers that each monster of the kind starts with.
	Triggers []string

	// A Peaceful monster cannot be attacked.
	Peaceful bool
	// An Aggressive monster attacks any hero who enters.
	Aggressive bool
	// A monster that Wanders moves about within its area.
	Wanders bool
	// A monster that Assists joins any fight in its room.
	Assists bool
	// A monster that Flees runs away once, when it is badly hurt.
	Flees bool
	// Bank, Post and Inn are the services that the monster gives to the heroes in its room.
	Bank, Post, Inn bool

	// Experience is the reward for killing the monster. Zero selects the default for its Level.
	Experience int
	Loot       []Placement
	Greeting   string
	Topics     []Detail
	Answers    []Detail
	Choices    []Choice
	Shops      []*Shop
}

// ShopIn returns the shop that the monster keeps while it is in a room, or nil.
func (m *RealmMonster) ShopIn(room RoomID) *Shop {
	for _, shop := range m.Shops {
		if shop.Rooms == nil || slices.Contains(shop.Rooms, room) {
			return shop
		}
	}
	return nil
}

// A Shop is what one monster buys and sells.
type Shop struct {
	// ID is empty if the shop is written inside its keeper's definition.
	ID string
	// Keeper is the ID of a kind of monster. A shop with no keeper never opens.
	Keeper string
	// Rooms lists where the shop is open. If it is nil, the shop is open wherever the keeper is.
	Rooms []RoomID
	// Sells lists the items of which the shop has an unlimited supply.
	Sells []string
	// SellsOnce lists the items that sell out until the keeper next spawns.
	SellsOnce []string
	Buys      bool
	// Sorts lists the sorts of item that the shop buys. If it is empty, the shop buys any sort.
	Sorts []string
	// Charges is the percentage of an item's Price that the shop sells it for.
	Charges int
	// Pays is the percentage of an item's Price that the shop buys it for.
	Pays int
	// ChargesFormula and PaysFormula are the sources of formulas about the customer. Each replaces its number, unless it is empty.
	ChargesFormula, PaysFormula string
	// Hours has pairs of hours, at which the shop opens and closes. If it is empty, the shop never closes.
	Hours []int
}

// IsOpenAt reports whether the shop trades at an hour of the day. A shop that closes before it opens trades through midnight.
func (s *Shop) IsOpenAt(hour int) bool {
	for i := 0; i+1 < len(s.Hours); i += 2 {
		opens := s.Hours[i]
		closes := s.Hours[i+1]
		if opens <= hour && hour < closes || closes < opens && (opens <= hour || hour < closes) {
			return true
		}
	}
	return len(s.Hours) < 2
}

// These are the percentages of a shop that does not state its own.
const (
	DefaultCharges = 100
	DefaultPays    = 50
)

// MaxShopPercent is the most that a shop charges or pays, as a percentage of a price.
const MaxShopPercent = 10_000

// CorpseID is the ID of the item that a slain monster leaves, under rules that have corpses.
const CorpseID = "corpse"

// A RealmItem holds the parts of an Item that matter only in a realm.
type RealmItem struct {
	// Keywords are other words by which a player can refer to the item.
	Keywords string
	// Line is how a room's description shows the item. If it is empty, the Name is used.
	Line        string
	Description string
	// Text is what the read command shows.
	Text    string
	Details []Detail
	Answers []Detail
	Choices []Choice
	Script  string
	Program *script.Program
	// Triggers has the IDs of the DG triggers that each thing of the kind starts with.
	Triggers []string
	// Timer is the number of game hours after which a new thing's timer triggers fire, or 0.
	Timer int
	// Sort is the category by which shops choose what to buy.
	Sort string
	// LeadsTo makes the item a portal to a room.
	LeadsTo RoomID

	// Coins is the money that the item turns into when it is taken.
	Coins int
	// Charges is how many times the item can be used, if that is more than once.
	Charges int
	// Spent is how many of the Charges a new one lacks.
	Spent  int
	Weight int
	// DamageDice is how many dice roll a weapon's damage. 0 means one.
	DamageDice int
	// Values holds the item's values, among those that the rules give to items.
	Values map[string]int
	// Numbers are the four values of an object in a classic world, as its file has them.
	Numbers [4]int32
	// Level is the level that a hero needs to wear the item.
	Level int
	// A Fixed item cannot be taken.
	Fixed bool
	// Light makes the item light a dark room, whether it is worn, carried or on the floor.
	Light bool
	// Burns makes a light shine only while it is worn, and spend one of its Charges in each hour.
	Burns bool
	// An item that Keeps is not used up with its last charge, and can be used while it is worn.
	Keeps bool
	// A Bank takes deposits from whoever can reach it. A Board holds players' notes, which all things of its kind share.
	Bank, Board bool
	// Holds is the capacity of a container, or 0 for any other item.
	Holds int
	Lid   *Door
}

// FirstGeneratedNumber is the lowest number that is generated for a room that does not state its own Number.
const FirstGeneratedNumber = 1_000_000

func (r *Realm) index(l *Layout) {
	r.byNumber = make(map[int]*Room, len(l.Rooms))
	r.byArea = make(map[string]*Area)
	for i := range l.Rooms {
		room := &l.Rooms[i]
		r.assignNumber(l, room)
		room.linkExits(l)
		r.byArea[room.Area.ID] = room.Area
	}
	r.setDestinations(slices.DeleteFunc(slices.Clone(r.Areas), func(a *Area) bool { return r.byArea[a.ID] == nil || a.Unlisted }))
	r.indexQuests()
}

// assignNumber gives a room a unique number. A generated number is a hash of the room's ID, so that editing the realm
// does not change the numbers that clients' maps and saved characters have recorded.
func (r *Realm) assignNumber(l *Layout, room *Room) {
	if room.Number == 0 {
		hash := crc32.ChecksumIEEE([]byte(l.Name + "/" + string(room.ID)))
		room.Number = FirstGeneratedNumber + int(hash%(math.MaxInt32-2*FirstGeneratedNumber))
	}
	for r.byNumber[room.Number] != nil {
		room.Number++
	}
	r.byNumber[room.Number] = room
}

func (r *Room) linkExits(l *Layout) {
	for i := range r.Exits {
		exit := &r.Exits[i]
		exit.room = l.Room(exit.To)
		exit.direction = DirectionOf(exit.Verb)
	}
}

func (r *Realm) indexQuests() {
	r.quests = make(map[string]*Quest)
	r.byGiver = make(map[string][]*Quest)
	for _, q := range r.Quests {
		r.quests[q.ID] = q
		r.byGiver[q.Giver] = append(r.byGiver[q.Giver], q)
	}
}

func (r *Realm) setDestinations(areas []*Area) {
	slices.SortStableFunc(areas, func(a, b *Area) int {
		return cmp.Or(
			// Subtracting 1 and converting to uint makes level 0, which means no stated level, sort last.
			cmp.Compare(uint(a.Levels[0]-1), uint(b.Levels[0]-1)),
			cmp.Compare(a.Levels[1], b.Levels[1]),
			cmp.Compare(a.Title, b.Title),
		)
	})
	r.destinations = areas
	r.allowsTravel = slices.ContainsFunc(areas, func(a *Area) bool { return a.Entrance != "" })
}

// Destinations returns the listed areas that have rooms, the easiest first. Areas that state no levels come last.
func (r *Realm) Destinations() []*Area { return r.destinations }

// AllowsTravel reports whether any area has an Entrance.
func (r *Realm) AllowsTravel() bool { return r.allowsTravel }

// Quest returns the quest with an ID, or nil.
func (r *Realm) Quest(id string) *Quest { return r.quests[id] }

// QuestsOf returns the quests that a kind of monster gives.
func (r *Realm) QuestsOf(giver string) []*Quest { return r.byGiver[giver] }

// RoomByNumber returns the room with a Number, or nil.
func (r *Realm) RoomByNumber(number int) *Room { return r.byNumber[number] }
