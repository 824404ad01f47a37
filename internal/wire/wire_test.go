package wire

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"testing"

	"catacomb/internal/game"
)

func TestEveryEventHasAName(t *testing.T) {
	named := make(map[string]bool)
	for _, zero := range events {
		named[reflect.TypeOf(zero).Name()] = true
	}
	here, _ := filepath.Glob("*.go")
	rules, _ := filepath.Glob("../game/*.go")
	found := 0
	for _, path := range append(here, rules...) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "Text" && f.Type.Params.NumFields() == 1 {
				found++
				if event := f.Recv.List[0].Type.(*ast.Ident).Name; !named[event] {
					t.Errorf("%s is missing from the catalog", event)
				}
			}
		}
	}
	if found != len(events) {
		t.Errorf("found %d events, and the catalog has %d", found, len(events))
	}
}

func TestAMessageSurvivesJSON(t *testing.T) {
	sent := &Message{Event: game.Hit{Attacker: "Ann", Defender: "Monster 1", Damage: 8, Left: 17}, View: game.Bystander}
	const want = `{"type":"hit","view":"bystander","text":"Ann hits Monster 1 for 8","data":{"attacker":"Ann","defender":"Monster 1","damage":8,"health_left":17}}`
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
	if err := json.Unmarshal([]byte(`{"type":"eclipse","view":"actor","text":"It goes dark.","data":{}}`), &m); err != nil || m.Text() != "It goes dark." {
		t.Errorf("read %q, %v", m.Text(), err)
	}
}

func TestALinkKeepsEverythingInOrderUntilItIsFull(t *testing.T) {
	var dropped error
	link := NewLink(1, func(cause error) { dropped = cause })
	first, second := Say(Notice{"first"}), Say(Notice{"second"})
	link.Post(Delivery{Messages: []*Message{first}, Reply: Done, Upset: true})
	link.Post(Delivery{Messages: []*Message{second}, Place: Place{Zone: 7}})
	d := <-link.Deliveries()
	if len(d.Messages) != 2 || d.Messages[0] != first || d.Reply != Done || !d.Upset || d.Place.Zone != 7 {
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
