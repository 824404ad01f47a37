package wire

import (
	"errors"
	"strings"
	"testing"

	"catacomb/internal/game"
)

func TestWaitingOutputIsBoundedInBytes(t *testing.T) {
	const messageSize = 100_000
	var dropped error
	link := NewLink(1, func(cause error) { dropped = cause })
	long := ForActor(game.Narration{Description: strings.Repeat("a", messageSize)})
	posts := 0
	for dropped == nil && posts < MaxWaiting {
		link.Post(Delivery{Messages: []*Message{long}})
		posts++
	}
	if want := MaxWaitingBytes/messageSize + 1; posts != want || !errors.Is(dropped, TooSlow) {
		t.Errorf("after %d posts the link has the error %v; want it dropped as too slow after %d", posts, dropped, want)
	}
}
