package catacomb

import (
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func init() { game.Register(Game) }

var setUps = []gametest.Directive{
	gametest.On(`(catacomb|private) (\d+) seed (\d+)`, func(s *gametest.Stage, a gametest.Args) {
		s.Open(game.Spec{Kind: game.Kind(a[1]), Size: a.Num(2)}, a.Num(3))
	}),
	gametest.On(`clear`, func(s *gametest.Stage, _ gametest.Args) { s.Zone.Monsters, s.Zone.Rules = nil, new(rules) }),
	gametest.On(`monster at (\S+)`, func(s *gametest.Stage, a gametest.Args) { addMonster(s, a[1]) }),
	gametest.On(`monster at (\S+) with (\d+) health`, func(s *gametest.Stage, a gametest.Args) { addMonster(s, a[1]).Health = a.Num(2) }),
	gametest.On(`gold (\d+) at (\S+)`, func(s *gametest.Stage, a gametest.Args) {
		c := s.Zone.Rules.(*rules)
		c.Piles = append(c.Piles, content.Pile{Room: s.Room(a[2]).ID, Amount: a.Num(1)})
	}),
}

func addMonster(s *gametest.Stage, room string) *game.Monster {
	s.Zone.Rules.(*rules).spawn(s.Zone, []*content.Room{s.Room(room)})
	return s.Zone.Monsters[len(s.Zone.Monsters)-1]
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return setUps })
}
