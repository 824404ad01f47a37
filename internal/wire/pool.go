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
	deliveries   Pool[Delivery]
	messageLists Pool[[pooledMessages]*Message]
)

// A Pool holds values that nobody is using. They still hold whatever was last put in them.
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

// AppendMessage adds a message to a list that is to be a delivery's.
func AppendMessage(list []*Message, m *Message) []*Message {
	if list == nil {
		list = messageLists.Get()[:0]
	}
	return append(list, m)
}

// Release gives up a delivery that has come from a link. Its messages and its status may still be used, but not its list of messages.
func (d *Delivery) Release() {
	releaseList(d.Messages)
	*d = Delivery{}
	deliveries.Put(d)
}

func releaseList(messages []*Message) {
	if cap(messages) == pooledMessages {
		list := (*[pooledMessages]*Message)(messages[:pooledMessages])
		clear(list[:])
		messageLists.Put(list)
	}
}
