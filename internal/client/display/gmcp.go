package display

import (
	"bytes"
	"encoding/json"

	"catacomb/internal/client/telnet"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// gmcp sends a telnet client the GMCP messages that it has asked for.
type gmcp struct {
	// These hold the body that was last sent for each message, so that it is sent again only when it changes.
	vitals, room, character, inventory, roomItems []byte
	// sendsCharacter turns on Char.Status and Char.Items.List, once the hero has entered a realm.
	// It stays on in other games, so that the client is told to empty what it shows.
	sendsCharacter bool
	// words is the language of the commands in a status.
	words *wording.Catalog
}

func (*gmcp) sendMessage(peer *telnet.Session, m *wire.Message) {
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

func (g *gmcp) sendStatus(peer *telnet.Session, s *game.Status) {
	sendIfChanged := func(name string, last *[]byte, value any) {
		if !peer.Wants(name) {
			return
		}
		if body := marshal(value); !bytes.Equal(body, *last) {
			*last = body
			peer.SendGMCP(name, body)
		}
	}
	sendIfChanged("Char.Vitals", &g.vitals, vitalsOf(s))
	sendIfChanged("Room.Info", &g.room, roomInfoOf(s))
	if isInRealm(s) {
		g.sendsCharacter = true
	}
	if g.sendsCharacter {
		sendIfChanged("Char.Status", &g.character, charStatusOf(s))
		sendIfChanged("Char.Items.List", &g.inventory, inventoryOf(s))
		sendIfChanged("Char.Items.List", &g.roomItems, roomItemsOf(s, g.words))
	}
	if peer.Wants("Catacomb.Status") {
		peer.SendGMCP("Catacomb.Status", marshal(s))
	}
}

// answerItemRequests resends the hero's inventory or the room's items, if the MUD client has asked for them over GMCP.
func (g *gmcp) answerItemRequests(peer *telnet.Session) {
	inventory, room := peer.TakeItemRequests()
	if inventory && g.inventory != nil {
		peer.SendGMCP("Char.Items.List", g.inventory)
	}
	if room && g.roomItems != nil {
		peer.SendGMCP("Char.Items.List", g.roomItems)
	}
}

// marshal encodes a value that holds only strings, numbers and lists, and so cannot fail to encode.
func marshal(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}
