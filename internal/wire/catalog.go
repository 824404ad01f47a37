package wire

import (
	"reflect"

	"catacomb/internal/game"
)

// events gives each event its name in JSON. Clients and stored replays rely on
// these names: add to them, and never change one.
var events = map[string]game.Event{
	"question":  game.Question{},
	"refused":   game.Refused{},
	"turn":      game.Turn{},
	"camp":      game.Campfire{},
	"company":   game.Company{},
	"arrived":   game.Arrived{},
	"departed":  game.Departed{},
	"away":      game.Dozed{},
	"back":      game.Woke{},
	"say":       game.Said{},
	"emote":     game.Emoted{},
	"gold":      game.FoundGold{},
	"restocked": game.Restocked{},
	"escape":    game.Escape{},
	"shifted":   game.Shifted{},
	"versus":    game.Versus{},
	"hit":       game.Hit{},
	"defeated":  game.Defeated{},
	"looted":    game.Looted{},
	"heard":     game.Heard{},
	"death":     game.Death{},
	"map":       game.Chart{},
	"grave":     game.Grave{},

	"room":           game.RoomView{},
	"passage":        game.Passage{},
	"exits":          game.WaysOut{},
	"lurking":        game.Lurking{},
	"objects":        game.ObjectsHere{},
	"handled":        game.Handled{},
	"inventory":      game.Carrying{},
	"adventure_over": game.AdventureOver{},
	"rebuilt":        game.Rebuilt{},
	"atlas":          game.Atlas{},

	"lineup":    game.Lineup{},
	"die":       game.DieRolled{},
	"group":     game.Group{},
	"round_won": game.RoundWon{},
	"ready":     game.Readied{},
	"verdict":   game.Verdict{},

	"notice":       Notice{},
	"hint":         Hint{},
	"announcement": Announcement{},
	"tell":         Told{},
	"shout":        Shouted{},
	"invitation":   Invitation{},
	"muted":        Muted{},
	"greeting":     Greeting{},
	"relayed":      Relayed{},
	"summary":      Summary{},
}

var eventNames = func() map[reflect.Type]string {
	byType := make(map[reflect.Type]string, len(events))
	for name, zero := range events {
		byType[reflect.TypeOf(zero)] = name
	}
	return byType
}()
