package catacomb

import (
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func TestMain(m *testing.M) {
	game.Register(Game)
	m.Run()
}

// directives are the lines with which a transcript sets up a catacomb.
var directives = []gametest.Directive{
	gametest.On(`(catacomb|private) (\d+) seed (\d+)`, func(s *gametest.Stage, a gametest.Args) {
		s.Open(game.Spec{Kind: game.Kind(a[1]), Size: a.Num(2)}, a.Num(3))
	}),
	gametest.On(`clear`, func(s *gametest.Stage, _ gametest.Args) {
		s.Zone.Monsters = nil
		s.Zone.Rules = new(rules)
	}),
	gametest.On(`monster at (\S+)`, func(s *gametest.Stage, a gametest.Args) { addMonster(s, a[1]) }),
	gametest.On(`monster at (\S+) with (\d+) health`, func(s *gametest.Stage, a gametest.Args) {
		addMonster(s, a[1]).Health = a.Num(2)
	}),
	gametest.On(`gold (\d+) at (\S+)`, func(s *gametest.Stage, a gametest.Args) {
		r := rulesOf(s.Zone)
		r.Piles = append(r.Piles, content.Pile{Room: s.Room(a[2]).ID, Amount: a.Num(1)})
	}),
}

func addMonster(s *gametest.Stage, room string) *game.Monster {
	rulesOf(s.Zone).spawn(s.Zone, []*content.Room{s.Room(room)})
	return s.Zone.Monsters[len(s.Zone.Monsters)-1]
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return directives })
}
