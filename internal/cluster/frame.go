package cluster

import (
	"encoding/json"
	"fmt"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// An item is one thing that a member tells another. Only the fields of one of its groups are set.
type item struct {
	// These fields are about one player's connection, which Link identifies. A gateway sends a Request.
	// A world sends a Delivery, or sends Drop to end the connection.
	Link     int64          `json:"link,omitempty"`
	Hero     game.HeroID    `json:"hero,omitempty"`
	Request  *wire.Request  `json:"request,omitempty"`
	Delivery *wire.Delivery `json:"delivery,omitempty"`
	// Messages holds the messages of the Delivery, as indexes into frame.Messages.
	Messages []int `json:"messages,omitempty"`
	// Vocabulary is that of the Delivery, as an index into frame.Vocabularies.
	Vocabulary *int          `json:"vocabulary,omitempty"`
	Drop       wire.Farewell `json:"drop,omitempty"`

	// A gateway sends a Query, and a world sends back an Answer with the same Call number.
	Call   int64        `json:"call,omitempty"`
	Query  *wire.Query  `json:"query,omitempty"`
	Answer *wire.Answer `json:"answer,omitempty"`

	// Reload asks a gateway to read its files again. Sent to a world with a Query, it asks the world to pass that
	// request on to the other gateways.
	Reload bool `json:"reload,omitempty"`
	// World limits a gateway's reload to one realm.
	World string `json:"world,omitempty"`

	// HandOver is the last item from a world that stops cleanly. It means that everything has been saved.
	HandOver bool `json:"handover,omitempty"`

	// charge counts a Delivery against its connection's backlog until the peer acknowledges it. It is not sent.
	charge charge
}

// A frame is a batch of items. It holds each message only once, however many of the gateway's heroes receive it.
type frame struct {
	Messages []*wire.Message `json:"messages,omitempty"`
	// Spoken has the spoken form of each message that has one, by its index.
	Spoken       map[int]string    `json:"spoken,omitempty"`
	Vocabularies []json.RawMessage `json:"vocabularies,omitempty"`
	Items        []item            `json:"items"`
}

func encodeFrame(items []item) []byte {
	f := frame{Items: items, Spoken: make(map[int]string)}
	var vocabularies []*game.Vocabulary
	indexOf := make(map[*wire.Message]int)
	for i := range items {
		if items[i].Delivery == nil {
			continue
		}
		if vocabulary := items[i].Delivery.Vocabulary; vocabulary != nil {
			if !slices.Contains(vocabularies, vocabulary) {
				vocabularies = append(vocabularies, vocabulary)
				f.Vocabularies = append(f.Vocabularies, encodeVocabulary(vocabulary))
			}
			items[i].Vocabulary = new(slices.Index(vocabularies, vocabulary))
		}
		for _, m := range items[i].Delivery.Messages {
			index, seen := indexOf[m]
			if !seen {
				index = len(f.Messages)
				indexOf[m] = index
				f.Messages = append(f.Messages, m)
				if spoken := m.Spoken(); spoken != "" {
					f.Spoken[index] = spoken
				}
			}
			items[i].Messages = append(items[i].Messages, index)
		}
	}
	// A frame holds only plain data, so Marshal cannot fail.
	data, _ := json.Marshal(f)
	return data
}

func decodeFrame(data []byte) (*frame, error) {
	f := new(frame)
	if err := json.Unmarshal(data, f); err != nil {
		return nil, err
	}
	for index, m := range f.Messages {
		if m == nil {
			return nil, fmt.Errorf("a frame has no message %d", index)
		}
		m.SetSpoken(f.Spoken[index])
	}
	for _, it := range f.Items {
		if err := f.attachVocabulary(it); err != nil {
			return nil, err
		}
		for _, index := range it.Messages {
			if it.Delivery == nil || index < 0 || index >= len(f.Messages) {
				return nil, fmt.Errorf("a frame has no message %d", index)
			}
			it.Delivery.Messages = append(it.Delivery.Messages, f.Messages[index])
		}
	}
	return f, nil
}
