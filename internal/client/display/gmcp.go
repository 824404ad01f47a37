package display

import (
	"bytes"
	"encoding/json"

	"catacomb/internal/client/telnet"
	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// gmcp sends a telnet peer the modules that it wants, and the state among them
// only when that changes.
type gmcp struct {
	vitals, room                 []byte // as last sent
	character, inventory, things []byte
	visited                      bool // a realm, whose lists are emptied on leaving it
}

func (*gmcp) message(peer *telnet.Session, m *wire.Message) {
	if talk, isTalk := m.Event.(event.Talk); isTalk && peer.Wants("Comm.Channel.Text") {
		peer.SendGMCP("Comm.Channel.Text", marshal(struct {
			Channel string `json:"channel"`
			Talker  string `json:"talker"`
			Text    string `json:"text"`
		}{m.Type(), talk.Speaker(), m.Text()}))
	}
	if peer.Wants("Catacomb.Event") {
		peer.SendGMCP("Catacomb.Event", m.JSON())
	}
}

func (g *gmcp) status(peer *telnet.Session, s *game.Status) {
	sendChange := func(name string, last *[]byte, value any) {
		if !peer.Wants(name) {
			return
		}
		if body := marshal(value); !bytes.Equal(body, *last) {
			*last = body
			peer.SendGMCP(name, body)
		}
	}
	sendChange("Char.Vitals", &g.vitals, vitalsOf(s))
	sendChange("Room.Info", &g.room, roomInfoOf(s))
	g.visited = g.visited || isRealm(s)
	if g.visited {
		sendChange("Char.Status", &g.character, charStatusOf(s))
		sendChange("Char.Items.List", &g.inventory, inventoryOf(s))
		sendChange("Char.Items.List", &g.things, roomItemsOf(s))
	}
	if peer.Wants("Catacomb.Status") {
		peer.SendGMCP("Catacomb.Status", marshal(s))
	}
}

// answer repeats the lists that the peer has asked for.
func (g *gmcp) answer(peer *telnet.Session) {
	inventory, room := peer.TakeItemRequests()
	if inventory && g.inventory != nil {
		peer.SendGMCP("Char.Items.List", g.inventory)
	}
	if room && g.things != nil {
		peer.SendGMCP("Char.Items.List", g.things)
	}
}

type vitals struct {
	HP        int  `json:"hp"`
	MaxHP     int  `json:"maxhp"`
	Gold      int  `json:"gold"`
	Breath    *int `json:"breath,omitempty"` // only in a game that has it
	MaxBreath *int `json:"maxbreath,omitempty"`
	*progress
}

func vitalsOf(s *game.Status) vitals {
	v := vitals{HP: s.Health, MaxHP: s.MaxHealth, Gold: s.Gold, progress: progressOf(s)}
	if s.Sheet != nil {
		v.Breath = &s.Sheet.Breath
		v.MaxBreath = &s.Sheet.MaxBreath
	}
	return v
}

type roomInfo struct {
	Num         int            `json:"num"`
	Name        string         `json:"name"`
	Area        string         `json:"area"`
	Environment game.Kind      `json:"environment"`
	Exits       map[string]int `json:"exits"` // 0 leads somewhere not yet seen
	Details     []string       `json:"details"`

	Realm string            `json:"realm,omitempty"`
	Doors map[string]string `json:"doors,omitempty"` // those of the exits that are shut
}

func roomInfoOf(s *game.Status) roomInfo {
	info := roomInfo{
		Num: s.FirstRoom + s.Room, Name: s.RoomName, Area: s.Game.String(), Environment: s.Game.Kind,
		Exits: make(map[string]int), Details: []string{}, Doors: make(map[string]string),
	}
	if isRealm(s) {
		info.Area = s.Area
		info.Realm = s.Game.Title
	}
	if info.Name == "" {
		info.Name = info.Area
	}
	for _, way := range s.Exits {
		to := 0
		if way.To != nil {
			to = mapperNumber(s, *way.To)
		}
		info.Exits[shortWay(way)] = to
		if way.Door != "" {
			info.Doors[shortWay(way)] = way.Door
		}
	}
	return info
}

// shortWay abbreviates a direction, and leaves a named exit as it is.
func shortWay(way game.ExitView) string {
	if direction := content.DirectionOf(way.Direction); direction != nil {
		return direction.Short
	}
	return way.Direction
}

// marshal is for values that hold only strings, numbers and lists, and so cannot fail.
func marshal(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}
