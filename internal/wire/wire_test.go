package wire

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game/combat"
)

func TestAMessageSurvivesJSON(t *testing.T) {
	sent := &Message{Event: combat.Hit{Attacker: "Ann", Defender: "Monster 1", Damage: 8, Left: 17}, View: event.Bystander}
	const want = `{"type":"hit","view":"bystander","text":"Ann hits Monster 1 for 8",` +
		`"data":{"attacker":"Ann","defender":"Monster 1","damage":8,"health_left":17}}`
	if got := string(sent.JSON()); got != want {
		t.Errorf("JSON = %s", got)
	}
	var got Message
	if err := json.Unmarshal(sent.JSON(), &got); err != nil || got.Event != sent.Event || got.View != sent.View {
		t.Errorf("read back %+v, %v", got.Event, err)
	}
}

func TestAnUnknownEventKeepsItsText(t *testing.T) {
	var m Message
	const eclipse = `{"type":"eclipse","view":"actor","text":"It goes dark.","data":{}}`
	if err := json.Unmarshal([]byte(eclipse), &m); err != nil || m.Text() != "It goes dark." {
		t.Errorf("read %q, %v", m.Text(), err)
	}
}

func TestALinkKeepsEverythingInOrderUntilItIsFull(t *testing.T) {
	var dropped error
	link := NewLink(1, func(cause error) { dropped = cause })
	first, second := ForActor(Notice{Words: "first"}), ForActor(Notice{Words: "second"})
	link.Post(Delivery{Messages: []*Message{first}, Reply: Done, DropQueuedMoves: true})
	link.Post(Delivery{Messages: []*Message{second}, Location: Location{Zone: 7}})
	d := <-link.Deliveries()
	if len(d.Messages) != 2 || d.Messages[0] != first || d.Reply != Done || !d.DropQueuedMoves || d.Location.Zone != 7 {
		t.Errorf("got %+v", d)
	}
	for range MaxWaiting {
		link.Post(Delivery{Messages: []*Message{first}})
	}
	if dropped != nil {
		t.Fatal("dropped at the limit")
	}
	link.Post(Delivery{Messages: []*Message{first}})
	if !errors.Is(dropped, TooSlow) {
		t.Errorf("past the limit, dropped = %v", dropped)
	}
}

func TestOneStepThatShowsMuchDropsNobody(t *testing.T) {
	link := NewLink(1, func(cause error) { t.Fatal(cause) })
	line := ForActor(Notice{Words: "Taken."})
	link.Post(Delivery{Messages: slices.Repeat([]*Message{line}, 10_000)})
	link.Post(Delivery{Messages: []*Message{line}})
	if d := <-link.Deliveries(); len(d.Messages) != 10_001 {
		t.Errorf("%d messages came", len(d.Messages))
	}
}
