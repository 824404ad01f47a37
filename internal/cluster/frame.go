package cluster

import (
	"encoding/json"
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// An item is one thing that a member tells another.
type item struct {
	// About one connection: a request one way, a delivery or its end the other.
	Link     int64          `json:"link,omitempty"`
	Hero     game.HeroID    `json:"hero,omitempty"`
	Request  *wire.Request  `json:"request,omitempty"`
	Delivery *wire.Delivery `json:"delivery,omitempty"`
	Messages []int          `json:"messages,omitempty"` // the delivery's, by their places in the frame
	Drop     wire.Farewell  `json:"drop,omitempty"`

	// A query one way, and its answer the other.
	Call   int64        `json:"call,omitempty"`
	Query  *wire.Query  `json:"query,omitempty"`
	Answer *wire.Answer `json:"answer,omitempty"`

	Reload   bool   `json:"reload,omitempty"`   // asks a world to pass this on, and a gateway to read its files again
	World    string `json:"world,omitempty"`    // with Reload, to a gateway: only this one, as in a Query
	HandOver bool   `json:"handover,omitempty"` // a world's last word: all that it did is saved

	charge charge // A delivery counts against its connection's backlog until the peer has acknowledged it.
}

// A frame holds each message once, however many of the gateway's heroes hear it.
type frame struct {
	Messages []*wire.Message `json:"messages,omitempty"`
	Items    []item          `json:"items"`
}

func encodeFrame(items []item) []byte {
	f := frame{Items: items}
	places := make(map[*wire.Message]int)
	for i := range items {
		if items[i].Delivery == nil {
			continue
		}
		for _, m := range items[i].Delivery.Messages {
			place, seen := places[m]
			if !seen {
				place = len(f.Messages)
				places[m] = len(f.Messages)
				f.Messages = append(f.Messages, m)
			}
			items[i].Messages = append(items[i].Messages, place)
		}
	}
	data, _ := json.Marshal(f) // plain data cannot fail
	return data
}

func decodeFrame(data []byte) (*frame, error) {
	f := new(frame)
	if err := json.Unmarshal(data, f); err != nil {
		return nil, err
	}
	for _, it := range f.Items {
		for _, place := range it.Messages {
			if it.Delivery == nil || place < 0 || place >= len(f.Messages) {
				return nil, fmt.Errorf("a frame has no message %d", place)
			}
			it.Delivery.Messages = append(it.Delivery.Messages, f.Messages[place])
		}
	}
	return f, nil
}
