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
	vitals, room []byte // as last sent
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
		if body := marshal(value); peer.Wants(name) && !bytes.Equal(body, *last) {
			*last = body
			peer.SendGMCP(name, body)
		}
	}
	sendChange("Char.Vitals", &g.vitals, vitalsOf(s))
	sendChange("Room.Info", &g.room, roomInfoOf(s))
	if peer.Wants("Catacomb.Status") {
		peer.SendGMCP("Catacomb.Status", marshal(s))
	}
}

type vitals struct {
	HP        int  `json:"hp"`
	MaxHP     int  `json:"maxhp"`
	Gold      int  `json:"gold"`
	Breath    *int `json:"breath,omitempty"` // only in a game that has it
	MaxBreath *int `json:"maxbreath,omitempty"`
}

func vitalsOf(s *game.Status) vitals {
	v := vitals{HP: s.Health, MaxHP: s.MaxHealth, Gold: s.Gold}
	if s.Sheet != nil {
		v.Breath, v.MaxBreath = &s.Sheet.Breath, &s.Sheet.MaxBreath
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
}

func roomInfoOf(s *game.Status) roomInfo {
	base := s.FirstRoom
	info := roomInfo{base + s.Room, s.RoomName, s.Game.String(), s.Game.Kind, make(map[string]int), []string{}}
	if info.Name == "" {
		info.Name = info.Area
	}
	for _, way := range s.Ways {
		to := 0
		if way.To != nil {
			to = base + *way.To
		}
		info.Exits[content.DirectionOf(way.Direction).Short] = to
	}
	return info
}

// marshal is for values that hold only strings, numbers and lists, and so cannot fail.
func marshal(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}
