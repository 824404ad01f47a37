package game

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A Status is all that a panel shows of one hero. Like an event, it holds
// nothing that the hero has not been told or could not ask for.
type Status struct {
	Hero        string        `json:"hero"`
	Game        Spec          `json:"game"`
	Where       string        `json:"where"`           // the game and the room, as a title
	Scene       string        `json:"scene,omitempty"` // names a picture, for a client that has it
	Safe        bool          `json:"safe,omitempty"`  // health means nothing here
	Health      int           `json:"health"`
	MaxHealth   int           `json:"max_health"`
	Gold        int           `json:"gold"`
	Room        int           `json:"room"`       // its number
	FirstRoom   int           `json:"first_room"` // added to that, keeps each layout's rooms apart in a mapper
	RoomName    string        `json:"place"`
	Exits       []ExitView    `json:"ways"`
	OtherHeroes OtherHeroes   `json:"company"`
	Enemies     []FighterView `json:"enemies,omitempty"`
	Map         *event.Map    `json:"map,omitempty"`

	Floor   int             `json:"floor,omitempty"`
	Sheet   *CharacterSheet `json:"character,omitempty"`
	Items   []ItemView      `json:"things,omitempty"`  // that lie here, or are on offer
	Friends []Member        `json:"friends,omitempty"` // the rest of a party

	// In a realm.
	Area  string     `json:"area,omitempty"`
	Dark  bool       `json:"dark,omitempty"`
	NPCs  []ItemView `json:"folk,omitempty"`  // the monsters here that the hero is not fighting
	Wares []ItemView `json:"wares,omitempty"` // for sale here

	Facts   []Fact         `json:"facts,omitempty"`
	Offers  []event.Choice `json:"offers,omitempty"`  // verbs that are worth a button
	Targets []event.Choice `json:"targets,omitempty"` // verbs with their objects, which come and go
	Waiting []string       `json:"waiting,omitempty"` // the first lines typed ahead; the session adds them

	// These repeat facts, for the programs that read them by name.
	Smell    int      `json:"smell"`
	ToExit   int      `json:"moves_to_exit"`
	Rounds   int      `json:"rounds"`
	Carrying []string `json:"carrying,omitempty"`
}

// An ExitView is an ordinary direction out of a room.
type ExitView struct {
	Direction string `json:"direction"`
	To        *int   `json:"to,omitempty"`   // the room's number, if the hero knows it
	Door      string `json:"door,omitempty"` // such as "locked hatch", unless it is open
}

// A Fact is one labelled thing on a panel. Its Tone only repeats what its words say.
type Fact struct {
	Label  string     `json:"label"`
	Value  string     `json:"value"`
	Note   string     `json:"note,omitempty"` // follows the value where there is room
	Tone   event.Tone `json:"tone,omitempty"`
	Figure bool       `json:"figure,omitempty"` // a number, which even the smallest panel shows
	Apart  bool       `json:"apart,omitempty"`  // wants a row of its own
}

// Figure returns a fact that is a number.
func Figure(label string, value int, tone event.Tone) Fact {
	return Fact{Label: label, Value: strconv.Itoa(value), Tone: tone, Figure: true}
}

// GoldFact is the gold that the hero carries.
func (s *Status) GoldFact() Fact { return Figure("Gold", s.Gold, event.Treasure) }

// Status reports on one hero.
func (z *Zone) Status(h *Hero) *Status {
	room := z.roomOf(h)
	s := &Status{
		Hero: h.Name, Game: z.Spec, Health: h.Health, MaxHealth: h.MaxHealth, Gold: h.Gold,
		Room: room.Number, FirstRoom: -1, RoomName: room.Name, Exits: []ExitView{}, OtherHeroes: z.company(h),
	}
	if h.Calling != "" {
		s.Sheet = h.Sheet()
	} else if m := z.Monsters.Front(h.Room); m != nil {
		s.Enemies = []FighterView{m.View(m.Number)}
	}
	for i := range z.game.Verbs {
		verb := &z.game.Verbs[i]
		if verb.Button != nil {
			if label := verb.Button(z, h); label != "" {
				s.Offers = append(s.Offers, event.Choice{Label: label, Line: verb.Name})
			}
		}
		if verb.Targets != nil {
			s.Targets = append(s.Targets, verb.Targets(z, h)...)
		}
	}
	z.Rules.Describe(z, h, s)
	if s.Where == "" {
		s.Where = text.Capitalize(z.Spec.String())
	}
	if s.FirstRoom < 0 {
		s.FirstRoom = z.Spec.FirstRoom()
	}
	return s
}

// FirstRoom is a Status's, unless its game sets another. It is the same on every visit, and within 31 bits.
func (s Spec) FirstRoom() int {
	return int(1+crc32.ChecksumIEEE([]byte(cmp.Or(s.World, string(s.Kind))))%2000) * 1_000_000
}

// WithOtherHeroes is Status, for a hero to whom nothing has happened since their last but that others came and went.
func (z *Zone) WithOtherHeroes(h *Hero, last *Status) *Status {
	if h.Leader != 0 || last.Friends != nil {
		return z.Status(h)
	}
	s := *last
	s.OtherHeroes = z.company(h)
	return &s
}

// IsPassing reports whether an event is only a hero's coming or going.
func IsPassing(e event.Event) bool {
	switch e.(type) {
	case Arrived, Departed:
		return true
	}
	return false
}

// Choices returns every line with an object that the status offers, as its buttons send them.
func (s *Status) Choices() []event.Choice {
	choices := slices.Clone(s.Targets)
	for _, item := range s.items() {
		choices = append(choices, item.Actions...)
	}
	for _, enemy := range s.Enemies {
		choices = append(choices, enemy.Actions...)
	}
	return choices
}

// TypedChoices is Choices as a player would type them, with a name or a number in place of each identity.
func (s *Status) TypedChoices() []event.Choice {
	names := make(map[string]string)
	for _, item := range s.items() {
		names[item.Ref] = item.Name
	}
	for _, enemy := range s.Enemies {
		names[enemy.Ref] = strconv.Itoa(enemy.Number)
	}
	choices := s.Choices()
	for i := range choices {
		words := strings.Fields(choices[i].Line)
		for j, word := range words {
			words[j] = cmp.Or(names[word], word)
		}
		choices[i].Line = strings.Join(words, " ")
	}
	return choices
}

func (s *Status) items() []ItemView {
	items := slices.Concat(s.Items, s.NPCs, s.Wares)
	if s.Sheet != nil {
		items = append(items, s.Sheet.Gear...)
	}
	return items
}
