package wire

import (
	"sync"

	"catacomb/internal/game"
)

// The world takes the parts of a delivery from these pools, and the session puts each back when it has done with it.
// A part that is never put back is only collected as garbage, but one that is used after that may belong to another player.
var (
	Statuses     Pool[game.Status]
	HeroLists    Pool[game.OtherHeroes]
	messageLists Pool[[pooledMessages]*Message]
)

// A Pool holds values that nobody is using. They still hold what they did, so whoever gets one must overwrite it.
type Pool[T any] struct{ spare sync.Pool }

// Get returns a spare value, or else a new one.
func (p *Pool[T]) Get() *T {
	if value, isSpare := p.spare.Get().(*T); isSpare {
		return value
	}
	return new(T)
}

// Put gives up a value, which may be nil.
func (p *Pool[T]) Put(value *T) {
	if value != nil {
		p.spare.Put(value)
	}
}

// pooledMessages is enough for nearly every delivery. A list that outgrows it is not used again.
const pooledMessages = 16

// AddMessage adds a message to the end of the delivery.
func (d *Delivery) AddMessage(m *Message) {
	if d.Messages == nil {
		d.Messages = messageLists.Get()[:0]
	}
	d.Messages = append(d.Messages, m)
}

// ReleaseMessages gives up the delivery's list of messages. The messages themselves may still be used.
func (d *Delivery) ReleaseMessages() {
	if cap(d.Messages) == pooledMessages {
		list := (*[pooledMessages]*Message)(d.Messages[:pooledMessages])
		clear(list[:])
		messageLists.Put(list)
	}
	d.Messages = nil
}
