package session

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/world"
)

// A flawed game panics in whichever place its verb "flaw" has named.
type flawed struct {
	game.Base
	Flaw flaw `json:"flaw"`
}

type flaw string

func (f flaw) strike(place flaw) {
	if f == place {
		panic("a flaw in " + place)
	}
}

func (f flaw) MarshalText() ([]byte, error) {
	f.strike("snapshot")
	return []byte(f), nil
}

func (f flaw) Text(event.View) string {
	f.strike("text")
	return "So far, so good."
}

func (f *flawed) Start(z *game.Zone, _ []game.Run)              { flaw(z.Spec.Mode).strike("start") }
func (f *flawed) ShowTurn(z *game.Zone, h *game.Hero)           { z.Ask(h) }
func (f *flawed) Question(*game.Zone, *game.Hero) string        { return "Which flaw?" }
func (f *flawed) Describe(*game.Zone, *game.Hero, *game.Status) { f.Flaw.strike("status") }

func (f *flawed) InputState(*game.Zone, *game.Hero) game.RulesInputState {
	f.Flaw.strike("standing")
	return game.RulesInputState{}
}

func init() {
	g := &game.Game{
		Kinds: map[game.Kind]game.Policy{"flawed": {Admission: game.Nobody, Hold: game.UsualHold}},
		New:   func() game.Rules { return new(flawed) },
		Name:  func(game.Spec) string { return "a flawed game" },
		Scoring: game.Scoring{Rank: func(r game.Run) []game.Score {
			flaw(r.Spec.Mode).strike("rank")
			return nil
		}},
		Starts: []game.Start{{Name: "flawed", Choose: func(mode string, _ func(game.SetupQuestion) error) (game.Spec, error) {
			return game.Spec{Kind: "flawed", Mode: mode}, nil
		}}},
	}
	g.Verbs = append(social.Verbs(nil), game.PlainLook, game.Verb{Name: "flaw", Group: "Test", Help: "Plants a flaw.", Run: func(z *game.Zone, h *game.Hero, place string) {
		z.MarkStepChanged()
		z.Rules.(*flawed).Flaw = flaw(place)
		flaw(place).strike("step")
		z.Show(h, flaw(place))
		if place == "rank" {
			z.Finish(h, game.Won)
		}
	}})
	game.Register(g)
	event.Register[flaw](event.Type{Name: "flaw"})
}

func TestAFaultInAGameCostsItsZoneAloneAndIsLogged(t *testing.T) {
	const roof = "The roof falls in"
	for place, told := range map[string]string{
		"step": roof, "standing": roof, "status": roof, "snapshot": roof, "rank": roof, "text": "has spoilt this line", "start": "That game cannot start",
	} {
		t.Run(place, func(t *testing.T) {
			log := &client{T: t}
			onStage(t, func(s *stage) {
				bob := s.arrive("Bob")
				ann := s.arrive("Ann", onXterm).types("play flawed " + place + "\nflaw " + place).waits(time.Second)
				ann.reads(told).types("play private 5").reads("Ann at 0,0")
				bob.misses(roof).types("east").reads("Bob at 0,1")
				log.reads("zone panicked", "game=flawed", "a flaw in "+place)
			}, func(c *world.Config, _ *Host) { c.Log = slog.New(slog.NewTextHandler(log, nil)) })
		})
	}
}

func TestASnapshotWithABadRoomIsMendedAndItsHeroTold(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("east").reads("Ann at 0,1").quits()
		r.stop()
		r.tamper(`UPDATE zones SET snapshot = CAST(replace(CAST(snapshot AS TEXT), '"0,1"', '"nowhere"') AS BLOB)`)
		r.start()
		r.keyed("Ann").reads("your room is gone", "Ann at 0,0 with 98 health")
	})
}

func TestASnapshotWithAMissingHeroIsLeftForTheOperator(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("east").quits()
		r.stop()
		r.tamper(`UPDATE zones SET snapshot = CAST(replace(CAST(snapshot AS TEXT), '"heroes":[', '"heroes":[null,') AS BLOB)`)
		r.start()
		r.keyed("Ann").reads("cannot be resumed: its record is damaged", "Ann at 0,0 with 100 health")
	})
}

func TestTakingThousandsOfObjectsDropsNobody(t *testing.T) {
	onServer(t, func(r *testServer) {
		var objects strings.Builder
		for i := range 10_000 {
			fmt.Fprintf(&objects, "PEBBLE%d\npebble number %d\n1\n\n", i, i)
		}
		r.writes("Rooms.txt", corridor(1, 2))
		r.writes("Objects.txt", objects.String())
		r.restart()
		r.keyed("Ann").types("play cave\ntake all\nnorth\ndrop all").reads("Taken: pebble number 9999.", "Dropped: pebble number 9999.").isConnected(true)
	})
}
