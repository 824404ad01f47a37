package content

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"catacomb/internal/script"
)

// A Realm is what a Layout has besides its rooms, if it is a lasting world that
// everyone shares. Its IDs are "area/id", and every one that it mentions exists.
type Realm struct {
	Welcome string // told to a hero who comes for the first time
	Credits string
	Licence string
	Kit     []string // items that each new hero has, bound to them
	Catalog *Catalog
	Areas   []*Area
	Shops   []*Shop
	Quests  []*Quest

	places   []*Area
	travels  bool
	quests   map[string]*Quest
	byGiver  map[string][]*Quest
	byNumber map[int]*Room
	byArea   map[string]*Area // that has rooms, or any in a draft
}

// Limits that a reader enforces, and the game keeps to.
const (
	MaxThings   = 100 // on one floor, or in one container
	MaxMonsters = 30  // in one room
	MaxNesting  = 4   // containers within each other
)

// An Area is a named part of a realm.
type Area struct {
	ID, Title, Author string
	Levels            [2]int // for which it is meant, or zero
	Credits           string
	Entrance          RoomID // where travel leads, or "" if it does not

	// Seconds until what has been slain, taken or opened in it is put back. Any may be Never.
	Reset       int // with no hero in the area
	BusyReset   int // with one; it is no sooner
	BusyRestock int // likewise, for items on floors
}

const (
	// DefaultReset is the Reset of an area that states none.
	DefaultReset = 180
	// Never is so many seconds that no server sees them pass.
	Never = math.MaxInt32
)

// A RealmRoom is what a Room has in a realm.
type RealmRoom struct {
	Area     *Area
	Details  []Detail
	Monsters []Spawn
	Items    []Placement
	Script   string
	Program  *script.Program // its Script, compiled
	Maze     int             // each reset shuffles where so many of MazeWays lead

	Dark     bool // unless someone has a light
	Safe     bool // no fight starts here
	Deadly   bool // kills whoever comes in
	NoWander bool // no monster walks in
}

// A Detail is text that is found by any of some words: a thing to look at, or a topic to ask about.
type Detail struct{ Keywords, Text string }

// A Spawn is one monster that belongs in a room.
type Spawn struct {
	Kind    string
	Carries []Placement // besides the Loot of its kind
}

// A Placement is one item that belongs somewhere.
type Placement struct {
	Kind   string
	Inside []Placement
	Chance int // percent; 0 is always
	Limit  int // none is made while so many are where resets put them; 0 is no limit
}

// A DoorState is the state of a door or a lid.
type DoorState uint8

// The states.
const (
	Open DoorState = iota
	Closed
	Locked
)

func (l DoorState) String() string { return [...]string{"open", "closed", "locked"}[l] }

// A Door stands in an Exit. Any in an exit that leads straight back is its other side.
type Door struct {
	Name     string    // with no article
	Keywords string    // by which it can be named, besides its Name
	Key      string    // the item that locks it, if any
	State    DoorState // after a reset
}

// A RealmMonster is how a Creature behaves outside a fight.
type RealmMonster struct {
	Level    int
	Keywords string // by which it can be named, besides its Name
	Line     string // shows it in a room; if empty, its Name does
	Script   string
	Program  *script.Program

	Peaceful   bool // cannot be attacked
	Aggressive bool // attacks whoever comes in
	Wanders    bool // within its area
	Assists    bool // joins any fight in its room
	Flees      bool // once, when it is badly hurt

	Experience int // for killing it; 0 takes that of its Level
	Loot       []Placement
	Greeting   string
	Topics     []Detail
	Shops      []*Shop
}

// ShopIn returns the one that a creature keeps while it is in a room, or nil.
func (l *RealmMonster) ShopIn(room RoomID) *Shop {
	for _, shop := range l.Shops {
		if shop.Rooms == nil || slices.Contains(shop.Rooms, room) {
			return shop
		}
	}
	return nil
}

// A Shop is a monster's trade.
type Shop struct {
	ID        string   // empty if it is written as part of its keeper
	Keeper    string   // with none, it never opens
	Rooms     []RoomID // where it is open; with none, wherever the keeper is
	Sells     []string // without end
	SellsOnce []string // until the keeper next comes
	Buys      bool
	Sorts     []string // of item that it buys; with none, any
	Charges   int      // percent of an item's Price
	Pays      int      // likewise
}

// The terms of a shop that states none.
const (
	DefaultCharges = 100
	DefaultPays    = 50
)

// A RealmItem is what an Item is like in a realm.
type RealmItem struct {
	Keywords    string // by which it can be named, besides its Name
	Line        string // shows it on a floor; if empty, its Name does
	Description string
	Text        string // for read
	Details     []Detail
	Script      string
	Program     *script.Program
	Sort        string // by which shops choose what to buy
	LeadsTo     RoomID // whoever enters it

	Coins   int  // that it turns into when it is taken
	Charges int  // how many uses it has, if more than one
	Level   int  // that a hero needs to wear it
	Fixed   bool // cannot be taken
	Light   bool // lights a dark room, if it is worn, carried or lying there
	Holds   int  // how many things, if it is a container
	Lid     *Door
}

// A Quest is stages that each hero goes through alone, once.
type Quest struct {
	ID, Name string
	Giver    string   // the monster who gives it, when talked to
	Offer    string   // what they say then
	Lead     string   // what quests says while it can be started
	After    []string // quests that must be finished first
	Level    int      // that a hero needs
	Stages   []Stage
	Reward   Reward
}

// A Stage is one step of a quest.
type Stage struct {
	Goal   Goal
	Target string // a monster to Slay or to Talk to, an item to Fetch or to Deliver, a room to Visit, or the name of a Flag
	Count  int    // from 1
	To     string // the monster who is given what is fetched or delivered
	Task   string // what quests says; if empty, it is made from the above
	Hint   string // for a hero who asks
	Done   string // told at its end: by the monster, if it ends with one
}

// A Goal is what a Stage asks.
type Goal string

// The goals.
const (
	Slay    Goal = "slay"
	Fetch   Goal = "fetch"
	Deliver Goal = "deliver" // the hero is handed the item as the stage starts
	Visit   Goal = "visit"
	Talk    Goal = "talk"
	Flag    Goal = "flag" // one of the hero's, which a script sets
)

// A Reward follows a quest's last stage.
type Reward struct {
	Coins, Experience int
	Items             []string
	Bound             bool // the items cannot leave their hero
}

// FirstMadeNumber is the least that a room is given if it states no Number.
const FirstMadeNumber = 1_000_000

func (r *Realm) index(l *Layout) {
	r.byNumber = make(map[int]*Room, len(l.Rooms))
	r.byArea = make(map[string]*Area)
	for i := range l.Rooms {
		room := &l.Rooms[i]
		r.number(l, room)
		room.linkExits(l)
		r.byArea[room.Area.ID] = room.Area
	}
	r.listPlaces(slices.DeleteFunc(slices.Clone(r.Areas), func(a *Area) bool { return r.byArea[a.ID] == nil }))
	r.indexQuests()
}

// number goes by a room's ID, so that an edit changes none that mappers and characters have noted.
func (r *Realm) number(l *Layout, room *Room) {
	if room.Number == 0 {
		room.Number = FirstMadeNumber + int(crc32.ChecksumIEEE([]byte(l.Name+"/"+string(room.ID)))%(math.MaxInt32-2*FirstMadeNumber))
	}
	for r.byNumber[room.Number] != nil {
		room.Number++
	}
	r.byNumber[room.Number] = room
}

func (r *Room) linkExits(l *Layout) {
	for i := range r.Exits {
		exit := &r.Exits[i]
		exit.room, exit.direction = l.Room(exit.To), DirectionOf(exit.Verb)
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

func (r *Realm) listPlaces(areas []*Area) {
	slices.SortStableFunc(areas, func(a, b *Area) int {
		return cmp.Or(cmp.Compare(uint(a.Levels[0]-1), uint(b.Levels[0]-1)), cmp.Compare(a.Levels[1], b.Levels[1]), cmp.Compare(a.Title, b.Title))
	})
	r.places, r.travels = areas, slices.ContainsFunc(areas, func(a *Area) bool { return a.Entrance != "" })
}

// Destinations returns the areas that have rooms: the easiest first, and last those that state no levels.
func (r *Realm) Destinations() []*Area { return r.places }

// AllowsTravel reports whether any has an Entrance.
func (r *Realm) AllowsTravel() bool { return r.travels }

// Quest returns the one with that ID, or nil.
func (r *Realm) Quest(id string) *Quest { return r.quests[id] }

// QuestsOf returns those that a kind of monster gives.
func (r *Realm) QuestsOf(giver string) []*Quest { return r.byGiver[giver] }

// Numbered returns the room with that Number, or nil.
func (r *Realm) Numbered(number int) *Room { return r.byNumber[number] }
